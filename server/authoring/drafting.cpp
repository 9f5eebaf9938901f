#include "authoring/drafting.h"

#include <chrono>

namespace dw {
namespace {

int64_t unix_time_ms() { return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1); }

Result<> check_base(uint64_t base_revision, uint64_t current) {
  if (base_revision == current) return {};
  return fail(ErrorCode::Conflict, "the draft is at revision ", current, ", not ", base_revision, "; read it again");
}

}  // namespace

void Drafting::save(uint64_t base_revision, Document document, const Done<DraftStamp>& done) {
  queue_.submit([=, this, saved = std::move(document)]() mutable { return save_now(base_revision, std::move(saved)); },
                done);
}

void Drafting::select(uint64_t base_revision, const Digest& base_hash, const Done<Revision>& done) {
  queue_.submit([=, this] { return select_now(base_revision, base_hash); }, done);
}

Result<Revision> Drafting::seed(const WorldFile& file) {
  for (const auto& [hash, bytes] : file.models) DW_TRY(stores_.assets.put(*bytes));
  const SharedWorld world = DW_TRY(library_.compile(file.document));
  DW_TRY(library_.retain(stores_.published, world));
  // There is a draft already if an earlier start was interrupted.
  const DraftStamp stamp = DW_TRY(save_now(DW_TRY(current_revision()), file.document));
  return Revision{stamp.revision, world};
}

Result<uint64_t> Drafting::current_revision() {
  const std::vector<DraftStamp> newest = DW_TRY(stores_.drafts.history(1));
  return newest.empty() ? 0 : newest.front().revision;
}

Result<DraftStamp> Drafting::save_now(uint64_t base_revision, Document document) {
  DW_TRY(check_base(base_revision, DW_TRY(current_revision())));
  const SharedWorld world = DW_TRY(library_.compile(std::move(document)));
  const DraftStamp stamp{base_revision + 1, world->document.hash, unix_time_ms()};
  DW_TRY(stores_.drafts.save({stamp, world->document.text}));
  return stamp;
}

Result<Revision> Drafting::select_now(uint64_t base_revision, const Digest& base_hash) {
  const Draft draft = DW_TRY(stores_.drafts.latest());
  DW_TRY(check_base(base_revision, draft.stamp.revision));
  if (base_hash != draft.stamp.hash) {
    return fail(ErrorCode::Conflict, "revision ", base_revision, " of the draft has the hash ", draft.stamp.hash.hex());
  }
  SharedWorld world = library_.recall(base_hash);
  if (!world) world = DW_TRY(library_.compile(DW_TRY(read_document(draft.document))));
  DW_TRY(library_.retain(stores_.development, world));
  return Revision{base_revision, world};
}

}  // namespace dw
