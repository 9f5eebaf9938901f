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

// What is due without anyone asking: triggers, delayed effects, the ends of conversations and holds that travelers
// have walked away from, and news for those who are back.

/// Whether settle() has anything to do.
bool is_unsettled(const Simulation& simulation);

/// The transaction must be the simulation's own. Pass what this gives to Simulation::apply(), with its changes.
Simulation::Settled settle(const Simulation& simulation, Transaction& change);

}  // namespace dw
