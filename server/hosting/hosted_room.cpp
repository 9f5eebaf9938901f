#include "hosting/hosted_room.h"

#include "storage/log.h"

namespace dw {

namespace {

constexpr std::string_view kUnloaded = "the room is opening; try again shortly";

}  // namespace

HostedRoom::HostedRoom(std::string id, RoomServices services, RoomThread& thread, std::optional<Millis> unload_after_ms)
    : id_(std::move(id)),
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
  Roll roll = std::make_shared<const std::vector<TravelerReport>>(room_->travelers());
  const std::scoped_lock lock(published_mutex_);
  roll_.swap(roll);
  roll_taken_at_ = now_ms();
  roll_wanted_ = false;
  roll_taken_.notify_all();
}

void HostedRoom::open_session(const Digest& token_hash, Done<PlayerId> done) {
  loop_.post([this, token_hash, done = std::move(done)] {
    if (!room_) return done(fail(ErrorCode::Unavailable, kUnloaded));
    const SessionRequestId request{++last_id_};
    sessions_.emplace(request, done);
    room_->open_session(request, token_hash);
    advance_soon();
  });
}

ConnectionId HostedRoom::connect(std::shared_ptr<Peer> peer) {
  const ConnectionId connection{++last_id_};
  if (shutdown_started_) {
    peer->close(CloseCode::GoingAway, "the server is stopping");
  } else if (!room_) {
    peer->close(CloseCode::TryLater, kUnloaded);
  } else if (peers_.size() >= max_sockets_) {
    peer->close(CloseCode::TryLater, "the room has too many connections");
  } else {
    peers_.emplace(connection, std::move(peer));
    ++thread_.load;
    room_->connect(connection, now_ms());
    advance_soon();
  }
  return connection;
}

void HostedRoom::receive(ConnectionId connection, ByteView message) {
  const Turn turn(status_.metrics);
  status_.metrics.bytes_received += message.size();
  room_->receive(connection, message, now_ms());
  advance_soon();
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
  const Done<> finish = [this, started = now_ms()](const Result<>& outcome) {
    loop_.post([=, this] { finish_commit(outcome, started); });
  };
  services_.disk.submit([this, written = std::move(commit)] { return services_.ledger.commit(id_, written); }, finish);
}

void HostedRoom::finish_commit(const Result<>& outcome, Millis started) {
  const Turn turn(status_.metrics);
  status_.metrics.commit_time.add(now_ms() - started);
  if (!outcome) {
    ++status_.metrics.failed_commits;
    log_error(concat("room ", quote(id_), " could not store its state: ", outcome.error().message));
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
  if (!room_) return;
  const Turn turn(status_.metrics);
  const Millis now = now_ms();
  room_->advance(now);
  RoomHealth health = room_->health();
  if (health.tick != status_.health.tick) status_.metrics.tick_time.add(now_ms() - now);
  status_.health = std::move(health);
  publish_status();

  std::optional<Millis> wake = room_->next_wake();
  if (!shutdown_started_) {
    if (!wake) wake = unload_if_idle(now);
  } else if (const auto deadline = continue_shutdown(now)) {
    wake = std::min(wake.value_or(*deadline), *deadline);
  }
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
