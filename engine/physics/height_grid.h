#pragma once

#include <algorithm>
#include <array>

#include "physics/bounds_tree.h"
#include "physics/collision.h"

namespace dw::physics {

/// A height field as triangles, which are made only when they are asked for.
class HeightGrid {
 public:
  explicit HeightGrid(std::shared_ptr<const HeightField> field);

  const HeightField& field() const { return *field_; }
  const AABox& bounds() const { return tree_.bounds(); }
  size_t triangle_count() const { return size_t{2} * (field_->columns - 1) * (field_->rows - 1); }

  /// Calls `visit(a, b, c)` with the corners of each triangle near the region.
  template <typename Visit>
  void for_each_in(const Region& region, Visit&& visit) const {
    const AABox box = region.bounds();
    const HeightField& field = *field_;
    const auto [first_column, first_row] = field.cell_at(box.mMin);
    const auto [last_column, last_row] = field.cell_at(box.mMax);
    tree_.for_each_in(region, [&](uint32_t block) {
      const uint32_t left = block % blocks_across_ * kBlockCells;
      const uint32_t top = block / blocks_across_ * kBlockCells;
      for (uint32_t row = std::max(top, first_row); row <= std::min(top + kBlockCells - 1, last_row); ++row) {
        for (uint32_t column = std::max(left, first_column); column <= std::min(left + kBlockCells - 1, last_column);
             ++column) {
          const Vec3 a = field.point(column, row);
          const Vec3 b = field.point(column, row + 1);
          const Vec3 c = field.point(column + 1, row + 1);
          const Vec3 d = field.point(column + 1, row);
          if (!box.Overlaps(AABox(Vec3::sMin(Vec3::sMin(a, b), Vec3::sMin(c, d)),
                                  Vec3::sMax(Vec3::sMax(a, b), Vec3::sMax(c, d)))))
            continue;
          visit(a, b, d);
          visit(b, c, d);
        }
      }
    });
  }

 private:
  /// Along each side of what the tree has a box for. Fewer take longer to build, and more make long rays slow.
  static constexpr uint32_t kBlockCells = 8;

  std::shared_ptr<const HeightField> field_;
  uint32_t blocks_across_;
  BoundsTree tree_;
};

}  // namespace dw::physics
