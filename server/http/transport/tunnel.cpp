#include "http/transport/tunnel.h"

#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>

#include "http/transport/trunk.h"
#include "http/transport/web_socket.h"

namespace dw {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;
using Tcp = asio::ip::tcp;

constexpr size_t kBufferBytes = 64 << 10;
/// For the client to take the last bytes and close.
constexpr Millis kLingerMs = 5000;

std::string relayed_head(HttpRequest head, const Relayed& target) {
  head.headers[std::string(kRelayHeader)] = concat(target.id, ' ', head.client);
  if (target.is_socket) head.headers[std::string(kTrunkHeader)] = "wanted";
  std::string text = concat(head.method, ' ', head.target, " HTTP/1.1\r\n");
  for (const auto& [name, value] : head.headers) text += concat(name, ": ", value, "\r\n");
  return text + "\r\n";
}

std::string unanswered() {
  const HttpResponse response = error_response(503, kUnanswered);
  return concat("HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Type: application/json\r\n",
                "Content-Length: ", response.text().size(), "\r\n\r\n", response.text());
}

class Tunnel : public std::enable_shared_from_this<Tunnel> {
 public:
  Tunnel(std::shared_ptr<Service> service, Tcp::socket client, HttpRequest head, Relayed target, TunnelPasses passes)
      : service_(std::move(service)),
        client_(std::move(client)),
        server_(service_->loop.context()),
        head_(std::move(head)),
        target_(std::move(target)),
        passes_(std::move(passes)),
        timer_(service_->loop, [this] { check(); }) {}

  void open(std::string_view early) {
    upward_ = concat(relayed_head(head_, target_), early);
    error_code malformed;
    const Tcp::endpoint address(asio::ip::make_address(target_.host, malformed), target_.port);
    server_.async_connect(address, [self = shared_from_this()](error_code error) {
      std::ignore = self->server_.set_option(Tcp::no_delay(true), error);
      // After a failure these fail too, and that is handled there.
      if (self->target_.is_socket) return self->ask_for_trunk();
      self->pass_up(self->upward_.size());
      self->read_server();
    });
    check();
  }

 private:
  void ask_for_trunk() {
    asio::async_write(server_, asio::buffer(upward_), [self = shared_from_this()](error_code, size_t) {
      asio::async_read_until(self->server_, asio::dynamic_buffer(self->downward_, kMaxHeaderBytes), "\r\n\r\n",
                             [self](error_code, size_t) { self->follow_answer(); });
    });
  }

  void follow_answer() {
    const std::string mark = concat("\r\n", kTrunkHeader, ": ");
    const size_t marked = downward_.find(mark);
    if (marked == std::string::npos) {
      read_client();
      return downward_.empty() ? read_server() : pass_down(downward_.size());
    }
    const size_t first = marked + mark.size();
    const std::string numbers = downward_.substr(first, downward_.find('\r', first) - first);
    if (const auto room = service_->outbound_trunks.join(target_, numbers, server_, {passes_.server})) {
      passes_.client.insert(passes_.client.end(), {passes_.address, room});
      accept_web_socket(*room, client_, head_, service_->settings.sockets, std::move(passes_.client));
    }
  }

  void read_client() {
    upward_.resize(kBufferBytes);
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
    downward_.resize(kBufferBytes);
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
    passes_ = {};
    error_code ignored;
    std::ignore = client_.shutdown(Tcp::socket::shutdown_send, ignored);
  }

  void check() {
    const Millis now = now_ms();
    const Millis idle_timeout_ms =
        target_.is_socket ? service_->settings.sockets.idle_timeout_ms : service_->settings.body_timeout_ms;
    if (now - moved_at_ > idle_timeout_ms || now - server_ended_at_.value_or(now) > kLingerMs) return close();
    error_code ignored;
    if (!target_.is_alive()) std::ignore = server_.close(ignored);
    timer_.set(now + kRelayCheckMs);
  }

  void close() {
    error_code ignored;
    std::ignore = client_.close(ignored);
    std::ignore = server_.close(ignored);
  }

  std::shared_ptr<Service> service_;
  Tcp::socket client_;
  Tcp::socket server_;
  HttpRequest head_;
  Relayed target_;
  TunnelPasses passes_;
  std::string upward_;
  std::string downward_;
  bool has_answered_ = false;
  Millis moved_at_ = now_ms();
  std::optional<Millis> server_ended_at_;
  Timer timer_;
};

}  // namespace

void open_tunnel(std::shared_ptr<Service> service, Tcp::socket client, HttpRequest head, std::string_view early,
                 Relayed target, TunnelPasses passes) {
  std::make_shared<Tunnel>(std::move(service), std::move(client), std::move(head), std::move(target), std::move(passes))
      ->open(early);
}

}  // namespace dw
