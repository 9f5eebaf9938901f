#include "hosting/rooms/hosted_room.h"

#include "base/log.h"

namespace dw {

HostedRoom::HostedRoom(std::string id, std::string label, RoomServices services, RoomThread& thread,
                       std::optional<Millis> unload_after_ms)
    : id_(std::move(id)),
      label_(std::move(label)),
      services_(services),
      thread_(thread),
      unload_after_ms_(unload_after_ms),
      timer_(loop_, [this] { advance(); }) {}

RoomStatus HostedRoom::status() const {
  const std::scoped_lock lock(published_mutex_);
  return published_;
}

Roll HostedRoom::travelers() {
  std::unique_lock lock(published_mutex_);
  if (now_ms() - roll_taken_at_ < kRollFreshMs) return roll_;
  if (!std::exchange(roll_wanted_, true)) loop_.post([this] { take_roll(); });
  roll_taken_.wait_for(lock, std::chrono::duration<Millis, std::milli>(kMaxRollWaitMs),
                       [this] { return !roll_wanted_; });
  return roll_;
}

void HostedRoom::take_roll() {
  Roll roll =
      std::make_shared<const std::vector<TravelerReport>>(room_ ? room_->travelers() : std::vector<TravelerReport>());
  const std::scoped_lock lock(published_mutex_);
  roll_.swap(roll);
  roll_taken_at_ = now_ms();
  roll_wanted_ = false;
  roll_taken_.notify_all();
}

void HostedRoom::open_session(const Newcomer& newcomer, Done<PlayerId> done) {
  loop_.post([this, newcomer, done = std::move(done)] {
    if (!room_) return done(fail(ErrorCode::Unavailable, kRoomIsOpening));
    const SessionRequestId request{++last_id_};
    sessions_.emplace(request, done);
    room_->open_session(request, newcomer);
    advance_soon();
  });
}

ConnectionId HostedRoom::connect(std::shared_ptr<Peer> peer) {
  const ConnectionId connection{++last_id_};
  if (shutdown_started_) {
    peer->close(CloseCode::GoingAway, "the server is stopping");
  } else if (!room_) {
    peer->close(CloseCode::TryLater, kRoomIsOpening);
  } else if (peers_.size() >= max_sockets_) {
    peer->close(CloseCode::TryLater, "the room has too many connections");
  } else {
    const Digest address_hash = hash_address(id_, peer->address());
    peers_.emplace(connection, std::move(peer));
    ++thread_.load;
    room_->connect(connection, address_hash, now_ms());
    advance_soon();
  }
  return connection;
}

void HostedRoom::receive(ConnectionId connection, ByteView message) {
  const Turn turn(status_.metrics);
  status_.metrics.bytes_received += message.size();
  const Millis now = now_ms();
  if (!keep_if_held(now)) return;
  room_->receive(connection, message, now);
  advance_soon();
}

void HostedRoom::note_drop(std::string_view reason) {
  ++status_.metrics.dropped;
  log_warning(concat("a player was dropped: ", reason), {{"room", label_}});
}

void HostedRoom::disconnect(ConnectionId connection) {
  if (peers_.erase(connection) == 0) return;
  --thread_.load;
  note_use();
  room_->disconnect(connection, now_ms());
  advance_soon();
}

void HostedRoom::send(ConnectionId connection, ByteView message) {
  status_.metrics.bytes_sent += message.size();
  if (const auto peer = peers_.find(connection); peer != peers_.end()) peer->second->send(message);
}

void HostedRoom::close(ConnectionId connection, CloseCode code, std::string_view reason) {
  if (const auto peer = peers_.find(connection); peer != peers_.end()) peer->second->close(code, reason);
}

void HostedRoom::commit(Commit commit) {
  const Done<> finish = [this, go_back = way_back(), started = now_ms()](const Result<>& outcome) {
    go_back([=, this] { finish_commit(outcome, started); });
  };
  services_.disk.submit([this, written = std::move(commit)] { return services_.ledger.commit(id_, written); }, finish);
}

std::function<void(std::function<void()>)> HostedRoom::way_back() {
  return [this, asked_in = unloadings_](std::function<void()> job) {
    loop_.post([this, asked_in, job = std::move(job)] {
      if (keep_if_held(now_ms()) && asked_in == unloadings_) job();
    });
  };
}

void HostedRoom::finish_commit(const Result<>& outcome, Millis started) {
  const Turn turn(status_.metrics);
  status_.metrics.commit_time.add(now_ms() - started);
  status_.storage_error = outcome ? std::nullopt : std::optional(outcome.error().message);
  if (!outcome) {
    ++status_.metrics.failed_commits;
    log_error(concat("the room could not store its state: ", outcome.error().message), {{"room", label_}});
  }
  room_->finish_commit(outcome, now_ms());
  advance();
}

void HostedRoom::session_opened(SessionRequestId request, Result<PlayerId> player) {
  sessions_.extract(request).mapped()(std::move(player));
}

void HostedRoom::advance_soon() {
  if (std::exchange(advance_posted_, true)) return;
  loop_.post([this] {
    advance_posted_ = false;
    advance();
  });
}

void HostedRoom::advance() {
  const Millis now = now_ms();
  if (!keep_if_held(now)) return;
  const Turn turn(status_.metrics);
  room_->advance(now);
  RoomHealth health = room_->health();
  if (health.tick != status_.health.tick) status_.metrics.tick_time.add(now_ms() - now);
  status_.health = std::move(health);
  // The database knows how the write ended, so the room is simply opened from it again.
  if (status_.lease && status_.health.latched) return drop_now(CloseCode::TryLater, "the room is reopening");
  publish_status();

  std::optional<Millis> wake = room_->next_wake();
  const auto wake_by = [&](Millis time) { wake = std::min(wake.value_or(time), time); };
  if (!shutdown_started_) {
    if (!wake) wake = unload_if_idle(now);
  } else if (const auto deadline = continue_shutdown(now)) {
    wake_by(*deadline);
  }
  if (room_ && status_.lease) wake_by(status_.lease->end());
  if (wake) timer_.set(*wake);
}

void HostedRoom::publish_status() {
  const bool decided = proposed_ && status_.operation->state != OperationState::Preparing;
  if (decided && status_.operation->state == OperationState::Live) std::swap(status_.world, proposed_);
  {
    const std::scoped_lock lock(published_mutex_);
    published_ = status_;
  }
  if (decided) retire(std::move(proposed_));
}

}  // namespace dw
