#include "room/sessions/connections.h"

#include "core/check.h"
#include "protocol/wire.h"

namespace dw {
namespace {

bool has_room(const Connection& connection, ByteView message) {
  return connection.bundle.size() + message.size() <= Connections::kMaxBundleBytes;
}

void empty_bundle(Connection& connection) {
  /// A larger one is given back.
  constexpr size_t kMaxIdleBytes = 4 << 10;
  connection.bundle.clear();
  if (connection.bundle.capacity() > kMaxIdleBytes) connection.bundle.shrink_to_fit();
}

}  // namespace

static_assert(Connections::kMaxBundleBytes <= kMaxBundledMessageBytes);

void Connections::add(ConnectionId id, const Digest& address_hash, Millis now) {
  DW_CHECK(!find(id));
  Connection& connection = *ids_.insert(id, all_, std::make_unique<Connection>());
  connection.id = id;
  connection.address_hash = address_hash;
  connection.heard_at = now;
  connection.deadline = now + kHelloTimeoutMs;
}

void Connections::assign(Connection& connection, PlayerId player) {
  DW_CHECK(connection.player == PlayerId{} && !find(player));
  connection.player = player;
  players_.insert(player, by_player_, &connection);
}

Connection* Connections::find(ConnectionId id) {
  const std::optional<size_t> index = ids_.find(id);
  return index ? all_[*index].get() : nullptr;
}

Connection* Connections::find(PlayerId player) {
  const std::optional<size_t> index = players_.find(player);
  return index ? by_player_[*index] : nullptr;
}

void Connections::send(Connection& connection, ByteView message) {
  if (connection.bundle.empty()) return host_.send(connection.id, message);
  if (!has_room(connection, message)) return flush(connection), host_.send(connection.id, message);
  bundle_ = connection.bundle;
  add_to_bundle(bundle_, message);
  host_.send(connection.id, bundle_);
  empty_bundle(connection);
}

void Connections::send(ConnectionId id, const RoomMessage& message) {
  if (Connection* connection = find(id)) send(*connection, encode_message(message));
}

void Connections::send_with_next(Connection& connection, ByteView message) {
  if (has_room(connection, message)) return add_to_bundle(connection.bundle, message);
  flush(connection);
  host_.send(connection.id, message);
}

void Connections::flush(Connection& connection) {
  if (connection.bundle.empty()) return;
  host_.send(connection.id, connection.bundle);
  empty_bundle(connection);
}

void Connections::broadcast(const RoomMessage& message) {
  const Bytes bytes = encode_message(message);
  for_each([&](Connection& connection) {
    if (connection.slot) send_with_next(connection, bytes);
  });
}

void Connections::remove(ConnectionId id, Millis now) {
  const std::optional<std::unique_ptr<Connection>> gone = ids_.extract(id, all_);
  if (gone && players_.extract((*gone)->player, by_player_)) on_gone_(**gone, now);
}

void Connections::close(ConnectionId id, CloseCode code, std::string_view reason, Millis now) {
  if (Connection* connection = find(id)) flush(*connection);
  host_.close(id, code, reason);
  remove(id, now);
}

void Connections::close_all(CloseCode code, std::string_view reason, Millis now) {
  while (!all_.empty()) close(all_.front()->id, code, reason, now);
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
