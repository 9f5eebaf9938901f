#pragma once

#include "content/compile.h"
#include "import/asset_format.h"

namespace dw {

/// From the bytes of a self-contained file, in this process: only for a creator's own files.
Result<CookedAsset> cook_asset(AssetKind kind, ByteView source, Age age);

/// compile_world(), and then the limits that a player's renderer sets.
Result<CompiledWorld> compile_playable_world(Document document, const AssetCooker& cook, ContentCache& cache);

}  // namespace dw
