#include "hosting/releases/release_follower.h"

namespace dw {

Result<Revision> ReleaseFollower::open(const Release& release) {
  return Revision{release.head.revision, DW_TRY(library_.open_retained(stores_.published, release.head.document))};
}

ReleaseFollower::Attempt ReleaseFollower::last_attempt(const std::string& room) {
  const std::scoped_lock lock(mutex_);
  return attempts_[room];
}

Result<bool> ReleaseFollower::advance(HostedRoom& room) {
  const RoomStatus status = room.status();
  if (!room.is_public() || !status.is_loaded()) return true;
  const std::optional<Operation>& operation = status.operation;
  if (operation && operation->state == OperationState::Preparing) return false;

  ReleaseStore releases(stores_.sql, room.world());
  const Result<Release> due = releases.due_in(room.id());
  // The site is being seeded.
  if (!due && due.error().code == ErrorCode::NotFound) return true;
  if (is_same_revision(DW_TRY(due).head, status.health.head)) return true;
  const auto give_up = [&](std::string_view reason) {
    return releases.note_failure(room.id(), due->number, reason).transform([] { return true; });
  };
  if (status.health.latched) return give_up(*status.health.latched);

  const Attempt last = last_attempt(room.id());
  if (last.release == due->number && operation && operation->id == last.operation) {
    if (operation->obstacle != Obstacle::Server) return give_up(operation->reason);
    if (now_ms() < last.made_at + kReleaseRetryMs) return false;
  }
  const Result<Revision> revision = open(*due);
  if (!revision)
    return revision.error().may_pass() ? std::unexpected(revision.error()) : give_up(revision.error().message);
  const auto propose = [&](const Done<Operation>& done) { room.propose(*revision, ApplyPolicy::release(), done); };
  const Attempt attempt{due->number, DW_TRY(wait_for<Operation>(propose)).id, now_ms()};
  const std::scoped_lock lock(mutex_);
  attempts_[room.id()] = attempt;
  return false;
}

}  // namespace dw
