#pragma once

#include "content/content.h"
#include "simulation/motion/movement.h"

namespace dw {

/// A platform, a door, or anything that was moved or spawned other than a prop or an NPC.
struct Body {
  std::string id;
  BodyKey key{};
  const Object* object = nullptr;
  /// Null unless it was spawned.
  const Template* source = nullptr;
  /// At most one of these two.
  const Route* route = nullptr;
  const Door* door = nullptr;
  const Solid* solid = nullptr;
  /// What `solid` is unless it is absent.
  const Solid* shown_solid = nullptr;
  Pose rest;
  Track track;
  /// Once a script has moved it.
  std::optional<Course> course{};
  /// It is hidden from everyone, so `solid` is empty.
  bool is_absent = false;
  /// A door is to be open, or a platform running.
  bool is_on = true;
  /// Holds all of it, with its trigger and surfaces, wherever it moves.
  AABox range;

  /// A door's stays between shut and open.
  int64_t phase_at(Tick tick) const;
  /// `blend`, from 0 to 1, reaches toward the next tick, for display.
  Pose pose_at(Tick tick, float blend = 0) const;
  Pose pose_at_phase(int64_t phase, float blend = 0) const;
  /// What `range` has to be.
  AABox measure_range() const;
};

/// Metres from a spawned object's position at which a traveler can feel its trigger or its surfaces. Zero for none.
float felt_radius_of(const Template& source);

inline Pose pose_on(const Waypoint& point, const Pose& rest) {
  return {Vec3(point.position), yaw_rotation(point.turn) * rest.rotation};
}

}  // namespace dw
