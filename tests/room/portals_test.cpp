#include "support/results.h"
#include "support/simulated_site.h"

namespace dw {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kCave = R"({"id": "cave", "spawn": {"position": [0, 0, 0]}, "objects": [
    {"id": "cave floor", "shape": "box", "position": [0, -0.5, 0], "scale": [40, 1, 40]},
    {"id": "exit", "position": [0, 1, 0], "portal": {"place": "yard", "size": [2, 2, 2], "position": [5, 0, 5]}}]},)";

/// The yard, with a portal 20 m north of the spawn to a cave, whose way back is where one arrives.
std::string two_places(std::string_view more = "", std::string_view portal_keys = "") {
  std::string text =
      yard(concat(R"({"id": "mouth", "position": [0, 1, -20], "portal": {"place": "cave", "size": [9, 2, 1],)",
                  portal_keys, "}},", more));
  return text.insert(text.find(R"({"id": "yard")"), kCave);
}

std::string cave_path(SimulatedSite& site) {
  const CompiledWorld world = must(site.shelf.compile(two_places()));
  return part_path(std::ranges::find(world.places, "cave", &PublishedPlace::id)->hash);
}

void walk_into_cave(SimulatedSite& site, SimulatedPlayer& player) {
  player.client.set_input(Input::toward(0, 1));
  site.run_until([&] { return player.status().crossing; });
  player.client.set_input({});
}

bool stands_in(const SimulatedPlayer& player, std::string_view place) {
  const ClientStatus status = player.status();
  return status.phase == Phase::Playing && status.place == place && !status.crossing && status.grounded;
}

TEST(Portals, APlaceIsFetchedOnlyOnceItsPortalIsNearAndThenNotAgain) {
  SimulatedSite site(two_places());
  SimulatedPlayer& ada = site.join("Ada");
  ada.client.set_input(Input::toward(0, 1));
  site.run_until([&] { return ada.position().GetZ() < -7; });
  EXPECT_THAT(ada.downloads, Not(Contains(cave_path(site))));
  site.run_until([&] { return ada.position().GetZ() < -10; });
  EXPECT_THAT(ada.downloads, Contains(cave_path(site)));

  walk_into_cave(site, ada);
  site.run_until([&] { return stands_in(ada, "cave"); });
  EXPECT_THAT(ada.downloads, Contains(cave_path(site)).Times(1));
}

TEST(Portals, OneWaitsForTheOtherSideAndThenSeesOnlyThoseWhoAreThere) {
  SimulatedSite site(two_places());
  SimulatedPlayer& ada = site.join("Ada");
  SimulatedPlayer& bo = site.join("Bo");
  ada.staging_ms = 3000;
  walk_into_cave(site, ada);
  site.run(2500);
  EXPECT_EQ(site.room().travelers()[0].place, "yard");
  EXPECT_NEAR(site.room().travelers()[0].position.z, -19.2, 0.3);

  site.run(1500);
  ASSERT_TRUE(stands_in(ada, "cave"));
  EXPECT_TRUE(ada.position().IsClose(Vec3(0, kFeetOffset, 0), 0.001F));
  EXPECT_FALSE(bo.actors.contains(ada.status().player));
  EXPECT_FALSE(ada.actors.contains(bo.status().player));

  walk_into_cave(site, bo);
  site.run(500);
  EXPECT_TRUE(bo.actors.contains(ada.status().player) && ada.actors.contains(bo.status().player));
}

TEST(Portals, WhoArrivesInsideOneMustStepOutBeforeItWorks) {
  SimulatedSite site(two_places());
  SimulatedPlayer& ada = site.join("Ada");
  walk_into_cave(site, ada);
  site.run(2000);
  ASSERT_TRUE(stands_in(ada, "cave"));
  ada.client.set_input(Input::toward(0, 1));
  site.run(1000);
  ada.client.set_input(Input::toward(kPi, 1));
  site.run_until([&] { return ada.status().crossing; });
  ada.client.set_input({});
  site.run_until([&] { return stands_in(ada, "yard"); });
  EXPECT_TRUE(ada.position().IsClose(Vec3(5, kFeetOffset, 5), 0.001F));
}

TEST(Portals, OneWithConditionsLetsOthersWalkThrough) {
  SimulatedSite site(two_places(equipment("lamp"), R"("conditions": [{"item": "lamp"}])"));
  SimulatedPlayer& ada = site.join("Ada");
  SimulatedPlayer& bo = site.join("Bo");
  ada.client.interact();
  bo.client.set_input(Input::toward(0, 1));
  walk_into_cave(site, ada);
  site.run(2000);
  EXPECT_TRUE(stands_in(ada, "cave") && stands_in(bo, "yard"));
  EXPECT_LT(bo.position().GetZ(), -22);
}

TEST(Portals, ThePlaceIsKeptAcrossACrash) {
  SimulatedSite site(two_places());
  SimulatedPlayer& ada = site.join("Ada");
  walk_into_cave(site, ada);
  site.run(2500);
  ada.quit();
  site.crash();
  const SimulatedPlayer& back = site.join("Ada", {}, ada.token);
  EXPECT_TRUE(stands_in(back, "cave"));
}

TEST(Portals, OneWhoIsCrossingHoldsNoRevisionUpAndArrivesInTheNewOne) {
  SimulatedSite site(two_places());
  SimulatedPlayer& ada = site.join("Ada");
  site.join("Bo");
  ada.staging_ms = 2000;
  walk_into_cave(site, ada);
  const Operation operation = site.apply(two_places(box("wall", "[9, 0, 0]", "1")));
  EXPECT_EQ(operation.state, OperationState::Live);
  EXPECT_EQ(operation.participants, 1U);
  site.run_until([&] { return stands_in(ada, "cave"); });
  EXPECT_EQ(ada.status().document, site.ledger.head.document);
  EXPECT_FALSE(ada.closed_with);
}

TEST(Portals, APlaceThatIsRemovedSendsThoseInItOrOnTheirWayOrAwayToTheEntry) {
  SimulatedSite site(yard(equipment("lamp")));
  SimulatedPlayer& ada = site.join("Ada");
  SimulatedPlayer& away = site.join("Bo");
  SimulatedPlayer& crossing = site.join("Cy");
  ada.client.act(Take{"lamp"});
  ASSERT_EQ(site.apply(two_places(equipment("lamp"))).state, OperationState::Live);
  for (SimulatedPlayer* player : {&ada, &away}) {
    walk_into_cave(site, *player);
    site.run_until([&] { return stands_in(*player, "cave"); });
  }
  away.quit();
  crossing.staging_ms = 3000;
  walk_into_cave(site, crossing);

  ASSERT_EQ(site.apply(yard(equipment("lamp"))).state, OperationState::Live);
  for (const SimulatedPlayer* player : {&ada, &crossing, &site.join("Bo", {}, away.token)}) {
    site.run_until([&] { return stands_in(*player, "yard"); });
    EXPECT_LT(horizontal(player->position()).Length(), 1);
    EXPECT_FALSE(player->closed_with);
  }
  EXPECT_EQ(ada.status().satchel.size(), 1U);
}

TEST(Portals, AnEditElsewhereCostsAPlayerOnlyTheManifest) {
  SimulatedSite site(two_places());
  SimulatedPlayer& ada = site.join("Ada");
  std::string edited = two_places();
  edited.replace(edited.find("[40, 1, 40]"), 11, "[50, 1, 50]");
  ada.downloads.clear();
  ASSERT_EQ(site.apply(edited).state, OperationState::Live);
  EXPECT_THAT(ada.downloads, testing::ElementsAre(HasSubstr("/revisions/")));
}

}  // namespace
}  // namespace dw
