#pragma once

#include <Jolt/Core/StaticArray.h>

#include "simulation/motion/traveler.h"

// A traveler's cue, in the step that the room and the client share.

namespace dw {

/// A cue stays with its traveler this long after its end, so that everyone who is shown it late sees all of it.
inline constexpr Tick kCueLingerTicks = 30;

/// Null unless the traveler is in the middle of one at that tick.
const Cue* playing_cue(const LivePlace& place, const Traveler& traveler, Tick tick);

/// Whether its player may begin this one at that tick. One that has a marker to reach, or that holds or moves the
/// traveler, is not cut short.
bool can_begin(const LivePlace& place, const Traveler& traveler, const Cue& cue, Tick tick);

/// Begins the input's cue, and ends the one that is over. Gives the one that plays at that tick, or null.
const Cue* follow_cue(const LivePlace& place, Traveler& traveler, const Input& input, Tick tick);

/// Of what a traveler carries: a sphere of an attachment's volume, in the place.
struct ItemSphere {
  Vec3 center = Vec3::sZero();
  float radius = 0;
  /// In m/s, of its swing alone.
  Vec3 velocity = Vec3::sZero();
};

inline constexpr size_t kMaxItemSpheres = 8;

/// Of one of the rig's attachments: where the traveler is now, and as far through its cue as it was at `tick`.
ItemVolume item_volume(const LivePlace& place, const Traveler& traveler, size_t attachment, Tick tick);
/// The same, from the hand outward, and as far as the first wall.
JPH::StaticArray<ItemSphere, kMaxItemSpheres> item_spheres(const LivePlace& place, const Traveler& traveler,
                                                           size_t attachment, Tick tick);

}  // namespace dw
