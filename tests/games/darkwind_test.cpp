// Bots play the bundled game.

#include <gmock/gmock.h>

#include "games/darkwind_route.h"
#include "games/open_game.h"

namespace dw::route {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Darkwind : public testing::Test {
 protected:
  /// From the garden, at the story's start, to the garden, at its end.
  static void play_alone(Pilot& pilot) {
    talk_to_osk(pilot);
    take_lantern(pilot);
    fetch_key(pilot);
    sail_west({&pilot});
    light_shore_ward(pilot);
    light_skerry_ward(pilot);
    outrun_portcullis(pilot);
    pilot.choose("Light the ward");
    leave_cloister(pilot);
    go_to_tower(pilot);
    pilot.choose("Unlock the tower");
    climb_tower(pilot);
    pilot.choose("Light the beacon");
    ring_tower_bell(pilot);
    leap_from_tower(pilot);
    ring_landing_bell(pilot);
    sail_east({&pilot});
    pilot.take_words();
    welcome_wren(pilot);
  }

  static void expect_ending(Pilot& pilot) {
    EXPECT_THAT(pilot.take_words(), HasSubstr("The end."));
    EXPECT_EQ(pilot.count_spawned("ward-fire"), 3);
    EXPECT_EQ(pilot.count_spawned("beacon-fire"), 1);
    EXPECT_EQ(pilot.count_spawned("wishes"), 2);
  }

  SimulatedSite site_ = open_game("darkwind");
};

TEST_F(Darkwind, TwoFinishItTogetherThroughACrash) {
  Pilot ada(site_, "Ada");
  Pilot bo(site_, "Bo");
  EXPECT_THAT(bo.take_words(), HasSubstr("Talk to Osk"));
  talk_to_osk(ada);
  EXPECT_THAT(bo.take_words(), HasSubstr("find the tower key"));
  take_lantern(ada);
  fetch_key(bo);
  EXPECT_THAT(ada.take_words(), HasSubstr("Now to the island"));
  sail_west({&ada, &bo});
  EXPECT_THAT(bo.take_words(), HasSubstr("three wards"));
  light_shore_ward(ada);

  bo.go({kPlate});
  site_.run(1000);
  site_.crash();
  for (Pilot* pilot : {&ada, &bo}) pilot->wait_until("rejoin", [&] { return pilot->status().phase == Phase::Playing; });
  ada.go({kBeforePortcullis, kCloister});
  ada.choose("Light the ward");
  bo.go({kIsland});
  site_.run(10'000);
  leave_cloister(ada);
  light_skerry_ward(ada);
  EXPECT_THAT(bo.take_words(), HasSubstr("Now the tower"));

  go_to_tower(bo);
  bo.choose("Unlock the tower");
  bo.go({{-53, -19}, kIsland});
  go_to_tower(ada);
  climb_tower(ada);
  ada.choose("Light the beacon");
  ring_landing_bell(bo);
  site_.run(21'000);
  ring_tower_bell(ada);
  EXPECT_THAT(ada.take_words(), AllOf(HasSubstr("unanswered"), Not(HasSubstr("Wren is coming home"))));
  ring_landing_bell(bo);
  EXPECT_THAT(ada.take_words(), HasSubstr("Wren is coming home"));

  leap_from_tower(ada);
  sail_east({&ada, &bo});
  bo.take_words();
  welcome_wren(bo);
  expect_ending(ada);
  expect_ending(bo);
}

TEST_F(Darkwind, OneFinishesItAloneAndALatecomerPlaysItAgain) {
  Pilot ada(site_, "Ada");
  const Millis start = site_.now();
  play_alone(ada);
  RecordProperty("seconds_of_play", static_cast<int>((site_.now() - start) / 1000));
  expect_ending(ada);

  Pilot cy(site_, "Cy");
  EXPECT_THAT(cy.take_words(), HasSubstr("turn the hourglass"));
  turn_hourglass(cy);
  EXPECT_FALSE(ada.has("lantern"));
  for (const char* source : {"ward-fire", "beacon-fire", "beacon-beams", "wishes"}) {
    EXPECT_EQ(cy.count_spawned(source), 0) << source;
  }
  ada.quit();
  play_alone(cy);
  expect_ending(cy);
}

TEST_F(Darkwind, SomeoneWhoLeavesWithTheItemsHoldsNobodyUp) {
  Pilot ada(site_, "Ada");
  Pilot bo(site_, "Bo");
  take_lantern(ada);
  fetch_key(ada);
  ada.quit();

  take_lantern(bo);
  fetch_key(bo, "Fish for the spare key");
  EXPECT_TRUE(bo.has("lantern") && bo.has("tower key"));
}

TEST_F(Darkwind, ALonePlayerWhoWasOfflineIsToldOfTheLanternAndCanGoOn) {
  Pilot ada(site_, "Ada");
  take_lantern(ada);
  fetch_key(ada);
  sail_west({&ada});
  ada.take_words();
  ada.quit();
  site_.run(33'000);
  ada.come_back();
  site_.run(200);
  EXPECT_THAT(ada.take_words(), HasSubstr("the lantern went back to where it lay (The garden)"));

  go_to_tower(ada);
  ada.choose("Unlock the tower");
  ada.go({{-53, -19}, kIsland});
  sail_east({&ada});
  take_lantern(ada);
  EXPECT_TRUE(ada.has("lantern"));
}

TEST_F(Darkwind, SomeoneWhoIdlesWithTheItemsHoldsNobodyUp) {
  Pilot ada(site_, "Ada");
  Pilot bo(site_, "Bo");
  take_lantern(ada);
  fetch_key(ada);

  bo.approach("lantern-stand", "Call for the lantern");
  fetch_key(bo, "Fish for the spare key");
  take_lantern(bo);
  EXPECT_TRUE(bo.has("lantern") && bo.has("tower key"));
}

TEST_F(Darkwind, WhoeverCallsForTheLanternAndThenTakesItKeepsIt) {
  Pilot ada(site_, "Ada");
  Pilot bo(site_, "Bo");
  take_lantern(ada);
  ada.quit();
  bo.approach("lantern-stand", "Call for the lantern");
  take_lantern(bo);
  bo.take_words();
  site_.run(65'000);
  EXPECT_TRUE(bo.has("lantern"));
  EXPECT_THAT(bo.take_words(), Not(HasSubstr("back on its stand")));
}

TEST_F(Darkwind, EachShoreHasItsOwnTitleAndNoHintIsGivenTwice) {
  Pilot ada(site_, "Ada");
  EXPECT_EQ(ada.status().place_title, "The garden");
  EXPECT_THAT(ada.take_words(), HasSubstr("Talk to Osk"));
  sail_west({&ada});
  EXPECT_EQ(ada.status().place_title, "The island");
  sail_east({&ada});
  EXPECT_EQ(ada.status().place_title, "The garden");
  EXPECT_THAT(ada.take_words(), Not(HasSubstr("Talk to Osk")));
}

TEST_F(Darkwind, ABearerWhoLightsAFireKeepsTheLantern) {
  Pilot ada(site_, "Ada");
  Pilot bo(site_, "Bo");
  take_lantern(ada);
  sail_west({&ada});
  bo.approach("lantern-stand", "Call for the lantern");
  light_shore_ward(ada);
  site_.run(65'000);
  EXPECT_TRUE(ada.has("lantern"));
}

TEST_F(Darkwind, ThePortcullisStopsALoneWalkerAndTrapsNobody) {
  Pilot ada(site_, "Ada");
  sail_west({&ada});
  ada.go({kPlate});
  site_.run(10'000);
  ada.go({kBeforePortcullis});
  EXPECT_FALSE(ada.tries(kCloister, Pace::Walk, 10'000));

  outrun_portcullis(ada);
  site_.run(10'000);
  EXPECT_FALSE(ada.tries(kBeforePortcullis, Pace::Walk, 3000));
  ada.go({{-66, -14.5F}});
  ada.choose("Wind up the portcullis");
  ada.go({kCloister});
  leave_cloister(ada);
}

TEST_F(Darkwind, EachStepOutOfOrderSaysWhatIsMissing) {
  Pilot ada(site_, "Ada");
  fetch_key(ada);
  ada.approach("lantern", "Take lantern");
  sail_west({&ada});
  light_shore_ward(ada);
  EXPECT_THAT(ada.take_words(), HasSubstr("Open the satchel"));
  ada.carry("lantern");
  ring_landing_bell(ada);
  EXPECT_THAT(ada.take_words(), HasSubstr("until the beacon burns"));

  go_to_tower(ada);
  ada.choose("Unlock the tower");
  climb_tower(ada);
  ada.choose("Light the beacon");
  EXPECT_THAT(ada.take_words(), AllOf(HasSubstr("wards below first"), Not(HasSubstr("The beacon burns"))));
  EXPECT_EQ(ada.count_spawned("ward-fire") + ada.count_spawned("beacon-fire"), 0);
}

TEST_F(Darkwind, WhoeverFallsInIsPutOnTheNearerShore) {
  Pilot ada(site_, "Ada");
  sail_west({&ada});
  ada.go({{-49, -5}, {-43.3F, -5}});
  ada.vanish_toward({-43.3F, 0});
  EXPECT_THAT(ada.take_words(), HasSubstr("Cold!"));
  EXPECT_LT(ada.position().GetX(), -47);

  sail_east({&ada});
  ada.go({{-9, -5}, {-16, -5}});
  ada.vanish_toward({-16, 0});
  EXPECT_GT(ada.position().GetX(), -11);
}

}  // namespace
}  // namespace dw::route
