#pragma once

#include "core/math.h"
#include "core/time.h"

namespace dw {

inline float to_seconds(Millis duration_ms) { return static_cast<float>(duration_ms / 1000); }

/// What is left of a lag that falls to about a third in `ease_ms`.
inline float remaining_after(Millis elapsed_ms, Millis ease_ms) {
  return std::exp(static_cast<float>(-elapsed_ms / ease_ms));
}

/// Hides a sudden move: it is added to the offset, which a critically damped spring closes in about 250 ms.
struct Glide {
  static constexpr Millis kEaseMs = 50;

  Vec3 offset = Vec3::sZero();
  /// For each kEaseMs.
  Vec3 rate = Vec3::sZero();

  /// Exact, so the frame rate does not change the path.
  void advance(Millis elapsed_ms) {
    const float remaining = remaining_after(elapsed_ms, kEaseMs);
    const Vec3 drift = (rate + offset) * static_cast<float>(elapsed_ms / kEaseMs);
    offset = (offset + drift) * remaining;
    rate = (rate - drift) * remaining;
    if (offset.IsNearZero() && rate.IsNearZero()) *this = {};
  }
};

/// A turn about a vector, by its length in radians.
inline Quat rotation_by(Vec3 turn) {
  const float radians = turn.Length();
  return turn.IsNearZero() ? Quat::sIdentity() : Quat::sRotation(turn / radians, radians);
}

}  // namespace dw
