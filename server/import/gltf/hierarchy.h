#pragma once

#include "assets/model.h"
#include "import/gltf/reading/accessors.h"

namespace dw::gltf {

/// The default scene's nodes, followed by any other trees that hold joints.
struct Hierarchy {
  /// Every node of the file.
  std::vector<Field> sources;
  /// For each of those, its index in `nodes`, or kNone.
  std::vector<int32_t> placed;

  std::vector<ModelNode> nodes;
  size_t nodes_in_scene = 0;
};

Hierarchy read_hierarchy(const Field& root);

std::vector<Skin> read_skins(const Field& root, const Hierarchy& hierarchy, Accessors& accessors);

/// From EXT_mesh_gpu_instancing; none without it.
std::vector<Mat44> read_instances(const Field& node, Accessors& accessors);

/// Of unit length. Zero, which some exporters write, is no rotation.
Quat to_rotation(Vec4 stored);

/// Element `index` of an array of 3 or 4 numbers each, with a W of zero if it has none.
Vec4 vector_at(Floats numbers, size_t width, size_t index);

}  // namespace dw::gltf
