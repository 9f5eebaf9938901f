#include "room/sessions/connections.h"

#include "core/check.h"
#include "protocol/wire.h"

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

void Connections::add(ConnectionId id, const Digest& address_hash, Millis now) {
  DW_CHECK(!all_.contains(id));
  all_[id] = {.id = id, .address_hash = address_hash, .heard_at = now, .deadline = now + kHelloTimeoutMs};
}

void Connections::assign(Connection& connection, PlayerId player) {
  DW_CHECK(connection.player == PlayerId{} && !by_player_.contains(player));
  connection.player = player;
  by_player_[player] = &connection;
}

Connection* Connections::find(ConnectionId id) {
  const auto found = all_.find(id);
  return found == all_.end() ? nullptr : &found->second;
}

Connection* Connections::find(PlayerId player) {
  const auto found = by_player_.find(player);
  return found == by_player_.end() ? nullptr : found->second;
}

void Connections::send_soon(const Connection& connection, ByteView message) {
  connection.slot ? outbox_.send_with_next(connection.id, message) : outbox_.send(connection.id, message);
}

void Connections::broadcast(const RoomMessage& message) {
  const Bytes bytes = encode_message(message);
  for (const auto& [id, connection] : all_) {
    if (connection.slot) outbox_.send_with_next(id, bytes);
  }
}

void Connections::remove(ConnectionId id, Millis now) {
  outbox_.forget(id);
  const auto node = all_.extract(id);
  if (node && by_player_.erase(node.mapped().player) > 0) on_gone_(node.mapped(), now);
}

void Connections::close(ConnectionId id, CloseCode code, std::string_view reason, Millis now) {
  outbox_.flush(id);
  host_.close(id, code, reason);
  remove(id, now);
}

void Connections::close_all(CloseCode code, std::string_view reason, Millis now) {
  while (!all_.empty()) close(all_.begin()->first, code, reason, now);
}

void Connections::sweep_if_due(Millis now) {
  if (now < next_sweep_) return;
  next_sweep_ = now + kSweepIntervalMs;
  for_each([&](const Connection& connection) {
    const bool is_late = connection.deadline && now >= *connection.deadline;
    if (is_late && !connection.has_greeted) return close(connection.id, CloseCode::TryLater, "no hello arrived", now);
    if (!is_late && now - connection.heard_at < kSilenceTimeoutMs) return;
    const std::string_view reason = is_late ? "the world took too long to load" : "the connection went silent";
    host_.note_drop(reason);
    close(connection.id, CloseCode::TryLater, reason, now);
  });
}

}  // namespace dw
