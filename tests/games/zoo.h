#pragma once

#include <gmock/gmock.h>

#include "games/open_game.h"
#include "games/pilot.h"

namespace dw {

/// One of the zoo's bays, which face the avenue from both sides.
struct Bay {
  /// -1 on the western side, and 1 on the eastern.
  float side = 0;
  float z = 0;

  /// From the frame of its group, in which world.json gives its positions.
  Spot operator()(float across, float forward) const { return {side * (9 - forward), z + side * across}; }
};

inline constexpr Bay kShapesBay{-1, 4};
inline constexpr Bay kDoorsBay{-1, -8};
inline constexpr Bay kLiftsBay{1, -8};
inline constexpr Bay kPropsBay{-1, -20};
inline constexpr Bay kGearBay{1, -20};
inline constexpr Bay kStoryBay{-1, -32};
inline constexpr Bay kTriggersBay{1, -32};
inline constexpr Bay kScriptsBay{-1, -44};

/// Two visitors at the zoo's gate.
class Zoo : public testing::Test {
 protected:
  /// By way of the avenue, to the bay's front edge.
  static void visit(Pilot& pilot, Bay bay, float across = 0) {
    const Spot edge = bay(across, 4.5F);
    pilot.go({{0, pilot.position().GetZ()}, {0, edge.z}, edge}, Pace::Run);
  }

  SimulatedSite site = open_game("engine-zoo");
  Pilot ada{site, "Ada"};
  Pilot bo{site, "Bo"};
};

}  // namespace dw
