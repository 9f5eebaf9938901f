#pragma once

#include "core/sorted.h"
#include "simulation/motion/placement.h"
#include "simulation/motion/track.h"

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
  /// A hash of where it began; zero if that is unknown. While a revision has it begin elsewhere, this state is dormant.
  uint32_t home = 0;

  bool operator==(const PropState&) const = default;
  bool is_valid() const { return placement.is_valid() && is_finite(velocity) && is_finite(spin) && tick < kLastTick; }
};

/// What moves on its own from tick to tick. It follows the rows, and is stored apart from them, now and then.
struct Movement {
  /// Both sorted by id, and only for what has ever left its authored course.
  std::vector<Track> tracks;
  std::vector<PropState> props;

  bool operator==(const Movement&) const = default;
  bool is_valid() const { return is_sorted_by_id(tracks) && is_sorted_by_id(props); }

  /// Of something that has been despawned.
  void forget(std::string_view id) {
    erase_sorted(tracks, id);
    erase_sorted(props, id);
  }
};

}  // namespace dw
