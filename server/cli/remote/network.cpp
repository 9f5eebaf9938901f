#include "cli/remote/network.h"

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>

#include "cli/remote/endpoints.h"
#include "cli/remote/tls.h"

namespace dw {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;
using Tcp = asio::ip::tcp;
using TlsStream = asio::ssl::stream<boost::beast::tcp_stream>;

constexpr size_t kReadBytes = 64 << 10;

template <class Stream>
class Fetch : public std::enable_shared_from_this<Fetch<Stream>> {
 public:
  Fetch(Stream stream, Done<HttpResponse> done) : stream_(std::move(stream)), done_(std::move(done)) {}

  void start(const ServerAddress& server, HttpRequest request, Millis timeout_ms, size_t max_body_bytes) {
    request_.method_string(request.method);
    request_.target(server.root + request.target);
    request_.set(http::field::host, server.authority);
    for (const auto& [name, value] : request.headers) request_.set(name, value);
    request_.keep_alive(false);
    request_.body() = std::move(request.body);
    request_.prepare_payload();
    parser_.body_limit(max_body_bytes);
    parser_.skip(request_.method() == http::verb::head);
    buffer_.reserve(kReadBytes);

    authority_ = server.authority;
    boost::beast::tcp_stream& tcp = boost::beast::get_lowest_layer(stream_);
    tcp.expires_after(std::chrono::milliseconds(static_cast<int64_t>(timeout_ms)));
    tcp.async_connect(endpoints_of(server),
                      [next = then(&Fetch::shake_hands)](error_code error, const Tcp::endpoint&) { next(error, 0); });
  }

 private:
  std::function<void(error_code, size_t)> then(void (Fetch::*next)()) {
    return [self = this->shared_from_this(), next](error_code error, size_t) {
      if (!error) return (*self.*next)();
      self->done_(fail(ErrorCode::Unavailable, "no answer from ", self->authority_, ": ", error.message()));
    };
  }

  void shake_hands() {
    if constexpr (std::same_as<Stream, TlsStream>) {
      stream_.async_handshake(TlsStream::client, [next = then(&Fetch::write)](error_code error) { next(error, 0); });
    } else {
      write();
    }
  }

  /// A proxy that refuses a body stops reading it, and its answer is still to be had.
  void write() {
    const auto next = then(&Fetch::read);
    http::async_write(stream_, request_, std::function<void(error_code, size_t)>([next](error_code error, size_t) {
                        next(error == boost::beast::error::timeout ? error : error_code(), 0);
                      }));
  }

  void read() { http::async_read(stream_, buffer_, parser_, then(&Fetch::finish)); }

  void finish() {
    auto& message = parser_.get();
    HttpResponse response{.status = static_cast<int>(message.result_int()), .body = share(std::move(message.body()))};
    for (const auto& field : message) response.headers.add(field.name_string(), field.value());
    done_(std::move(response));
  }

  Stream stream_;
  Done<HttpResponse> done_;
  std::string authority_;
  http::request<http::string_body> request_;
  boost::beast::flat_buffer buffer_;
  http::response_parser<http::vector_body<uint8_t>> parser_;
};

}  // namespace

Result<ServerAddress> resolve_server(std::string_view url, std::string_view flag) {
  const SiteUrl site = DW_TRY(within(flag, parse_site_url(url)));
  ServerAddress server{site.authority(), site.host, {}, site.port, site.uses_tls, site.root};
  asio::io_context context;
  error_code error;
  for (const auto& found : Tcp::resolver(context).resolve(site.host, concat(server.port), error)) {
    server.addresses.push_back(found.endpoint().address().to_string());
  }
  if (error) return fail(ErrorCode::NotFound, flag, ": cannot find ", quote(site.host), ": ", error.message());
  return server;
}

void fetch(EventLoop& loop, const ServerAddress& server, HttpRequest request, Done<HttpResponse> done,
           Millis timeout_ms, size_t max_body_bytes) {
  const auto start = [&]<class Stream>(Stream stream) {
    std::make_shared<Fetch<Stream>>(std::move(stream), std::move(done))
        ->start(server, std::move(request), timeout_ms, max_body_bytes);
  };
  server.uses_tls ? start(make_tls_stream<boost::beast::tcp_stream>(loop.context(), server.host))
                  : start(boost::beast::tcp_stream(loop.context()));
}

Result<HttpResponse> fetch(const ServerAddress& server, HttpRequest request, Millis timeout_ms, size_t max_body_bytes) {
  EventLoop loop;
  Result<HttpResponse> outcome;
  const auto keep = [&](Result<HttpResponse> response) {
    outcome = std::move(response);
    loop.stop();
  };
  fetch(loop, server, std::move(request), keep, timeout_ms, max_body_bytes);
  loop.run();
  return outcome;
}

}  // namespace dw
