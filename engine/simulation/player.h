#pragma once

#include "simulation/motion/traveler.h"

namespace dw {

/// A player who is in the world, and its traveler.
struct Player {
  PlayerId id{};
  std::string name;
  /// Part of the simulation's content, and its index there.
  const Place* place = nullptr;
  uint32_t place_index = 0;
  Traveler traveler;
  /// The ids of the triggers that count it now.
  std::vector<std::string> triggers;
  /// A portal takes only one who was outside all of them a step ago.
  bool in_portal = true;
  /// It waits in a portal, until its client has the other side.
  std::optional<Destination> crossing;
  /// Differs each time that it comes into the room. Never zero.
  uint64_t visit = 1;
  /// Its capsule's centre at each of its last ticks, by the tick modulo the size. Empty in a world without actions.
  std::vector<Float3> trail{};
  /// An order has changed what it does, since its last step.
  bool is_restyled = false;
};

}  // namespace dw
