#pragma once

#include "base/file_system.h"
#include "storage/stores.h"

namespace dw {

/// Keeps each model as `folder`/<sha256>.
Result<std::unique_ptr<AssetStore>> open_file_assets(FileSystem& files, const Path& folder);

/// AssetStore::read(), without opening the store.
Result<Bytes> read_file_asset(FileSystem& files, const Path& folder, const Digest& hash);

inline constexpr size_t kMaxDerivedBytes = size_t{256} << 20;

/// Keeps each entry as `folder`/<sha256 of its source>. The folder may be emptied at any time.
Result<std::unique_ptr<DerivedStore>> open_file_derived(FileSystem& files, const Path& folder);

}  // namespace dw
