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

inline constexpr PlayerId kSoloPlayer{1};

/// All that a browser keeps of a solo journey.
struct SoloSave {
  /// The revision that it was stored against.
  Digest document;
  Journey journey;
  StoredState state;
  /// If it is damaged, play resumes from the journey.
  Bytes checkpoint;

  bool operator==(const SoloSave&) const = default;
};

Bytes encode_solo_save(const SoloSave& save);
Result<SoloSave> decode_solo_save(ByteView bytes);

/// Opens a save under its own content, and forks it onto the head, whatever that has changed. If its place is gone,
/// nobody is in the result.
Result<Simulation> resume_solo(const SoloSave& save, const std::shared_ptr<const Content>& own,
                               const std::shared_ptr<const Content>& head);

}  // namespace dw
