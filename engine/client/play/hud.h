#pragma once

#include <vector>

#include "client/status.h"
#include "simulation/state/state.h"

namespace dw {

// What a player's page shows of the rows.

std::vector<SatchelItem> satchel_of(const Content& content, const State& state, PlayerId player);
std::vector<ShownWidget> hud_of(const State& state, PlayerId player, Tick tick);
std::optional<ShownTrade> trade_of(const Content& content, const State& state, PlayerId player);

}  // namespace dw
