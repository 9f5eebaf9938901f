#pragma once

#include "base/event_loop.h"
#include "base/work_queue.h"
#include "core/limits.h"
#include "http/transport/message.h"
#include "http/transport/url.h"

namespace dw {

// The client's side of HTTP, for the commands that talk to a server, and for a server's calls to its sign-in provider.

inline constexpr Millis kFetchTimeoutMs = 300'000;

struct ServerAddress {
  /// As the Host header has it.
  std::string authority;
  /// Without the port or brackets.
  std::string host;
  /// Numeric, in the order to try them.
  std::vector<std::string> addresses;
  uint16_t port = 0;
  bool uses_tls = false;
  /// Goes before each request's target.
  std::string root{};
};

/// As parse_site_url() reads it.
Result<ServerAddress> resolve_server(std::string_view url, std::string_view flag = "--url");

/// One request on a connection of its own. `done` is called later, on the loop; any status is a success.
void fetch(EventLoop& loop, const ServerAddress& server, HttpRequest request, Done<HttpResponse> done,
           Millis timeout_ms = kFetchTimeoutMs, size_t max_body_bytes = kMaxAssetBytes);
/// The same, waiting for the answer.
Result<HttpResponse> fetch(const ServerAddress& server, HttpRequest request, Millis timeout_ms = kFetchTimeoutMs,
                           size_t max_body_bytes = kMaxAssetBytes);

}  // namespace dw
