#pragma once

#include "cli/remote/network.h"
#include "protocol/wire.h"

namespace dw {

struct SocketEvents {
  std::function<void()> opened;
  std::function<void(ByteView message)> received;
  std::function<void(CloseCode code, std::string_view reason)> closed;
};

/// A WebSocket for binary messages. Destroying it closes it, and no event follows.
class ClientSocket {
 public:
  ClientSocket(EventLoop& loop, const ServerAddress& server, std::string_view path, SocketEvents events);
  ~ClientSocket();

  /// Only once it has opened.
  void send(ByteView message);
  /// While this is off, messages pile up on the way, as they do for a client that has hung.
  void set_reading(bool reading);
  /// Says goodbye. It closes with CloseCode::Normal only if the server was still there to say it back.
  void leave();

 private:
  class Stream;
  std::shared_ptr<Stream> stream_;
};

}  // namespace dw
