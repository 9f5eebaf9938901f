#pragma once

#include "animation/humanoid/skeleton.h"

namespace dw {

/// Swings one character's spring joints, as VRM describes. At 60 frames a second its numbers mean what they do there.
class Springs {
 public:
  /// `world` is a composed pose, at `scale` metres to the model's unit.
  void swing(const Skeleton& skeleton, float scale, float elapsed, std::span<Mat44> world);
  /// They begin again from the clip's pose.
  void rest() { tails_.clear(); }

 private:
  /// In the frame of the joint's centre, or else the place's.
  struct Tail {
    Vec3 position;
    Vec3 velocity;
  };

  std::vector<Tail> tails_;
};

}  // namespace dw
