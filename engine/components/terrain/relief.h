#pragma once

#include "components/terrain/terrain_plan.h"
#include "physics/height_field.h"

namespace dw {

/// Corners of a height field, from the first up to the last.
struct GridArea {
  uint32_t left = 0;
  uint32_t top = 0;
  uint32_t right = 0;
  uint32_t bottom = 0;
};

/// The shape and the cover of a terrain. Equal plans give equal bits on every target.
class Relief {
 public:
  /// Before any stroke. The plan must outlive it.
  explicit Relief(const TerrainPlan& plan);

  /// Gives the corners that it may have changed.
  GridArea apply(const Stroke& stroke);
  /// Brings `texels` up to date there.
  void cover(GridArea area);
  GridArea whole() const { return {0, 0, field_.columns - 1, field_.rows - 1}; }

  const HeightField& field() const { return field_; }
  /// Images of RGBA, with a pixel for each corner: first the normals, and then four layers' shares in each.
  ByteView texels() const { return texels_; }
  /// From 0 to 1, at the corner nearest to a position.
  float share_of(uint32_t layer, Vec3 position) const;
  uint32_t main_layer_at(Vec3 position) const;
  /// How many corners its strokes have touched, which is what they cost.
  uint64_t work() const { return work_; }

 private:
  GridArea around(Vec3 from, Vec3 to, float radius) const;
  /// How strongly a stroke bears on each corner of an area, row after row.
  std::vector<float> weigh(const Stroke& stroke, GridArea area);
  void smooth(GridArea area, std::span<const float> weights, float radius);
  void paint(size_t corner, std::optional<uint32_t> layer, float weight);
  size_t share_index(uint32_t layer, size_t corner) const {
    return ((1 + layer / 4) * field_.heights.size() + corner) * 4 + layer % 4;
  }

  const TerrainPlan* plan_;
  HeightField field_;
  /// For each corner, how much of it each layer has been painted on, in 255ths. Empty until there is some.
  Bytes paint_;
  Bytes texels_;
  uint64_t work_ = 0;
};

}  // namespace dw
