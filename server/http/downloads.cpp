#include "http/downloads.h"

#include <algorithm>

#include "storage/gzip.h"

namespace dw {
namespace {

bool accepts_gzip(const HttpRequest& request) {
  return std::ranges::any_of(split(request.headers.get("accept-encoding"), ','), [](std::string_view choice) {
    const std::vector<std::string_view> parts = split(choice, ';');
    const bool refused = parts.size() > 1 && parts[1].find_first_not_of("q=0.") == std::string_view::npos;
    return to_lower(parts[0]) == "gzip" && !refused;
  });
}

SharedBytes compress_if_smaller(const Bytes& plain) {
  Bytes packed = gzip(plain);
  return packed.size() < plain.size() ? share(std::move(packed)) : nullptr;
}

}  // namespace

Result<HttpResponse> Downloads::serve(const HttpRequest& request, const Digest& key, std::string_view type,
                                      Caching caching, const Load& load) {
  const std::shared_ptr<Body> body = DW_TRY(obtain(key, load));
  // Weak, since it stands for both encodings.
  const std::string tag = concat("W/\"", body->hash.hex(), '"');
  HttpResponse response;
  response.headers = {
      {"cache-control", caching == Caching::Forever ? "public, max-age=31536000, immutable" : "no-cache"},
      {"content-type", std::string(type)},
      {"etag", tag},
      {"vary", "Accept-Encoding"},
  };
  if (request.headers.get("if-none-match").contains(body->hash.hex())) {
    response.status = 304;
    return response;
  }

  response.body = body->plain;
  if (!accepts_gzip(request)) return response;
  std::call_once(body->compressed, [&] { body->packed = compress_if_smaller(*body->plain); });
  if (body->packed) {
    response.body = body->packed;
    response.headers.add("content-encoding", "gzip");
  }
  return response;
}

Result<std::shared_ptr<Downloads::Body>> Downloads::obtain(const Digest& key, const Load& load) {
  if (const auto cached = cache_.find(key)) return *cached;
  const SharedBytes plain = DW_TRY(load());
  // The compressed copy, still to come, is smaller than the plain one.
  return cache_.put(key, std::make_shared<Body>(plain, sha256(*plain)), 2 * plain->size());
}

}  // namespace dw
