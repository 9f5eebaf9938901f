#pragma once

#include "import/gltf/hierarchy.h"
#include "import/models/import.h"

namespace dw::gltf {

/// Fills in the meshes, bounds and collision triangles, and the bounds of each joint. The model has its skins and
/// materials already.
void read_meshes(const Field& root, const Hierarchy& hierarchy, Accessors& accessors, Morphs morphs, Model& model);

}  // namespace dw::gltf
