#pragma once

#include "simulation/motion/live_place.h"

namespace dw {

/// Adds to `tracks` those that carry over from a place as it was, if it was, to the place as `after` has it at rest.
void migrate_tracks(const LivePlace* before, const LivePlace& after, Tick tick, std::vector<Track>& tracks);

}  // namespace dw
