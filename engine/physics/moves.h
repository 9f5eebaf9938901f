#pragma once

// The moves that a motor step is made of. Each takes the traveler's capsule from a centre in a neighborhood to another,
// along a path that enters nothing.

#include "physics/neighborhood.h"

namespace dw::physics {

struct Slide {
  Vec3 end;
  /// Whether something took away part of the move.
  bool obstructed = false;
};

struct Advance : Slide {
  /// Whether any of that may be low enough to step over.
  bool met_ledge = false;
};

/// What a traveler stands on.
struct Footing {
  BodyKey body{};
  /// Of the point that bears it, or of the tread behind that point.
  float height = 0;
};

struct Descent : Slide {
  std::optional<Footing> footing;
};

/// As much of `displacement` as keeps a tick's horizontal travel within the speed limit.
Vec3 within_speed_limit(const Neighborhood& around, Vec3 traveled, Vec3 displacement);

/// Moves in any direction, gliding along surfaces and the creases between them.
Slide slide(const Neighborhood& around, Vec3 start, Vec3 displacement, Obstacles obstacles);

/// Covers a horizontal displacement, rising over walkable slopes. Anything steeper is a wall, and lifts nobody.
Advance advance(const Neighborhood& around, Vec3 start, Vec3 displacement);

/// Drops by up to `distance`, sliding off what is too steep, until something gives footing. Sliding stops short of
/// taking the traveler farther from `tick_start`, horizontally, than the speed limit allows.
Descent descend(const Neighborhood& around, Vec3 start, float distance, Vec3 tick_start);

/// Advances on foot: up steps, and down to the ground if it is near. Without footing, it ends level with the edge.
Descent walk(const Neighborhood& around, Vec3 start, Vec3 displacement);

}  // namespace dw::physics
