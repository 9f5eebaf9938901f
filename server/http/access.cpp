#include "http/access.h"

#include <algorithm>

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

std::string_view key_borne_by(const HttpRequest& request) {
  constexpr std::string_view kScheme = "bearer ";
  const std::string_view given = request.headers.get("authorization");
  return to_lower(given.substr(0, kScheme.size())) == kScheme ? given.substr(kScheme.size()) : std::string_view();
}

}  // namespace dw
