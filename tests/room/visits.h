#pragma once

#include "room/limits.h"
#include "support/simulated_site.h"

namespace dw {

inline Hello hello_with(std::string token) { return {.build = std::string(build_id()), .token = std::move(token)}; }

/// Leaves a player absent, 5 m north of the spawn.
inline SimulatedPlayer& walk_and_quit(SimulatedSite& site) {
  SimulatedPlayer& player = site.join("Ada");
  player.client.set_input(Input::toward(0, 1));
  site.run_until([&] { return player.position().GetZ() < -5; });
  player.client.set_input({});
  site.run(500);
  player.quit();
  site.run(kSaveIntervalMs + 100);
  return player;
}

}  // namespace dw
