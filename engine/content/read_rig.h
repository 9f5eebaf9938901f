#pragma once

#include "content/content.h"
#include "content/read_pieces.h"

namespace dw {

/// The world's `traveler`, with its clips, nodes and material looked up in its model.
std::optional<Rig> read_rig(const Field& field, const Assets& assets);

}  // namespace dw
