#pragma once

#include "cli/file_sync.h"

namespace dw {

struct ApplyOptions : SyncOptions {
  /// As the route takes them; empty for its default.
  std::string stragglers;
  std::string overlap;
  bool restart = false;
  bool watch = false;
  bool replace = false;
};

/// Succeeds only once the world is live in the development room. When watching, it returns only if it cannot begin.
Result<> run_apply(const ApplyOptions& options);

}  // namespace dw
