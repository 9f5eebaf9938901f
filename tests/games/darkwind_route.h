// The way through games/darkwind. Each leg says where it begins and ends.

#pragma once

#include "games/pilot.h"

namespace dw::route {

inline constexpr Spot kGarden{-6, -1};
inline constexpr Spot kIsland{-51, -6.6F};
inline constexpr Spot kPlate{-49.5F, -15};
inline constexpr Spot kBeforePortcullis{-62.5F, -12};
inline constexpr Spot kCloister{-67.6F, -12};

// From the garden, and back to it.
void talk_to_osk(Pilot& pilot);
void take_lantern(Pilot& pilot);
/// `search` is the teapot's prompt.
void fetch_key(Pilot& pilot, std::string_view search = "Look in the teapot");
void turn_hourglass(Pilot& pilot);

/// From the garden to the island.
void sail_west(std::initializer_list<Pilot*> party);
/// From the island to the garden.
void sail_east(std::initializer_list<Pilot*> party);
/// From the garden, and back to it.
void welcome_wren(Pilot& pilot);

// From the island, and back to it.
void light_shore_ward(Pilot& pilot);
void light_skerry_ward(Pilot& pilot);
/// Ends in the cloister.
void outrun_portcullis(Pilot& pilot);
/// From the cloister to the island.
void leave_cloister(Pilot& pilot);

/// From the island to the tower's door.
void go_to_tower(Pilot& pilot);
/// From the open door, by way of the clockwork, to the beacon.
void climb_tower(Pilot& pilot);
void ring_tower_bell(Pilot& pilot);
/// From the tower's bell to the island.
void leap_from_tower(Pilot& pilot);
void ring_landing_bell(Pilot& pilot);

}  // namespace dw::route
