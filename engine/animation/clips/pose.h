#pragma once

#include <array>
#include <span>
#include <vector>

#include "assets/model.h"

namespace dw {

inline constexpr uint32_t kLanes = 4;

/// Four vectors or quaternions, component by component, so that one instruction works on all four.
using VectorLanes = std::array<Vec4, 3>;
using QuatLanes = std::array<Vec4, 4>;

/// The local transforms of four consecutive nodes. A pose is enough of these for every node of a model.
struct TransformLanes {
  VectorLanes translation{Vec4::sZero(), Vec4::sZero(), Vec4::sZero()};
  QuatLanes rotation{Vec4::sZero(), Vec4::sZero(), Vec4::sZero(), Vec4::sOne()};
  VectorLanes scale{Vec4::sOne(), Vec4::sOne(), Vec4::sOne()};

  /// W matters only to a rotation.
  void set(uint32_t lane, ChannelPath path, Vec4 value);
};

std::vector<TransformLanes> rest_lanes(const Model& model);

inline Vec4 dot(const QuatLanes& a, const QuatLanes& b) {
  return (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]);
}

/// A normalized lerp between unit quaternions, the short way. `cosine` is their dot product.
inline QuatLanes nlerp(const QuatLanes& from, const QuatLanes& to, Vec4 cosine, Vec4 weight) {
  const Vec4 from_share = Vec4::sOne() - weight;
  const Vec4 to_share = Vec4::sXor(weight, Vec4::sAnd(cosine, Vec4::sReplicate(-0.0F)));
  QuatLanes mixed;
  for (size_t i = 0; i < mixed.size(); ++i) mixed[i] = from[i] * from_share + to[i] * to_share;
  const Vec4 inverse_length = dot(mixed, mixed).Sqrt().Reciprocal();
  for (Vec4& component : mixed) component *= inverse_length;
  return mixed;
}

inline Vec4 lerp(Vec4 from, Vec4 to, Vec4 weight) { return from + (to - from) * weight; }

/// A matrix times (x, y, z, 0).
inline Vec4 turned(const Mat44& matrix, float x, float y, float z) {
  return matrix.GetColumn4(0) * x + matrix.GetColumn4(1) * y + matrix.GetColumn4(2) * z;
}

/// `weight` runs from 0 to 1, and each node's is multiplied by its lane of `mask`, unless that is empty. Rotations take
/// the short way and stay normalized. `blended` may be `from`.
void blend_poses(std::span<const TransformLanes> from, std::span<const TransformLanes> to, float weight,
                 std::span<TransformLanes> blended, std::span<const Vec4> mask = {});

/// Adds to `pose` how `to` differs from `from`, by a weight and a mask as above.
void add_pose(std::span<const TransformLanes> from, std::span<const TransformLanes> to, float weight,
              std::span<TransformLanes> pose, std::span<const Vec4> mask);

/// Each node's transform under its ancestors and then `root`.
void compose_hierarchy(const Model& model, std::span<const TransformLanes> local, const Mat44& root,
                       std::span<Mat44> world);

}  // namespace dw
