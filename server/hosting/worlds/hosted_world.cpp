#include "hosting/worlds/hosted_world.h"

namespace dw {

Error explain_full_archive(Error error) {
  if (error.code != ErrorCode::Limit) return error;
  error.message += ". To make room, run `darkwind prune`, or raise --history-revisions or --history-mib";
  return error;
}

void HostedWorld::apply(uint64_t base_revision, const Digest& base_hash, ApplyPolicy policy, Done<Operation> done) {
  drafting_.select(base_revision, base_hash, [this, policy, done = std::move(done)](const Result<Revision>& revision) {
    if (!revision) return done(std::unexpected(revision.error()));
    offer(*revision, policy, done);
  });
}

void HostedWorld::offer(const Revision& revision, ApplyPolicy policy, const Done<Operation>& done) {
  const std::scoped_lock lock(offering_mutex_);
  const Result<std::optional<Server>> elsewhere = rooms_.summon(development_room_);
  if (!elsewhere) return done(std::unexpected(elsewhere.error()));
  if (*elsewhere) return done(fail(ErrorCode::Unavailable, "the room has moved to another server; try again"));
  if (rooms_.is_broken(development_room_))
    return done(rooms_.found(development_room_, {stores_.world}, revision, policy.restart));
  const Result<HostedRoom*> room = rooms_.find(development_room_);
  if (!room) return done(std::unexpected(room.error()));
  (*room)->propose(revision, policy, done);
}

void HostedWorld::check(uint64_t base_revision, const Digest& base_hash, Done<Verdict> done) {
  drafting_.examine(base_revision, base_hash, [this, done = std::move(done)](const Result<Revision>& revision) {
    if (!revision) return done(std::unexpected(revision.error()));
    const Result<HostedRoom*> room = rooms_.find(development_room_);
    const SharedWorld running = room ? (*room)->status().world : nullptr;
    if (!running) return done(Verdict{});

    const auto changes =
        std::make_shared<const ContentDiff>(diff_content(*running->content, *revision->world->content));
    (*room)->check(revision->world, [changes, done](const Result<>& compatible) {
      if (compatible) return done(Verdict{.changes = changes});
      if (compatible.error().code == ErrorCode::Unavailable) return done(std::unexpected(compatible.error()));
      done(Verdict{compatible.error().message, changes});
    });
  });
}

Result<> HostedWorld::start_development() {
  if (DW_TRY(stores_.ledger.find_head(development_room_))) return {};
  const DraftStamp draft = DW_TRY(latest_stamp(stores_.drafts));
  const auto select = [&](const Done<Revision>& done) { drafting_.select(draft.revision, draft.hash, done); };
  return rooms_.found(development_room_, {stores_.world}, DW_TRY(wait_for<Revision>(select)))
      .transform([](const Operation&) {});
}

}  // namespace dw
