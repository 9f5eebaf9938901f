#pragma once

#include "simulation/rules/intent.h"

namespace dw {

/// What becomes of a prop that the player may handle. It fails only for want of room.
Result<Handling> handle_prop(const PlayerContext& who, const LiveProp& prop, HandleProp::Move move);

/// Where the prop of a traveler who is leaving comes to lie: in front of it, or else at its feet.
Placement abandon_prop(const PlayerContext& who, const LiveProp& prop);

}  // namespace dw
