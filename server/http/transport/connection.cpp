#include "http/transport/connection.h"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>

#include "base/log.h"
#include "core/overloaded.h"
#include "http/access.h"
#include "http/transport/trunk.h"
#include "http/transport/tunnel.h"
#include "http/transport/web_socket.h"

namespace dw {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;
using Tcp = asio::ip::tcp;

/// Beast reads no more at once than its buffer has room for.
constexpr size_t kBodyReadBytes = 64 << 10;
constexpr Millis kLingerMs = 5000;
/// For the head, and for lingering, of a connection that has one of the last files.
constexpr Millis kCrowdedPatienceMs = 1000;
constexpr Rate kWarningRate{.per_second = 1.0 / 600};
constexpr std::string_view kServerIsFull = "the server is full";
/// Connections that are being told that there are too many. Any more are just closed.
constexpr size_t kMaxRefusals = 1024;
constexpr std::string_view kContinue = "HTTP/1.1 100 Continue\r\n\r\n";

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Tcp::socket socket, std::shared_ptr<Service> service)
      : stream_(std::move(socket)), service_(std::move(service)), settings_(service_->settings) {}

  void start() {
    error_code error;
    const Tcp::endpoint peer = stream_.socket().remote_endpoint(error);
    if (error) return;
    peer_ = parse_address(peer.address().to_string()).value();
    file_pass_ = service_->states.take(Service::kFile, SIZE_MAX);
    is_crowded_ = service_->states.count(Service::kFile) > settings_.files.ordinary();
    open_pass_ = service_->states.take(Service::kOpen, settings_.max_connections);
    if (!open_pass_) return turn_away(error_response(503, "the server has too many connections"));
    if (is_for_anyone() || count_for(settings_.proxies.client_of(peer_, ""))) read_head();
  }

 private:
  /// Only each request then says whose it is.
  bool is_for_anyone() const { return is_loopback(peer_) || settings_.proxies.includes(peer_); }

  /// Says whether the client has room for this connection, and turns it away if not.
  bool count_for(const std::string& client) {
    address_pass_.reset();
    if (client.empty()) return true;
    address_pass_ = service_->addresses.take(client, settings_.max_connections_per_address);
    if (address_pass_) return true;
    turn_away(too_many(concat("your address has ", settings_.max_connections_per_address, " connections already")));
    return false;
  }

  void turn_away(HttpResponse response) {
    open_pass_ = service_->states.take(Service::kRefused, kMaxRefusals);
    if (open_pass_) refuse(std::move(response));
  }

  void read_head() {
    request_ = {};
    parser_.emplace();
    parser_->header_limit(kMaxHeaderBytes);
    // Until the route is known.
    parser_->body_limit(UINT64_MAX);
    expire_after(is_crowded_ ? kCrowdedPatienceMs : settings_.head_timeout_ms);
    http::async_read_header(stream_, buffer_, *parser_, then(&Connection::admit));
  }

  void refuse(HttpResponse response) {
    keep_alive_ = false;
    write(std::move(response));
  }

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
    refuse(error_response(413, concat("this request's body may have at most ", accepted_.max_body_bytes, " bytes")));
  }

  void admit() {
    const auto& head = parser_->get();
    request_.method = head.method_string();
    request_.target = head.target();
    for (const auto& field : head) request_.headers.add(field.name_string(), field.value());
    keep_alive_ = head.keep_alive() && head.version() == 11 && !is_crowded_ &&
                  service_->states.count(Service::kOpen) <= settings_.files.kept_alive();
    head_only_ = head.method() == http::verb::head;

    if (!identify()) return;
    if (is_crowded_ && !is_monitoring()) return refuse_for_crowd();

    busy_pass_ = service_->states.take(Service::kBusy, SIZE_MAX);
    service_->handler.admit(request_, [self = shared_from_this()](Admission admission) {
      self->service_->loop.post([self, decided = std::move(admission)]() mutable { self->follow(std::move(decided)); });
    });
  }

  /// False if the client was turned away.
  bool identify() {
    const std::vector<std::string_view> relay = split(request_.headers.get(kRelayHeader), ' ');
    request_.is_relayed = request_.headers.contains(kRelayHeader) && service_->handler.is_own_id(relay.front());
    if (!request_.is_relayed) {
      if (is_own_machine()) return count_for("");
      request_.client = settings_.proxies.client_of(peer_, request_.headers.get("x-forwarded-for"));
      report_blind_proxy();
      return count_for(is_monitoring() && is_loopback(peer_) ? "" : request_.client);
    }
    // The other server has counted it, and would pass a further request on without looking at it.
    request_.client = relay.size() > 1 ? relay[1] : "";
    keep_alive_ = false;
    return count_for("");
  }

  bool is_monitoring() const {
    return request_.path() == kLivenessPath || request_.path() == kReadinessPath || request_.path() == kMetricsPath;
  }

  /// A proxy that hides every mark rewrites Host, and then pages work only once the site has been told its address.
  /// HTTP/1.0 is the mark of an nginx that has been told nothing.
  bool is_own_machine() const {
    return is_loopback(peer_) && !settings_.is_proxied && parser_->get().version() == 11 && looks_direct(request_);
  }

  void report_blind_proxy() {
    // Health checks and creators' commands often do come straight from there.
    if (!is_for_anyone() || is_monitoring() || request_.headers.contains("authorization")) return;
    const bool is_named = request_.headers.contains("x-forwarded-for");
    if ((is_named && settings_.proxies.includes(peer_)) || !service_->proxy_warnings.take(kWarningRate, now_ms()))
      return;
    log_warning(concat("requests come through a proxy ",
                       is_named ? "that --trusted-proxies does not name" : "that sends no X-Forwarded-For header",
                       ", so all of its players share one address, with one set of limits and bans"));
  }

  void refuse_for_crowd() {
    if (service_->crowd_warnings.take(kWarningRate, now_ms())) {
      log_warning("players are being refused, because the limit on open files is reached; raise it (ulimit -n)");
    }
    is_crowded_ = true;
    if (!request_.is_upgrade()) return refuse(error_response(503, kServerIsFull));
    turn_web_socket_away(service_->loop, stream_.socket(), request_, kServerIsFull, file_pass_);
  }

  Pass take_web_socket() { return service_->states.take(Service::kWebSocket, settings_.files.web_sockets()); }

  void follow(Admission admission) {
    std::visit(
        Overloaded{[this](HttpResponse& refusal) { refuse(std::move(refusal)); },
                   [this](Accepted& accepted) { accept(std::move(accepted)); },
                   [this](Relayed& target) { relay(std::move(target)); }, [this](PeerHost* host) { hand_over(*host); }},
        admission);
  }

  void accept(Accepted accepted) {
    accepted_ = std::move(accepted);
    if (parser_->is_done()) return answer();
    if (parser_->content_length().value_or(0) > accepted_.max_body_bytes) return refuse_body();

    parser_->body_limit(accepted_.max_body_bytes);
    expire_after(settings_.body_timeout_ms);
    if (to_lower(request_.headers.get("expect")) != "100-continue") return read_body();
    asio::async_write(stream_, asio::buffer(kContinue), then(&Connection::read_body));
  }

  void read_body() {
    buffer_.reserve(kBodyReadBytes);
    http::async_read(stream_, buffer_, *parser_, then(&Connection::answer));
  }

  void answer() {
    accepted_.answer(std::move(parser_->get().body()), [self = shared_from_this()](HttpResponse response) {
      self->service_->loop.post([self, answer = std::move(response)] { self->write(answer); });
    });
  }

  void relay(Relayed target) {
    const TunnelPasses passes{.client = target.is_socket ? std::vector{take_web_socket(), file_pass_}
                                                         : std::vector{open_pass_, busy_pass_, file_pass_},
                              .address = address_pass_,
                              .server = service_->states.take(Service::kFile, settings_.files.total)};
    if (!passes.server || std::ranges::contains(passes.client, nullptr)) return refuse_for_crowd();
    const std::string_view early(static_cast<const char*>(buffer_.data().data()), buffer_.size());
    open_tunnel(service_, stream_.release_socket(), request_, early, std::move(target), passes);
  }

  void hand_over(PeerHost& host) {
    if (const std::optional<HttpResponse> refusal = refuse_upgrade(request_)) return refuse(*refusal);
    const Pass place = take_web_socket();
    if (!place) return refuse_for_crowd();
    if (request_.is_relayed && request_.headers.contains(kTrunkHeader))
      return service_->inbound_trunks.accept(host, stream_.socket(), request_, {place, file_pass_});
    accept_web_socket(host, stream_.socket(), request_, settings_.sockets, {place, file_pass_, address_pass_});
  }

  void write(HttpResponse response) {
    const ByteView sent = as_bytes(response.text());
    body_ = std::move(response.body);
    message_ = {};
    message_.result(response.status);
    for (const auto& [name, value] : response.headers) message_.set(name, value);
    message_.set("x-content-type-options", "nosniff");
    message_.keep_alive(keep_alive_);
    if (response.status != 304) message_.content_length(sent.size());
    if (!head_only_) message_.body() = {sent.data(), sent.size()};
    expire_after(settings_.body_timeout_ms);
    http::async_write(stream_, message_, then(&Connection::finish));
  }

  void finish() {
    body_.reset();
    busy_pass_.reset();
    if (is_for_anyone()) address_pass_.reset();
    if (keep_alive_) return read_head();
    // Closing with a refused body still unread would reset the connection, and the client would lose the answer.
    error_code ignored;
    stream_.socket().shutdown(Tcp::socket::shutdown_send, ignored);
    expire_after(is_crowded_ ? kCrowdedPatienceMs : kLingerMs);
    buffer_.clear();
    drain();
  }

  void drain() { stream_.async_read_some(buffer_.prepare(kBodyReadBytes), then(&Connection::drain)); }

  boost::beast::tcp_stream stream_;
  std::shared_ptr<Service> service_;
  const ListenerSettings& settings_;
  IpAddress peer_{};
  bool is_crowded_ = false;
  Pass file_pass_;
  Pass open_pass_;
  Pass address_pass_;
  Pass busy_pass_;
  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  HttpRequest request_;
  Accepted accepted_;
  bool keep_alive_ = false;
  bool head_only_ = false;
  SharedBytes body_;
  http::response<http::span_body<const uint8_t>> message_;
};

}  // namespace

void serve_connection(Tcp::socket socket, std::shared_ptr<Service> service) {
  std::make_shared<Connection>(std::move(socket), std::move(service))->start();
}

}  // namespace dw
