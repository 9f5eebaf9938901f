#pragma once

#include <map>
#include <string>
#include <vector>

#include "simulation/state/rows.h"

namespace dw {

/// The leaderboards that span a world, by their ids. Each has the best first.
using WorldBoards = std::map<std::string, std::vector<Best>, std::less<>>;

}  // namespace dw
