#pragma once

#include "core/bit_stream.h"
#include "physics/motor.h"
#include "simulation/motion/input.h"
#include "simulation/motion/live_place.h"

namespace dw {

/// Metres. Resting contact overlaps by less.
inline constexpr float kContactTolerance = 0.02F;

/// Everything that stepping reads and writes. The room and a predicting client step it with the same function.
struct Traveler {
  MotorState motor;
  /// In [-π, π].
  float yaw = 0;
  bool paused = false;
  /// Of the last input stepped. Platforms stand where they do at this tick, whatever the room's own tick is.
  Tick tick = 0;
  /// In place of the world's. It travels with the rest, so one correction puts a client right for good.
  std::optional<Mobility> mobility{};
  /// What it is playing, or has only just ended, and the tick of that one's first step. Both are zero for none.
  CueKey cue{};
  Tick cue_began = 0;
  /// Zero while it stands.
  BodyKey seat{};
  bool is_climbing = false;
  /// It does not face the way that it goes.
  bool is_strafing = false;

  bool operator==(const Traveler&) const = default;
};

inline const Mobility& mobility_of(const LivePlace& place, const Traveler& traveler) {
  return traveler.mobility ? *traveler.mobility : place.mobility();
}

/// Steps the input numbered `tick`. Ticks may be skipped; a skipped tick moves nobody but riders.
void step_traveler(const LivePlace& place, Traveler& traveler, Input input, Tick tick);

/// A traveler at rest on free ground at or near the place's spawn. `scatter`, in metres, keeps newcomers apart.
Traveler spawn_traveler(const LivePlace& place, Tick tick, Vec3 scatter = Vec3::sZero());

/// A traveler at rest on the free ground nearest to `feet`, or else right there.
Traveler place_traveler(const LivePlace& place, Tick tick, Vec3 feet, float yaw);

/// The same traveler, thrown at that velocity, in m/s.
Traveler pushed(const LivePlace& place, Traveler traveler, Vec3 velocity);

/// The same traveler on the nearest free ground, or else at the spawn.
Traveler moved_aside(const LivePlace& place, const Traveler& traveler);

/// A traveler where one was saved. If something now stands there, it moves to free ground, or else to the spawn.
/// `position` is in the frame of `platform`, unless that is zero.
Traveler resume_traveler(const LivePlace& place, Tick tick, Vec3 position, BodyKey platform, float yaw);

/// The same traveler once its place has changed. One whose platform is gone stays where it was, in the air.
Traveler carry_over(const Traveler& traveler, const LivePlace& before, const LivePlace& after);
/// The same, for a place that has only lost these.
Traveler carry_over(const Traveler& traveler, std::span<const Body> gone);

/// The capsule's centre in the place.
Vec3 position_in(const LivePlace& place, const Traveler& traveler);

/// Whether all that a step could touch has been loaded. On a server it always has.
bool has_ground(const LivePlace& place, const Traveler& traveler);

/// What the traveler is inside of, beyond the motor's contact tolerance. One who sits is inside nothing.
std::optional<Overlap> find_penetration(const LivePlace& place, const Traveler& traveler);

/// Horizontal, from 0 to kMaxHorizontalSpeed, without what a platform adds, and zero while paused.
float gait_speed(const Traveler& traveler);

/// Radians to the left of ahead that it goes in. Zero unless it is strafing.
float gait_direction(const Traveler& traveler);

/// Every bit of the state.
void write_traveler(BitWriter& writer, const Traveler& traveler);
/// Nothing if a number is not finite.
std::optional<Traveler> read_traveler(BitReader& reader);

}  // namespace dw
