#pragma once

#include "simulation/action.h"

namespace dw {

/// What a platform or door adds to the velocity of what it carries. Zero for no support.
Vec3 velocity_of(const LivePlace& place, BodyKey support, Tick tick);

/// What becomes of a prop that the agent may handle, without its revision. It fails only for want of room.
Result<Handling> handle_prop(const Agent& agent, const LiveProp& prop, HandleProp::Move move);

/// Where the prop of a traveler who is leaving comes to lie: in front of it, or else at its feet.
Placement abandon_prop(const Agent& agent, const LiveProp& prop);

/// How a prop sets out once it is let go.
PropState released_prop(const LivePlace& place, const Handling& handling, Tick tick, bool props_tumble);

/// The new states of the props that lay on something which is gone.
std::vector<PropState> unseated_props(const LivePlace& before, const LivePlace& after, Tick tick, bool props_tumble);

}  // namespace dw
