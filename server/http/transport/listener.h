#pragma once

#include <variant>

#include "hosting/rooms/peer.h"
#include "hosting/rooms/room_threads.h"
#include "http/responses.h"
#include "http/transport/addresses.h"
#include "http/transport/send_queue.h"

namespace dw {

inline constexpr uint32_t kMaxHeaderBytes = 16 << 10;
/// "SERVER CLIENT": the id of the server that a request is relayed to, and HttpRequest::client.
inline constexpr std::string_view kRelayHeader = "darkwind-relay";
inline constexpr std::string_view kLivenessPath = "/healthz";
inline constexpr std::string_view kReadinessPath = "/readyz";
inline constexpr std::string_view kMetricsPath = "/metrics";

struct SocketLimits {
  size_t max_message_bytes = kMaxClientMessageBytes;
  /// A client sends 21 a second. The burst is for those that a stalled network delivers all at once.
  Rate messages{.per_second = 100, .burst = 2000};
  /// A client with more than this waiting to be sent to it has stopped reading, and is closed.
  size_t max_queued_bytes = kMaxRoomMessageBytes + (size_t{1} << 20);
  /// So has one that has had something waiting for longer than this.
  Millis max_blocked_ms = 10'000;
  /// While this is spent, so have those with the most waiting. Null for none.
  std::shared_ptr<SendBudget> budget{};
  /// Left to itself, the kernel would hold megabytes for one who does not read.
  std::optional<int> kernel_send_bytes = 128 << 10;
  /// A silent client is pinged after half of this, and dropped after all of it.
  Millis idle_timeout_ms = 30'000;
  /// For what is queued and the closing handshake together.
  Millis handshake_timeout_ms = 10'000;
};

/// How the open files that storage leaves are shared out, so that players cannot take them all.
struct FileShares {
  size_t total = SIZE_MAX;

  size_t web_sockets() const { return total - total / 4; }
  /// Past this many HTTP connections, none is kept open after its answer.
  size_t kept_alive() const { return total / 8; }
  /// Connections past this are only for health checks and refusals.
  size_t ordinary() const { return total - total / 16; }
};

struct ListenerSettings {
  SocketLimits sockets;
  /// Those that are not WebSockets, which rooms limit.
  size_t max_connections = 8192;
  /// Of both kinds. A browser takes up to seven.
  size_t max_connections_per_address = 512;
  /// For a request's head to arrive, so also how long an idle connection is kept.
  Millis head_timeout_ms = 30'000;
  /// For a body to arrive, or to leave.
  Millis body_timeout_ms = 600'000;
  TrustedProxies proxies;
  /// The site is known to be behind a proxy, so a request from loopback may be anyone's.
  bool is_proxied = false;
  FileShares files;
};

/// The request is answered here, once its body has been read.
struct Accepted {
  size_t max_body_bytes = 0;
  std::function<void(std::string body, const Reply& reply)> answer;
};

inline constexpr Millis kRelayCheckMs = 500;
inline constexpr std::string_view kUnanswered = "the room's server does not answer; another takes over shortly";

/// The request, and all that follows on its connection, goes to another server.
struct Relayed {
  std::string id;
  std::string host;
  uint16_t port = 0;
  /// Asked every kRelayCheckMs, from any thread. Once it is not, the connection ends.
  std::function<bool()> is_alive;
  /// For a trunk, if a new one is needed.
  RoomThread& thread;
  /// The request is for one of the room's WebSockets.
  bool is_socket = false;
};

/// A refusal, one of the above, or whoever takes the WebSocket.
using Admission = std::variant<HttpResponse, Accepted, Relayed, PeerHost*>;

/// What a listener asks, on its own thread.
class HttpHandler {
 public:
  virtual ~HttpHandler() = default;

  /// Before the body is read. Call `decide` once, from any thread.
  virtual void admit(const HttpRequest& head, std::function<void(Admission)> decide) = 0;
  /// Whether a request that is relayed to this id is for this server.
  virtual bool is_own_id(std::string_view) { return false; }
};

/// Serves HTTP/1.1 on one port.
class Listener {
 public:
  /// Port 0 takes any free one. ErrorCode::Conflict if the port is taken.
  static Result<std::unique_ptr<Listener>> bind(EventLoop& loop, const std::string& host, uint16_t port);
  virtual ~Listener() = default;

  virtual uint16_t port() const = 0;
  /// Other machines cannot connect to it.
  virtual bool is_on_loopback() const = 0;
  /// Connections wait until this is called. The handler must last for as long as the loop runs.
  virtual void serve(HttpHandler& handler, ListenerSettings settings) = 0;
  /// Those whose heads have arrived, and whose answers have not left.
  virtual size_t requests_in_progress() const = 0;
};

}  // namespace dw
