#pragma once

#include "http/transport/framed_socket.h"

namespace dw {

/// On a relayed request for a room's socket, it asks for a trunk instead. On the answer it has two numbers: of the
/// thread that the trunk leads to, and of the room on it.
inline constexpr std::string_view kTrunkHeader = "darkwind-trunk";

/// A WebSocket between two servers that carries many players' sockets, each as a channel.
///
/// Nearly all that a socket costs is its system calls. On a trunk, all that is ready at one moment shares one, so a
/// relayed player costs the two servers together little more than a direct one costs the room's.
class Trunk : public FramedSocket {
 public:
  Trunk(EventLoop& loop, Socket socket, End end);

 protected:
  enum class Kind : uint8_t {
    /// From the relay: the room's number, a space, and the client's address.
    Open,
    Message,
    /// From the room's server: a farewell.
    Close,
    /// From the relay: why it is about to drop the client.
    Drop,
    /// From the relay, once for each channel.
    End,
  };

  /// It leaves once the events that are ready now have been handled.
  void put(Kind kind, ConnectionId channel, ByteView payload = {});
  virtual void on_record(Kind kind, ConnectionId channel, ByteView payload) = 0;
  void on_message(ByteView message) override;

  EventLoop& home_;

 private:
  void send_batch();

  Bytes batch_;
};

}  // namespace dw
