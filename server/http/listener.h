#pragma once

#include "hosting/peer.h"
#include "http/responses.h"

namespace dw {

inline constexpr size_t kMaxHttpConnections = 8192;
inline constexpr uint32_t kMaxHeaderBytes = 16 << 10;
/// For a request's head to arrive, so also how long an idle connection is kept.
inline constexpr Millis kHeadTimeoutMs = 30'000;
/// For a body to arrive, or to leave.
inline constexpr Millis kBodyTimeoutMs = 600'000;

struct SocketLimits {
  /// A client with more than this waiting to be sent to it has stopped reading, and is closed.
  size_t max_queued_bytes = kMaxRoomMessageBytes + (size_t{1} << 20);
  /// So has one that has had something waiting for longer than this.
  Millis max_blocked_ms = 10'000;
  /// A silent client is pinged after half of this, and dropped after all of it.
  Millis idle_timeout_ms = 30'000;
  /// For what is queued and the closing handshake together.
  Millis handshake_timeout_ms = 10'000;
};

/// What a listener asks, on its own thread.
class HttpHandler {
 public:
  virtual ~HttpHandler() = default;

  /// Before the body is read: the most bytes that it may have, or the refusal.
  virtual std::expected<size_t, HttpResponse> admit(const HttpRequest& head) = 0;
  virtual void handle(HttpRequest request, Reply reply) = 0;
  /// Calls `found` once, from any thread, with who takes this WebSocket. With null, it is handled as a plain request.
  virtual void find_socket_host(const HttpRequest& request, std::function<void(PeerHost*)> found) = 0;
};

/// Serves HTTP/1.1 on one port.
class Listener {
 public:
  /// Port 0 takes any free one. ErrorCode::Conflict if the port is taken.
  static Result<std::unique_ptr<Listener>> bind(EventLoop& loop, const std::string& host, uint16_t port);
  virtual ~Listener() = default;

  virtual uint16_t port() const = 0;
  /// Connections wait until this is called. The handler must last for as long as the loop runs.
  virtual void serve(HttpHandler& handler, SocketLimits limits) = 0;
};

}  // namespace dw
