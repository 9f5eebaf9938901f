#pragma once

#include "content/content.h"
#include "core/bit_stream.h"
#include "physics/motor.h"
#include "simulation/input.h"

namespace dw {

/// Everything that stepping reads and writes. The room and a predicting client step it with the same function.
struct Traveler {
  MotorState motor;
  /// In [-π, π].
  float yaw = 0;
  bool paused = false;
  /// Of the last input stepped. Platforms stand where they do at this tick, whatever the room's own tick is.
  Tick tick = 0;

  bool operator==(const Traveler&) const = default;
};

/// Steps the input numbered `tick`. Ticks may be skipped; a skipped tick moves nobody but riders.
void step_traveler(const Place& place, Traveler& traveler, Input input, Tick tick);

/// A traveler at rest on free ground at or near the place's spawn. `scatter`, in metres, keeps newcomers apart.
Traveler spawn_traveler(const Place& place, Tick tick, Vec3 scatter = Vec3::sZero());

/// A traveler where one was saved. If something now stands there, it moves to free ground, or else to the spawn.
/// `position` is in the frame of `platform`, unless that is zero.
Traveler resume_traveler(const Place& place, Tick tick, Vec3 position, BodyKey platform, float yaw);

/// The same traveler in a new revision of its place. One whose platform is gone stays where it was, in the air.
Traveler carry_over(const Traveler& traveler, const Place& before, const Place& after);

/// The capsule's centre in the place.
Vec3 position_in(const Place& place, const Traveler& traveler);

/// What the traveler is inside of, beyond the motor's contact tolerance.
std::optional<Overlap> find_penetration(const Place& place, const Traveler& traveler);

/// Horizontal, from 0 to kMaxHorizontalSpeed, without what a platform adds, and zero while paused.
float gait_speed(const Traveler& traveler);

/// Every bit of the state.
void write_traveler(BitWriter& writer, const Traveler& traveler);
/// Nothing if a number is not finite.
std::optional<Traveler> read_traveler(BitReader& reader);

}  // namespace dw
