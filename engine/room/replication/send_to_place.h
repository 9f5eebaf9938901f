#pragma once

#include "room/sessions/connections.h"
#include "simulation/simulation.h"

namespace dw {

/// To everyone who is there, along with their next snapshots.
inline void send_to_place(const Simulation& simulation, Connections& connections, const Place& place, Moved moved) {
  const Bytes message = encode_message(std::move(moved));
  for (const Player& player : simulation.players()) {
    if (player.place == &place) connections.send_soon(*connections.find(player.id), message);
  }
}

}  // namespace dw
