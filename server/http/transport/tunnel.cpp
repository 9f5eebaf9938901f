#include "http/transport/tunnel.h"

#include <boost/asio/write.hpp>

#include "http/transport/framed_socket.h"

namespace dw {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;
using Tcp = asio::ip::tcp;

constexpr size_t kSocketBufferBytes = 4 << 10;
constexpr size_t kRequestBufferBytes = 64 << 10;
constexpr Millis kCheckIntervalMs = 500;
/// For the client to take the last bytes and close.
constexpr Millis kLingerMs = 5000;

std::string relayed_head(HttpRequest head, const Relayed& target) {
  head.headers[std::string(kRelayHeader)] = concat(target.id, ' ', head.client);
  std::string text = concat(head.method, ' ', head.target, " HTTP/1.1\r\n");
  for (const auto& [name, value] : head.headers) text += concat(name, ": ", value, "\r\n");
  return text + "\r\n";
}

std::string unanswered() {
  const HttpResponse response = error_response(503, "the room's server does not answer; another takes over shortly");
  return concat("HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Type: application/json\r\n",
                "Content-Length: ", response.text().size(), "\r\n\r\n", response.text());
}

class Tunnel : public std::enable_shared_from_this<Tunnel> {
 public:
  Tunnel(EventLoop& loop, FramedSocket::Socket client, Relayed target, Millis idle_timeout_ms, std::vector<Pass> passes)
      : client_(std::move(client)),
        server_(loop.context()),
        target_(std::move(target)),
        idle_timeout_ms_(idle_timeout_ms),
        passes_(std::move(passes)),
        timer_(loop, [this] { check(); }) {}

  void open(std::string first_bytes, size_t buffer_bytes) {
    const size_t count = first_bytes.size();
    upward_ = std::move(first_bytes);
    upward_.resize(std::max(count, buffer_bytes));
    downward_.resize(buffer_bytes);
    error_code malformed;
    const Tcp::endpoint address(asio::ip::make_address(target_.host, malformed), target_.port);
    server_.async_connect(address, [self = shared_from_this(), count](error_code error) {
      std::ignore = self->server_.set_option(Tcp::no_delay(true), error);
      // After a failure these fail too, and that is handled there.
      self->pass_up(count);
      self->read_server();
    });
    check();
  }

 private:
  void read_client() {
    client_.async_read_some(asio::buffer(upward_), [self = shared_from_this()](error_code error, size_t count) {
      if (!error) return self->pass_up(count);
      if (error != asio::error::eof || self->server_ended_at_) return self->close();
      std::ignore = self->server_.shutdown(Tcp::socket::shutdown_send, error);
    });
  }

  void pass_up(size_t count) {
    moved_at_ = now_ms();
    // A server that refuses a body stops reading it, and the client must still get to the answer.
    asio::async_write(server_, asio::buffer(upward_, count),
                      [self = shared_from_this()](error_code, size_t) { self->read_client(); });
  }

  void read_server() {
    server_.async_read_some(asio::buffer(downward_), [self = shared_from_this()](error_code error, size_t count) {
      if (!error) return self->pass_down(count);
      if (self->has_answered_) return self->finish();
      self->downward_ = unanswered();
      self->pass_down(self->downward_.size());
    });
  }

  void pass_down(size_t count) {
    has_answered_ = true;
    moved_at_ = now_ms();
    asio::async_write(client_, asio::buffer(downward_, count), [self = shared_from_this()](error_code error, size_t) {
      error ? self->close() : self->read_server();
    });
  }

  void finish() {
    server_ended_at_ = now_ms();
    passes_.clear();
    error_code ignored;
    std::ignore = client_.shutdown(Tcp::socket::shutdown_send, ignored);
  }

  void check() {
    const Millis now = now_ms();
    if (now - moved_at_ > idle_timeout_ms_ || now - server_ended_at_.value_or(now) > kLingerMs) return close();
    error_code ignored;
    if (!target_.is_alive()) std::ignore = server_.close(ignored);
    timer_.set(now + kCheckIntervalMs);
  }

  void close() {
    error_code ignored;
    std::ignore = client_.close(ignored);
    std::ignore = server_.close(ignored);
  }

  FramedSocket::Socket client_;
  FramedSocket::Socket server_;
  Relayed target_;
  Millis idle_timeout_ms_;
  std::vector<Pass> passes_;
  std::string upward_;
  std::string downward_;
  bool has_answered_ = false;
  Millis moved_at_ = now_ms();
  std::optional<Millis> server_ended_at_;
  Timer timer_;
};

}  // namespace

void open_tunnel(EventLoop& loop, Tcp::socket client, const HttpRequest& head, std::string_view early, Relayed target,
                 Millis idle_timeout_ms, std::vector<Pass> passes) {
  const bool is_socket = head.is_upgrade();
  EventLoop& home = is_socket ? target.thread.loop : loop;
  if (is_socket) {
    ++target.thread.load;
    passes.emplace_back(&target.thread, [](RoomThread* thread) { --thread->load; });
  }
  Result<FramedSocket::Socket> moved = move_socket(client, home);
  if (!moved) return;
  const std::string first_bytes = concat(relayed_head(head, target), early);
  const auto tunnel =
      std::make_shared<Tunnel>(home, *std::move(moved), std::move(target), idle_timeout_ms, std::move(passes));
  home.post([=] { tunnel->open(first_bytes, is_socket ? kSocketBufferBytes : kRequestBufferBytes); });
}

}  // namespace dw
