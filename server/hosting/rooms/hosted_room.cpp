#include "hosting/rooms/hosted_room.h"

#include "base/log.h"
#include "hosting/oversight/analytics.h"

namespace dw {

HostedRoom::HostedRoom(std::string id, std::string label, const RoomServices& services, RoomThread& thread,
                       RoomThread& voice_thread, std::optional<Millis> unload_after_ms)
    : id_(std::move(id)),
      label_(std::move(label)),
      world_(services.world),
      analytics_(services.analytics),
      thread_(thread),
      unload_after_ms_(unload_after_ms),
      jobs_(id_, label_, services, loop_),
      timer_(loop_, [this] { advance(); }),
      voice_(voice_thread) {}

Result<HostedRoom::Opened> HostedRoom::open(RoomSettings settings, SharedWorld world, StoredRoom stored) {
  const size_t max_sockets = settings.capacity + kMaxSpareSockets;
  auto room = DW_TRY(Room::open(std::move(settings), world->content, std::move(stored), *this, now_ms()));
  return Opened{std::move(room), std::move(world), max_sockets};
}

void HostedRoom::start(Opened opened, const std::optional<Operation>& founding) {
  wait_for([&] {
    drop_now(CloseCode::TryLater, kReopening);
    room_ = std::move(opened.room);
    room_->set_rules(std::move(opened.rules), now_ms());
    room_->set_world_boards(std::move(opened.boards));
    status_.lease = std::move(opened.lease);
    status_.world = std::move(opened.world);
    max_sockets_ = opened.max_sockets;
    ++thread_.load;
    if (founding) operation_changed(*founding);
    board_.note_use();
    advance();
  });
}

void HostedRoom::wait_for(const std::function<void()>& job) {
  const auto task = std::make_shared<std::packaged_task<void()>>(job);
  std::future<void> done = task->get_future();
  loop_.post([task] { (*task)(); });
  done.get();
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

void HostedRoom::propose(Revision revision, ApplyPolicy policy, Done<Operation> done) {
  loop_.post([this, revision = std::move(revision), policy, done = std::move(done)]() mutable {
    Result<Operation> operation = fail(ErrorCode::Unavailable, kRoomIsOpening);
    tell_room([&](Millis now) {
      const uint64_t latest = status_.operation ? status_.operation->id : 0;
      operation = room_->propose(revision.number, revision.world->content, policy, now);
      if (!operation || operation->id == latest) return;
      std::swap(proposed_, revision.world);
      status_.metrics.longest_turn_ms = 0;
    });
    jobs_.retire(std::move(revision.world));
    // By now the status has it too.
    done(operation);
  });
}

void HostedRoom::check(SharedWorld world, Done<> done) {
  loop_.post([this, world = std::move(world), done = std::move(done)]() mutable {
    if (!room_) return done(fail(ErrorCode::Unavailable, kRoomIsOpening));
    const std::optional<std::string>& latched = status_.health.latched;
    done(latched ? fail(ErrorCode::Unavailable, *latched) : room_->check(*world->content));
    jobs_.retire(std::move(world));
  });
}

TravelerList HostedRoom::travelers() {
  return board_.travelers([this] {
    loop_.post([this] { board_.post_travelers(room_ ? room_->travelers() : std::vector<TravelerReport>()); });
  });
}

void HostedRoom::set_rules(HouseRules rules) {
  loop_.post([this, rules = std::move(rules)] { tell_room([&](Millis now) { room_->set_rules(rules, now); }); });
}

void HostedRoom::set_world_boards(std::shared_ptr<const WorldBoards> boards) {
  loop_.post([this, boards = std::move(boards)] {
    if (room_) room_->set_world_boards(boards);
  });
}

void HostedRoom::kick(PlayerId player, std::string reason) {
  loop_.post(
      [this, player, reason = std::move(reason)] { tell_room([&](Millis now) { room_->kick(player, reason, now); }); });
}

Result<PlayerReport> HostedRoom::find_player(PlayerId player) {
  Result<std::optional<PlayerReport>> held = fail(ErrorCode::Unavailable, kRoomIsOpening);
  wait_for([&] {
    if (room_) held = room_->find_player(player);
  });
  return held.and_then(
      [&](const auto& report) { return report ? Result<PlayerReport>(*report) : jobs_.find_player(player); });
}

void HostedRoom::drop(CloseCode code, std::string reason) {
  loop_.post([this, code, reason = std::move(reason)] { drop_now(code, reason); });
}

void HostedRoom::shut_down() {
  loop_.post([this] {
    if (!room_) return stopped_.set_value();
    shutdown_started_ = now_ms();
    room_->shut_down(*shutdown_started_);
    advance();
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
    peers_.add(connection, std::move(peer));
    ++thread_.load;
    room_->connect(connection, address_hash, now_ms());
    advance_soon();
  }
  return connection;
}

void HostedRoom::receive(ConnectionId connection, ByteView message) {
  const Turn turn(status_.metrics);
  status_.metrics.bytes_received += message.size();
  if (!keep_if_held(turn.began())) return;
  room_->receive(connection, message, turn.began());
  advance_soon();
}

Result<std::string> HostedRoom::script_state() {
  Result<std::string> state = fail(ErrorCode::Unavailable, kRoomIsOpening);
  wait_for([&] {
    if (room_) state = room_->script_state();
  });
  return state;
}

std::vector<SaidLine> HostedRoom::recent_chat(PlayerId reporter, PlayerId accused) {
  std::vector<SaidLine> lines;
  wait_for([&] {
    if (room_) lines = room_->recent_chat(reporter, accused);
  });
  return lines;
}

void HostedRoom::note_arrival(PlayerId player) {
  if (analytics_) analytics_->note_arrival(world_, id_, player);
}

void HostedRoom::note_departure(PlayerId player, std::string_view name) {
  board_.note_departure(player, name);
  if (analytics_) analytics_->note_departure(world_, id_, player);
}

void HostedRoom::note_script_line(const ScriptLine& line) {
  /// Of the server's own log. The room's has them all.
  constexpr Rate kErrorRate{.per_second = 1, .burst = 20};
  board_.note_script_line(line);
  if (analytics_) analytics_->note_script_error(world_, line);
  if (line.level != ScriptLine::Level::Error || !script_errors_.take(kErrorRate, now_ms())) return;
  log_warning(concat("script ", quote(line.file), ", line ", line.line, ": ", quote(line.message)), {{"room", label_}});
}

void HostedRoom::note_drop(std::string_view reason) {
  ++status_.metrics.dropped;
  log_warning(concat("a player was dropped: ", reason), {{"room", label_}});
}

void HostedRoom::disconnect(ConnectionId connection) {
  if (!peers_.remove(connection)) return;
  --thread_.load;
  board_.note_use();
  room_->disconnect(connection, now_ms());
  advance_soon();
}

void HostedRoom::send(ConnectionId connection, ByteView message) {
  status_.metrics.bytes_sent += message.size();
  peers_.send(connection, message);
}

void HostedRoom::close(ConnectionId connection, CloseCode code, std::string_view reason) {
  peers_.close(connection, code, reason);
}

void HostedRoom::commit(Commit commit) {
  jobs_.commit(std::move(commit), [this, started = now_ms()](const Result<>& outcome) {
    tell_room([&](Millis now) {
      status_.metrics.commit_time.add(now - started);
      status_.metrics.failed_commits += outcome ? 0 : 1;
      status_.storage_error = outcome ? std::nullopt : std::optional(outcome.error().message);
      room_->finish_commit(outcome, now);
    });
  });
}

void HostedRoom::recall(std::vector<Digest> token_hashes) {
  jobs_.recall(std::move(token_hashes),
               [this](const auto& records) { tell_room([&](Millis now) { room_->finish_recall(records, now); }); });
}

void HostedRoom::claim_progress(const std::set<PlayerId>& players) {
  jobs_.claim_progress({players.begin(), players.end()}, [this](const auto& claimed) {
    tell_room([&](Millis now) { room_->finish_claim(claimed, now); });
  });
}

void HostedRoom::load_revision(const Digest& document) {
  jobs_.load_revision(document, [this, document](Result<SharedWorld> world) {
    tell_room([&](Millis now) {
      room_->finish_revision_load(document, world.transform([](const SharedWorld& loaded) { return loaded->content; }),
                                  now);
    });
    if (world) jobs_.retire(*std::move(world));
  });
}

void HostedRoom::session_opened(SessionRequestId request, Result<PlayerId> player) {
  sessions_.extract(request).mapped()(std::move(player));
}

void HostedRoom::operation_changed(const Operation& operation) {
  const auto before = std::exchange(status_.operation, operation);
  if (before && before->id == operation.id && before->state == operation.state) return;
  const std::string subject = concat("revision ", operation.head.revision);
  if (operation.state == OperationState::Live) {
    ++status_.metrics.applies_live;
    log_info(concat(subject, " is live"), {{"room", label_}});
  } else if (operation.state == OperationState::Rejected) {
    ++status_.metrics.applies_rejected;
    log_warning(concat(subject, " was rejected: ", quote(operation.reason)), {{"room", label_}});
  }
}

void HostedRoom::tell_room(const std::function<void(Millis now)>& tell) {
  if (!keep_if_held(now_ms())) return;
  const Turn turn(status_.metrics);
  tell(now_ms());
  advance();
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
  peers_.flush();
  RoomHealth health = room_->health();
  if (health.strain != status_.health.strain) report_strain(health);
  if (health.tick != status_.health.tick) status_.metrics.tick_time.add(now_ms() - now);
  status_.health = std::move(health);
  // The database knows how the write ended, so the room is simply opened from it again.
  if (status_.lease && status_.health.latched) return drop_now(CloseCode::TryLater, kReopening);
  publish_status();

  std::optional<Millis> wake = room_->next_wake();
  if (shutdown_started_) {
    wake = earliest({wake, continue_shutdown(now)});
  } else if (!wake) {
    wake = unload_if_idle(now);
  }
  if (room_ && status_.lease) wake = earliest({wake, status_.lease->end()});
  if (wake) timer_.set(*wake);
}

void HostedRoom::report_strain(const RoomHealth& health) const {
  const std::string travelers = concat(health.travelers);
  if (health.strain == Strain::None)
    return log_info("the room keeps up again", {{"room", label_}, {"travelers", travelers}});
  log_warning(concat("the room cannot keep up, so it sends less of what is distant",
                     health.strain == Strain::Closed ? ", and turns newcomers away" : ""),
              {{"room", label_}, {"travelers", travelers}});
}

void HostedRoom::publish_status() {
  const bool is_decided = proposed_ && status_.operation->state != OperationState::Preparing;
  if (is_decided && status_.operation->state == OperationState::Live) std::swap(status_.world, proposed_);
  board_.publish(status_);
  if (is_decided) jobs_.retire(std::move(proposed_));
}

std::optional<Millis> HostedRoom::unload_if_idle(Millis now) {
  if (!unload_after_ms_ || peers_.size() > 0 || !sessions_.empty() || !room_->is_settled()) return std::nullopt;
  const std::optional<Millis> later = board_.withdraw_if_unused(*unload_after_ms_, now);
  if (!later) unload();
  return later;
}

void HostedRoom::unload() {
  room_.reset();
  peers_ = {};
  voice_.set_acoustics(std::make_shared<const Acoustics>());
  jobs_.disown();
  if (analytics_) analytics_->note_room_closed(id_);
  --thread_.load;
  status_.operation.reset();
  status_.storage_error.reset();
  jobs_.retire(std::move(proposed_));
  jobs_.retire(std::move(status_.world));
  publish_status();
}

bool HostedRoom::keep_if_held(Millis now) {
  if (room_ && status_.lease && !status_.lease->holds_at(now)) drop_now(CloseCode::TryLater, kOutOfTouch);
  return room_ != nullptr;
}

void HostedRoom::drop_now(CloseCode code, std::string_view reason) {
  if (!room_) return;
  log_warning(concat("the room was dropped: ", reason), {{"room", label_}});
  thread_.load -= peers_.size();
  peers_.close_all(code, reason);
  for (const auto& [request, done] : std::exchange(sessions_, {})) done(fail(ErrorCode::Unavailable, reason));
  unload();
  if (shutdown_started_ && !std::exchange(has_stopped_, true)) stopped_.set_value();
}

std::optional<Millis> HostedRoom::continue_shutdown(Millis now) {
  const bool is_settled = room_->is_settled();
  const Millis deadline = *shutdown_started_ + (is_settled ? kFarewellMs : kMaxSettleMs);
  if (now < deadline && !(is_settled && peers_.size() == 0)) return deadline;
  if (std::exchange(has_stopped_, true)) return std::nullopt;
  if (!is_settled) log_error("the room stopped before its latest positions were stored", {{"room", label_}});
  stopped_.set_value();
  return std::nullopt;
}

}  // namespace dw
