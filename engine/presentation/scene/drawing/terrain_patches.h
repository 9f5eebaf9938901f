#pragma once

#include "components/terrain/terrain.h"
#include "presentation/scene/drawing/culling.h"

namespace dw {

/// Along each side of a patch, however far apart its corners are.
inline constexpr uint32_t kPatchCells = 32;
/// With its skirt.
inline constexpr uint32_t kPatchTriangles = 2 * (kPatchCells + 2) * (kPatchCells + 2);

/// A square of a height field, drawn with every `stride`th corner.
struct Patch {
  uint32_t column = 0;
  uint32_t row = 0;
  uint32_t stride = 1;
  /// Once it is chosen, in the place's frame.
  AABox bounds{};
};

/// Chooses the patches of one terrain: none that cannot be seen, and coarser ones further off.
class TerrainPatches {
 public:
  explicit TerrainPatches(const HeightField& field);

  /// Valid until the next call.
  std::span<const Patch> choose(const Culler& culler, Vec3 eye, const Mat44& placement);

 private:
  struct Node {
    Patch patch;
    /// Its children are the nodes after it, up to this one.
    uint32_t end = 0;
  };

  AABox add(const HeightField& field, Patch patch);

  /// A quadtree, depth first.
  std::vector<Node> nodes_;
  std::vector<Patch> chosen_;
};

}  // namespace dw
