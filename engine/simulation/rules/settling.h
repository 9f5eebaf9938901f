#pragma once

#include "simulation/simulation.h"

namespace dw {

// What is due without anyone asking: triggers, delayed effects, the ends of conversations and holds that travelers
// have walked away from, and news for those who are back.

/// Whether settle() has anything to do.
bool is_unsettled(const Simulation& simulation);

/// The transaction must be the simulation's own. Pass what this gives to Simulation::apply(), with its changes.
Simulation::Settled settle(const Simulation& simulation, Transaction& change);

}  // namespace dw
