#pragma once

// Server and predictor must agree on every number here.

#include "core/time.h"
#include "physics/motor.h"

namespace dw::physics {

/// Toward the wished velocity, in m/s². Too low feels like ice; too high, like a cursor.
inline constexpr float kGroundAcceleration = 55;
/// In m/s. Falls are swept at any speed, but a much faster one is over before it can be seen.
inline constexpr float kTerminalFallSpeed = 50;

/// The least upward part of a walkable surface's normal: the cosine of 50.5°, so that a ramp built at 50° is safely in.
/// Too low, and cliffs can be climbed; too high, and the 45° bevels of stairs cannot.
inline constexpr float kMinGroundNormalY = 0.636F;
/// The tallest ledge that is climbed without a jump, in metres. Too high, and travelers pop on to tables.
inline constexpr float kStepHeight = 0.45F;
/// How far a walker is pulled down to keep to the ground, in metres. Under kStepHeight, stairs are descended in hops;
/// far over it, a drop looks like a teleport.
inline constexpr float kSnapDistance = 0.5F;

/// The gap kept between the capsule and every surface, in metres. Too wide shows as hovering; too narrow is lost in
/// rounding far from the origin.
inline constexpr float kSkin = 0.01F;
/// How much of the skin a move may use up before it counts as a hit, in metres. At zero, the seams of a flat floor or
/// wall are hit. A traveler that advances less than this in a tick cannot mount a step.
inline constexpr float kSkinSlack = 0.002F;
/// A traveler this far into its skin is pushed out, in metres. It must exceed kSkinSlack, or walls make it tremble.
inline constexpr float kSkinIntrusion = 0.004F;

/// The surfaces that one move may meet. With too few, a traveler loses speed in corners and on rough ground.
inline constexpr int kMaxSlides = 5;
/// The overlaps that one tick resolves. With too few, getting out of a corner takes several ticks.
inline constexpr int kMaxPushes = 4;

/// The traveler's capsule, grown by `margin` metres.
constexpr Capsule padded_capsule(float margin) {
  return {.half_height = kTravelerCapsule.half_height, .radius = kTravelerCapsule.radius + margin};
}

inline bool is_walkable(Vec3 normal) { return normal.GetY() >= kMinGroundNormalY; }

}  // namespace dw::physics
