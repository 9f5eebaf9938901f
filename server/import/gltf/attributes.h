#pragma once

#include "import/gltf/fields.h"

namespace dw::gltf {

/// Refuses a vertex attribute of the wrong type for its meaning, or with another count than the positions. A GPU would
/// refuse to draw it, and with it the whole frame.
void check_vertex_attributes(const Field& root);

}  // namespace dw::gltf
