#pragma once

#include "animation/humanoid/posture.h"

namespace dw {

/// Metres. The hip to the ankle of the body that the shared clips' timing was chosen on.
inline constexpr float kUsualLeg = 0.85F;

/// A walk or a run, worked out for legs of any length: a foot on the ground goes back exactly as fast as the body
/// goes on. The left one comes down at the start, and the right one half way.
struct GaitCycle {
  /// In m/s, and in degrees to the left of ahead.
  float speed = 0;
  float direction = 0;

  /// Metres covered by one loop. `leg` is in metres too.
  float stride(float leg) const;
  /// `phase` runs from 0 to 1.
  Posture posture(float phase, float leg) const;
};

}  // namespace dw
