#pragma once

#include "physics/collision.h"

namespace dw {

inline constexpr Capsule kTravelerCapsule{.half_height = 0.48F, .radius = 0.28F};
/// From the capsule's centre down to the soles, in metres.
inline constexpr float kFeetOffset = kTravelerCapsule.half_height + kTravelerCapsule.radius;
/// In m/s. No wish, slope or fall makes a traveler's own horizontal velocity greater, unless its world lets it run
/// faster.
inline constexpr float kMaxHorizontalSpeed = 8;

/// The whole of a traveler's motion. Equal states and inputs give bit-equal results on every target.
struct MotorState {
  /// The capsule's centre: in the world, or in the frame of `support` when that is not zero.
  Float3 position{0, 0, 0};
  /// In world axes, in m/s. What a platform adds by carrying its rider is not in it.
  Float3 velocity{0, 0, 0};
  /// While airborne, the velocity of the platform that was left, in m/s. It adds to `velocity` until the landing.
  Float3 carry{0, 0, 0};
  /// The moving body being ridden.
  BodyKey support{};
  bool grounded = false;

  bool operator==(const MotorState&) const = default;
};

struct MotorInput {
  /// The horizontal velocity wanted, in m/s.
  Vec3 wish = Vec3::sZero();
  /// Jumps if grounded.
  bool jump = false;
  /// In m/s. The default lifts the soles 1.1 m.
  float jump_speed = 7.14F;
  /// What the ground adds to a grounded traveler's velocity, in m/s. One who leaves the ground keeps it, as `carry`.
  Vec3 drift = Vec3::sZero();
  /// In m/s. No less than kMaxHorizontalSpeed.
  float speed_limit = kMaxHorizontalSpeed;
  /// In m/s².
  float gravity = 22;
  /// Toward the wished velocity, in m/s². Above `gravity`, a traveler can hold on to steep slopes.
  float air_acceleration = 14;
  /// On a ladder: its upward speed, in m/s, in place of gravity.
  std::optional<float> climb{};
};

/// Advances one tick. `state.support` must be zero or a body of the scene.
MotorState step_motor(const CollisionScene& scene, const MotorState& state, const MotorInput& input);

/// The capsule's centre in the world, with moving bodies at their current pose.
Vec3 world_position(const CollisionScene& scene, const MotorState& state);

/// The nearest centre, within a few metres, where a traveler stands on walkable ground and overlaps nothing.
std::optional<Vec3> find_free_ground(const CollisionScene& scene, Vec3 center);

}  // namespace dw
