#pragma once

#include "simulation/player.h"
#include "simulation/state/state.h"

namespace dw {

// Triggers and portals, as a traveler meets them.

/// A traveler came to count for a trigger, or passed a marker of its cue, and the rows have yet to say so.
struct Incident {
  std::string trigger;
  Cause cause;
  /// In place of a trigger: what scripts are to be told, and the tick that it fell on.
  std::string marker{};
  Tick tick = 0;
};

/// While this many wait, nobody else comes to count, and markers pass unheard.
inline constexpr size_t kMaxIncidents = 4096;

bool is_in_portal(const Content& content, const State& state, const LivePlace& place, const Player& player);

/// That of the smallest titled trigger around the traveler, or else the place's own.
const std::string& title_at(const LivePlace& place, const Traveler& traveler);

/// After a step: notes the triggers and the portal that the player has come into or left. Says whether it left a
/// trigger.
bool notice_volumes(const Content& content, const State& state, const LivePlace& place, Player& player,
                    std::vector<Incident>& incidents);

}  // namespace dw
