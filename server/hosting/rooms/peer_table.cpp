#include "hosting/rooms/peer_table.h"

#include "core/prefetch.h"

namespace dw {

Peer* PeerTable::find(ConnectionId id) const {
  const std::optional<size_t> index = ids_.find(id);
  return index ? peers_[*index].get() : nullptr;
}

void PeerTable::send(ConnectionId id, ByteView message) {
  if (bytes_.size() + message.size() <= kMaxWaitingBytes) {
    waiting_.push_back({id, message.size()});
    return bytes_.append_range(message);
  }
  flush();
  if (Peer* peer = find(id)) peer->send(message);
}

void PeerTable::flush() {
  const auto peer_at = [&](size_t index) { return index < waiting_.size() ? find(waiting_[index].id) : nullptr; };
  ByteView rest = bytes_;
  Peer* peer = peer_at(0);
  Peer* next = peer_at(1);
  for (size_t index = 0; index < waiting_.size(); ++index) {
    Peer* later = peer_at(index + 2);
    if (later) prefetch(*later);
    if (next) next->expect_send();
    if (peer) peer->send(rest.first(waiting_[index].size));
    rest = rest.subspan(waiting_[index].size);
    peer = std::exchange(next, later);
  }
  waiting_.clear();
  bytes_.clear();
}

void PeerTable::close(ConnectionId id, CloseCode code, std::string_view reason) {
  flush();
  if (Peer* peer = find(id)) peer->close(code, reason);
}

void PeerTable::close_all(CloseCode code, std::string_view reason) {
  flush();
  for (const std::shared_ptr<Peer>& peer : std::exchange(*this, {}).peers_) peer->close(code, reason);
}

}  // namespace dw
