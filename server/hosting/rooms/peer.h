#pragma once

#include "base/event_loop.h"
#include "room/room.h"

namespace dw {

/// A client's socket, as a room sees it. Neither method calls back before it returns.
class Peer {
 public:
  virtual ~Peer() = default;

  /// The client's, or empty if it is on this machine.
  virtual const std::string& address() const = 0;
  virtual void send(ByteView message) = 0;
  /// A send() comes soon, so what that needs can be fetched into the cache.
  virtual void expect_send() const {}
  /// After what was already sent.
  virtual void close(CloseCode code, std::string_view reason) = 0;
};

/// What a socket talks to. The socket moves to its loop, and calls it only from there.
class PeerHost {
 public:
  virtual ~PeerHost() = default;

  virtual EventLoop& loop() = 0;
  virtual ConnectionId connect(std::shared_ptr<Peer> peer) = 0;
  /// A text message comes as empty bytes.
  virtual void receive(ConnectionId connection, ByteView message) = 0;
  /// Comes before the disconnect() of a client that is too slow, too talkative or silent.
  virtual void note_drop(std::string_view reason) = 0;
  /// Once for each connection, whichever side ended it.
  virtual void disconnect(ConnectionId connection) = 0;
};

}  // namespace dw
