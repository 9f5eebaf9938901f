#pragma once

#include "hosting/site.h"
#include "worldfile/reconcile.h"

namespace dw {

struct FileApply {
  SentFile file;
  MergePolicy merging;
  ApplyPolicy policy;
  Byline byline;
};

struct FileOutcome {
  /// If this has clashes, nothing was done.
  Reconciled reconciled;
  /// Live or rejected.
  std::optional<Operation> operation{};
};

/// Merges a file with the draft, offers that to the development room, and waits. It is saved only once it is live, so
/// whatever goes wrong before leaves the draft as it was.
Result<FileOutcome> apply_file(Site& site, HostedWorld& world, FileApply request);

}  // namespace dw
