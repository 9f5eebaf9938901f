#include "http/transport/framed_socket.h"

#include "base/secrets.h"
#include "core/prefetch.h"

namespace dw {
namespace {

using boost::system::error_code;

/// The buffer doubles whenever a frame does not fit, and up to the size below whenever a read fills it.
constexpr size_t kFirstReadBytes = 512;
constexpr size_t kMaxGreedyReadBytes = 16 << 10;
/// A larger message goes through the socket's own queue.
constexpr size_t kMaxDirectBytes = 64 << 10;

}  // namespace

Result<FramedSocket::Socket> move_socket(boost::asio::ip::tcp::socket& socket, EventLoop& to) {
  error_code error;
  const auto protocol = socket.local_endpoint(error).protocol();
  const int descriptor = socket.release(error);
  FramedSocket::Socket moved(to.context());
  if (!error && moved.assign(protocol, descriptor, error)) ::close(descriptor);
  if (error) return fail(ErrorCode::Unavailable, error.message());
  return moved;
}

FramedSocket::FramedSocket(EventLoop& loop, Socket socket, End end, SocketLimits limits)
    : loop_(loop),
      socket_(std::move(socket)),
      limits_(std::move(limits)),
      reader_(end == End::Server, limits_.max_message_bytes),
      timer_(loop, [this] { check_time(); }) {
  if (end == End::Client) masks_.emplace(random_seed());
}

void FramedSocket::start(ByteView early) {
  error_code ignored;
  socket_.non_blocking(true, ignored);
  if (limits_.kernel_send_bytes) socket_.set_option(Socket::send_buffer_size(*limits_.kernel_send_bytes), ignored);
  incoming_ = to_bytes(early);
  filled_ = early.size();
  incoming_.resize(filled_ + kFirstReadBytes);
  heard_at_ = now_ms();
  if (!said_farewell_) check_time();
  take_frames();
  read();
}

void FramedSocket::set_reading(bool reading) {
  reading_ = reading;
  if (reading && read_owed_) read();
}

void FramedSocket::read() {
  read_owed_ = !reading_;
  if (read_owed_) return;
  if (filled_ == incoming_.size()) incoming_.resize(2 * filled_);
  read_some(std::span(incoming_).subspan(filled_));
}

void FramedSocket::read_some(std::span<uint8_t> buffer) {
  socket_.async_read_some(boost::asio::buffer(buffer.data(), buffer.size()),
                          std::bind_front(&FramedSocket::finish_read, shared_from_this()));
}

void FramedSocket::finish_read(error_code error, size_t bytes) {
  prefetch(*this);
  if (error) return hang_up(), end({CloseCode::Broken, error.message()});
  heard_at_ = now_ms();
  filled_ += bytes;
  if (filled_ == incoming_.size() && filled_ < kMaxGreedyReadBytes) incoming_.resize(2 * filled_);
  take_frames();
  read();
}

void FramedSocket::take_frames() {
  std::span<uint8_t> rest(incoming_.data(), filled_);
  while (!deaf_) {
    const Result<std::optional<FrameReader::Message>> message = reader_.next(rest);
    if (!message) {
      expel({CloseCode::Violation, message.error().message});
    } else if (!*message) {
      break;
    } else if (!masks_ && !messages_.take(limits_.messages, heard_at_)) {
      const std::string reason = concat("more than ", limits_.messages.per_second, " messages a second arrived");
      if (!said_farewell_) on_drop(reason);
      expel({CloseCode::TryLater, reason});
    } else {
      handle(**message);
    }
  }
  filled_ = deaf_ ? 0 : rest.size();
  std::memmove(incoming_.data(), rest.data(), filled_);
}

void FramedSocket::expel(const Farewell& farewell) {
  deaf_ = true;
  say_farewell(farewell.code, farewell.reason);
  end(farewell);
}

void FramedSocket::handle(const FrameReader::Message& message) {
  if (message.kind == FrameKind::Close) {
    deaf_ = true;
    say_farewell(CloseCode::Normal, "");
    end(decode_farewell(message.payload));
  } else if (message.kind == FrameKind::Ping) {
    send_frame(FrameKind::Pong, message.payload);
  } else if (message.kind != FrameKind::Pong && !said_farewell_) {
    on_message(message.kind == FrameKind::Text ? ByteView() : message.payload);
  }
}

void FramedSocket::send_raw(std::string_view bytes) {
  outgoing_.push_handshake(bytes);
  flush();
}

void FramedSocket::send_message(ByteView message) { send_frame(FrameKind::Binary, message); }

void FramedSocket::send_frame(FrameKind kind, ByteView payload) {
  if (said_farewell_) return;
  if (kind != FrameKind::Close && is_too_far_behind(payload.size())) {
    const Farewell farewell{CloseCode::TryLater, "the connection fell too far behind"};
    outgoing_.discard_waiting();
    on_drop(farewell.reason);
    say_farewell(farewell.code, farewell.reason);
    return loop_.post([self = shared_from_this(), farewell] { self->end(farewell); });
  }
  const auto mask = masks_.transform([](Random& random) { return static_cast<uint32_t>(random.next()); });
  if (!outgoing_.bytes().empty() || payload.size() > kMaxDirectBytes) {
    outgoing_.push(kind, payload, mask);
    return flush();
  }
  // The thread's one buffer stays in the cache, and a thousand sockets' own would not.
  thread_local Bytes frame;
  frame.clear();
  append_frame(frame, kind, payload, mask);
  error_code error;
  const size_t written = write_some(frame, error);
  if (written == frame.size()) return;
  outgoing_.push(kind, payload, mask);
  finish_write(written, error);
}

bool FramedSocket::is_too_far_behind(size_t more_bytes) const {
  if (outgoing_.bytes().size() + more_bytes > limits_.max_queued_bytes) return true;
  return blocked_since_ && (now_ms() - *blocked_since_ > limits_.max_blocked_ms || outgoing_.is_over_budget());
}

void FramedSocket::say_farewell(CloseCode code, std::string_view reason) {
  if (!said_farewell_) timer_.set(now_ms() + limits_.handshake_timeout_ms);
  send_frame(FrameKind::Close, encode_farewell(code, reason));
  said_farewell_ = true;
  flush();
}

void FramedSocket::flush() {
  if (waiting_to_write_) return;
  error_code error;
  const ByteView bytes = outgoing_.bytes();
  const size_t written = bytes.empty() ? 0 : write_some(bytes, error);
  finish_write(written, error);
}

size_t FramedSocket::write_some(ByteView bytes, error_code& error) {
  return socket_.write_some(boost::asio::buffer(bytes.data(), bytes.size()), error);
}

void FramedSocket::finish_write(size_t written, error_code error) {
  if (error && error != boost::asio::error::would_block) {
    // The pending read reports the end, once it has had what the other end sent first. It may need waking for that.
    socket_.shutdown(Socket::shutdown_both, error);
    return outgoing_.pop(outgoing_.bytes().size());
  }
  outgoing_.pop(written);
  if (outgoing_.bytes().empty()) {
    blocked_since_.reset();
    // Closing outright, with anything unread, would reset the connection and lose the farewell.
    if (said_farewell_ && deaf_) socket_.shutdown(Socket::shutdown_send, error);
    return;
  }
  if (!blocked_since_) blocked_since_ = now_ms();
  waiting_to_write_ = true;
  await_room();
}

void FramedSocket::await_room() {
  socket_.async_wait(Socket::wait_write, [self = shared_from_this()](error_code) { self->resume_writing(); });
}

void FramedSocket::resume_writing() {
  if (std::exchange(waiting_to_write_, false)) flush();
}

void FramedSocket::check_time() {
  const Millis silence = now_ms() - heard_at_;
  if (said_farewell_ || !socket_.is_open()) return hang_up();
  if (silence >= limits_.idle_timeout_ms) return on_drop("the connection went silent"), hang_up();
  const bool quiet = silence >= limits_.idle_timeout_ms / 2;
  timer_.set(heard_at_ + limits_.idle_timeout_ms / (quiet ? 1 : 2));
  if (quiet) send_frame(FrameKind::Ping, {});
}

/// The pending read then ends it.
void FramedSocket::hang_up() {
  error_code ignored;
  socket_.close(ignored);
}

void FramedSocket::end(const Farewell& farewell) {
  if (!std::exchange(has_ended_, true)) on_end(farewell);
}

}  // namespace dw
