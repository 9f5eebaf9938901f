#pragma once

#include "simulation/player.h"

namespace dw {

/// 100 ms. A change of course is planned this far ahead, so that clients have heard of it before they predict it.
inline constexpr Tick kCourseLeadTicks = 6;

/// Keeps a place's platforms, doors and NPCs on the course that the rows ask for, and stops what would crush someone.
/// Call it once a tick, before travelers step. It appends each track that it changes.
void steer(LivePlace& place, std::span<const Player> players, Tick tick, std::vector<Track>& changed);

}  // namespace dw
