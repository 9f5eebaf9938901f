// The part of HostedRoom that loads a room, unloads it when it is idle, and stops it.

#include "hosting/hosted_room.h"
#include "storage/log.h"

namespace dw {

Result<HostedRoom::Opened> HostedRoom::open(RoomSettings settings, SharedWorld world, StoredRoom stored) {
  const size_t max_sockets = settings.capacity + kMaxSpareSockets;
  auto room = DW_TRY(Room::open(std::move(settings), world->content, std::move(stored), *this, now_ms()));
  return Opened{std::move(room), std::move(world), max_sockets};
}

void HostedRoom::start(Opened opened, const std::optional<Operation>& founding) {
  const auto started = std::make_shared<std::promise<void>>();
  loop_.post([&, started] {
    room_ = std::move(opened.room);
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

bool HostedRoom::note_use() {
  const std::scoped_lock lock(published_mutex_);
  used_at_ = now_ms();
  return published_.world != nullptr;
}

std::optional<Millis> HostedRoom::unload_if_idle(Millis now) {
  if (!unload_after_ms_ || !peers_.empty() || !sessions_.empty() || !room_->is_settled()) return std::nullopt;
  {
    const std::scoped_lock lock(published_mutex_);
    if (now < used_at_ + *unload_after_ms_) return used_at_ + *unload_after_ms_;
    published_.world = nullptr;
  }
  room_.reset();
  retire(std::move(status_.world));
  --thread_.load;
  return std::nullopt;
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
  if (!settled) log_error(concat("room ", quote(id_), " stopped before its latest positions were stored"));
  stopped_.set_value();
  return std::nullopt;
}

}  // namespace dw
