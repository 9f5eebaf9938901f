#pragma once

#include "core/id_index.h"
#include "hosting/rooms/peer.h"

namespace dw {

/// The sockets of one room, or of its voices.
///
/// What is sent waits for flush(). A system call empties the caches that the next message would be made from, so it is
/// quicker to make them all and then write them all.
class PeerTable {
 public:
  /// More than this does not wait.
  static constexpr size_t kMaxWaitingBytes = 256 << 10;

  size_t size() const { return peers_.size(); }
  void add(ConnectionId id, std::shared_ptr<Peer> peer) { ids_.insert(id, peers_, std::move(peer)); }
  /// Says whether it was there.
  bool remove(ConnectionId id) { return ids_.extract(id, peers_).has_value(); }

  // For one that is not there, these do nothing.
  void send(ConnectionId id, ByteView message);
  void close(ConnectionId id, CloseCode code, std::string_view reason);

  void flush();
  /// And removes them.
  void close_all(CloseCode code, std::string_view reason);

 private:
  struct Waiting {
    ConnectionId id{};
    size_t size = 0;
  };

  Peer* find(ConnectionId id) const;

  IdIndex<ConnectionId> ids_;
  std::vector<std::shared_ptr<Peer>> peers_;
  std::vector<Waiting> waiting_;
  /// Their messages, one after another.
  Bytes bytes_;
};

}  // namespace dw
