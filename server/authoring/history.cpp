#include "authoring/history.h"

#include <chrono>

namespace dw {

int64_t unix_time_ms() { return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1); }

Result<DraftStamp> latest_stamp(Drafts& drafts) {
  const std::vector<DraftStamp> newest = DW_TRY(drafts.history(1));
  if (newest.empty()) return fail(ErrorCode::NotFound, "no draft has been saved");
  return newest.front();
}

Result<Draft> read_saved(const Stores& stores, uint64_t revision) {
  const std::vector<DraftStamp> found = DW_TRY(stores.drafts.history(1, revision + 1));
  if (found.empty() || found.front().revision != revision) {
    return fail(ErrorCode::NotFound, "the draft has no revision ", revision);
  }
  if (!DW_TRY(stores.saved.contains(found.front().hash))) {
    return fail(ErrorCode::NotFound, "the document of revision ", revision, " was not kept");
  }
  return Draft{found.front(), DW_TRY(stores.saved.read(found.front().hash))};
}

}  // namespace dw
