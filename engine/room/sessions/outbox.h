#pragma once

#include <unordered_map>

#include "room/room.h"

namespace dw {

/// Keeps a room's messages in order, and lets those in no hurry share a write with a client's next snapshot.
class Outbox {
 public:
  /// More than this does not wait.
  static constexpr size_t kMaxWaitingBytes = 16 << 10;

  explicit Outbox(RoomHost& host) : host_(host) {}

  void send(ConnectionId connection, ByteView message);
  /// Only for a connection whose traveler is in the world, so that a snapshot follows.
  void send_with_next(ConnectionId connection, ByteView message);
  void flush(ConnectionId connection);
  void forget(ConnectionId connection) { waiting_.erase(connection); }

 private:
  RoomHost& host_;
  std::unordered_map<ConnectionId, Bytes> waiting_;
};

}  // namespace dw
