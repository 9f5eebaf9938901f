#pragma once

#include <span>

#include "core/error.h"
#include "editor/tools/placement.h"

namespace dw::editor {

/// An object's ancestors, the outermost first, and then the object. Empty for the place itself.
using Lineage = std::span<const Placement>;

/// What keeps an object as it is, under another parent. It takes the draft's own numbers and no compiled world, so it
/// is right whatever else is wrong with the draft. It fails if no position, rotation and scale would do.
Result<Placement> placement_under(Lineage object, Lineage parent);

}  // namespace dw::editor
