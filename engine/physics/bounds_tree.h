#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/math.h"

// After core/math.h, which brings the Jolt.h that these need.
#include <Jolt/Geometry/AABox4.h>
#include <Jolt/Geometry/RayAABox.h>

namespace dw::physics {

/// The space that an axis-aligned box passes through as it moves by `travel`.
struct Region {
  Vec3 center = Vec3::sZero();
  Vec3 extent = Vec3::sZero();
  Vec3 travel = Vec3::sZero();

  AABox bounds() const {
    return {center + Vec3::sMin(travel, Vec3::sZero()) - extent, center + Vec3::sMax(travel, Vec3::sZero()) + extent};
  }

  /// A region in another frame that holds all of this one.
  Region transformed(const Mat44& matrix) const {
    const Vec3 spread = matrix.GetAxisX().Abs() * extent.GetX() + matrix.GetAxisY().Abs() * extent.GetY() +
                        matrix.GetAxisZ().Abs() * extent.GetZ();
    return {.center = matrix * center, .extent = spread, .travel = matrix.Multiply3x3(travel)};
  }
};

/// A balanced bounding-volume tree that tests four children at a time. Its shape, and so the order of visits, depends
/// on nothing but the boxes that it was given.
class BoundsTree {
 public:
  BoundsTree() = default;
  explicit BoundsTree(std::span<const AABox> items);

  /// Invalid when the tree is empty.
  const AABox& bounds() const { return bounds_; }

  /// Calls `visit(index)` for each item whose box meets the region.
  template <typename Visit>
  void for_each_in(const Region& region, Visit&& visit) const;

 private:
  class Builder;

  /// A lane without a child has inverted bounds, which meet nothing.
  struct Node {
    Vec4 min_x, min_y, min_z, max_x, max_y, max_z;
    std::array<uint32_t, 4> children;
  };

  /// Set in a child that is an item's index and not a node's.
  static constexpr uint32_t kItemBit = 1U << 31;
  /// Each level leaves at most three siblings waiting, and 2^31 items make 16 levels.
  static constexpr size_t kMaxWaitingNodes = 3 * 16 + 1;

  static JPH::UVec4 lanes_on_path(const Node& node, const Region& region, const JPH::RayInvDirection& inverse_travel) {
    Node grown = node;
    JPH::AABox4EnlargeWithExtent(region.extent, grown.min_x, grown.min_y, grown.min_z, grown.max_x, grown.max_y,
                                 grown.max_z);
    const Vec4 entry = JPH::RayAABox4(region.center, inverse_travel, grown.min_x, grown.min_y, grown.min_z, grown.max_x,
                                      grown.max_y, grown.max_z);
    return Vec4::sLessOrEqual(entry, Vec4::sOne());
  }

  std::vector<Node> nodes_;
  AABox bounds_;
};

template <typename Visit>
void BoundsTree::for_each_in(const Region& region, Visit&& visit) const {
  const AABox box = region.bounds();
  const bool travels = region.travel != Vec3::sZero();
  const JPH::RayInvDirection inverse_travel(region.travel);

  std::array<uint32_t, kMaxWaitingNodes> waiting;
  waiting[0] = 0;
  for (size_t count = nodes_.empty() ? 0 : 1; count > 0;) {
    const Node& node = nodes_[waiting[--count]];
    int lanes =
        JPH::AABox4VsBox(box, node.min_x, node.min_y, node.min_z, node.max_x, node.max_y, node.max_z).GetTrues();
    if (travels) lanes &= lanes_on_path(node, region, inverse_travel).GetTrues();
    for (; lanes != 0; lanes &= lanes - 1) {
      const uint32_t child = node.children[JPH::CountTrailingZeros(lanes)];
      if ((child & kItemBit) != 0) {
        visit(child & ~kItemBit);
      } else {
        waiting[count++] = child;
      }
    }
  }
}

}  // namespace dw::physics
