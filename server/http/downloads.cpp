#include "http/downloads.h"

#include <algorithm>

#include "base/brotli.h"
#include "base/gzip.h"

namespace dw {
namespace {

bool accepts(const HttpRequest& request, std::string_view encoding) {
  return std::ranges::any_of(split(request.headers.get("accept-encoding"), ','), [&](std::string_view choice) {
    const std::vector<std::string_view> parts = split(choice, ';');
    const bool refused = parts.size() > 1 && parts[1].find_first_not_of("q=0.") == std::string_view::npos;
    return to_lower(parts[0]) == encoding && !refused;
  });
}

/// Of "bytes=FIRST-LAST", "bytes=FIRST-" or "bytes=-COUNT". Nothing for any other, which gets the whole. The part is
/// empty if it lies past the end.
std::optional<ByteView> find_range(std::string_view header, ByteView whole) {
  constexpr std::string_view kUnit = "bytes=";
  if (!header.starts_with(kUnit)) return std::nullopt;
  const std::vector<std::string_view> ends = split(header.substr(kUnit.size()), '-');
  if (ends.size() != 2) return std::nullopt;
  const std::optional<uint64_t> first = parse_whole(ends[0]);
  const std::optional<uint64_t> last = ends[1].empty() ? UINT64_MAX : parse_whole(ends[1]);
  if (ends[0].empty() && !ends[1].empty() && last) return whole.last(std::min(*last, whole.size()));
  if (!first || !last || *last < *first) return std::nullopt;
  if (*first >= whole.size()) return ByteView();
  return whole.subspan(*first, std::min(*last, whole.size() - 1) - *first + 1);
}

std::string cache_control(const Downloadable& wanted) {
  if (wanted.caching == Caching::Revalidate) return wanted.is_private ? "private, no-cache" : "no-cache";
  return concat(wanted.is_private ? "private" : "public", ", max-age=31536000, immutable");
}

}  // namespace

const std::array<Downloads::Encoding, 2> Downloads::kEncodings{{{"br", brotli}, {"gzip", gzip}}};

HttpResponse cut_to_range(const HttpRequest& request, HttpResponse response) {
  const Bytes& whole = *response.body;
  response.part = find_range(request.headers.get("range"), whole);
  if (!response.part) return response;
  if (response.part->empty()) {
    return with_header(error_response(416, concat("the file has ", whole.size(), " bytes")), "content-range",
                       concat("bytes */", whole.size()));
  }
  const size_t first = response.part->data() - whole.data();
  const std::string range = concat("bytes ", first, '-', first + response.part->size() - 1, '/', whole.size());
  response.status = 206;
  return with_header(std::move(response), "content-range", range);
}

Result<> Downloads::serve(const HttpRequest& request, const Downloadable& wanted, const Reply& reply) {
  const std::shared_ptr<Body> body = DW_TRY(obtain(wanted));
  const std::string hash = body->hash.hex();
  HttpResponse response{.body = body->plain};
  response.headers = {
      {"accept-ranges", "bytes"},
      {"cache-control", cache_control(wanted)},
      {"content-type", std::string(wanted.type)},
      // Weak, since it stands for every encoding.
      {"etag", concat("W/\"", hash, '"')},
      {"vary", "Accept-Encoding"},
  };
  const bool is_same = !request.headers.contains("if-range") || request.headers.get("if-range").contains(hash);
  const size_t encoding =
      std::ranges::find_if(kEncodings, [&](const Encoding& each) { return accepts(request, each.name); }) -
      kEncodings.begin();

  if (request.headers.get("if-none-match").contains(hash)) {
    reply({304, std::move(response.headers), nullptr});
  } else if (request.headers.contains("range") && is_same) {
    // Of the plain bytes, which is what a client has counted, however they came.
    reply(cut_to_range(request, std::move(response)));
  } else if (encoding == kEncodings.size()) {
    reply(std::move(response));
  } else if (body->packed[encoding].is_compressed || body->plain->size() <= kMaxQuickCompressionBytes) {
    reply(compressed(std::move(response), *body, encoding));
  } else {
    compressors_.submit([=] { return compressed(response, *body, encoding); }, replying<HttpResponse>(reply), hash);
  }
  return {};
}

HttpResponse Downloads::compressed(HttpResponse response, Body& body, size_t encoding) {
  Packed& packed = body.packed[encoding];
  std::call_once(packed.compressing, [&] {
    Bytes bytes = kEncodings[encoding].compress(*body.plain);
    if (bytes.size() < body.plain->size()) packed.bytes = share(std::move(bytes));
    packed.is_compressed = true;
  });
  if (!packed.bytes) return response;
  response.body = packed.bytes;
  return with_header(std::move(response), "content-encoding", std::string(kEncodings[encoding].name));
}

Result<std::shared_ptr<Downloads::Body>> Downloads::obtain(const Downloadable& wanted) {
  if (const auto cached = cache_.find(wanted.key)) return *cached;
  const SharedBytes plain = DW_TRY(wanted.load());
  // Each compressed copy, still to come, is smaller than the plain one.
  return cache_.put(wanted.key, std::make_shared<Body>(plain, sha256(*plain)), (1 + kEncodings.size()) * plain->size());
}

}  // namespace dw
