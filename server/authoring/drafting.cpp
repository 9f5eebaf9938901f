#include "authoring/drafting.h"

#include "authoring/history.h"

namespace dw {
namespace {

Result<> check_base(uint64_t base_revision, uint64_t current) {
  if (base_revision == current) return {};
  return fail(ErrorCode::Conflict, "the draft is at revision ", current, ", not ", base_revision, "; read it again");
}

Result<> keep_in_history(Archive& saved, const Document& document) {
  Result<> kept = saved.put(document.text);
  if (kept || kept.error().code != ErrorCode::Limit) return kept;
  const ArchiveUsage used = DW_TRY(saved.usage());
  return fail(ErrorCode::Unavailable, "nothing was saved, because the draft's history is full: ", used.count,
              " documents take ", used.bytes >> 20, " MiB. Restart the server with a larger --draft-history-mib");
}

}  // namespace

void Drafting::save(uint64_t base_revision, Document document, const Done<DraftStamp>& done, Byline byline) {
  queue_.submit([=, this, saved = std::move(document),
                 by = std::move(byline)]() mutable { return save_now(base_revision, std::move(saved), std::move(by)); },
                done);
}

void Drafting::examine(uint64_t base_revision, const Digest& base_hash, const Done<Revision>& done) {
  queue_.submit([=, this] { return examine_now(base_revision, base_hash); }, done);
}

void Drafting::select(uint64_t base_revision, const Digest& base_hash, const Done<Revision>& done) {
  queue_.submit([=, this] { return select_now(base_revision, base_hash); }, done);
}

Result<Revision> Drafting::seed(const WorldFile& file) {
  for (const auto& [hash, bytes] : file.models) DW_TRY(stores_.assets.put(*bytes));
  const SharedWorld world = DW_TRY(library_.compile(file.document));
  DW_TRY(library_.retain(stores_.published, world));
  // There is a draft already if an earlier start was interrupted.
  const DraftStamp stamp =
      DW_TRY(save_now(DW_TRY(current_revision()), file.document, {.note = "Seeded from the world file"}));
  return Revision{stamp.revision, world};
}

Result<uint64_t> Drafting::current_revision() {
  const std::vector<DraftStamp> newest = DW_TRY(stores_.drafts.history(1));
  return newest.empty() ? 0 : newest.front().revision;
}

Result<DraftStamp> Drafting::save_now(uint64_t base_revision, Document document, Byline byline) {
  DW_TRY(check_base(base_revision, DW_TRY(current_revision())));
  const SharedWorld world = DW_TRY(library_.compile(std::move(document)));
  const DraftStamp stamp{base_revision + 1, world->document.hash, unix_time_ms(), std::move(byline.author),
                         std::move(byline.note)};
  DW_TRY(keep_in_history(stores_.saved, world->document));
  DW_TRY(stores_.drafts.save({stamp, world->document.text}));
  watch_.announce(stamp);
  return stamp;
}

Result<Revision> Drafting::examine_now(uint64_t base_revision, const Digest& base_hash) {
  const DraftStamp latest = DW_TRY(latest_stamp(stores_.drafts));
  DW_TRY(check_base(base_revision, latest.revision));
  if (base_hash != latest.hash) {
    return fail(ErrorCode::Conflict, "revision ", base_revision, " of the draft has the hash ", latest.hash.hex());
  }
  SharedWorld world = library_.recall(base_hash);
  if (!world) {
    const Draft draft = DW_TRY(stores_.drafts.latest());
    // Another server may have saved since.
    DW_TRY(check_base(base_revision, draft.stamp.revision));
    world = DW_TRY(library_.compile(DW_TRY(read_document(draft.document))));
  }
  return Revision{base_revision, world};
}

Result<Revision> Drafting::select_now(uint64_t base_revision, const Digest& base_hash) {
  Revision revision = DW_TRY(examine_now(base_revision, base_hash));
  DW_TRY(library_.retain(stores_.development, revision.world));
  return revision;
}

}  // namespace dw
