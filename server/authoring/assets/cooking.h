#pragma once

#include "content/compile.h"

namespace dw {

struct CellPlan;

/// compile_world(), and then the limits that a player's renderer sets.
Result<CompiledWorld> compile_playable_world(Document document, const AssetCooker& cook, ContentCache& cache);
/// The same, without planning again the cells that `plans` has.
Result<CompiledWorld> compile_playable_world(Document document, const AssetCooker& cook, ContentCache& cache,
                                             PerCell<CellPlan>& plans);

}  // namespace dw
