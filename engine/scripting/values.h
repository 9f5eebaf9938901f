#pragma once

#include <string>

#include "simulation/simulation.h"

namespace dw {

// The state that scripts declare. An owner is a RowId without a name.

/// Stores each default that has no row yet, so that a later default, or a `migrate`, finds the value that it had.
void adopt_defaults(Transaction& change, RowId owner, const Defaults& defaults);

/// As a JSON object: the declared keys, or all that is stored, dormant keys too.
std::string describe_declared(const State& state, RowId owner, const Defaults& defaults);
std::string describe_stored(const State& state, RowId owner);

/// `{room, objects: {ID: …}, players: {N: …}}`, for the players who are present.
std::string describe_script_state(const Simulation& simulation);

}  // namespace dw
