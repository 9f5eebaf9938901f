#include "presentation/animation/gait.h"

#include <algorithm>

namespace dw {
namespace {

bool is_fraction(float value) { return value >= 0 && value <= 1; }

float approach(float value, float target, Millis elapsed_ms, Millis full_range_ms) {
  const auto reach = static_cast<float>(elapsed_ms / full_range_ms);
  return std::clamp(target, value - reach, value + reach);
}

}  // namespace

Gait advance_gait(Gait gait, Locomotion locomotion, Millis elapsed_ms, float stride) {
  if (!is_fraction(gait.walk) || !is_fraction(gait.airborne) || !is_fraction(gait.phase)) gait = {};
  const double loops = gait.phase + locomotion.speed * elapsed_ms / (1000.0 * stride);
  return {
      .walk = approach(gait.walk, std::min(locomotion.speed / kFullWalkSpeed, 1.0F), elapsed_ms, kWalkBlendMs),
      .airborne = approach(gait.airborne, locomotion.grounded ? 0 : 1, elapsed_ms, kAirborneBlendMs),
      .phase = static_cast<float>(loops - std::floor(loops)),
  };
}

Gait resume_gait(Gait last_shown, Locomotion locomotion, float stride) {
  static_assert(kSlowFrameStrideMs >= std::max(kWalkBlendMs, kAirborneBlendMs), "the step must finish both blends");
  return advance_gait(last_shown, locomotion, kSlowFrameStrideMs, stride);
}

Footfall footfall_between(const Gait& before, const Gait& after) {
  if (before.airborne == 1 && after.airborne < 1) return Footfall::Landing;
  const bool is_walking = after.airborne == 0 && after.walk > 0.5F;
  return is_walking && (before.phase < 0.5F) != (after.phase < 0.5F) ? Footfall::Step : Footfall::None;
}

}  // namespace dw
