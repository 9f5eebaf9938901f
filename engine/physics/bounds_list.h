#pragma once

#include <vector>

#include "core/math.h"

// After core/math.h, which brings the Jolt.h that this needs.
#include <Jolt/Geometry/AABox4.h>

namespace dw::physics {

/// Boxes that are tested four at a time. Unlike a tree, it costs nothing to build or change, and visits in order.
class BoundsList {
 public:
  void push_back(const AABox& box) {
    if (size_ % 4 == 0) fours_.emplace_back();
    set(size_++, box);
  }

  void set(size_t index, const AABox& box) {
    Four& four = fours_[index / 4];
    for (uint32_t axis = 0; axis < 3; ++axis) {
      four.min[axis][index % 4] = box.mMin[axis];
      four.max[axis][index % 4] = box.mMax[axis];
    }
  }

  void insert(size_t index, const AABox& box) {
    push_back(box);
    for (size_t later = size_ - 1; later > index; --later) set(later, at(later - 1));
    set(index, box);
  }

  void erase(size_t index) {
    for (--size_; index < size_; ++index) set(index, at(index + 1));
    if (size_ % 4 == 0) fours_.pop_back();
  }

  /// Calls `visit(index)` for each that meets the box.
  template <class Visit>
  void for_each_in(const AABox& box, const Visit& visit) const {
    for (size_t first = 0; const auto& [min, max] : fours_) {
      int lanes = JPH::AABox4VsBox(box, min[0], min[1], min[2], max[0], max[1], max[2]).GetTrues();
      for (; lanes != 0; lanes &= lanes - 1) {
        const size_t index = first + JPH::CountTrailingZeros(lanes);
        if (index < size_) visit(index);
      }
      first += 4;
    }
  }

 private:
  struct Four {
    Vec4 min[3] = {Vec4::sZero(), Vec4::sZero(), Vec4::sZero()};
    Vec4 max[3] = {Vec4::sZero(), Vec4::sZero(), Vec4::sZero()};
  };

  AABox at(size_t index) const {
    const auto& [min, max] = fours_[index / 4];
    const auto lane = static_cast<uint32_t>(index % 4);
    return {Vec3(min[0][lane], min[1][lane], min[2][lane]), Vec3(max[0][lane], max[1][lane], max[2][lane])};
  }

  std::vector<Four> fours_;
  size_t size_ = 0;
};

}  // namespace dw::physics
