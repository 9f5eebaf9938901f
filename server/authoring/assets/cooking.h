#pragma once

#include "content/compile.h"

namespace dw {

/// compile_world(), and then the limits that a player's renderer sets.
Result<CompiledWorld> compile_playable_world(Document document, const AssetCooker& cook, ContentCache& cache);

}  // namespace dw
