#pragma once

#include <utility>
#include <vector>

#include "core/math.h"

namespace dw {

/// Heights on a level grid that is centred on the origin. Columns run along +X and rows along +Z. Each cell is two
/// triangles, which meet on the line from its corner at +X to its corner at +Z.
struct HeightField {
  uint32_t columns = 2;
  uint32_t rows = 2;
  /// Metres between columns, and between rows.
  float cell_x = 1;
  float cell_z = 1;
  /// Row after row.
  std::vector<float> heights{};

  size_t index(uint32_t column, uint32_t row) const { return size_t{row} * columns + column; }
  Vec3 point(uint32_t column, uint32_t row) const {
    return {(static_cast<float>(column) - 0.5F * static_cast<float>(columns - 1)) * cell_x, heights[index(column, row)],
            (static_cast<float>(row) - 0.5F * static_cast<float>(rows - 1)) * cell_z};
  }

  /// In cells from the first corner, and not clamped.
  std::pair<float, float> to_grid(Vec3 position) const {
    return {position.GetX() / cell_x + 0.5F * static_cast<float>(columns - 1),
            position.GetZ() / cell_z + 0.5F * static_cast<float>(rows - 1)};
  }
  /// The column and row of the nearest cell.
  std::pair<uint32_t, uint32_t> cell_at(Vec3 position) const;
  bool covers(Vec3 position) const;
  /// Of the triangle over or under the position.
  float height_at(Vec3 position) const;
  /// Smoothed over the cells around a corner.
  Vec3 normal(uint32_t column, uint32_t row) const;
  /// Of a square of cells, as far as the field has them.
  AABox bounds_of(uint32_t column, uint32_t row, uint32_t cells) const;
};

}  // namespace dw
