#pragma once

#include "presentation/animation/animator.h"
#include "presentation/animation/palette.h"
#include "support/skeletons.h"

namespace dw {

inline std::shared_ptr<const ModelAsset> column_asset(uint32_t joints) {
  const auto asset = std::make_shared<ModelAsset>();
  asset->model = column_model(joints);
  return asset;
}

/// A column half way between two clips that turn every joint. peers/three-blend.ts builds the same.
class ColumnBlender {
 public:
  explicit ColumnBlender(uint32_t joints)
      : rig_{.asset = column_asset(joints), .idle_clip = 2, .walk_clip = 1, .meshes = {0}},
        animator_(rig_),
        layout_(rig_.asset->model, rig_.meshes) {}

  /// Sampling, blend, hierarchy, palette and bounds. The second clip runs at twice the pace of the first.
  AABox write(double seconds, std::span<Mat44> palette) {
    const Gait gait{.walk = 0.5F, .phase = static_cast<float>(seconds - std::floor(seconds))};
    return layout_.write(animator_.pose(gait, 2 * seconds, Mat44::sIdentity()), palette);
  }

 private:
  Rig rig_;
  Animator animator_;
  PaletteLayout layout_;
};

}  // namespace dw
