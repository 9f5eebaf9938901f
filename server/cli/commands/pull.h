#pragma once

#include "cli/file_sync.h"

namespace dw {

/// Writes the draft into a world file, new or not, with its models beside it. A failure leaves the file as it was.
Result<> run_pull(const SyncOptions& options);

}  // namespace dw
