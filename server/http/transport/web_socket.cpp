#include "http/transport/web_socket.h"

#include "core/prefetch.h"
#include "http/transport/framed_socket.h"

namespace dw {
namespace {

/// Sixteen bytes in base 64.
constexpr size_t kKeyCharacters = 24;
constexpr Millis kTurnAwayMs = 1000;

class RefusedSocket final : public FramedSocket {
 public:
  RefusedSocket(EventLoop& loop, Socket socket, Pass pass)
      : FramedSocket(loop, std::move(socket), End::Server, {.handshake_timeout_ms = kTurnAwayMs}),
        pass_(std::move(pass)) {}

 private:
  void on_message(ByteView) override {}
  void on_end(const Farewell&) override {}

  Pass pass_;
};

class ServedSocket final : public FramedSocket, public Peer {
 public:
  ServedSocket(PeerHost& host, Socket socket, const SocketLimits& limits, std::string address, std::vector<Pass> passes)
      : FramedSocket(host.loop(), std::move(socket), End::Server, limits),
        host_(host),
        address_(std::move(address)),
        passes_(std::move(passes)) {}

  void accept(std::string_view handshake) {
    send_raw(handshake);
    start();
    connection_ = host_.connect(std::static_pointer_cast<ServedSocket>(shared_from_this()));
  }

  const std::string& address() const override { return address_; }
  void send(ByteView message) override { send_message(message); }
  void expect_send() const override { prefetch<FramedSocket>(*this); }
  void close(CloseCode code, std::string_view reason) override { say_farewell(code, reason); }

 private:
  void on_message(ByteView message) override { host_.receive(connection_, message); }
  void on_drop(std::string_view reason) override { host_.note_drop(reason); }
  void on_end(const Farewell&) override { host_.disconnect(connection_); }

  PeerHost& host_;
  std::string address_;
  std::vector<Pass> passes_;
  ConnectionId connection_{};
};

}  // namespace

std::optional<HttpResponse> refuse_upgrade(const HttpRequest& request) {
  const std::string connection = to_lower(request.headers.get("connection"));
  if (request.method != "GET" || !std::ranges::contains(split(connection, ','), "upgrade") ||
      request.headers.get("sec-websocket-key").size() != kKeyCharacters) {
    return error_response(400, "a WebSocket opens with a GET that has Connection: Upgrade and a Sec-WebSocket-Key");
  }
  if (request.headers.get("sec-websocket-version") == "13") return std::nullopt;
  HttpResponse refusal = error_response(426, "only version 13 of WebSocket is spoken");
  refusal.headers.add("sec-websocket-version", "13");
  return refusal;
}

std::string opening_handshake(const HttpRequest& upgrade, std::string_view more_headers) {
  return concat("HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n", more_headers,
                "Sec-WebSocket-Accept: ", accept_key(upgrade.headers.get("sec-websocket-key")), "\r\n\r\n");
}

void accept_web_socket(PeerHost& host, boost::asio::ip::tcp::socket& socket, const HttpRequest& upgrade,
                       const SocketLimits& limits, std::vector<Pass> passes) {
  Result<FramedSocket::Socket> taken = move_socket(socket, host.loop());
  if (!taken) return;
  const auto moved = std::make_shared<FramedSocket::Socket>(*std::move(taken));
  host.loop().post([&host, moved, limits, address = upgrade.client, passes = std::move(passes),
                    handshake = opening_handshake(upgrade)] {
    std::make_shared<ServedSocket>(host, std::move(*moved), limits, address, passes)->accept(handshake);
  });
}

void turn_web_socket_away(EventLoop& loop, boost::asio::ip::tcp::socket& socket, const HttpRequest& upgrade,
                          std::string_view reason, Pass pass) {
  Result<FramedSocket::Socket> taken = move_socket(socket, loop);
  if (!taken) return;
  const auto refused = std::make_shared<RefusedSocket>(loop, *std::move(taken), std::move(pass));
  refused->send_raw(opening_handshake(upgrade));
  refused->start();
  refused->say_farewell(CloseCode::TryLater, reason);
}

}  // namespace dw
