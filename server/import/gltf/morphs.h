#pragma once

#include "import/gltf/hierarchy.h"

namespace dw::gltf {

/// Adds to the model's clips their channels of morph weights, and to its meshes what those need.
void read_morph_channels(const Field& root, const Hierarchy& hierarchy, Accessors& accessors, Model& model);

}  // namespace dw::gltf
