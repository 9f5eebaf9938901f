#pragma once

#include "simulation/motion/track.h"
#include "simulation/story.h"

namespace dw {

/// A prop that is not where it was authored or spawned.
struct PropState {
  std::string id;
  std::string place;
  /// Only a sleeping prop has a support.
  Placement placement;
  /// In m/s and radians a second.
  Float3 velocity{0, 0, 0};
  Float3 spin{0, 0, 0};
  bool asleep = true;
  /// When it had these values.
  Tick tick = 0;

  bool operator==(const PropState&) const = default;
};

/// What moves on its own from tick to tick. It follows the story, and is stored along with it.
struct Movement {
  /// Both sorted by id, and only for what has ever left its authored course.
  std::vector<Track> tracks;
  std::vector<PropState> props;

  bool operator==(const Movement&) const = default;

  void forget_despawned(const Story& story);
};

/// Whether a value from outside the simulation is finite, within the world and not scaled.
bool is_sound(const Placement& placement);
bool is_sound(const PropState& state);

}  // namespace dw
