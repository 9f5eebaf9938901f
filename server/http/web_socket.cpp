#include "http/web_socket.h"

#include <deque>

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

namespace dw {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;
using boost::system::error_code;
using Tcp = asio::ip::tcp;
/// Naming the executor spares each read and write several indirect calls.
using Socket = Tcp::socket::rebind_executor<asio::io_context::executor_type>::other;

/// What fits in a close frame.
constexpr size_t kMaxReasonBytes = 123;
/// About what a queued message takes beyond its bytes.
constexpr size_t kQueueEntryBytes = 64;

std::chrono::milliseconds to_duration(Millis delay) { return std::chrono::milliseconds(static_cast<int64_t>(delay)); }

class WebSocket final : public Peer, public std::enable_shared_from_this<WebSocket> {
 public:
  WebSocket(PeerHost& host, Socket socket, SocketLimits limits)
      : host_(host), limits_(limits), stream_(std::move(socket)), deadline_(host.loop(), [this] { hang_up(); }) {
    stream_.binary(true);
    stream_.auto_fragment(false);
    // read() keeps the limit, so that the close says why.
    stream_.read_message_max(0);
    stream_.set_option(websocket::stream_base::timeout{.handshake_timeout = to_duration(limits.handshake_timeout_ms),
                                                       .idle_timeout = to_duration(limits.idle_timeout_ms),
                                                       .keep_alive_pings = true});
  }

  void accept(const HttpRequest& upgrade) {
    http::request<http::empty_body> request(http::verb::get, upgrade.target, 11);
    for (const auto& [name, value] : upgrade.headers) request.set(name, value);
    stream_.async_accept(request, [self = shared_from_this()](error_code error) {
      if (error) return;
      self->connection_ = self->host_.connect(self);
      self->read();
    });
  }

  void send(ByteView message) override {
    if (farewell_) return;
    const bool stuck = !queue_.empty() && now_ms() - write_began_at_ > limits_.max_write_ms;
    if (stuck || queued_bytes_ + message.size() > limits_.max_queued_bytes) return drop_for_falling_behind();
    queue_.push_back(to_bytes(message));
    queued_bytes_ += message.size() + kQueueEntryBytes;
    if (queue_.size() == 1) write();
  }

  void close(CloseCode code, std::string_view reason) override {
    if (farewell_) return;
    farewell_.emplace(static_cast<websocket::close_code>(code), truncate_utf8(reason, kMaxReasonBytes));
    deadline_.set(now_ms() + limits_.handshake_timeout_ms);
    if (queue_.empty()) write();
  }

 private:
  void read() {
    const size_t room = kMaxClientMessageBytes + 1 - incoming_.size();
    stream_.async_read_some(incoming_, room, [self = shared_from_this()](error_code error, size_t) {
      if (error) return self->leave();
      self->deliver();
      self->read();
    });
  }

  void deliver() {
    if (incoming_.size() > kMaxClientMessageBytes) {
      close(CloseCode::Violation, concat("a message may have at most ", kMaxClientMessageBytes, " bytes"));
      leave();
    }
    if (!farewell_ && !stream_.is_message_done()) return;
    const ByteView message(static_cast<const uint8_t*>(incoming_.data().data()), incoming_.size());
    if (!farewell_) host_.receive(connection_, stream_.got_text() ? ByteView() : message);
    incoming_.clear();
  }

  /// The front of the queue, and once that is empty, the close.
  void write() {
    if (queue_.empty()) {
      if (farewell_) stream_.async_close(*farewell_, [self = shared_from_this()](error_code) { self->hang_up(); });
      return;
    }
    write_began_at_ = now_ms();
    stream_.async_write(asio::buffer(queue_.front()), [self = shared_from_this()](error_code error, size_t) {
      if (error) return self->hang_up();
      self->queued_bytes_ -= self->queue_.front().size() + kQueueEntryBytes;
      self->queue_.pop_front();
      self->write();
    });
  }

  void drop_for_falling_behind() {
    // The front is half sent, and must be finished for the close to be understood.
    if (queue_.size() > 1) queue_.resize(1);
    close(CloseCode::TryLater, "the connection fell too far behind");
    host_.loop().post([self = shared_from_this()] { self->leave(); });
  }

  /// Ends the pending read, which then leaves.
  void hang_up() {
    error_code ignored;
    stream_.next_layer().close(ignored);
  }

  void leave() {
    if (!std::exchange(has_left_, true)) host_.disconnect(connection_);
  }

  PeerHost& host_;
  SocketLimits limits_;
  websocket::stream<Socket, /*deflateSupported=*/false> stream_;
  Timer deadline_;
  ConnectionId connection_{};
  boost::beast::flat_buffer incoming_;
  std::deque<Bytes> queue_;
  size_t queued_bytes_ = 0;
  Millis write_began_at_ = 0;
  std::optional<websocket::close_reason> farewell_;
  bool has_left_ = false;
};

}  // namespace

void accept_web_socket(PeerHost& host, LooseSocket socket, HttpRequest upgrade, SocketLimits limits) {
  const auto moved = std::make_shared<Socket>(host.loop().context());
  error_code error;
  if (moved->assign(socket.is_v6 ? Tcp::v6() : Tcp::v4(), socket.descriptor, error)) {
    ::close(socket.descriptor);
    return;
  }
  host.loop().post([&host, moved, limits, upgrade = std::move(upgrade)] {
    std::make_shared<WebSocket>(host, std::move(*moved), limits)->accept(upgrade);
  });
}

}  // namespace dw
