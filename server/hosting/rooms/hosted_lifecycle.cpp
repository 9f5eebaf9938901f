// The part of HostedRoom that loads a room, unloads it when it is idle or no longer held, and stops it.

#include "base/log.h"
#include "hosting/rooms/hosted_room.h"

namespace dw {

Result<HostedRoom::Opened> HostedRoom::open(RoomSettings settings, SharedWorld world, StoredRoom stored) {
  const size_t max_sockets = settings.capacity + kMaxSpareSockets;
  auto room = DW_TRY(Room::open(std::move(settings), world->content, std::move(stored), *this, now_ms()));
  return Opened{std::move(room), std::move(world), max_sockets};
}

void HostedRoom::start(Opened opened, const std::optional<Operation>& founding) {
  const auto started = std::make_shared<std::promise<void>>();
  loop_.post([&, started] {
    drop_now(CloseCode::TryLater, "the room is reopening");
    room_ = std::move(opened.room);
    room_->set_rules(std::move(opened.rules), now_ms());
    status_.lease = std::move(opened.lease);
    status_.world = std::move(opened.world);
    max_sockets_ = opened.max_sockets;
    ++thread_.load;
    if (founding) operation_changed(*founding);
    note_use();
    advance();
    started->set_value();
  });
  started->get_future().wait();
}

bool HostedRoom::is_loaded() const {
  const std::scoped_lock lock(published_mutex_);
  return published_.is_loaded();
}

bool HostedRoom::note_use() {
  const std::scoped_lock lock(published_mutex_);
  used_at_ = now_ms();
  return published_.is_loaded();
}

std::optional<Millis> HostedRoom::unload_if_idle(Millis now) {
  if (!unload_after_ms_ || !peers_.empty() || !sessions_.empty() || !room_->is_settled()) return std::nullopt;
  {
    const std::scoped_lock lock(published_mutex_);
    if (now < used_at_ + *unload_after_ms_) return used_at_ + *unload_after_ms_;
    published_.world = nullptr;
  }
  unload();
  return std::nullopt;
}

void HostedRoom::unload() {
  room_.reset();
  ++unloadings_;
  --thread_.load;
  status_.operation.reset();
  status_.storage_error.reset();
  retire(std::move(proposed_));
  retire(std::move(status_.world));
  publish_status();
}

bool HostedRoom::keep_if_held(Millis now) {
  if (room_ && status_.lease && !status_.lease->holds_at(now)) drop_now(CloseCode::TryLater, kOutOfTouch);
  return room_ != nullptr;
}

void HostedRoom::drop(CloseCode code, std::string reason) {
  loop_.post([this, code, reason = std::move(reason)] { drop_now(code, reason); });
}

void HostedRoom::drop_now(CloseCode code, std::string_view reason) {
  if (!room_) return;
  log_warning(concat("the room was dropped: ", reason), {{"room", label_}});
  thread_.load -= peers_.size();
  for (const auto& [connection, peer] : std::exchange(peers_, {})) peer->close(code, reason);
  for (const auto& [request, done] : std::exchange(sessions_, {})) done(fail(ErrorCode::Unavailable, reason));
  unload();
  if (shutdown_started_ && !std::exchange(has_stopped_, true)) stopped_.set_value();
}

void HostedRoom::shut_down() {
  loop_.post([this] {
    if (!room_) return stopped_.set_value();
    shutdown_started_ = now_ms();
    room_->shut_down(*shutdown_started_);
    advance();
  });
}

std::optional<Millis> HostedRoom::continue_shutdown(Millis now) {
  const bool settled = room_->is_settled();
  const Millis deadline = *shutdown_started_ + (settled ? kFarewellMs : kMaxSettleMs);
  if (now < deadline && !(settled && peers_.empty())) return deadline;
  if (std::exchange(has_stopped_, true)) return std::nullopt;
  if (!settled) log_error("the room stopped before its latest positions were stored", {{"room", label_}});
  stopped_.set_value();
  return std::nullopt;
}

}  // namespace dw
