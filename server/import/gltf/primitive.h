#pragma once

#include "import/gltf/reading/accessors.h"

namespace dw::gltf {

/// Four joints and their weights for each vertex.
struct InfluenceSet {
  Floats joints;
  Floats weights;
};

/// A glTF primitive, whatever its mode and compression. Every vertex in `corners` exists in each array.
struct Primitive {
  Floats positions;
  std::vector<InfluenceSet> influences;
  /// Three vertices for each triangle; for points and lines, just the vertices that they use.
  std::vector<uint32_t> corners;
  bool has_triangles = false;
  /// Those that were asked for, of which some may be empty. Each has so many numbers for every vertex.
  std::vector<Floats> attributes{};

  Vec3 position(size_t vertex) const {
    return {positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]};
  }

  /// Calls `use(joint, weight)` for each joint that moves the vertex. The weights need not sum to one.
  template <class Use>
  void for_each_influence(size_t vertex, Use use) const {
    bool has_weight = false;
    for (const InfluenceSet& set : influences) {
      for (size_t i = 4 * vertex; i < 4 * vertex + 4; ++i) {
        if (set.weights[i] <= 0) continue;
        has_weight = true;
        use(static_cast<size_t>(set.joints[i]), set.weights[i]);
      }
    }
    // As three.js does, a vertex without weights follows its first joint.
    if (!has_weight && !influences.empty()) use(static_cast<size_t>(influences[0].joints[4 * vertex]), 1.0F);
  }
};

/// With its morph targets at these weights. After a fault, or without positions, it has no corners.
Primitive read_primitive(const Field& field, Floats morph_weights, Accessors& accessors,
                         std::span<const std::string_view> wanted = {});

}  // namespace dw::gltf
