#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "core/random.h"
#include "http/transport/frames.h"
#include "http/transport/listener.h"

namespace dw {

/// Either end of an open WebSocket: frames, pings, time-outs and the closing handshake.
///
/// A message goes straight to the kernel, and none allocates. With Beast's stream here, a crowded room spent a quarter
/// of its time in it.
class FramedSocket : public std::enable_shared_from_this<FramedSocket> {
 public:
  /// Naming the executor spares each read several indirect calls.
  using Socket = boost::asio::ip::tcp::socket::rebind_executor<boost::asio::io_context::executor_type>::other;
  enum class End { Server, Client };

  FramedSocket(EventLoop& loop, Socket socket, End end, SocketLimits limits);
  virtual ~FramedSocket() = default;

  /// Begins to read. `early` is what came along with the opening handshake.
  void start(ByteView early = {});
  void set_reading(bool reading);

  // None of these calls back before it returns.
  void send_raw(std::string_view bytes);
  void send_message(ByteView message);
  /// After what was already sent. No message is reported from here on.
  void say_farewell(CloseCode code, std::string_view reason);
  void hang_up();

 protected:
  /// A text message comes as empty bytes.
  virtual void on_message(ByteView message) = 0;
  /// Before the end, if this side gives the other up for being too slow, too talkative or silent.
  virtual void on_drop(std::string_view /*reason*/) {}
  /// Once, whichever side ended it.
  virtual void on_end(const Farewell& farewell) = 0;

  Socket& socket() { return socket_; }

  // For a stream that lies over the socket, such as TLS.
  /// Ends in finish_read().
  virtual void read_some(std::span<uint8_t> buffer);
  void finish_read(boost::system::error_code error, size_t bytes);
  /// Never waits. Gives how many it took.
  virtual size_t write_some(ByteView bytes, boost::system::error_code& error);
  /// After it has not taken all. Ends in resume_writing().
  virtual void await_room();
  void resume_writing();

 private:
  void read();
  void take_frames();
  void expel(const Farewell& farewell);
  void handle(const FrameReader::Message& message);
  void send_frame(FrameKind kind, ByteView payload);
  bool is_too_far_behind(size_t more_bytes) const;
  void flush();
  void finish_write(size_t written, boost::system::error_code error);
  void check_time();
  void end(const Farewell& farewell);

  EventLoop& loop_;
  Socket socket_;
  SocketLimits limits_;
  /// Only for a client.
  std::optional<Random> masks_;

  FrameReader reader_;
  Bytes incoming_;
  size_t filled_ = 0;
  bool reading_ = true;
  bool read_owed_ = false;
  /// The other end has said farewell, or cannot be understood, so what else it sends is thrown away.
  bool deaf_ = false;
  Millis heard_at_ = 0;
  Allowance messages_;

  SendQueue outgoing_{limits_.budget};
  std::optional<Millis> blocked_since_;
  bool waiting_to_write_ = false;
  bool said_farewell_ = false;
  bool has_ended_ = false;
  Timer timer_;
};

/// Takes a connected socket from its loop, for use on another.
Result<FramedSocket::Socket> move_socket(boost::asio::ip::tcp::socket& socket, EventLoop& to);

}  // namespace dw
