#pragma once

#include "base/file_system.h"
#include "storage/stores.h"

namespace dw {

/// Keeps each document as `folder`/<sha256>.json.gz. A plain <sha256>.json is read too, and the next put compacts it.
Result<std::unique_ptr<Archive>> open_file_archive(FileSystem& files, const Path& folder, ArchiveLimits limits = {});

}  // namespace dw
