#include "physics/height_field.h"

#include <algorithm>

namespace dw {

std::pair<uint32_t, uint32_t> HeightField::cell_at(Vec3 position) const {
  const auto [x, z] = to_grid(position);
  const auto within = [](float cell, uint32_t corners) {
    return cell > 0 ? static_cast<uint32_t>(std::min(cell, static_cast<float>(corners - 2))) : 0;
  };
  return {within(x, columns), within(z, rows)};
}

bool HeightField::covers(Vec3 position) const {
  const auto [x, z] = to_grid(position);
  return x >= 0 && z >= 0 && x <= static_cast<float>(columns - 1) && z <= static_cast<float>(rows - 1);
}

float HeightField::height_at(Vec3 position) const {
  const auto [column, row] = cell_at(position);
  const auto [grid_x, grid_z] = to_grid(position);
  const float x = std::clamp(grid_x - static_cast<float>(column), 0.0F, 1.0F);
  const float z = std::clamp(grid_z - static_cast<float>(row), 0.0F, 1.0F);
  const float along_x = heights[index(column + 1, row)];
  const float along_z = heights[index(column, row + 1)];
  if (x + z <= 1) return heights[index(column, row)] * (1 - x - z) + along_x * x + along_z * z;
  return heights[index(column + 1, row + 1)] * (x + z - 1) + along_x * (1 - z) + along_z * (1 - x);
}

Vec3 HeightField::normal(uint32_t column, uint32_t row) const {
  const Vec3 across = point(std::min(column + 1, columns - 1), row) - point(std::max(column, 1U) - 1, row);
  const Vec3 down = point(column, std::min(row + 1, rows - 1)) - point(column, std::max(row, 1U) - 1);
  return down.Cross(across).Normalized();
}

AABox HeightField::bounds_of(uint32_t column, uint32_t row, uint32_t cells) const {
  AABox bounds;
  for (uint32_t z = row; z <= std::min(row + cells, rows - 1); ++z) {
    for (uint32_t x = column; x <= std::min(column + cells, columns - 1); ++x) bounds.Encapsulate(point(x, z));
  }
  return bounds;
}

}  // namespace dw
