#pragma once

#include "simulation/simulation.h"

namespace dw {

// Nothing leaves an absent player's satchel without a word: a row keeps the news until the player is back.

/// Past this the oldest goes, which is of the player who is the least likely to return.
inline constexpr size_t kMaxForfeits = 1024;

/// Notes each item that the transaction has taken from someone who is not in the world.
void note_forfeits(const Simulation& simulation, Transaction& change);
/// Tells those who are in the world of theirs, and forgets them.
void tell_forfeits(const Simulation& simulation, Transaction& change);

}  // namespace dw
