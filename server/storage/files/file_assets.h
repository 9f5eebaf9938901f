#pragma once

#include "base/file_system.h"
#include "storage/stores.h"

namespace dw {

/// Keeps each model as `folder`/<sha256>.
Result<std::unique_ptr<AssetStore>> open_file_assets(FileSystem& files, const Path& folder);

/// AssetStore::read(), without opening the store.
Result<Bytes> read_file_asset(FileSystem& files, const Path& folder, const Digest& hash);

}  // namespace dw
