// Intents, triggers, new sessions and returning items are decided in batches, on a copy of the story. The copy becomes
// the room's, and anyone hears of it, only once the ledger has it. What arrives meanwhile forms the next batch.

#include <ranges>

#include "core/check.h"
#include "room/authority.h"
#include "simulation/checkpoint.h"
#include "simulation/forfeits.h"

namespace dw {

void Authority::open_session(SessionRequestId request, const Newcomer& newcomer) {
  if (latched_ || stopping_ || session_requests_.size() >= kMaxQueuedSessions) {
    const std::string reason = latched_.value_or(stopping_ ? "the server is stopping" : "too many are joining at once");
    return host_.session_opened(request, fail(ErrorCode::Unavailable, reason));
  }
  session_requests_.push_back({request, newcomer});
}

void Authority::handle(Connection& connection, const Intent& intent, Millis) {
  if (!connection.slot || is_swapping() || connection.queued_intents == kMaxQueuedIntents) {
    return send(connection.id, Receipt{intent.id, Receipt::Outcome::Retry});
  }
  ++connection.queued_intents;
  intents_.push_back({connection.id, intent});
}

bool Authority::has_unsaved() const {
  // The clock alone is worth a write only while a delayed effect is counting on it.
  const bool has_waited = !simulation_.story().scheduled.empty() && simulation_.tick() != stored_tick_;
  return has_waited || players_.has_unsaved() || simulation_.shared().movement != stored_movement_;
}

std::optional<Millis> Authority::next_save() const {
  if (in_flight_ || latched_ || stopping_ || settings_.resumed) return std::nullopt;
  if (!simulation_.visitors().empty() || has_unsaved()) return save_at_;
  if (items_return_at_.empty()) return std::nullopt;
  return std::max(save_at_, std::ranges::min(items_return_at_ | std::views::values));
}

std::optional<Millis> Authority::next_settling() const {
  if (in_flight_ || latched_ || stopping_ || is_swapping() || settings_.resumed || !simulation_.is_unsettled())
    return std::nullopt;
  return settle_at_;
}

bool Authority::is_settled() const {
  if (latched_) return true;
  const bool unsaved = has_unsaved() && !saved_for_stop_;
  return !in_flight_ && intents_.empty() && session_requests_.empty() && !unsaved;
}

void Authority::commit_if_due(Millis now) {
  if (in_flight_ || latched_) return;
  // A swap waits for the ledger to be free, so a stream of new sessions must not keep it busy.
  if (is_swapping() && intents_.empty()) return;
  const std::optional<Millis> save_time = next_save();
  const bool save = stopping_ ? !std::exchange(saved_for_stop_, true) : save_time && now >= *save_time;
  const bool settle = next_settling().value_or(now + 1) <= now;
  if (!save && !settle && intents_.empty() && session_requests_.empty()) return;

  Batch batch{.story = simulation_.story()};
  batch.cues = simulation_.settle(batch.story);
  if (save) {
    save_at_ = now + kSaveIntervalMs;
    for (const Visitor& visitor : simulation_.visitors()) remember_whereabouts(visitor);
    for (const auto& [owner, time] : items_return_at_) {
      if (now >= time) batch.story.belongings.return_items(*simulation_.content(), owner);
    }
  }
  for (const QueuedIntent& queued : std::exchange(intents_, {})) {
    // A client that has gone sends its intent again when it is back.
    const auto found = connections_.find(queued.connection);
    if (found == connections_.end()) continue;
    --found->second.queued_intents;
    batch.receipts.emplace_back(queued.connection, decide(batch, found->second, queued.intent));
  }
  add_sessions(batch);
  note_forfeits(simulation_, batch.story);
  tell_forfeits(simulation_, batch.story);

  if ((save ? has_unsaved() : players_.has_unsaved()) || batch.story != simulation_.story())
    return submit(std::move(batch));
  announce(batch, now);
}

Receipt Authority::decide(Batch& batch, const Connection& connection, const Intent& intent) {
  const PlayerId player = connection.player;
  if (players_.has_receipt(player, intent.id)) return {intent.id, Receipt::Outcome::Done};
  if (intent.epoch != epoch_ || !connection.writer) return {intent.id, Receipt::Outcome::Retry};

  const Visitor& visitor = *simulation_.find_visitor(player);
  const Result<> done =
      perform(batch.story, simulation_.tick(), simulation_.agent_of(visitor), intent.action, intent.expected_revision);
  if (!done) return {intent.id, Receipt::Outcome::Refused, done.error().message};

  std::vector<IntentId> receipts = players_.journey(player).receipts;
  batch.receipts_before.try_emplace(player, receipts);
  receipts.push_back(intent.id);
  players_.set_receipts(player, std::move(receipts));
  remember_whereabouts(visitor);
  return {intent.id, Receipt::Outcome::Done};
}

void Authority::add_sessions(Batch& batch) {
  for (const auto& [request, newcomer] : std::exchange(session_requests_, {})) {
    const Result<PlayerId> player = players_.add(newcomer.token_hash, head_.document);
    if (player) {
      players_.set_address(*player, newcomer.address_hash);
      players_.set_stranger(*player, newcomer.is_stranger);
      batch.sessions.emplace_back(request, *player);
    } else {
      host_.session_opened(request, player);
    }
  }
}

void Authority::submit(Batch batch) {
  SharedState shared = batch.fork ? batch.fork->shared() : simulation_.shared_with(batch.story);
  Commit commit{.epoch = epoch_, .shared = encode_shared_state(shared), .players = players_.take_unsaved()};
  stored_movement_ = std::move(shared.movement);
  stored_tick_ = shared.tick;
  if (settings_.checkpoints) {
    Simulation after = simulation_;
    after.accept(batch.story, batch.cues);
    commit.checkpoint = encode_checkpoint(after).value_or(Bytes());
  }
  if (batch.fork) commit.head = barrier_->head();
  if (batch.fork && barrier_->policy().restart) commit.journeys = Journeys::Restarted;
  for (const PlayerRecord& record : commit.players) batch.players.push_back(record.id);
  in_flight_ = std::move(batch);
  host_.commit(std::move(commit));
}

void Authority::finish_commit(const Result<>& outcome, Millis now) {
  DW_CHECK(in_flight_);
  Batch batch = *std::exchange(in_flight_, std::nullopt);
  report_storage(outcome.has_value());
  if (outcome) return batch.fork ? go_live(*std::move(batch.fork), now) : announce(batch, now);

  const Error& error = outcome.error();
  undo(batch, error, now);
  if (error.code == ErrorCode::Ambiguous || error.code == ErrorCode::Conflict) return latch(error, now);
  if (batch.fork) reject_revision(Obstacle::Server, concat("the revision could not be stored: ", error.message), now);
}

void Authority::announce(Batch& batch, Millis now) {
  const bool changed = batch.story != simulation_.story();
  simulation_.accept(std::move(batch.story), batch.cues);
  if (changed) {
    // A prop that was let go is first told where from.
    send_props();
    broadcast(describe_shared(false));
    watch_absent_owners(now);
  }
  for (const auto& [connection, receipt] : batch.receipts) {
    if (connections_.contains(connection)) send(connection, receipt);
  }
  for (const auto& [request, player] : batch.sessions) host_.session_opened(request, player);
}

void Authority::undo(Batch& batch, const Error& error, Millis now) {
  stored_movement_.reset();
  settle_at_ = now + kSettleRetryMs;
  for (const PlayerId player : batch.players) players_.mark_unsaved(player);
  for (auto& [player, receipts] : batch.receipts_before) players_.set_receipts(player, std::move(receipts));
  // A refusal may have rested on a change that is now undone, so every intent is tried again.
  for (const auto& [connection, receipt] : batch.receipts) {
    if (connections_.contains(connection)) send(connection, Receipt{receipt.id, Receipt::Outcome::Retry});
  }
  for (const auto& [request, player] : batch.sessions) {
    players_.undo_add(player);
    host_.session_opened(request, fail(ErrorCode::Unavailable, "the session could not be stored: ", error.message));
  }
}

void Authority::remember_whereabouts(const Visitor& visitor) {
  players_.set_whereabouts(visitor.id, whereabouts_of(simulation_.live(*visitor.place), visitor.traveler),
                           head_.document);
}

void Authority::watch_absent_owners(Millis now) {
  const std::vector<PlayerId> borrowers = simulation_.story().belongings.borrowers(*simulation_.content());
  std::erase_if(items_return_at_,
                [&](const auto& entry) { return !std::ranges::binary_search(borrowers, entry.first); });
  for (const PlayerId player : borrowers) {
    if (!online_.contains(player)) items_return_at_.try_emplace(player, now + kItemReturnMs);
  }
}

void Authority::latch(const Error& error, Millis now) {
  latched_ = concat("the room is closed until it is opened again, since a write's outcome is unknown: ", error.message);
  if (barrier_) reject_revision(Obstacle::Server, *latched_, now);
  close_all(CloseCode::TryLater, "the room cannot store anything", now);
  for (const SessionRequest& request : std::exchange(session_requests_, {})) {
    host_.session_opened(request.id, fail(ErrorCode::Unavailable, *latched_));
  }
}

}  // namespace dw
