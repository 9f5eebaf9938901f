#include "cli/remote/client_socket.h"

#include <boost/asio/connect.hpp>
#include <boost/asio/read_until.hpp>

#include "base/secrets.h"
#include "cli/remote/endpoints.h"
#include "http/transport/framed_socket.h"

namespace dw {

namespace asio = boost::asio;
using boost::system::error_code;

class ClientSocket::Stream final : public FramedSocket {
 public:
  Stream(EventLoop& loop, SocketEvents events)
      : FramedSocket(loop, Socket(loop.context()), End::Client, {}), events_(std::move(events)) {}

  void connect(const ServerAddress& server, std::string_view path) {
    const std::string request =
        concat("GET ", server.root, path, " HTTP/1.1\r\nHost: ", server.authority, "\r\nUpgrade: websocket\r\n",
               "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ", key_, "\r\n\r\n");
    asio::async_connect(
        socket(), endpoints_of(server), [this, self = shared_from_this(), request](error_code error, const auto&) {
          if (error) return on_end({CloseCode::Broken, error.message()});
          socket().set_option(asio::ip::tcp::no_delay(true), error);
          send_raw(request);
          asio::async_read_until(socket(), asio::dynamic_buffer(response_, kMaxHeaderBytes), "\r\n\r\n",
                                 [this, self](error_code refusal, size_t head_bytes) { open(refusal, head_bytes); });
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

  void on_message(ByteView message) override {
    if (!silent_) events_.received(message);
  }
  void on_end(const Farewell& farewell) override {
    if (!std::exchange(silent_, true)) events_.closed(farewell.code, farewell.reason);
  }

  SocketEvents events_;
  std::string key_ = to_base64(as_bytes(random_hex(8)));
  std::string response_;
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
