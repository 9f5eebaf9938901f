#include "room/commits/committer.h"

#include "core/check.h"
#include "core/profile.h"
#include "room/commits/forgetting.h"
#include "simulation/rules/settling.h"

namespace dw {

Result<> Committer::check_open() const {
  if (latched_ || is_stopping_) return fail(ErrorCode::Unavailable, latched_.value_or("the server is stopping"));
  return {};
}

void Committer::open_session(SessionRequestId request, const Newcomer& newcomer) {
  if (const Result<> open = check_open(); !open) return host_.session_opened(request, std::unexpected(open.error()));
  if (newcomers_.size() >= kMaxQueuedSessions) {
    return host_.session_opened(request, fail(ErrorCode::Unavailable, "too many are joining at once"));
  }
  newcomers_.emplace_back(request, newcomer);
}

void Committer::handle(Connection& connection, const Intent& intent) {
  if (!connection.slot || world_.is_swapping || connection.queued_intents == kMaxQueuedIntents) {
    return connections_.send(connection.id, Receipt{intent.id, Receipt::Outcome::Retry});
  }
  ++connection.queued_intents;
  intents_.emplace_back(connection.id, intent);
}

std::optional<Millis> Committer::next_save() const {
  if (!acts_unasked()) return std::nullopt;
  if (!simulation_.players().empty() || has_unsaved()) return save_at_;
  return absent_owners_.next_return().transform([&](Millis time) { return std::max(save_at_, time); });
}

std::optional<Millis> Committer::next_settling() const {
  if (!acts_unasked()) return std::nullopt;
  if (progress_.has_arrivals()) return settle_at_;
  if (world_.is_swapping) return std::nullopt;
  const bool forgets = std::ranges::any_of(erased_, [&](PlayerId player) { return can_forget(player); });
  if (is_unsettled(simulation_) || progress_.owes_release() || forgets) return settle_at_;
  return world_.scripts.next_run(simulation_).transform([&](Millis time) { return std::max(time, settle_at_); });
}

bool Committer::can_forget(PlayerId player) const {
  const bool owes_quit = simulation_.content()->program && simulation_.state().find<Presence>(of_player(player));
  return !connections_.find(player) && !progress_.has(player) && !owes_quit;
}

std::optional<Millis> Committer::pause_end() const {
  // Scripts have so much fuel a tick, so those that are behind must not be made to wait.
  const bool is_urgent =
      is_stopping_ || latched_ || world_.is_swapping || !simulation_.state().all<ScriptCall>().empty();
  return is_urgent ? std::nullopt : paused_until_;
}

std::optional<Millis> Committer::next_wake() const {
  return pause_end().or_else([&] { return earliest({next_save(), next_settling()}); });
}

bool Committer::is_settled() const {
  return latched_ ||
         (!in_flight_ && intents_.empty() && newcomers_.empty() && (has_tried_last_save_ || !has_unsaved()));
}

void Committer::commit_if_due(Millis now) {
  if (paused_until_ <= now) paused_until_.reset();
  if (in_flight_ || latched_ || pause_end()) return;
  // A swap waits for the ledger to be free, so a stream of new sessions must not keep it busy.
  if (world_.is_swapping && is_drained()) return;
  const auto is_due = [&](std::optional<Millis> time) { return time && *time <= now; };
  const bool is_save = is_stopping_ ? !std::exchange(has_tried_last_save_, true) : is_due(next_save());
  if (!is_save && intents_.empty() && newcomers_.empty() && !is_due(next_settling())) return;

  if (const size_t travelers = simulation_.players().size(); travelers >= kCrowdTravelers)
    paused_until_ = now + std::min(static_cast<double>(travelers) * kCommitPausePerTravelerMs, kMaxCommitPauseMs);
  Batch batch = decide(is_save, now);
  const bool has_changes = !batch.changes.rows.empty() || !batch.moves.released.empty() || !batch.forgotten.empty();
  if (!has_changes && !(is_save ? has_unsaved() : journeys_.has_unsaved())) return announce(batch, now);

  std::vector<PlayerProgress> progress;
  Commit commit =
      writer_.write(simulation_, progress_.part(batch.changes.rows, batch.moves, progress), batch.settled, is_save);
  for (const std::string& key : batch.moves.delivered) commit.state.records.push_back({key, {}});
  commit.progress = std::move(progress);
  commit.released = batch.moves.released;
  commit.forgotten = batch.forgotten;
  submit(std::move(commit), std::move(batch));
}

Committer::Batch Committer::decide(bool is_save, Millis now) {
  DW_ZONE();
  Transaction change = simulation_.begin();
  Batch batch;
  progress_.write_arrivals(change, batch.moves);
  if (!world_.resumed) batch.settled = settle(simulation_, change);
  if (is_save) {
    save_at_ = now + kSaveIntervalMs;
    remember_whereabouts();
    absent_owners_.return_what_is_due(change, now);
  }
  for (const auto& [id, intent] : std::exchange(intents_, {})) {
    // A client that has gone sends its intent again when it is back.
    Connection* connection = connections_.find(id);
    if (!connection) continue;
    --connection->queued_intents;
    batch.receipts.emplace_back(id, decide(change, batch, *connection, intent));
  }
  progress_.write_releases(change, batch.moves, is_save);
  for (const PlayerId player : erased_) {
    if (can_forget(player)) forget_player(change, batch.forgotten.emplace_back(player));
  }
  if (!world_.resumed) world_.scripts.run(simulation_, change, now);
  add_sessions(batch);
  note_forfeits(simulation_, change);
  batch.changes = std::move(change).finish();
  return batch;
}

Receipt Committer::decide(Transaction& change, Batch& batch, Connection& connection, const Intent& intent) {
  std::vector<IntentId> receipts = journeys_.of(connection.player).receipts;
  if (std::ranges::contains(receipts, intent.id)) return {intent.id, Receipt::Outcome::Done};
  if (connection.refusal && connection.refusal->id == intent.id) return *connection.refusal;
  if (intent.epoch != world_.epoch || !connection.is_current) return {intent.id, Receipt::Outcome::Retry};

  const Player& player = *simulation_.find_player(connection.player);
  const Result<> done = perform(change, simulation_.context_of(player), intent.action, intent.expected_revision);
  if (!done) {
    batch.refused.push_back(connection.id);
    connection.refusal = Receipt{intent.id, Receipt::Outcome::Refused, done.error().message};
    return *connection.refusal;
  }

  batch.receipts_before.try_emplace(player.id, receipts);
  receipts.push_back(intent.id);
  journeys_.set_receipts(player.id, std::move(receipts));
  journeys_.remember(simulation_, player, world_.head.document);
  return {intent.id, Receipt::Outcome::Done};
}

void Committer::add_sessions(Batch& batch) {
  for (const auto& [request, newcomer] : std::exchange(newcomers_, {})) {
    const Result<PlayerId> player = journeys_.add(newcomer.identity, world_.head.document);
    if (player) {
      journeys_.set_origin(*player, newcomer.address_hash, newcomer.is_stranger);
      batch.sessions.emplace_back(request, *player);
    } else {
      host_.session_opened(request, player);
    }
  }
}

void Committer::remember_whereabouts() {
  for (const Player& player : simulation_.players()) journeys_.remember(simulation_, player, world_.head.document);
}

void Committer::commit_fork(const Simulation& fork, std::span<const Row> migrated, const RoomHead& head,
                            bool is_restart) {
  DW_CHECK(is_drained());
  // These stay of the old revision, which is right however the commit ends: after a crash they migrate.
  remember_whereabouts();
  std::vector<PlayerProgress> progress;
  Commit commit = writer_.write_fork(fork, progress_.part(migrated, {}, progress), is_restart);
  commit.progress = std::move(progress);
  commit.head = head;
  if (is_restart) commit.journeys = JourneyFate::Restarted;
  submit(std::move(commit), {});
}

void Committer::submit(Commit commit, Batch batch) {
  DW_CHECK(!in_flight_ && !latched_);
  commit.epoch = world_.epoch;
  commit.players = journeys_.take_unsaved();
  for (const PlayerRecord& record : commit.players) batch.players.push_back(record.id);
  in_flight_ = std::move(batch);
  host_.commit(std::move(commit));
}

void Committer::finish(const Result<>& outcome, Millis now) {
  DW_CHECK(in_flight_);
  Batch batch = *std::exchange(in_flight_, std::nullopt);
  writer_.finish(outcome.has_value());
  report_storage(outcome.has_value());
  if (outcome) return announce(batch, now);

  const Error& error = outcome.error();
  undo(batch, error, now);
  if (error.code != ErrorCode::Ambiguous && error.code != ErrorCode::Conflict) return;
  latched_ = concat("the room is closed until it is opened again, since a write's outcome is unknown: ", error.message);
  for (const auto& [request, newcomer] : std::exchange(newcomers_, {})) open_session(request, newcomer);
}

void Committer::announce(const Batch& batch, Millis now) {
  simulation_.apply(batch.changes.rows, batch.settled);
  feed_.announce(batch.changes);
  absent_owners_.note_changes(batch.changes.rows, now);
  for (const auto& [connection, receipt] : batch.receipts) {
    connections_.send(connection, receipt);
  }
  for (const auto& [request, player] : batch.sessions) host_.session_opened(request, player);
  for (const Order& order : batch.changes.orders) obey(order, now);
  for (const PlayerId player : batch.forgotten) erased_.erase(player);
  progress_.finish(batch.moves, now);
}

void Committer::obey(const Order& order, Millis now) {
  Connection* connection = connections_.find(order.player);
  if (!connection || !connection->slot) return;
  if (const auto* refusal = std::get_if<Order::TurnAway>(&order.what)) {
    return connections_.close(connection->id, CloseCode::Stranded,
                              concat("your journey cannot be brought up to date: ", refusal->reason), now);
  }
  simulation_.obey(order);
}

void Committer::undo(Batch& batch, const Error& error, Millis now) {
  settle_at_ = now + kSettleRetryMs;
  world_.scripts.start_over();
  for (const PlayerId player : batch.players) journeys_.mark_unsaved(player);
  for (auto& [player, receipts] : batch.receipts_before) journeys_.set_receipts(player, std::move(receipts));
  // A refusal may have rested on a change that is now undone, so every intent is tried again.
  for (const ConnectionId id : batch.refused) {
    if (Connection* connection = connections_.find(id)) connection->refusal.reset();
  }
  for (const auto& [connection, receipt] : batch.receipts) {
    connections_.send(connection, Receipt{receipt.id, Receipt::Outcome::Retry});
  }
  for (const auto& [request, player] : batch.sessions) {
    journeys_.undo_add(player);
    host_.session_opened(request, fail(ErrorCode::Unavailable, "the session could not be stored: ", error.message));
  }
}

/// Tells everyone when commits keep failing, and when they work again.
void Committer::report_storage(bool works) {
  const size_t before = std::exchange(failures_, works ? 0 : failures_ + 1);
  if (works ? before < kFailuresWorthTelling : failures_ != kFailuresWorthTelling) return;
  connections_.broadcast(
      ChatLine{.text = works ? "Saving works again." : "Nothing can be saved just now, so what you do has to wait."});
}

}  // namespace dw
