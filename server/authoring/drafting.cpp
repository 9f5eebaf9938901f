#include "authoring/drafting.h"

#include <future>

#include "storage/sql/worlds/asset_files.h"

namespace dw {
namespace {

Result<> check_base(const DraftBase& base, const DraftStamp& current) {
  if (base.revision != current.revision) {
    return fail(ErrorCode::Conflict, "the draft is at revision ", current.revision, ", not ", base.revision,
                "; read it again");
  }
  if (base.hash.value_or(current.hash) == current.hash) return {};
  return fail(ErrorCode::Conflict, "revision ", base.revision, " of the draft has the hash ", current.hash.hex());
}

}  // namespace

Result<DraftStamp> latest_stamp(Drafts& drafts) {
  const std::vector<DraftStamp> newest = DW_TRY(drafts.history(1));
  if (newest.empty()) return fail(ErrorCode::NotFound, "no draft has been saved");
  return newest.front();
}

Result<DraftStamp> read_stamp(Drafts& drafts, uint64_t revision) {
  const std::vector<DraftStamp> found = DW_TRY(drafts.history(1, revision + 1));
  if (found.empty() || found.front().revision != revision) {
    return fail(ErrorCode::NotFound, "the draft has no revision ", revision);
  }
  return found.front();
}

Result<Draft> read_saved(const Stores& stores, uint64_t revision) {
  const DraftStamp stamp = DW_TRY(read_stamp(stores.drafts, revision));
  if (!DW_TRY(stores.saved.contains(stamp.hash))) {
    return fail(ErrorCode::NotFound, "the document of revision ", revision, " was not kept");
  }
  return Draft{stamp, DW_TRY(stores.saved.read(stamp.hash))};
}

Result<> keep_in_history(Archive& saved, std::string_view document) {
  return keep_in_history(saved, DW_TRY(PackedDocument::of(document)));
}

Result<> keep_in_history(Archive& saved, const PackedDocument& document) {
  Result<> kept = saved.put_packed({&document, 1});
  if (kept || kept.error().code != ErrorCode::Limit) return kept;
  const ArchiveUsage used = DW_TRY(saved.usage());
  return fail(ErrorCode::Unavailable, "nothing was saved, because the draft's history is full: ", used.count,
              " documents take ", used.bytes >> 20, " MiB. Restart the server with a larger --draft-history-mib");
}

void Drafting::save(DraftBase base, Document document, const Done<DraftStamp>& done, Byline byline) {
  queue_.submit([=, this, saved = std::move(document),
                 by = std::move(byline)]() mutable { return save_now(base, std::move(saved), std::move(by)); },
                done);
}

void Drafting::examine(uint64_t base_revision, const Digest& base_hash, const Done<Revision>& done) {
  queue_.submit([=, this] { return examine_now(base_revision, base_hash); }, done);
}

void Drafting::select(uint64_t base_revision, const Digest& base_hash, const Done<Revision>& done) {
  queue_.submit([=, this] { return select_now(base_revision, base_hash); }, done);
}

Result<Revision> Drafting::seed(const WorldFile& file) {
  for (const auto& [hash, bytes] : file.assets) DW_TRY(stores_.assets.put(*bytes));
  for (const auto& [path, hash] : file.files) DW_TRY(stores_.asset_files.add(hash, path));
  const SharedWorld world = DW_TRY(library_.compile(file.document));
  DW_TRY(library_.retain(stores_.published, world));
  // There is a draft already if an earlier start was interrupted.
  const DraftStamp stamp =
      DW_TRY(save_now({DW_TRY(current_stamp()).revision}, file.document, {.note = "Seeded from the world file"}));
  return Revision{stamp.revision, world};
}

Result<DraftStamp> Drafting::current_stamp() {
  const std::vector<DraftStamp> newest = DW_TRY(stores_.drafts.history(1));
  return newest.empty() ? DraftStamp() : newest.front();
}

Result<DraftStamp> Drafting::save_now(DraftBase base, Document document, Byline byline) {
  DW_TRY(check_base(base, DW_TRY(current_stamp())));
  // Beside the compiling, since for a large world it takes a third as long.
  std::future<Result<PackedDocument>> packing = std::async(std::launch::async, PackedDocument::of, document.text);
  const SharedWorld world = DW_TRY(library_.compile_for(stores_, std::move(document)));
  const DraftStamp stamp{base.revision + 1, world->document.hash, unix_time_ms(), std::move(byline.author),
                         std::move(byline.note)};
  DW_TRY(keep_in_history(stores_.saved, DW_TRY(packing.get())));
  DW_TRY(stores_.drafts.save({stamp, world->document.text}));
  watch_.announce(stamp);
  return stamp;
}

Result<Revision> Drafting::examine_now(uint64_t base_revision, const Digest& base_hash) {
  DW_TRY(check_base({base_revision, base_hash}, DW_TRY(latest_stamp(stores_.drafts))));
  SharedWorld world = library_.recall(base_hash);
  if (!world) {
    const Draft draft = DW_TRY(stores_.drafts.latest());
    // Another server may have saved since.
    DW_TRY(check_base({base_revision, base_hash}, draft.stamp));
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
