#include "components/terrain/relief.h"

#include "core/profile.h"
#include "core/random.h"

namespace dw {
namespace {

/// Without a heightmap.
constexpr uint32_t kMinUsualCells = 16;
constexpr uint32_t kMaxUsualCells = 512;
/// Over which one layer gives way to another: a share of the terrain's height, and radians.
constexpr float kHeightBlend = 0.03F;
constexpr float kSlopeBlend = 0.1F;
/// Corners between the bends that keep a layer's edge from looking like a contour line.
constexpr uint32_t kWobbleCells = 5;
/// Of the brush's radius: how far around a corner smoothing looks.
constexpr float kSmoothingReach = 0.15F;
constexpr uint32_t kMaxSmoothingCells = 8;

uint8_t to_byte(float share) { return static_cast<uint8_t>(std::lround(std::clamp(share, 0.0F, 1.0F) * 255)); }

/// From 0, well under the bound, to 1, well over it.
float passing(float value, float bound, float blend) {
  return smoothstep(std::clamp((value - bound) / blend + 0.5F, 0.0F, 1.0F));
}

/// Smooth, and from -1 to 1.
float wobble(uint32_t column, uint32_t row) {
  const auto at = [&](uint32_t right, uint32_t down) {
    return Random(uint64_t{column / kWobbleCells + right} << 32 | (row / kWobbleCells + down)).between(-1, 1);
  };
  const float x = smoothstep(static_cast<float>(column % kWobbleCells) / kWobbleCells);
  const float z = smoothstep(static_cast<float>(row % kWobbleCells) / kWobbleCells);
  return (at(0, 0) * (1 - x) + at(1, 0) * x) * (1 - z) + (at(0, 1) * (1 - x) + at(1, 1) * x) * z;
}

float coverage(const TerrainLayer& layer, float height, float height_blend, float slope) {
  float share = layer.has_bounds() ? 1 : 0;
  if (layer.min_height) share *= passing(height, *layer.min_height, height_blend);
  if (layer.max_height) share *= 1 - passing(height, *layer.max_height, height_blend);
  if (layer.min_slope > 0.0F) share *= passing(slope, *layer.min_slope, kSlopeBlend);
  if (layer.max_slope) share *= 1 - passing(slope, *layer.max_slope, kSlopeBlend);
  return share;
}

HeightField grid_for(const TerrainPlan& plan) {
  const float width = plan.size.GetX();
  const float depth = plan.size.GetZ();
  const float longer = std::max(width, depth);
  const uint32_t cells = plan.cells.value_or(std::clamp(static_cast<uint32_t>(longer), kMinUsualCells, kMaxUsualCells));
  const auto corners = [&](float side) {
    return 1 + std::max(static_cast<uint32_t>(std::lround(side / longer * static_cast<float>(cells))), 1U);
  };
  HeightField field{corners(width), corners(depth)};
  if (plan.heightmap && !plan.cells) field = {plan.heightmap->columns, plan.heightmap->rows};
  field.cell_x = width / static_cast<float>(field.columns - 1);
  field.cell_z = depth / static_cast<float>(field.rows - 1);
  field.heights.resize(size_t{field.columns} * field.rows);
  return field;
}

template <class Visit>
void for_each_corner(GridArea area, const Visit& visit) {
  size_t index = 0;
  for (uint32_t row = area.top; row <= area.bottom; ++row) {
    for (uint32_t column = area.left; column <= area.right; ++column) visit(column, row, index++);
  }
}

size_t corners_in(GridArea area) { return size_t{area.right - area.left + 1} * (area.bottom - area.top + 1); }

}  // namespace

Relief::Relief(const TerrainPlan& plan)
    : plan_(&plan), field_(grid_for(plan)), texels_(field_.heights.size() * 4 * (1 + (plan.layers.size() + 3) / 4)) {
  if (!plan.heightmap) return;
  for_each_corner(whole(), [&](uint32_t column, uint32_t row, size_t corner) {
    const float sample = plan.heightmap->at(static_cast<float>(column) / static_cast<float>(field_.columns - 1),
                                            static_cast<float>(row) / static_cast<float>(field_.rows - 1));
    field_.heights[corner] = sample / UINT16_MAX * plan.size.GetY();
  });
}

GridArea Relief::around(Vec3 from, Vec3 to, float radius) const {
  const auto [left, top] = field_.cell_at(Vec3::sMin(from, to) - Vec3::sReplicate(radius));
  const auto [right, bottom] = field_.cell_at(Vec3::sMax(from, to) + Vec3::sReplicate(radius));
  return {left, top, right + 1, bottom + 1};
}

// By the nearest point of its path, so that going slowly or crossing itself makes it no stronger.
std::vector<float> Relief::weigh(const Stroke& stroke, GridArea area) {
  std::vector<float> weights(corners_in(area));
  for (size_t point = 0; point < stroke.path.size(); ++point) {
    const Vec3 from = horizontal(Vec3(stroke.path[std::max<size_t>(point, 1) - 1]));
    const Vec3 way = horizontal(Vec3(stroke.path[point])) - from;
    const GridArea near = around(from, Vec3(stroke.path[point]), stroke.radius);
    work_ += corners_in(near);
    for_each_corner(near, [&](uint32_t column, uint32_t row, size_t) {
      const Vec3 offset = horizontal(field_.point(column, row)) - from;
      const float along = std::clamp(offset.Dot(way) / std::max(way.LengthSq(), 1e-6F), 0.0F, 1.0F);
      float& weight = weights[size_t{row - area.top} * (area.right - area.left + 1) + (column - area.left)];
      weight = std::max(weight, smoothstep(std::max(1 - (offset - way * along).Length() / stroke.radius, 0.0F)));
    });
  }
  work_ += weights.size();
  return weights;
}

GridArea Relief::apply(const Stroke& stroke) {
  DW_ZONE();
  using enum Stroke::Tool;
  AABox swept;
  for (const Float3& point : stroke.path) swept.Encapsulate(Vec3(point));
  const GridArea area = around(swept.mMin, swept.mMax, stroke.radius);
  const std::optional<uint32_t> layer = stroke.tool == Paint ? plan_->find_layer(stroke.layer) : std::nullopt;
  if (stroke.tool == Paint && !layer) return area;

  std::vector<float> weights = weigh(stroke, area);
  const bool is_in_metres = stroke.tool == Raise || stroke.tool == Lower;
  // The others bear fully on the middle of the brush, and not only on its very centre.
  for (float& weight : weights)
    weight = is_in_metres ? weight * stroke.strength : std::min(2 * weight, 1.0F) * std::min(stroke.strength, 1.0F);
  if (stroke.tool == Smooth) return smooth(area, weights, stroke.radius), area;

  for_each_corner(area, [&](uint32_t column, uint32_t row, size_t index) {
    const float weight = weights[index];
    float& height = field_.heights[field_.index(column, row)];
    if (is_in_metres)
      height = std::clamp(height + (stroke.tool == Raise ? weight : -weight), -kMaxCoordinate, kMaxCoordinate);
    if (stroke.tool == Flatten) height += (stroke.path.front().y - height) * weight;
    if (stroke.tool >= Paint && weight > 0) paint(field_.index(column, row), layer, weight);
  });
  return area;
}

void Relief::smooth(GridArea area, std::span<const float> weights, float radius) {
  const auto reach =
      static_cast<int>(std::clamp(radius * kSmoothingReach / field_.cell_x, 1.0F, float{kMaxSmoothingCells}));
  std::vector<float> blurred(weights.size());
  for (const bool is_across : {true, false}) {
    for_each_corner(area, [&](uint32_t column, uint32_t row, size_t index) {
      const auto middle = static_cast<int>(is_across ? column : row);
      const auto last = static_cast<int>(is_across ? field_.columns : field_.rows) - 1;
      float sum = 0;
      for (int at = middle - reach; at <= middle + reach; ++at) {
        const auto within = static_cast<uint32_t>(std::clamp(at, 0, last));
        sum += field_.heights[is_across ? field_.index(within, row) : field_.index(column, within)];
      }
      blurred[index] = sum / static_cast<float>(2 * reach + 1);
    });
    for_each_corner(area, [&](uint32_t column, uint32_t row, size_t index) {
      float& height = field_.heights[field_.index(column, row)];
      height += (blurred[index] - height) * weights[index];
    });
  }
  work_ += weights.size() * reach;
}

void Relief::paint(size_t corner, std::optional<uint32_t> layer, float weight) {
  const size_t layers = plan_->layers.size();
  paint_.resize(field_.heights.size() * layers);
  for (size_t each = 0; each < layers; ++each) {
    uint8_t& painted = paint_[corner * layers + each];
    painted = to_byte(static_cast<float>(painted) / 255 * (1 - weight) + (each == layer ? weight : 0));
  }
}

void Relief::cover(GridArea area) {
  DW_ZONE();
  // A height also bends its neighbours' normals.
  area = {std::max(area.left, 1U) - 1, std::max(area.top, 1U) - 1, std::min(area.right + 1, field_.columns - 1),
          std::min(area.bottom + 1, field_.rows - 1)};
  const auto layers = static_cast<uint32_t>(plan_->layers.size());
  const float height_blend = std::max(kHeightBlend * plan_->size.GetY(), 0.2F);
  for_each_corner(area, [&](uint32_t column, uint32_t row, size_t) {
    const size_t corner = field_.index(column, row);
    const Vec3 normal = field_.normal(column, row);
    for (uint32_t axis = 0; axis < 3; ++axis) texels_[4 * corner + axis] = to_byte(normal[axis] * 0.5F + 0.5F);

    const float bend = wobble(column, row) / 2;
    const float height = field_.heights[corner] + bend * height_blend;
    const float slope = JPH::ACos(normal.GetY()) + bend * kSlopeBlend;
    const auto painted = [&](uint32_t layer) {
      return paint_.empty() ? 0 : static_cast<float>(paint_[corner * layers + layer]) / 255;
    };
    float bare = 1;
    for (uint32_t layer = 0; layer < layers; ++layer) bare = std::max(bare - painted(layer), 0.0F);
    for (uint32_t layer = layers; layer-- > 0;) {
      const float share = layer == 0 ? bare : bare * coverage(plan_->layers[layer], height, height_blend, slope);
      bare -= share;
      texels_[share_index(layer, corner)] = to_byte(share + painted(layer));
    }
  });
}

float Relief::share_of(uint32_t layer, Vec3 position) const {
  const auto [x, z] = field_.to_grid(position);
  const auto nearest = [](float at, uint32_t count) {
    return static_cast<uint32_t>(std::lround(std::clamp(at, 0.0F, static_cast<float>(count - 1))));
  };
  return static_cast<float>(
             texels_[share_index(layer, field_.index(nearest(x, field_.columns), nearest(z, field_.rows)))]) /
         255;
}

uint32_t Relief::main_layer_at(Vec3 position) const {
  return std::ranges::max(std::views::iota(0U, static_cast<uint32_t>(plan_->layers.size())), {},
                          [&](uint32_t layer) { return share_of(layer, position); });
}

}  // namespace dw
