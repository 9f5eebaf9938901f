#pragma once

#include "simulation/player.h"
#include "simulation/state/state.h"

namespace dw {

// Triggers and portals, as a traveler meets them.

/// A traveler came to count for a trigger, and the rows have yet to say so.
struct Cue {
  std::string trigger;
  Cause cause;
};

/// While this many wait, nobody else comes to count.
inline constexpr size_t kMaxCues = 4096;

bool is_in_portal(const Content& content, const State& state, const LivePlace& place, const Player& player);

/// That of the smallest titled trigger around the traveler, or else the place's own.
const std::string& title_at(const LivePlace& place, const Traveler& traveler);

/// After a step: notes the triggers and the portal that the player has come into or left. Says whether it left a
/// trigger.
bool notice_volumes(const Content& content, const State& state, const LivePlace& place, Player& player,
                    std::vector<Cue>& cues);

}  // namespace dw
