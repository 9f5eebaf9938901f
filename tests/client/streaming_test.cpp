#include "support/results.h"
#include "support/simulated_site.h"
#include "support/streets.h"

namespace dw {

// The cells of a large place, through a real room and client.
namespace {

/// 60 m wide and 720 m long.
std::string long_street(std::string_view more = "") { return bare_yard(concat(streets(10, 120), more)); }

bool has_loaded(const SimulatedPlayer& player, std::string_view id) {
  return player.client.live_place()->place().find_object(id) != nullptr;
}

/// Gives the lowest that its soles were, as it saw them.
float walk_north_to(SimulatedSite& site, SimulatedPlayer& player, float z) {
  float lowest = 0;
  player.client.set_input(Input::toward(0, 1));
  site.run_until(
      [&] {
        lowest = std::min(lowest, player.position().GetY() - kFeetOffset);
        return player.position().GetZ() < z;
      },
      120'000);
  player.client.set_input({});
  return lowest;
}

TEST(Streaming, CellsComeAheadOfATravelerAndGoBehindItWithoutACorrection) {
  SimulatedSite site(long_street());
  SimulatedPlayer& ada = site.join("Ada", {.least = 50, .jitter = 30});
  EXPECT_FALSE(has_loaded(ada, "slab 0 -40"));
  EXPECT_GT(walk_north_to(site, ada, -240), -0.05);
  EXPECT_TRUE(has_loaded(ada, "slab 0 -40"));
  EXPECT_FALSE(has_loaded(ada, "slab 0 0"));
  EXPECT_EQ(ada.status().corrections, 0U);
  EXPECT_EQ(ada.status().revisions_applied, 0U);
  EXPECT_EQ(std::set(ada.downloads.begin(), ada.downloads.end()).size(), ada.downloads.size());
}

TEST(Streaming, WhatHasMovedStaysSoWhileCellsComeAndGo) {
  SimulatedSite site(long_street(R"(
      {"id": "door", "shape": "box", "position": [1.5, 1, 0], "scale": [0.1, 2, 1], "door": {}},
      {"id": "crate", "shape": "box", "position": [-1.2, 0.25, 0], "scale": 0.5, "prop": {"name": "crate"}},
      {"id": "keeper", "position": [0, 0, 1.5], "npc": {"name": "Keeper"},
       "interactions": [{"id": "talk", "prompt": "Talk", "dialogue": {"pages": ["Hello."]}}]},)"));
  SimulatedPlayer& ada = site.join("Ada");
  SimulatedPlayer& bo = site.join("Bo");
  for (const Action& action :
       std::vector<Action>{WorkDoor{"door", true}, HandleProp{"crate", HandleProp::Move::Lift},
                           HandleProp{"crate", HandleProp::Move::SetDown}, Use{"keeper", "talk"}})
    bo.client.act(action);
  site.run(2000);
  const auto moved = [&] {
    const LivePlace& place = *ada.client.live_place();
    return std::tuple(place.bodies()[0].track, place.npcs()[0].track, place.props()[0].state.placement);
  };
  const auto before = moved();
  ASSERT_GT(std::get<0>(before).phase_at(site.room().health().tick), 0);
  ASSERT_EQ(std::get<1>(before).listener, bo.status().player);
  ASSERT_NE(std::get<2>(before).position, Float3(-1.2F, 0.25F, 0));

  walk_north_to(site, ada, -120);
  ASSERT_FALSE(has_loaded(ada, "slab 0 0"));
  EXPECT_TRUE(moved() == before);
}

TEST(Streaming, ATravelerWaitsAtTheEdgeOfWhatHasComeAndGoesOnOnceMoreDoes) {
  SimulatedSite site(long_street());
  SimulatedPlayer& ada = site.join("Ada");
  ada.downloads_fail = true;
  ada.client.set_input(Input::toward(0, 1));
  site.run_until([&] { return ada.status().awaits_ground; }, 60'000);
  site.run(1000);
  const Vec3 held = ada.position();
  const size_t asked = ada.downloads.size();
  site.run(10'000);
  EXPECT_TRUE(ada.is_playing());
  EXPECT_EQ(ada.position(), held);
  EXPECT_NEAR(held.GetY(), kFeetOffset, 0.05);
  EXPECT_TRUE(Vec3(site.room().travelers().at(0).position).IsClose(held, 1));
  EXPECT_LT(ada.downloads.size() - asked, 40U) << "it does not hammer the server";

  ada.downloads_fail = false;
  EXPECT_GT(walk_north_to(site, ada, held.GetZ() - 30), -0.05);
}

TEST(Streaming, APortalIntoTheFarEndAndAReturnThereLoadThatEndOnly) {
  SimulatedSite site(long_street(
      R"({"id": "way", "position": [0, 1, -5], "portal": {"place": "yard", "size": [4, 2, 1], "position": [0, 0, 300]}},)"));
  SimulatedPlayer& ada = site.join("Ada");
  ada.client.set_input(Input::toward(0, 1));
  site.run_until([&] { return ada.position().GetZ() > 200; });
  EXPECT_GT(walk_north_to(site, ada, 290), -0.05);
  site.run(3000);
  ada.quit();
  site.run(1000);

  SimulatedPlayer& again = site.join("Ada", {}, ada.token);
  EXPECT_NEAR(again.position().GetZ(), 290, 2);
  EXPECT_FALSE(again.status().awaits_ground);
  EXPECT_FALSE(has_loaded(again, "slab 0 0"));
}

TEST(Streaming, ARevisionFetchesAChangedCellOnlyForThoseNearIt) {
  SimulatedSite site(long_street());
  SimulatedPlayer& ada = site.join("Ada");
  const auto downloads_for = [&](const std::string& world) {
    const size_t before = ada.downloads.size();
    EXPECT_EQ(site.apply(world).state, OperationState::Live);
    site.run(500);
    return ada.downloads.size() - before;
  };
  const std::string far = with_hut_raised(long_street(), "hut 0 -40");
  const size_t for_far = downloads_for(far);
  EXPECT_EQ(downloads_for(with_hut_raised(far, "hut 0 0")), for_far + 1);
  EXPECT_EQ(ada.client.live_place()->place().find_object("hut 0 0")->pose.position.GetY(), 2);

  walk_north_to(site, ada, -230);
  EXPECT_EQ(ada.client.live_place()->place().find_object("hut 0 -40")->pose.position.GetY(), 2);
}

TEST(Streaming, RevisionsThatComeWhileCellsAreOnTheirWayLoseNobody) {
  SimulatedSite site(long_street());
  SimulatedPlayer& ada = site.join("Ada", {.least = 80, .jitter = 40});
  ada.staging_ms = 300;
  ada.client.set_input(Input::toward(0, 1));
  std::string world = long_street();
  for (int row = 0; ada.position().GetZ() > -150; --row) {
    ASSERT_GT(row, -60);
    world = with_hut_raised(world, concat("hut 1 ", row));
    ASSERT_EQ(site.apply(world).state, OperationState::Live);
    site.run(370);
    ASSERT_NEAR(ada.position().GetY(), kFeetOffset, 0.05);
  }
}

}  // namespace
}  // namespace dw
