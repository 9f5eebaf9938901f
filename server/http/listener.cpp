#include "http/listener.h"

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>

#include "http/web_socket.h"
#include "storage/log.h"

namespace dw {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;
using Tcp = asio::ip::tcp;

/// Beast reads no more at once than its buffer has room for.
constexpr size_t kBodyReadBytes = 64 << 10;
constexpr Millis kLingerMs = 5000;
constexpr Millis kAcceptRetryMs = 250;
constexpr std::string_view kContinue = "HTTP/1.1 100 Continue\r\n\r\n";

/// What a listener's connections share. Its use count is theirs, plus one.
struct Service {
  EventLoop& loop;
  HttpHandler& handler;
  SocketLimits limits;
};

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Tcp::socket socket, std::shared_ptr<const Service> service)
      : stream_(std::move(socket)), service_(std::move(service)) {}

  void read_head() {
    request_ = {};
    parser_.emplace();
    parser_->header_limit(kMaxHeaderBytes);
    // Until the route is known.
    parser_->body_limit(UINT64_MAX);
    expire_after(kHeadTimeoutMs);
    http::async_read_header(stream_, buffer_, *parser_, then(&Connection::admit));
  }

  void refuse(HttpResponse response) {
    keep_alive_ = false;
    write(std::move(response));
  }

 private:
  /// The handler that goes on with `next`. Its one type keeps Beast's templates few.
  std::function<void(error_code, size_t)> then(void (Connection::*next)()) {
    return [self = shared_from_this(), next](error_code error, size_t) {
      if (error) return self->explain(error);
      (*self.*next)();
    };
  }

  void expire_after(Millis delay) { stream_.expires_after(std::chrono::milliseconds(static_cast<int64_t>(delay))); }

  /// Answers a request that could not be read. After any other error, nobody is there to tell.
  void explain(error_code error) {
    if (error == http::error::body_limit) return refuse_body();
    if (error == http::error::header_limit) {
      return refuse(error_response(431, concat("a request's headers may have at most ", kMaxHeaderBytes, " bytes")));
    }
    const bool malformed = error.category() == make_error_code(http::error::bad_method).category();
    if (malformed && error != http::error::end_of_stream && error != http::error::partial_message) {
      refuse(error_response(400, concat("this is not an HTTP request: ", error.message())));
    }
  }

  void refuse_body() {
    refuse(error_response(413, concat("this request's body may have at most ", max_body_bytes_, " bytes")));
  }

  void admit() {
    const auto& head = parser_->get();
    request_.method = head.method_string();
    request_.target = head.target();
    for (const auto& field : head) request_.headers.add(field.name_string(), field.value());
    keep_alive_ = head.keep_alive() && head.version() == 11;
    head_only_ = head.method() == http::verb::head;

    auto admitted = service_->handler.admit(request_);
    if (!admitted) return refuse(std::move(admitted).error());
    max_body_bytes_ = *admitted;
    if (parser_->is_done()) return dispatch();
    if (parser_->content_length().value_or(0) > max_body_bytes_) return refuse_body();

    parser_->body_limit(max_body_bytes_);
    expire_after(kBodyTimeoutMs);
    if (to_lower(request_.headers.get("expect")) != "100-continue") return read_body();
    asio::async_write(stream_, asio::buffer(kContinue), then(&Connection::read_body));
  }

  void read_body() {
    buffer_.reserve(kBodyReadBytes);
    http::async_read(stream_, buffer_, *parser_, then(&Connection::dispatch));
  }

  void dispatch() {
    if (to_lower(request_.headers.get("upgrade")) != "websocket") return answer();
    service_->handler.find_socket_host(request_, [self = shared_from_this()](PeerHost* host) {
      self->service_->loop.post([self, host] { host ? self->hand_over(*host) : self->answer(); });
    });
  }

  void answer() {
    request_.body = std::move(parser_->get().body());
    service_->handler.handle(std::move(request_), [self = shared_from_this()](HttpResponse response) mutable {
      EventLoop& loop = self->service_->loop;
      loop.post([self, answer = std::move(response)] { self->write(answer); });
    });
  }

  void hand_over(PeerHost& host) {
    if (const std::optional<HttpResponse> refusal = refuse_upgrade(request_)) return refuse(*refusal);
    error_code error;
    const bool is_v6 = stream_.socket().local_endpoint(error).address().is_v6();
    const int descriptor = stream_.socket().release(error);
    if (!error) accept_web_socket(host, {descriptor, is_v6}, request_, service_->limits);
  }

  void write(HttpResponse response) {
    body_ = std::move(response.body);
    message_ = {};
    message_.result(response.status);
    for (const auto& [name, value] : response.headers) message_.set(name, value);
    message_.set("x-content-type-options", "nosniff");
    message_.keep_alive(keep_alive_);
    if (response.status != 304) message_.content_length(body_ ? body_->size() : 0);
    if (body_ && !head_only_) message_.body() = {body_->data(), body_->size()};
    expire_after(kBodyTimeoutMs);
    http::async_write(stream_, message_, then(&Connection::finish));
  }

  void finish() {
    body_.reset();
    if (keep_alive_) return read_head();
    // Closing with a refused body still unread would reset the connection, and the client would lose the answer.
    error_code ignored;
    stream_.socket().shutdown(Tcp::socket::shutdown_send, ignored);
    expire_after(kLingerMs);
    buffer_.clear();
    drain();
  }

  void drain() { stream_.async_read_some(buffer_.prepare(kBodyReadBytes), then(&Connection::drain)); }

  boost::beast::tcp_stream stream_;
  std::shared_ptr<const Service> service_;
  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  HttpRequest request_;
  size_t max_body_bytes_ = 0;
  bool keep_alive_ = false;
  bool head_only_ = false;
  SharedBytes body_;
  http::response<http::span_body<const uint8_t>> message_;
};

class TcpListener final : public Listener {
 public:
  TcpListener(EventLoop& loop, Tcp::acceptor acceptor)
      : loop_(loop), acceptor_(std::move(acceptor)), retry_(loop, [this] { accept(); }) {}

  uint16_t port() const override { return acceptor_.local_endpoint().port(); }

  void serve(HttpHandler& handler, SocketLimits limits) override {
    service_ = std::make_shared<const Service>(loop_, handler, limits);
    accept();
  }

 private:
  void accept() {
    acceptor_.async_accept([this](error_code error, Tcp::socket socket) {
      if (error == asio::error::operation_aborted) return;
      if (error) {
        // Out of descriptors, most likely: trying again at once would spin.
        log_warning(concat("cannot accept a connection: ", error.message()));
        return retry_.set(now_ms() + kAcceptRetryMs);
      }
      welcome(std::move(socket));
      accept();
    });
  }

  void welcome(Tcp::socket socket) {
    error_code ignored;
    socket.set_option(Tcp::no_delay(true), ignored);
    const bool full = std::cmp_greater(service_.use_count(), kMaxHttpConnections);
    const auto connection = std::make_shared<Connection>(std::move(socket), service_);
    if (full) return connection->refuse(error_response(503, "the server has too many connections"));
    connection->read_head();
  }

  EventLoop& loop_;
  Tcp::acceptor acceptor_;
  Timer retry_;
  std::shared_ptr<const Service> service_;
};

}  // namespace

Result<std::unique_ptr<Listener>> Listener::bind(EventLoop& loop, const std::string& host, uint16_t port) {
  try {
    const Tcp::endpoint address = *Tcp::resolver(loop.context()).resolve(host, concat(port)).begin();
    // Reusing the address lets a restart listen while the last process's connections linger.
    return std::make_unique<TcpListener>(loop, Tcp::acceptor(loop.context(), address, /*reuse_addr=*/true));
  } catch (const boost::system::system_error& error) {
    return fail(error.code() == asio::error::address_in_use ? ErrorCode::Conflict : ErrorCode::Unavailable,
                "cannot listen on ", host, " port ", port, ": ", error.code().message());
  }
}

}  // namespace dw
