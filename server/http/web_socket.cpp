#include "http/web_socket.h"

#include "http/framed_socket.h"

namespace dw {
namespace {

/// Sixteen bytes in base 64.
constexpr size_t kKeyCharacters = 24;

class ServedSocket final : public FramedSocket, public Peer {
 public:
  ServedSocket(PeerHost& host, Socket socket, SocketLimits limits, std::string address, Pass pass)
      : FramedSocket(host.loop(), std::move(socket), End::Server, limits),
        host_(host),
        address_(std::move(address)),
        pass_(std::move(pass)) {}

  void accept(std::string_view key) {
    send_raw(concat("HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n",
                    "Sec-WebSocket-Accept: ", accept_key(key), "\r\n\r\n"));
    start();
    connection_ = host_.connect(std::static_pointer_cast<ServedSocket>(shared_from_this()));
  }

  const std::string& address() const override { return address_; }
  void send(ByteView message) override { send_message(message); }
  void close(CloseCode code, std::string_view reason) override { say_farewell(code, reason); }

 private:
  void on_message(ByteView message) override { host_.receive(connection_, message); }
  void on_end(const Farewell&) override { host_.disconnect(connection_); }

  PeerHost& host_;
  std::string address_;
  Pass pass_;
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

void accept_web_socket(PeerHost& host, boost::asio::ip::tcp::socket& socket, const HttpRequest& upgrade,
                       SocketLimits limits, const Pass& pass) {
  Result<FramedSocket::Socket> taken = move_socket(socket, host.loop());
  if (!taken) return;
  const auto moved = std::make_shared<FramedSocket::Socket>(*std::move(taken));
  host.loop().post([&host, moved, limits, address = upgrade.client, pass,
                    key = std::string(upgrade.headers.get("sec-websocket-key"))] {
    std::make_shared<ServedSocket>(host, std::move(*moved), limits, address, pass)->accept(key);
  });
}

}  // namespace dw
