#include "cli/network.h"

#include <charconv>

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>

#include "cli/endpoints.h"
#include "content/limits.h"

namespace dw {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;
using Tcp = asio::ip::tcp;

constexpr size_t kReadBytes = 64 << 10;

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

}  // namespace dw
