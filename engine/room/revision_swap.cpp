#include "room/revision_swap.h"

#include "core/check.h"
#include "scripting/migration.h"

namespace dw {

Operation RevisionSwap::Pending::report(OperationState state) const {
  return {.id = id,
          .head = head,
          .state = state,
          .ready = static_cast<uint32_t>(ready.size()),
          .participants = static_cast<uint32_t>(ready.size() + awaited.size()),
          .changes = plan.changes()};
}

Result<Operation> RevisionSwap::propose(uint64_t revision, std::shared_ptr<const Content> content, ApplyPolicy policy,
                                        Millis now) {
  const Millis deadline = now + (policy.stragglers_catch_up ? kStragglerGraceMs : kPrepareTimeoutMs);
  if (pending_) return repeat(*content, policy, deadline);

  // Small enough for a JSON number to hold exactly.
  const uint64_t id = (random_.next() >> 12) + 1;
  const RoomHead next{revision, content->document_hash, content->hash};
  const Result<> compatible = check_compatible(*world_.simulation.content(), *content);
  if (!compatible && !policy.restart && !policy.any_world) {
    const Operation rejected{.id = id,
                             .head = next,
                             .state = OperationState::Rejected,
                             .reason = compatible.error().message,
                             .obstacle = Obstacle::Incompatible};
    host_.operation_changed(rejected);
    return rejected;
  }

  pending_.emplace(id, next, RevisionPlan::prepare(world_.simulation, content, policy.restart), policy, deadline);
  connections_.for_each([&](const Connection& connection) {
    if (!connection.slot || connection.is_catching_up || connection.is_hidden) return;
    pending_->awaited.insert(connection.id);
    const std::string& place = arrivals_.place_needed_by(connection.player);
    const bool stays = !policy.restart && content->find_place(place);
    connections_.send(connection.id,
                      Prepare{id, {next.revision, next.document, next.content, stays ? place : content->entry}});
  });
  host_.operation_changed(pending_->report());
  return pending_->report();
}

Result<Operation> RevisionSwap::repeat(const Content& content, ApplyPolicy policy, Millis deadline) {
  const bool is_same = pending_->head.document == content.document_hash;
  // Its participants are preparing their own places, and not the entry.
  if (!is_same || (policy.restart && !pending_->policy.restart)) {
    return fail(ErrorCode::Conflict, "revision ", pending_->head.revision, " is still being applied",
                is_same ? " without a restart; ask again once that has ended" : "");
  }
  pending_->policy.stragglers_catch_up |= policy.stragglers_catch_up;
  pending_->policy.move_aside |= policy.move_aside;
  pending_->deadline = std::min(pending_->deadline, deadline);
  return pending_->report();
}

void RevisionSwap::handle(const Connection& connection, const Prepared& prepared, Millis now) {
  if (!awaits(connection.id) || prepared.operation != pending_->id) return;
  if (prepared.refusal) {
    const std::string_view words = truncate_utf8(*prepared.refusal, kMaxRefusalBytes);
    return let_down(connection,
                    concat("could not prepare it: ", is_printable(words) ? std::string(words) : quote(words)), now);
  }
  pending_->ready.insert(pending_->awaited.extract(connection.id));
  host_.operation_changed(pending_->report());
}

void RevisionSwap::excuse(ConnectionId connection) {
  if (pending_ && pending_->awaited.erase(connection) + pending_->ready.erase(connection) > 0)
    host_.operation_changed(pending_->report());
}

void RevisionSwap::note_gone(const Connection& connection, Millis now) {
  if (is_committing()) return pending_->fork->leave(connection.player);
  if (pending_ && pending_->includes(connection.id))
    let_down(connection, "disconnected while the revision was being prepared", now);
}

void RevisionSwap::let_down(const Connection& connection, std::string_view how, Millis now) {
  if (pending_->policy.stragglers_catch_up) return excuse(connection.id);
  reject(Obstacle::Straggler, concat("the player ", quote(journeys_.of(connection.player).name), " ", how), now);
}

std::optional<Millis> RevisionSwap::next_wake() const {
  return pending_ && !world_.is_swapping ? std::optional(pending_->deadline) : std::nullopt;
}

void RevisionSwap::advance(Millis now) {
  if (!pending_ || is_committing()) return;
  if (!world_.is_swapping) {
    const bool is_late = now >= pending_->deadline;
    if (is_late && pending_->policy.stragglers_catch_up) pending_->awaited.clear();
    if (!pending_->awaited.empty()) {
      if (is_late)
        let_down(*connections_.find(*pending_->awaited.begin()),
                 concat("was not ready within ", kPrepareTimeoutMs / 1000, " s"), now);
      return;
    }
    world_.is_swapping = true;
    began_at_ = now;
  }
  if (committer_.is_drained()) commit_fork(now);
}

void RevisionSwap::commit_fork(Millis now) {
  DW_CHECK(world_.is_swapping && pending_->awaited.empty());
  // Before the fork, which shares the rows, so that they need no copy.
  if (!pending_->policy.restart) {
    Result<std::vector<Row>> migrated = migrate_scripts(world_.simulation, *pending_->plan.content(), random_.next(),
                                                        std::bind_front(&RoomHost::note_script_line, &host_));
    if (!migrated) return reject(Obstacle::Script, migrated.error().message, now);
    pending_->migrated = *std::move(migrated);
  }
  Result<Simulation> fork =
      pending_->plan.fork(world_.simulation, pending_->policy.move_aside ? Overlaps::MoveAside : Overlaps::Reject);
  if (!fork) return reject(Obstacle::Overlap, fork.error().message, now);
  committer_.commit_fork(pending_->fork.emplace(*std::move(fork)), pending_->migrated, pending_->head,
                         pending_->policy.restart);
}

void RevisionSwap::go_live(Millis now) {
  DW_CHECK(is_committing());
  Pending done = *std::exchange(pending_, std::nullopt);
  std::optional<Simulation> before = std::exchange(world_.simulation, *std::move(done.fork));
  world_.head = done.head;
  ++world_.epoch;
  world_.is_swapping = false;
  if (const auto& solver = world_.simulation.places().solver()) solver->forget();
  arrivals_.follow_revision(*before, done.ready, done.policy.restart, now);
  before.reset();
  world_.simulation.apply(done.migrated, {});
  world_.scripts.start_over();
  host_.operation_changed(done.report(OperationState::Live));
}

void RevisionSwap::reject(Obstacle obstacle, std::string reason, Millis now) {
  if (!pending_) return;
  Operation rejected = std::exchange(pending_, std::nullopt)->report(OperationState::Rejected);
  rejected.obstacle = obstacle;
  rejected.reason = std::move(reason);
  connections_.broadcast(Abort{rejected.id});
  if (std::exchange(world_.is_swapping, false)) {
    connections_.for_each([&](Connection& connection) {
      if (connection.is_arriving) arrivals_.offer_head(connection, now + kLoadTimeoutMs);
    });
  }
  host_.operation_changed(rejected);
}

}  // namespace dw
