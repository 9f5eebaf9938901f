#include "games/darkwind_route.h"

#include <cmath>

namespace dw::route {
namespace {

constexpr float kFerryZ = -5;
constexpr float kEasternStopX = -19.75F;
constexpr float kWesternStopX = -39.65F;

/// Opens a door that is worked by hand, unless someone has.
void open(Pilot& pilot, std::string_view name) {
  if (pilot.status().prompt != concat("Close ", name)) pilot.choose(concat("Open ", name));
}

void await_ferry(Pilot& pilot, float stop_x) {
  const auto is_in = [&] { return std::abs(pilot.sees("ferry").GetX() - stop_x) < 0.05F; };
  // One that is in already may be about to leave.
  pilot.wait_until("see the ferry out", [&] { return !is_in(); });
  pilot.wait_until("see the ferry in", is_in);
}

void cross(std::initializer_list<Pilot*> party, float from_x, float to_x) {
  const float ahead = to_x > from_x ? 1 : -1;
  for (Pilot* pilot : party) pilot->go({{from_x - 2.8F * ahead, kFerryZ}});
  await_ferry(**party.begin(), from_x);
  for (Pilot* pilot : party) pilot->go({{from_x + ahead, kFerryZ}});
  await_ferry(**party.begin(), to_x);
  for (Pilot* pilot : party) pilot->go({{to_x + 3.5F * ahead, kFerryZ}});
}

}  // namespace

void talk_to_osk(Pilot& pilot) {
  pilot.go({kGarden});
  pilot.approach("osk", "Talk to Osk");
  pilot.go({kGarden});
}

void take_lantern(Pilot& pilot) {
  pilot.approach("lantern", "Take lantern");
  pilot.carry("lantern");
  pilot.go({kGarden});
}

void fetch_key(Pilot& pilot, std::string_view search) {
  pilot.go({{-0.5F, -10}});
  open(pilot, "door");
  pilot.vanish_toward({-0.5F, -13});
  pilot.go({{1, 1}});
  pilot.choose("Read the logbook");
  pilot.go({{2.8F, -2}});
  open(pilot, "kitchen door");
  pilot.go({{9, -2}});
  pilot.choose(search);
  pilot.go({{-2.5F, -2}});
  open(pilot, "front door");
  pilot.vanish_toward({-6, -2});
  pilot.go({kGarden});
}

void turn_hourglass(Pilot& pilot) {
  pilot.go({{-9.6F, 2.2F}});
  pilot.choose("Turn the hourglass, and begin again");
  pilot.go({kGarden});
}

void sail_west(std::initializer_list<Pilot*> party) {
  for (Pilot* pilot : party) {
    pilot->go({{-9, -4}, {-10.8F, kFerryZ}});
    open(*pilot, "gate");
  }
  cross(party, kEasternStopX, kWesternStopX);
  for (Pilot* pilot : party) pilot->go({{-49, kFerryZ}, kIsland});
}

void sail_east(std::initializer_list<Pilot*> party) {
  for (Pilot* pilot : party) pilot->go({{-49, kFerryZ}});
  cross(party, kWesternStopX, kEasternStopX);
  for (Pilot* pilot : party) pilot->go({{-9, kFerryZ}, kGarden});
}

void welcome_wren(Pilot& pilot) {
  pilot.go({{-9, kFerryZ}, {-15.2F, kFerryZ}});
  pilot.choose("Welcome Wren home");
  pilot.go({{-9, kFerryZ}, kGarden});
}

void light_shore_ward(Pilot& pilot) {
  pilot.approach("shore-ward", "Light the ward");
  pilot.go({kIsland});
}

void light_skerry_ward(Pilot& pilot) {
  pilot.go({{-57, 3}});
  for (const Spot stone : {Spot{-57, 7.6F}, {-55.8F, 10.3F}, {-57, 13}, {-55.6F, 15.6F}, {-55.2F, 18.6F}}) {
    pilot.leap(stone, 2.3F);
  }
  pilot.approach("skerry-ward", "Light the ward");
  // Falling in is the quick way back.
  pilot.vanish_toward({-62, 20});
  pilot.go({kIsland});
}

void outrun_portcullis(Pilot& pilot) {
  const float shut = pilot.sees("portcullis").GetY();
  pilot.go({kPlate});
  pilot.wait_until("see the portcullis right up", [&] { return pilot.sees("portcullis").GetY() > shut + 2.69F; });
  pilot.go({kBeforePortcullis, kCloister}, Pace::Run);
}

void leave_cloister(Pilot& pilot) { pilot.go({kBeforePortcullis, kIsland}); }

void go_to_tower(Pilot& pilot) { pilot.go({{-53, -19}, {-53, -25.2F}}); }

void climb_tower(Pilot& pilot) {
  pilot.vanish_toward({-53, -28});
  pilot.go({{-0.8F, 1.5F}});
  pilot.choose("Haul the first chain");
  pilot.go({{-0.8F, -0.5F}});
  pilot.choose("Haul the third chain");
  pilot.go({{-0.8F, 1.2F},
            {3.9F, 1.2F},
            {3.7F, -1.3F},
            {2, -3.4F},
            {-0.7F, -3.8F},
            {-3, -2.5F},
            {-3.9F, 0},
            {-3, 2.5F},
            {-1, 3.6F}});
  pilot.vanish_toward({3, 3.4F});
  pilot.go({{-52.2F, -32.6F}});
}

void ring_tower_bell(Pilot& pilot) {
  pilot.go({{-51, -31}, {-51.6F, -29.4F}});
  pilot.choose("Ring the bell");
}

void leap_from_tower(Pilot& pilot) {
  pilot.leap({-50.4F, -22}, 7.2F, Pace::Run);
  pilot.go({{-52, -18}, kIsland}, Pace::Run);
}

void ring_landing_bell(Pilot& pilot) {
  pilot.approach("landing-bell", "Ring the bell");
  pilot.go({kIsland});
}

}  // namespace dw::route
