#pragma once

#include <map>

#include "simulation/simulation.h"
#include "voice/acoustics.h"

namespace dw {

/// Works out what a world's zones and scripts make of each player's voice. The simulation must not change while it
/// lasts.
class Surveyor {
 public:
  explicit Surveyor(const Simulation& simulation);

  /// With a microphone that is on, and no ticket.
  Attendee describe(const Player& player);

 private:
  struct PlacedZone {
    const VoiceZone* zone = nullptr;
    Pose pose;
  };

  /// Null for none.
  const VoiceZone* zone_around(const Player& player, Vec3 center) const;

  const Simulation& simulation_;
  /// For each place, the smallest first.
  std::vector<std::vector<PlacedZone>> zones_;
  std::map<std::string_view, uint32_t> channels_{{"", 0}};
};

}  // namespace dw
