#include "http/access.h"

#include <algorithm>

#include "storage/secrets.h"

namespace dw {

bool is_foreign(const HttpRequest& request, std::string_view allowed_origins) {
  if (!request.headers.contains("origin")) return false;
  const std::string origin = to_lower(request.headers.get("origin"));
  const std::string host = to_lower(request.headers.get("host"));
  // Either scheme, since a proxy in front may speak TLS.
  if (origin == "http://" + host || origin == "https://" + host) return false;
  return std::ranges::none_of(split(allowed_origins, ','), [&](std::string_view allowed) {
    if (allowed.ends_with('/')) allowed.remove_suffix(1);
    return !allowed.empty() && origin == to_lower(allowed);
  });
}

bool bears_key(const HttpRequest& request, std::string_view key) {
  constexpr std::string_view kScheme = "bearer ";
  const std::string_view given = request.headers.get("authorization");
  return to_lower(given.substr(0, kScheme.size())) == kScheme && is_same_secret(given.substr(kScheme.size()), key);
}

}  // namespace dw
