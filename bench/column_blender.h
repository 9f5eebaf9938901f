#pragma once

#include "animation/graph/animator.h"
#include "animation/graph/default_graph.h"
#include "presentation/animation/gait.h"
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
      : skeleton_(Skeleton::obtain(column_asset(joints), cache_)),
        animator_(std::make_shared<const Character>(
                      skeleton_, default_graph({.idle = ClipRef{skeleton_, 2}, .walk = ClipRef{skeleton_, 1}}, false)),
                  {}, 1),
        layout_(skeleton_->model(), std::array{0U}) {
    playback_.advance(animator_.character(), {}, {}, 0);
  }

  /// Sampling, blend, hierarchy, palette and bounds. The second clip runs at twice the pace of the first.
  AABox write(double seconds, std::span<Mat44> palette) {
    const Signals signals{.walking = 0.5F, .phase = looped(seconds, 1), .clock = 2 * seconds};
    return layout_.write(animator_.pose(playback_, signals, Mat44::sIdentity()), palette);
  }

 private:
  AssetCache cache_;
  std::shared_ptr<const Skeleton> skeleton_;
  Animator animator_;
  Playback playback_;
  PaletteLayout layout_;
};

}  // namespace dw
