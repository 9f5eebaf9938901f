#include "room/authority.h"

namespace dw {

Result<Operation> Authority::propose(uint64_t revision, std::shared_ptr<const Content> content, ApplyPolicy policy,
                                     Millis now) {
  if (!settings_.live_revisions) return fail(ErrorCode::Incompatible, "this room's world never changes");
  if (latched_ || stopping_) return fail(ErrorCode::Unavailable, latched_.value_or("the server is stopping"));
  const Millis deadline = now + (policy.stragglers_catch_up ? kStragglerGraceMs : kPrepareTimeoutMs);
  if (barrier_) {
    const bool is_same = barrier_->head().document == content->document_hash;
    // Its participants are preparing their own places, and not the entry.
    if (!is_same || (policy.restart && !barrier_->policy().restart)) {
      return fail(ErrorCode::Conflict, "revision ", barrier_->head().revision, " is still being applied",
                  is_same ? " without a restart; ask again once that has ended" : "");
    }
    barrier_->relax(policy, deadline);
    return barrier_->report();
  }

  // Small enough for a JSON number to hold exactly.
  const uint64_t id = (random_.next() >> 12) + 1;
  const RoomHead next{revision, content->document_hash, content->hash};
  const Result<RevisionPlan> plan = simulation_.prepare(std::move(content), policy.restart);
  if (!plan) {
    const Operation rejected{.id = id,
                             .head = next,
                             .state = OperationState::Rejected,
                             .reason = plan.error().message,
                             .obstacle = Obstacle::Incompatible};
    host_.operation_changed(rejected);
    return rejected;
  }

  barrier_.emplace(id, next, *plan, policy, deadline);
  for (const auto& [connection_id, connection] : connections_) {
    if (!connection.slot || connection.catching_up || connection.hidden) continue;
    barrier_->enlist(connection_id);
    const std::string& place = policy.restart ? plan->content()->entry : place_needed_by(connection.player);
    send(connection_id, Prepare{id, {next.revision, next.document, next.content, place}});
  }
  host_.operation_changed(barrier_->report());
  return barrier_->report();
}

void Authority::handle(Connection& connection, const Prepared& prepared, Millis now) {
  if (!barrier_ || prepared.operation != barrier_->id() || !barrier_->awaits(connection.id)) return;
  if (prepared.refusal) {
    const std::string_view words = truncate_utf8(*prepared.refusal, kMaxRefusalBytes);
    return let_down(connection,
                    concat("could not prepare it: ", is_printable(words) ? std::string(words) : quote(words)), now);
  }
  barrier_->mark_ready(connection.id);
  host_.operation_changed(barrier_->report());
}

void Authority::excuse(const Connection& connection) {
  if (!barrier_ || !barrier_->includes(connection.id)) return;
  barrier_->excuse(connection.id);
  host_.operation_changed(barrier_->report());
}

void Authority::let_down(const Connection& connection, std::string_view how, Millis now) {
  if (barrier_->policy().stragglers_catch_up) return excuse(connection);
  reject_revision(Obstacle::Straggler, concat("the player ", quote(players_.journey(connection.player).name), " ", how),
                  now);
}

void Authority::advance_barrier(Millis now) {
  if (!barrier_) return;
  if (barrier_->stage() == Barrier::Stage::Preparing) {
    if (now >= barrier_->deadline() && barrier_->policy().stragglers_catch_up) barrier_->excuse_awaited();
    if (barrier_->all_ready()) {
      barrier_->enter(Barrier::Stage::Draining);
      swap_began_at_ = inputs_resumed_at_ = now;
    } else if (now >= barrier_->deadline()) {
      const auto slow =
          std::ranges::find(barrier_->participants(), false, [](const auto& entry) { return entry.second; });
      return let_down(connections_.at(slow->first), concat("was not ready within ", kPrepareTimeoutMs / 1000, " s"),
                      now);
    }
  }
  if (barrier_->stage() == Barrier::Stage::Draining && !in_flight_ && intents_.empty()) commit_fork(now);
}

void Authority::commit_fork(Millis now) {
  Result<Simulation> fork =
      simulation_.fork(barrier_->plan(), barrier_->policy().move_aside ? Overlaps::MoveAside : Overlaps::Reject);
  if (!fork) {
    const Error& error = fork.error();
    return reject_revision(error.code == ErrorCode::Conflict ? Obstacle::Overlap : Obstacle::Incompatible,
                           error.message, now);
  }
  // These stay of the old revision, which is right however the commit ends: after a crash they migrate.
  for (const Visitor& visitor : simulation_.visitors()) remember_whereabouts(visitor);
  barrier_->enter(Barrier::Stage::Committing);
  submit({.fork = *std::move(fork)});
}

void Authority::go_live(Simulation fork, Millis now) {
  const Barrier barrier = *std::exchange(barrier_, std::nullopt);
  const Simulation before = std::exchange(simulation_, std::move(fork));
  head_ = barrier.head();
  ++epoch_;
  if (settings_.prop_solver) settings_.prop_solver->forget();
  if (barrier.policy().restart) players_.restart(head_.document);
  watch_absent_owners(now);

  broadcast(describe_shared(true));
  for (auto& [id, connection] : connections_) {
    if (connection.player == PlayerId{} || (connection.migrating && !barrier.policy().restart)) continue;
    if (const Visitor* visitor = simulation_.find_visitor(connection.player)) {
      const bool moved = visitor->traveler != before.find_visitor(connection.player)->traveler;
      if (moved) replication_.stamp(*connection.slot, visitor->traveler.tick);
    } else if (connection.slot) {
      replication_.leave(*std::exchange(connection.slot, std::nullopt));
    }
    connection.catching_up = !barrier.includes(id) || !connection.slot;
    offer_head(connection, now + (barrier.includes(id) ? kApplyTimeoutMs : kLoadTimeoutMs));
  }
  host_.operation_changed(barrier.report(OperationState::Live));
}

void Authority::reject_revision(Obstacle obstacle, std::string reason, Millis now) {
  const bool held_arrivals = is_swapping();
  Operation rejected = std::exchange(barrier_, std::nullopt)->report(OperationState::Rejected);
  rejected.obstacle = obstacle;
  rejected.reason = std::move(reason);

  broadcast(Abort{rejected.id});
  for (auto& [id, connection] : connections_) {
    if (held_arrivals && connection.arriving) offer_head(connection, now + kLoadTimeoutMs);
  }
  host_.operation_changed(rejected);
}

}  // namespace dw
