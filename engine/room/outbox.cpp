#include "room/outbox.h"

#include "protocol/bundle.h"

namespace dw {

static_assert(Outbox::kMaxWaitingBytes <= kMaxBundledMessageBytes);

void Outbox::send(ConnectionId connection, ByteView message) {
  const auto found = waiting_.find(connection);
  if (found == waiting_.end() || found->second.empty()) return host_.send(connection, message);
  send_with_next(connection, message);
  flush(connection);
}

void Outbox::send_with_next(ConnectionId connection, ByteView message) {
  Bytes& bundle = waiting_[connection];
  if (bundle.size() + message.size() <= kMaxWaitingBytes) return add_to_bundle(bundle, message);
  flush(connection);
  host_.send(connection, message);
}

void Outbox::flush(ConnectionId connection) {
  const auto found = waiting_.find(connection);
  if (found == waiting_.end() || found->second.empty()) return;
  host_.send(connection, found->second);
  found->second.clear();
}

}  // namespace dw
