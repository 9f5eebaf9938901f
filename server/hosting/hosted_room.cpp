#include "hosting/hosted_room.h"

#include "storage/log.h"

namespace dw {

HostedRoom::HostedRoom(std::string id, Ledger& ledger, WorkQueue& disk)
    : id_(std::move(id)), ledger_(ledger), disk_(disk), timer_(loop_, [this] { advance(); }) {}

HostedRoom::~HostedRoom() {
  shut_down();
  wait_until_stopped();
}

Result<> HostedRoom::open(RoomSettings settings, SharedWorld world, StoredRoom stored) {
  max_sockets_ = settings.capacity + kMaxSpareSockets;
  room_ = DW_TRY(Room::open(std::move(settings), world->content, std::move(stored), *this, now_ms()));
  status_.world = std::move(world);
  return {};
}

void HostedRoom::start(const std::optional<Operation>& founding) {
  if (founding) operation_changed(*founding);
  advance();
  thread_ = std::thread([this] { loop_.run(); });
}

RoomStatus HostedRoom::status() const {
  const std::scoped_lock lock(published_mutex_);
  return published_;
}

void HostedRoom::open_session(const Digest& token_hash, Done<PlayerId> done) {
  loop_.post([this, token_hash, done = std::move(done)] {
    const SessionRequestId request{++last_id_};
    sessions_.emplace(request, done);
    room_->open_session(request, token_hash);
    advance_soon();
  });
}

void HostedRoom::propose(Revision revision, Done<Operation> done) {
  loop_.post([this, revision = std::move(revision), done = std::move(done)] {
    const Result<Operation> operation = room_->propose(revision.number, revision.world->content, {}, now_ms());
    if (operation) {
      proposed_ = revision.world;
      if (!status_.operation || status_.operation->id != operation->id) operation_changed(*operation);
    }
    // Whoever hears of the operation can find it in the status.
    advance();
    done(operation);
  });
}

void HostedRoom::shut_down() {
  loop_.post([this] {
    if (shutdown_started_) return;
    shutdown_started_ = now_ms();
    room_->shut_down(*shutdown_started_);
    advance();
  });
}

void HostedRoom::wait_until_stopped() {
  if (thread_.joinable()) thread_.join();
}

ConnectionId HostedRoom::connect(std::shared_ptr<Peer> peer) {
  const ConnectionId connection{++last_id_};
  if (shutdown_started_) {
    peer->close(CloseCode::GoingAway, "the server is stopping");
  } else if (peers_.size() >= max_sockets_) {
    peer->close(CloseCode::TryLater, "the room has too many connections");
  } else {
    peers_.emplace(connection, std::move(peer));
    room_->connect(connection, now_ms());
    advance_soon();
  }
  return connection;
}

void HostedRoom::receive(ConnectionId connection, ByteView message) {
  status_.metrics.bytes_received += message.size();
  room_->receive(connection, message, now_ms());
  advance_soon();
}

void HostedRoom::disconnect(ConnectionId connection) {
  if (peers_.erase(connection) == 0) return;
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
  // Through the loop, so that a room that was opened but not started stores nothing.
  loop_.post([this, finish, commit = std::move(commit)]() mutable {
    disk_.submit([this, written = std::move(commit)] { return ledger_.commit(id_, written); }, finish);
  });
}

void HostedRoom::finish_commit(const Result<>& outcome, Millis started) {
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

void HostedRoom::load_revision(const Digest& document) {
  loop_.post([this, document] {
    room_->finish_revision_load(document, status_.world->content, now_ms());
    advance();
  });
}

void HostedRoom::operation_changed(const Operation& operation) {
  const auto before = std::exchange(status_.operation, operation);
  if (before && before->id == operation.id && before->state == operation.state) return;
  const std::string subject = concat("room ", quote(id_), ": revision ", operation.head.revision);
  if (operation.state == OperationState::Live) {
    ++status_.metrics.applies_live;
    log_info(concat(subject, " is live"));
  } else if (operation.state == OperationState::Rejected) {
    ++status_.metrics.applies_rejected;
    log_warning(concat(subject, " was rejected: ", quote(operation.reason)));
  }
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
  room_->advance(now);
  RoomHealth health = room_->health();
  if (health.tick != status_.health.tick) status_.metrics.tick_time.add(now_ms() - now);
  status_.health = std::move(health);
  publish_status();

  std::optional<Millis> wake = room_->next_wake();
  if (const auto deadline = continue_shutdown(now)) wake = std::min(wake.value_or(*deadline), *deadline);
  if (wake) timer_.set(*wake);
}

void HostedRoom::publish_status() {
  if (proposed_ && proposed_->document.hash == status_.health.head.document) status_.world = std::move(proposed_);
  const std::scoped_lock lock(published_mutex_);
  published_ = status_;
}

/// Stops the loop once there is nothing to wait for. Until then, gives the time at which to look again.
std::optional<Millis> HostedRoom::continue_shutdown(Millis now) {
  if (!shutdown_started_) return std::nullopt;
  const bool settled = room_->is_settled();
  const Millis deadline = *shutdown_started_ + (settled ? kFarewellMs : kMaxSettleMs);
  if (now < deadline && !(settled && peers_.empty())) return deadline;
  if (!settled) log_error(concat("room ", quote(id_), " stopped before its latest positions were stored"));
  loop_.stop();
  return std::nullopt;
}

}  // namespace dw
