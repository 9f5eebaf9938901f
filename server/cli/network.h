#pragma once

#include "authoring/work_queue.h"
#include "hosting/event_loop.h"
#include "http/message.h"

namespace dw {

// The client's side of HTTP, for the commands that talk to a server.

inline constexpr Millis kFetchTimeoutMs = 300'000;

struct ServerAddress {
  /// As the Host header has it.
  std::string authority;
  /// Numeric, in the order to try them.
  std::vector<std::string> addresses;
  uint16_t port = 0;
};

/// From "http://host:port", ignoring what follows, so that a link that the server printed will do.
Result<ServerAddress> resolve_server(std::string_view url);

/// One request on a connection of its own. `done` is called later, on the loop; any status is a success.
void fetch(EventLoop& loop, const ServerAddress& server, HttpRequest request, Done<HttpResponse> done);
/// The same, waiting for the answer.
Result<HttpResponse> fetch(const ServerAddress& server, HttpRequest request);

}  // namespace dw
