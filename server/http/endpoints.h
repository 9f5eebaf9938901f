#pragma once

#include "http/route.h"

namespace dw {

inline constexpr size_t kMaxSmallBodyBytes = 4096;
inline constexpr std::string_view kSocketPath = "/room/:room";
inline constexpr std::string_view kVoiceSocketPath = "/room/:room/voice";

struct Endpoint {
  std::string_view method;
  /// With ":room", ":id", ":hash" and ":number" for what varies.
  std::string_view path;
  Access access;
  Handler handler;
  size_t max_body_bytes = kMaxSmallBodyBytes;
};

std::span<const Endpoint> all_endpoints();

// Parts of that, each from the file of its name in routes/.
std::span<const Endpoint> world_endpoints();
std::span<const Endpoint> release_endpoints();
std::span<const Endpoint> account_endpoints();
std::span<const Endpoint> oversight_endpoints();
std::span<const Endpoint> avatar_endpoints();
std::span<const Endpoint> safety_endpoints();

struct Match {
  const Endpoint* route;
  Call call;
};

/// What no route has is a page's. Otherwise it gives the refusal.
std::expected<Match, HttpResponse> find_endpoint(const HttpRequest& head, bool has_editor);

}  // namespace dw
