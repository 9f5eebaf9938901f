#include "presentation/scene/drawing/terrain_patches.h"

#include <bit>

namespace dw {
namespace {

/// Times its width. A patch that is nearer is split, so that a cell never looks wider than about a degree.
constexpr float kSplitDistance = 1.8F;

}  // namespace

TerrainPatches::TerrainPatches(const HeightField& field) {
  const uint32_t cells = std::max(field.columns, field.rows) - 1;
  std::ignore = add(field, {.stride = std::bit_ceil((cells + kPatchCells - 1) / kPatchCells)});
  chosen_.reserve(nodes_.size());
}

AABox TerrainPatches::add(const HeightField& field, Patch patch) {
  const size_t index = nodes_.size();
  nodes_.push_back({.patch = patch});
  AABox bounds = patch.stride == 1 ? field.bounds_of(patch.column, patch.row, kPatchCells) : AABox();
  const uint32_t half = patch.stride / 2 * kPatchCells;
  for (uint32_t quarter = 0; quarter < 4 && half > 0; ++quarter) {
    const Patch child{patch.column + quarter % 2 * half, patch.row + quarter / 2 * half, patch.stride / 2};
    if (child.column + 1 < field.columns && child.row + 1 < field.rows) bounds.Encapsulate(add(field, child));
  }
  nodes_[index].end = static_cast<uint32_t>(nodes_.size());
  return nodes_[index].patch.bounds = bounds;
}

std::span<const Patch> TerrainPatches::choose(const Culler& culler, Vec3 eye, const Mat44& placement) {
  chosen_.clear();
  for (uint32_t index = 0; index < nodes_.size();) {
    const Node& node = nodes_[index];
    const AABox bounds = node.patch.bounds.Transformed(placement);
    const bool is_seen = culler.is_seen_or_shades(bounds);
    const float width = horizontal(bounds.GetSize()).ReduceMax();
    const bool splits =
        is_seen && node.patch.stride > 1 && bounds.GetSqDistanceTo(eye) < JPH::Square(kSplitDistance * width);
    if (is_seen && !splits) chosen_.emplace_back(node.patch).bounds = bounds;
    index = splits ? index + 1 : node.end;
  }
  return chosen_;
}

}  // namespace dw
