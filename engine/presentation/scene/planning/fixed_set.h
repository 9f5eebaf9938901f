#pragma once

#include <vector>

#include "components/looks/light.h"

namespace dw {

inline constexpr Color kNoTint = 0xFFFFFF;

/// One copy of a batch, a rig or a terrain's patch, in the place's frame.
struct PlacedInstance {
  Mat44 matrix;
  /// Around it. W is the radius.
  Vec4 sphere;
  /// The last four numbers of an instance in frame.fbs.
  Vec4 extra;
  /// As a Draw's of frame.fbs. In a fixed set, an index into the batches that it was planned with.
  uint32_t source = 0;
  /// In a fixed set: whose it is, among the objects of its cell or the place's own.
  uint32_t object = 0;
};

inline Vec4 rigid_extra(float tint, const Mat44& matrix) {
  const Vec3 size = axis_lengths(matrix);
  return {tint, size.GetX(), size.GetY(), size.GetZ()};
}

inline Vec4 sphere_around(const AABox& box) { return {box.GetCenter(), box.GetExtent().Length()}; }

inline Vec4 placed_sphere(Vec4 sphere, const Mat44& matrix) {
  return {matrix * Vec3(sphere), sphere.GetW() * axis_lengths(matrix).ReduceMax()};
}

/// In the place's frame.
struct FixedLight : Light {
  uint32_t object = 0;
};

/// What never moves, of one cell or of a place's own objects, sorted so that a frame passes over most of it at a
/// glance.
struct FixedSet {
  static constexpr size_t kMaxClusterInstances = 64;

  /// A run of instances that stand close together.
  struct Cluster {
    AABox bounds;
    uint32_t first = 0;
    uint32_t count = 0;
  };

  std::vector<PlacedInstance> instances;
  std::vector<FixedLight> lights;
  // These follow from those.
  std::vector<Cluster> clusters{};
  AABox bounds{};
  AABox lit{};

  /// Makes the clusters, and measures them.
  void sort();
  /// Must follow any move of the instances or the lights.
  void measure();
};

}  // namespace dw
