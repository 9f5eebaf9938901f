#pragma once

#include "animation/humanoid/skeleton.h"

namespace dw {

/// The cosine of the widest angle from ahead at which something is still looked at.
inline constexpr float kGazeCone = 0.25F;

/// Turns one humanoid's neck and head toward something, on top of what its clip does.
class Gaze {
 public:
  /// `body` is the rotation of a frame that faces -Z. Without a target, it eases back.
  void turn(const Skeleton& skeleton, Quat body, std::optional<Vec3> target, float elapsed, std::span<Mat44> world);

 private:
  /// In the body's frame.
  Vec3 direction_ = -Vec3::sAxisZ();
};

}  // namespace dw
