#pragma once

#include "base/file_system.h"
#include "storage/stores.h"

namespace dw {

inline constexpr size_t kMaxDerivedBytes = size_t{256} << 20;

/// Keeps each entry as `folder`/<sha256 of its source>. The folder may be emptied at any time.
Result<std::unique_ptr<DerivedStore>> open_file_derived(FileSystem& files, const Path& folder);

}  // namespace dw
