#include "hosting/site.h"

#include "authoring/drafting.h"

namespace dw {
namespace {

/// Long enough for an ordinary world to be running, or its trouble logged, by the time that its link is printed.
constexpr std::chrono::milliseconds kOpeningPatience{300};

}  // namespace

Error explain_full_archive(Error error) {
  if (error.code != ErrorCode::Limit) return error;
  error.message += ". To make room, run `darkwind prune`, or raise --history-revisions or --history-mib";
  return error;
}

Site::Site(Stores stores, RoomLimits limits, ImporterSettings importer, Membership* membership)
    : stores_(stores),
      membership_(membership),
      library_(stores, std::move(importer)),
      rooms_(stores, library_, limits, membership) {
  if (membership) cluster_upkeep_.emplace(*membership, rooms_, stores.drafts, drafting_.watch());
}

void Site::open_standing_rooms() {
  if (membership_) return;
  for (const std::string_view id : {kDefaultRoom, kDevelopmentRoom}) {
    // One that cannot run says so to whoever asks for it.
    openings_.push_back(std::async(std::launch::async, [this, id] { std::ignore = rooms_.summon(id); }));
  }
  const auto deadline = std::chrono::steady_clock::now() + kOpeningPatience;
  for (const std::future<void>& opening : openings_) opening.wait_until(deadline);
}

Result<> Site::check_ready() {
  DW_TRY(stores_.ledger.check_space());
  if (membership_) {
    std::ignore = DW_TRY(membership_->lease());
  } else {
    std::ignore = DW_TRY(rooms_.summon(kDefaultRoom));
    std::ignore = DW_TRY(rooms_.find(kDefaultRoom));
  }
  for (const HostedRoom* room : rooms_.hosted()) {
    const RoomStatus status = room->status();
    if (!status.is_loaded()) continue;
    if (status.health.latched) {
      return fail(ErrorCode::Unavailable, "a storage failure has closed ", room->label(), " (",
                  status.storage_error.value_or(""), "); restart the server");
    }
    if (status.storage_error) return fail(ErrorCode::Unavailable, "nothing can be stored: ", *status.storage_error);
  }
  return {};
}

Result<std::optional<Digest>> Site::seed_hash() const {
  return DW_TRY(stores_.ledger.find_head(kDefaultRoom)).transform([](const RoomHead& head) { return head.document; });
}

Result<> Site::seed(const WorldFile& file) {
  // The room comes last, so an interrupted seeding starts over.
  return rooms_.found(kDefaultRoom, DW_TRY(drafting_.seed(file))).transform([](const Operation&) {});
}

void Site::apply(uint64_t base_revision, const Digest& base_hash, ApplyPolicy policy, Done<Operation> done) {
  drafting_.select(base_revision, base_hash, [this, policy, done = std::move(done)](const Result<Revision>& revision) {
    if (!revision) return done(std::unexpected(revision.error()));
    offer(*revision, policy, done);
  });
}

void Site::offer(const Revision& revision, ApplyPolicy policy, const Done<Operation>& done) {
  const std::scoped_lock lock(offering_mutex_);
  const Result<std::optional<Server>> elsewhere = rooms_.summon(kDevelopmentRoom);
  if (!elsewhere) return done(std::unexpected(elsewhere.error()));
  if (*elsewhere) return done(fail(ErrorCode::Unavailable, "the room has moved to another server; try again"));
  if (rooms_.needs_founding(kDevelopmentRoom)) return done(rooms_.found(kDevelopmentRoom, revision, policy.restart));
  const Result<HostedRoom*> room = rooms_.find(kDevelopmentRoom);
  if (!room) return done(std::unexpected(room.error()));
  (*room)->propose(revision, policy, done);
}

void Site::check(uint64_t base_revision, const Digest& base_hash, Done<Verdict> done) {
  drafting_.examine(base_revision, base_hash, [this, done = std::move(done)](const Result<Revision>& revision) {
    if (!revision) return done(std::unexpected(revision.error()));
    const Result<HostedRoom*> room = rooms_.find(kDevelopmentRoom);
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

Result<> Site::start_development() {
  if (DW_TRY(stores_.ledger.find_head(kDevelopmentRoom))) return {};
  const DraftStamp draft = DW_TRY(latest_stamp(stores_.drafts));
  const auto select = [&](const Done<Revision>& done) { drafting_.select(draft.revision, draft.hash, done); };
  return rooms_.found(kDevelopmentRoom, DW_TRY(wait_for<Revision>(select))).transform([](const Operation&) {});
}

}  // namespace dw
