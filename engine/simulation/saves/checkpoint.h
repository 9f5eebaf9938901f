#pragma once

#include "simulation/simulation.h"

namespace dw {

/// Every bit of the players who are in a simulation. With its saved state, play continues exactly.
struct Checkpoint {
  struct SavedPlayer {
    PlayerId id{};
    std::string name;
    Whereabouts whereabouts;
    /// What is absent is not made up: without this it is at rest, wherever physics finds the ground.
    std::optional<Traveler> traveler;
    std::vector<std::string> triggers;
    bool in_portal = true;
    std::optional<Destination> crossing;
  };

  /// The revision that it is of. Unlike the content's hash, no build changes this.
  Digest document;
  std::vector<SavedPlayer> players;
};

Bytes encode_checkpoint(const Simulation& simulation);

/// Puts its players into a simulation that has none. ErrorCode::Incompatible under any other content.
Result<Simulation> restore_checkpoint(ByteView bytes, Simulation simulation);

/// Covers every bit of a simulation, and is the same on every target.
Digest state_hash(const Simulation& simulation);

}  // namespace dw
