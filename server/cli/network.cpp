#include "cli/network.h"

#include <charconv>

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "content/limits.h"

namespace dw {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;
using boost::system::error_code;
using Tcp = asio::ip::tcp;

constexpr size_t kReadBytes = 64 << 10;
constexpr size_t kMaxQueuedMessages = 1024;

std::vector<Tcp::endpoint> endpoints_of(const ServerAddress& server) {
  std::vector<Tcp::endpoint> endpoints;
  endpoints.reserve(server.addresses.size());
  for (const std::string& address : server.addresses)
    endpoints.emplace_back(asio::ip::make_address(address), server.port);
  return endpoints;
}

class Fetch : public std::enable_shared_from_this<Fetch> {
 public:
  Fetch(EventLoop& loop, Done<HttpResponse> done) : stream_(loop.context()), done_(std::move(done)) {}

  void start(const ServerAddress& server, HttpRequest request) {
    request_.method_string(request.method);
    request_.target(request.target);
    request_.set(http::field::host, server.authority);
    for (const auto& [name, value] : request.headers) request_.set(name, value);
    request_.keep_alive(false);
    request_.body() = std::move(request.body);
    request_.prepare_payload();
    parser_.body_limit(kMaxModelBytes);
    parser_.skip(request_.method() == http::verb::head);
    buffer_.reserve(kReadBytes);

    authority_ = server.authority;
    stream_.expires_after(std::chrono::milliseconds(static_cast<int64_t>(kFetchTimeoutMs)));
    stream_.async_connect(endpoints_of(server),
                          [next = then(&Fetch::write)](error_code error, const Tcp::endpoint&) { next(error, 0); });
  }

 private:
  std::function<void(error_code, size_t)> then(void (Fetch::*next)()) {
    return [self = shared_from_this(), next](error_code error, size_t) {
      if (!error) return (*self.*next)();
      self->done_(fail(ErrorCode::Unavailable, "no answer from ", self->authority_, ": ", error.message()));
    };
  }

  void write() { http::async_write(stream_, request_, then(&Fetch::read)); }
  void read() { http::async_read(stream_, buffer_, parser_, then(&Fetch::finish)); }

  void finish() {
    auto& message = parser_.get();
    HttpResponse response{.status = static_cast<int>(message.result_int()), .body = share(std::move(message.body()))};
    for (const auto& field : message) response.headers.add(field.name_string(), field.value());
    done_(std::move(response));
  }

  boost::beast::tcp_stream stream_;
  Done<HttpResponse> done_;
  std::string authority_;
  http::request<http::string_body> request_;
  boost::beast::flat_buffer buffer_;
  http::response_parser<http::vector_body<uint8_t>> parser_;
};

}  // namespace

Result<ServerAddress> resolve_server(std::string_view url) {
  constexpr std::string_view kScheme = "http://";
  if (url.starts_with(kScheme)) url.remove_prefix(kScheme.size());
  if (url.contains("://")) {
    return fail(ErrorCode::Invalid, "--url: only http:// is spoken; give the server's own port, or a tunnel to it");
  }
  ServerAddress server{.authority = std::string(url.substr(0, url.find_first_of("/?#"))), .port = 80};
  std::string_view host = server.authority;
  if (const size_t colon = host.rfind(':'); colon != std::string_view::npos && !host.ends_with(']')) {
    const char* end = host.data() + host.size();
    const auto parsed = std::from_chars(host.data() + colon + 1, end, server.port);
    if (parsed.ec != std::errc() || parsed.ptr != end) return fail(ErrorCode::Invalid, "--url: the port is not valid");
    host = host.substr(0, colon);
  }
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (host.empty()) return fail(ErrorCode::Invalid, "--url: expected an address like http://127.0.0.1:8080");

  asio::io_context context;
  error_code error;
  for (const auto& found : Tcp::resolver(context).resolve(host, concat(server.port), error)) {
    server.addresses.push_back(found.endpoint().address().to_string());
  }
  if (error) return fail(ErrorCode::NotFound, "--url: cannot find ", quote(host), ": ", error.message());
  return server;
}

void fetch(EventLoop& loop, const ServerAddress& server, HttpRequest request, Done<HttpResponse> done) {
  std::make_shared<Fetch>(loop, std::move(done))->start(server, std::move(request));
}

Result<HttpResponse> fetch(const ServerAddress& server, HttpRequest request) {
  EventLoop loop;
  Result<HttpResponse> outcome;
  fetch(loop, server, std::move(request), [&](Result<HttpResponse> response) {
    outcome = std::move(response);
    loop.stop();
  });
  loop.run();
  return outcome;
}

class ClientSocket::Stream : public std::enable_shared_from_this<Stream> {
 public:
  Stream(EventLoop& loop, SocketEvents events) : stream_(loop.context()), events_(std::move(events)) {
    stream_.binary(true);
    stream_.read_message_max(kMaxRoomMessageBytes);
  }

  void connect(const ServerAddress& server, std::string_view path) {
    const auto greet = [self = shared_from_this(), host = server.authority, target = std::string(path)](
                           error_code error, const Tcp::endpoint&) {
      if (error) return self->end(error);
      self->stream_.next_layer().set_option(Tcp::no_delay(true), error);
      self->stream_.async_handshake(host, target, [self](error_code refusal) { self->open(refusal); });
    };
    asio::async_connect(stream_.next_layer(), endpoints_of(server), greet);
  }

  void send(ByteView message) {
    if (queue_.size() >= kMaxQueuedMessages) return hang_up();
    queue_.push_back(to_bytes(message));
    if (queue_.size() == 1) write();
  }

  void set_reading(bool reading) {
    reading_ = reading;
    if (reading && std::exchange(read_owed_, false)) read();
  }

  void abandon() {
    silent_ = true;
    hang_up();
  }

 private:
  void open(error_code error) {
    if (error || silent_) return end(error);
    read();
    events_.opened();
  }

  void read() {
    read_owed_ = !reading_;
    if (read_owed_) return;
    stream_.async_read(incoming_, [self = shared_from_this()](error_code error, size_t bytes) {
      if (error || self->silent_) return self->end(error);
      self->events_.received({static_cast<const uint8_t*>(self->incoming_.data().data()), bytes});
      self->incoming_.clear();
      self->read();
    });
  }

  void write() {
    stream_.async_write(asio::buffer(queue_.front()), [self = shared_from_this()](error_code error, size_t) {
      // The pending read reports why.
      if (error) return;
      self->queue_.pop_front();
      if (!self->queue_.empty()) self->write();
    });
  }

  void hang_up() {
    error_code ignored;
    stream_.next_layer().close(ignored);
  }

  void end(error_code error) {
    if (std::exchange(silent_, true)) return;
    const websocket::close_reason& farewell = stream_.reason();
    if (!farewell) return events_.closed(CloseCode::Broken, error.message());
    events_.closed(static_cast<CloseCode>(farewell.code), {farewell.reason.data(), farewell.reason.size()});
  }

  websocket::stream<Tcp::socket, /*deflateSupported=*/false> stream_;
  SocketEvents events_;
  boost::beast::flat_buffer incoming_;
  std::deque<Bytes> queue_;
  bool silent_ = false;
  bool reading_ = true;
  bool read_owed_ = false;
};

ClientSocket::ClientSocket(EventLoop& loop, const ServerAddress& server, std::string_view path, SocketEvents events)
    : stream_(std::make_shared<Stream>(loop, std::move(events))) {
  stream_->connect(server, path);
}

ClientSocket::~ClientSocket() { stream_->abandon(); }

void ClientSocket::send(ByteView message) { stream_->send(message); }

void ClientSocket::set_reading(bool reading) { stream_->set_reading(reading); }

}  // namespace dw
