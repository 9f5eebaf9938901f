#pragma once

#include "authoring/assets/asset_library.h"
#include "worldfile/ancestry.h"

namespace dw {

inline constexpr size_t kMaxZippedFiles = 4096;
/// Unpacked, either way.
inline constexpr size_t kMaxZippedBytes = size_t{256} << 20;

/// The folder that a pull would write, for a world that was made from the save with the hash `base`.
Result<Bytes> zip_world(const Stores& stores, const Document& world, const Digest& base, const FileKeeper& keeper);

/// Finds the world file in a zipped folder, and imports its models.
Result<SentFile> unzip_world(const Stores& stores, AssetLibrary& assets, ByteView zip);

}  // namespace dw
