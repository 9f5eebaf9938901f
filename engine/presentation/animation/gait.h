#pragma once

#include "presentation/records.h"

namespace dw {

inline constexpr Millis kWalkBlendMs = 80;
inline constexpr Millis kAirborneBlendMs = 60;
/// In m/s. Below it, the walk is mixed with idling.
inline constexpr float kFullWalkSpeed = 0.6F;
/// Frames this far apart are too slow to blend between.
inline constexpr Millis kSlowFrameMs = 500;
inline constexpr Millis kSlowFrameStrideMs = 100;

/// Where a traveler is in its animation. Everything is from 0 to 1.
struct Gait {
  /// The weight of walking against idling.
  float walk = 0;
  /// The weight of the airborne pose against both.
  float airborne = 0;
  /// Through one loop of the walk.
  float phase = 0;
};

/// The gait after moving steadily for a while. Splitting that time into steps changes nothing. `stride` is in metres.
Gait advance_gait(Gait gait, Locomotion locomotion, Millis elapsed_ms, float stride);

/// The gait to show after a slow frame: fully in the present motion and a short step on, so that a traveler still
/// walks at one frame a second, and a long pause is not replayed.
Gait resume_gait(Gait last_shown, Locomotion locomotion, float stride);

/// Each character idles this much later than the one before, so that a crowd does not breathe in step.
inline double idle_stagger_seconds(uint32_t id) { return 0.618 * id; }

enum class Footfall : uint8_t { None, Step, Landing };

/// Whether a foot came down. One does at the start and in the middle of the walk's loop.
Footfall footfall_between(const Gait& before, const Gait& after);

}  // namespace dw
