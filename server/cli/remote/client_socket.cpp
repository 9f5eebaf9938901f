#include "cli/remote/client_socket.h"

#include <boost/asio/connect.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>

#include "base/secrets.h"
#include "cli/remote/endpoints.h"
#include "cli/remote/tls.h"
#include "http/transport/framed_socket.h"

namespace dw {

namespace asio = boost::asio;
using boost::system::error_code;

class ClientSocket::Stream final : public FramedSocket {
 public:
  Stream(EventLoop& loop, SocketEvents events)
      : FramedSocket(loop, Socket(loop.context()), End::Client, {.max_message_bytes = kMaxRoomMessageBytes}),
        events_(std::move(events)) {}

  void connect(const ServerAddress& server, std::string_view path) {
    if (server.uses_tls) tls_.emplace(make_tls_stream<Socket&>(socket(), server.host));
    request_ = concat("GET ", server.root, path, " HTTP/1.1\r\nHost: ", server.authority, "\r\nUpgrade: websocket\r\n",
                      "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ", key_, "\r\n\r\n");
    asio::async_connect(socket(), endpoints_of(server), [this, self = shared_from_this()](error_code error, auto&&) {
      if (!error) socket().set_option(asio::ip::tcp::no_delay(true), error);
      if (error || !tls_) return ask(error);
      tls_->async_handshake(asio::ssl::stream_base::client, [this, self](error_code refusal) { ask(refusal); });
    });
  }

  void leave() {
    if (!is_open_) return on_end({CloseCode::Broken, "the socket never opened"});
    set_reading(true);
    say_farewell(CloseCode::Normal, "");
  }

  void abandon() {
    silent_ = true;
    hang_up();
  }

 private:
  void ask(error_code error) {
    if (error) return on_end({CloseCode::Broken, error.message()});
    send_raw(std::exchange(request_, {}));
    const auto read_head = [&](auto& stream) {
      asio::async_read_until(
          stream, asio::dynamic_buffer(response_, kMaxHeaderBytes), "\r\n\r\n",
          [this, self = shared_from_this()](error_code refusal, size_t size) { open(refusal, size); });
    };
    tls_ ? read_head(*tls_) : read_head(socket());
  }

  void open(error_code error, size_t head_bytes) {
    if (error || silent_) return on_end({CloseCode::Broken, error.message()});
    const std::string response = std::move(response_);
    if (!response.starts_with("HTTP/1.1 101") || !response.contains(accept_key(key_))) {
      return on_end(
          {CloseCode::Broken, concat("the server answered ", quote(response.substr(0, response.find('\r'))))});
    }
    is_open_ = true;
    events_.opened();
    start(as_bytes(response).subspan(head_bytes));
  }

  void read_some(std::span<uint8_t> buffer) override {
    if (!tls_) return FramedSocket::read_some(buffer);
    tls_->async_read_some(
        asio::buffer(buffer.data(), buffer.size()),
        [this, self = shared_from_this()](error_code error, size_t size) { finish_read(error, size); });
  }

  /// TLS has one write under way at a time, which cannot be taken back.
  size_t write_some(ByteView bytes, error_code& error) override {
    if (!tls_) return FramedSocket::write_some(bytes, error);
    if (!writing_.empty()) return error = asio::error::would_block, 0;
    writing_.assign_range(bytes);
    asio::async_write(*tls_, asio::buffer(writing_), [this, self = shared_from_this()](error_code, size_t) {
      writing_.clear();
      resume_writing();
    });
    return bytes.size();
  }

  void await_room() override {
    if (!tls_) FramedSocket::await_room();
  }

  void on_message(ByteView message) override {
    if (!silent_) events_.received(message);
  }
  void on_end(const Farewell& farewell) override {
    if (!std::exchange(silent_, true)) events_.closed(farewell.code, farewell.reason);
  }

  SocketEvents events_;
  std::string key_ = to_base64(as_bytes(random_hex(8)));
  std::string request_;
  std::string response_;
  std::optional<asio::ssl::stream<Socket&>> tls_;
  Bytes writing_;
  bool is_open_ = false;
  bool silent_ = false;
};

ClientSocket::ClientSocket(EventLoop& loop, const ServerAddress& server, std::string_view path, SocketEvents events)
    : stream_(std::make_shared<Stream>(loop, std::move(events))) {
  stream_->connect(server, path);
}

ClientSocket::~ClientSocket() { stream_->abandon(); }

void ClientSocket::send(ByteView message) { stream_->send_message(message); }

void ClientSocket::leave() { stream_->leave(); }

void ClientSocket::set_reading(bool reading) { stream_->set_reading(reading); }

}  // namespace dw
