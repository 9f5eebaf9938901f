#include "physics/height_grid.h"

#include "core/check.h"

namespace dw::physics {

HeightGrid::HeightGrid(std::shared_ptr<const HeightField> field)
    : field_(std::move(field)), blocks_across_((field_->columns + kBlockCells - 2) / kBlockCells) {
  const HeightField& heights = *field_;
  DW_CHECK(heights.columns > 1 && heights.rows > 1 && heights.heights.size() == size_t{heights.columns} * heights.rows);
  std::vector<AABox> blocks;
  for (uint32_t top = 0; top + 1 < heights.rows; top += kBlockCells) {
    for (uint32_t left = 0; left + 1 < heights.columns; left += kBlockCells)
      blocks.push_back(heights.bounds_of(left, top, kBlockCells));
  }
  tree_ = BoundsTree(blocks);
}

}  // namespace dw::physics
