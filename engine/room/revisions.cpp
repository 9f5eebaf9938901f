#include "room/authority.h"

namespace dw {
namespace {

/// A client's own words go into a creator's terminal and page.
constexpr size_t kMaxRefusalBytes = 400;

}  // namespace

Result<Operation> Authority::propose(uint64_t revision, std::shared_ptr<const Content> content, Millis now) {
  if (!settings_.live_revisions) return fail(ErrorCode::Incompatible, "this room's world never changes");
  if (latched_ || stopping_) return fail(ErrorCode::Unavailable, latched_.value_or("the server is stopping"));
  if (barrier_) {
    if (barrier_->head().document == content->document_hash) return barrier_->report();
    return fail(ErrorCode::Conflict, "revision ", barrier_->head().revision, " is still being applied");
  }

  // Small enough for a JSON number to hold exactly.
  const uint64_t id = (random_.next() >> 12) + 1;
  Barrier barrier(id, revision, std::move(content), now + kPrepareTimeoutMs);
  if (const Result<> compatible = simulation_.check_compatible(*barrier.content()); !compatible) {
    const Operation rejected = barrier.report(OperationState::Rejected, compatible.error().message);
    host_.operation_changed(rejected);
    return rejected;
  }

  const RoomHead& next = barrier.head();
  for (const auto& [connection_id, connection] : connections_) {
    if (!connection.slot || connection.catching_up || connection.hidden) continue;
    barrier.enlist(connection_id);
    const std::string& place = simulation_.find_visitor(connection.player)->place->id;
    send(connection_id, Prepare{id, {next.revision, next.document, next.content, place}});
  }
  barrier_ = std::move(barrier);
  host_.operation_changed(barrier_->report());
  return barrier_->report();
}

void Authority::handle(Connection& connection, const Prepared& prepared, Millis now) {
  if (!barrier_ || prepared.operation != barrier_->id() || !barrier_->awaits(connection.id)) return;
  if (prepared.refusal) {
    const std::string_view words = truncate_utf8(*prepared.refusal, kMaxRefusalBytes);
    return reject_revision(concat(describe(connection),
                                  " could not prepare it: ", is_printable(words) ? std::string(words) : quote(words)),
                           now);
  }
  barrier_->mark_ready(connection.id);
  host_.operation_changed(barrier_->report());
}

void Authority::handle(Connection& connection, const Visibility& visibility, Millis) {
  connection.hidden = visibility.hidden;
  if (!visibility.hidden || !barrier_ || !barrier_->awaits(connection.id)) return;
  barrier_->excuse(connection.id);
  host_.operation_changed(barrier_->report());
}

void Authority::advance_barrier(Millis now) {
  if (!barrier_) return;
  if (barrier_->stage() == Barrier::Stage::Preparing && barrier_->all_ready())
    barrier_->enter(Barrier::Stage::Draining);

  if (barrier_->stage() == Barrier::Stage::Preparing && now >= barrier_->deadline()) {
    const auto slow =
        std::ranges::find(barrier_->participants(), false, [](const auto& entry) { return entry.second; });
    return reject_revision(
        concat(describe(connections_.at(slow->first)), " was not ready within ", kPrepareTimeoutMs / 1000, " s"), now);
  }
  if (barrier_->stage() != Barrier::Stage::Draining || in_flight_ || !intents_.empty()) return;

  Result<Simulation> fork = simulation_.fork(barrier_->content());
  if (!fork) return reject_revision(fork.error().message, now);
  for (const Visitor& visitor : simulation_.visitors()) remember_whereabouts(visitor);
  barrier_->enter(Barrier::Stage::Committing);
  submit({.belongings = fork->shared().belongings, .fork = *std::move(fork)});
}

void Authority::go_live(Simulation fork, Millis now) {
  const Barrier barrier = *std::exchange(barrier_, std::nullopt);
  simulation_ = std::move(fork);
  head_ = barrier.head();
  ++epoch_;
  for (auto& [id, connection] : connections_) {
    if (connection.player == PlayerId{}) continue;
    connection.catching_up = !barrier.includes(id);
    offer_head(connection, now + (connection.catching_up ? kLoadTimeoutMs : kApplyTimeoutMs));
  }
  host_.operation_changed(barrier.report(OperationState::Live));
}

void Authority::reject_revision(std::string reason, Millis now) {
  const bool held_joiners = is_swapping();
  const Barrier barrier = *std::exchange(barrier_, std::nullopt);
  const Bytes abort = encode_message(Abort{barrier.id()});
  for (auto& [id, connection] : connections_) {
    if (connection.slot) {
      host_.send(id, abort);
    } else if (held_joiners && connection.player != PlayerId{}) {
      offer_head(connection, now + kLoadTimeoutMs);
    }
  }
  host_.operation_changed(barrier.report(OperationState::Rejected, std::move(reason)));
}

std::string Authority::describe(const Connection& connection) const {
  return concat("the player ", quote(players_.journey(connection.player).name));
}

}  // namespace dw
