#include "room/sessions/outbox.h"

#include "protocol/bundle.h"

namespace dw {

static_assert(Outbox::kMaxWaitingBytes <= kMaxBundledMessageBytes);

void Outbox::send(ConnectionId connection, ByteView message) {
  if (!waiting_.contains(connection)) return host_.send(connection, message);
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
  const auto waiting = waiting_.extract(connection);
  if (waiting && !waiting.mapped().empty()) host_.send(connection, waiting.mapped());
}

}  // namespace dw
