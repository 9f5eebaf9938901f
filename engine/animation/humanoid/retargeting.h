#pragma once

#include <functional>

#include "animation/humanoid/skeleton.h"

namespace dw {

/// A pose that fits any humanoid, as its change from the T-pose, in that one's own frame.
struct HumanPose {
  /// In leg lengths.
  Vec3 hips = Vec3::sZero();
  /// Each includes those of the bones above it.
  std::array<Quat, kBoneCount> turns{};
};

/// Of a clip that is made for a humanoid. A longer one has fewer in each second.
inline constexpr float kBakedKeysPerSecond = 30;
inline constexpr size_t kMaxBakedKeys = 3600;

/// A clip of the target's own nodes, which must be a humanoid. `pose_at` takes seconds.
Clip bake_clip(const Skeleton& target, float duration, float keys_per_second,
               const std::function<HumanPose(float)>& pose_at);

/// One humanoid's clip, for another. Bones turn as they do there, and the hips move in proportion to the legs.
Clip retarget_clip(const Skeleton& source, const Clip& clip, const Skeleton& target);

}  // namespace dw
