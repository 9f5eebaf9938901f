#pragma once

#include "animation/humanoid/skeleton.h"

// How far a clip takes its body over the ground. All of it is in model space.

namespace dw {

/// Where the hips, or else the topmost node that the clip moves, are at evenly spaced times from its start to its end.
std::vector<Vec3> trace_root(const Skeleton& skeleton, const Clip& clip, size_t steps);

/// What is taken out of a clip, since its body is moved for it.
enum class Travel : uint8_t {
  Kept,
  /// Its steady part, which leaves a walk's sway.
  Drift,
  All,
};

void hold_in_place(const Skeleton& skeleton, Travel removed, Clip& clip);

/// The ground that passes in one loop: how far it travels, or how fast a humanoid's planted feet go back.
std::optional<float> measure_stride(const Skeleton& skeleton, const Clip& clip);

}  // namespace dw
