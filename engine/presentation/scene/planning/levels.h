#pragma once

#include <array>
#include <span>

#include "components/looks/piece.h"

namespace dw {

inline constexpr size_t kMaxLevels = 1 + kMaxMeshLevels;

/// The forms in which something can be drawn, the finest first.
struct Levels {
  uint32_t count = 1;
  std::array<uint32_t, kMaxLevels> triangles{};
  /// How far each strays, as a share of the radius of the whole.
  std::array<float, kMaxLevels> errors{};

  /// A primitive's are those of web/render/scene/primitives.ts.
  static Levels of(Shape shape);

  /// Makes a mesh part of the whole, whose radius is so many of the mesh's own units. Past its last level, a mesh stays
  /// at that.
  void add(const ModelMesh& mesh, float radius);

  uint32_t coarsest_within(float error) const {
    uint32_t level = 0;
    while (level + 1 < count && errors[level + 1] <= error) ++level;
    return level;
  }
};

}  // namespace dw
