#pragma once

#include "merge/changes.h"
#include "merge/merge.h"
#include "worldfile/ancestry.h"

namespace dw {

/// What to do where the file and the draft differ. In a merge, the file is "mine".
struct MergePolicy {
  /// Settles every clash.
  std::optional<MergeSide> preferred;
  /// The file is taken as it is, whatever has been saved.
  bool replace = false;
};

/// A file, merged with the latest save.
struct Reconciled {
  DraftStamp draft;
  Ancestor ancestor;
  /// It has the draft's side of each clash.
  Document merged;
  std::vector<Clash> clashes;
  /// Where the merge differs from the file, and where from the draft.
  std::vector<Change> from_draft;
  std::vector<Change> from_file;
};

/// It stores nothing.
Result<Reconciled> reconcile(const Stores& stores, const SentFile& file, Errand errand, MergePolicy policy);

/// Makes durable the documents that record_apply() will name, so that a full history refuses before anything happens.
Result<> prepare_apply(const Stores& stores, const SentFile& file, const Reconciled& reconciled);
/// Once the draft has the file.
Result<> record_apply(const Stores& stores, const SentFile& file, const Reconciled& reconciled);
/// Notes that a file is about to be based on a save, and gives the id for its mark. A new file has no `earlier`.
Result<std::string> record_pull(const Stores& stores, const FileKeeper& keeper, const Digest& save,
                                const Ancestor* earlier);

}  // namespace dw
