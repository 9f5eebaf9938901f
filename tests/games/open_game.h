#pragma once

#include "support/simulated_site.h"

namespace dw {

/// A room that runs a folder of games/, with its real models and the server's prop solver.
SimulatedSite open_game(std::string_view name);

}  // namespace dw
