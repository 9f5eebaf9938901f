#include "hosting/site.h"

#include <future>

#include "authoring/history.h"

namespace dw {

Site::Site(Stores stores, RoomLimits limits, ImporterSettings importer)
    : stores_(stores),
      library_(stores, std::move(importer)),
      rooms_(stores.ledger, library_),
      publishing_(stores, library_, rooms_, limits),
      drafting_(stores, library_) {
  rooms_.declare({.id = std::string(kDefaultRoom), .archive = &stores.published, .capacity = limits.capacity});
  rooms_.declare({.id = std::string(kDevelopmentRoom),
                  .archive = &stores.development,
                  .live_revisions = true,
                  .capacity = limits.capacity});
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
    if (const auto room = rooms_.find(kDevelopmentRoom)) return (*room)->propose(*revision, policy, done);
    done(rooms_.found(kDevelopmentRoom, *revision, policy.restart));
  });
}

void Site::check(uint64_t base_revision, const Digest& base_hash, Done<Verdict> done) {
  drafting_.examine(base_revision, base_hash, [this, done = std::move(done)](const Result<Revision>& revision) {
    if (!revision) return done(std::unexpected(revision.error()));
    const Result<HostedRoom*> room = rooms_.find(kDevelopmentRoom);
    if (!room) return done(Verdict{});

    const SharedWorld running = (*room)->status().world;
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
  const auto outcome = std::make_shared<std::promise<Result<Operation>>>();
  apply(draft.revision, draft.hash, {}, [outcome](Result<Operation> result) { outcome->set_value(std::move(result)); });
  return outcome->get_future().get().transform([](const Operation&) {});
}

}  // namespace dw
