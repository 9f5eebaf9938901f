#pragma once

#include "content/compile.h"

namespace dw {

/// From the bytes of a self-contained glTF file, in this process: only for a creator's own files.
Result<CookedModel> cook_model(ByteView source);

/// compile_world(), and then the limits that a player's renderer sets.
Result<CompiledWorld> compile_playable_world(Document document, const ModelCooker& cook, ContentCache& cache);

}  // namespace dw
