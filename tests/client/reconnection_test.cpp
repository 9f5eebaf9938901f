#include "client/prediction/local_player.h"
#include "support/results.h"
#include "support/simulated_site.h"

namespace dw {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Optional;

void walk_away(SimulatedSite& site, SimulatedPlayer& player) {
  player.client.set_input(Input::toward(1, 1));
  site.run(1500);
  player.client.set_input({});
  site.run(2500);
}

TEST(Reconnection, AfterACrashEveryoneReturnsOnTheirOwnWithWhatTheyHad) {
  SimulatedSite site(yard(equipment("lamp")));
  SimulatedPlayer& ada = site.join("Ada");
  SimulatedPlayer& bo = site.join("Bo");
  ada.client.interact();
  ada.client.act(Equip{"lamp", true});
  site.run(200);
  walk_away(site, ada);
  const ClientStatus before = ada.status();
  const uint64_t stream = bo.actors.at(before.player).motion.stamp.stream;

  site.crash(60'000);
  EXPECT_EQ(ada.status().phase, Phase::Reconnecting);
  EXPECT_EQ(ada.status().reason, "the server cannot be reached");
  EXPECT_TRUE(bo.actors.empty());
  site.run_until([&] { return ada.is_playing() && bo.actors.contains(before.player); });

  EXPECT_EQ(ada.status().player, before.player);
  EXPECT_LT((ada.position() - Vec3(before.position)).Length(), 0.001);
  EXPECT_TRUE(ada.status().satchel.at(0).carried);
  EXPECT_THAT(bo.actors.at(before.player).profile.attachments, Optional(ElementsAre("lamp")));
  EXPECT_NE(bo.actors.at(before.player).motion.stamp.stream, stream);
}

TEST(Reconnection, ASecondTabTakesOverAtOnceAndTheFirstStops) {
  SimulatedSite site(yard());
  SimulatedPlayer& first = site.join("Ada");
  SimulatedPlayer& watcher = site.join("Bo");
  walk_away(site, first);

  SimulatedPlayer& second = site.join("", {}, first.token);
  site.run(5000);
  EXPECT_EQ(first.status().phase, Phase::Failed);
  EXPECT_THAT(first.status().reason, HasSubstr("another tab"));
  EXPECT_EQ(second.status().player, first.status().player);
  EXPECT_LT((second.position() - first.position()).Length(), 0.001);
  ASSERT_EQ(watcher.actors.size(), 1U);
  EXPECT_EQ(watcher.actors.begin()->second.profile.name, "Ada");
}

TEST(Reconnection, ASilentConnectionIsGivenUpAndMadeAgain) {
  SimulatedSite site(yard());
  SimulatedPlayer& player = site.join("Ada");
  player.deaf = true;
  site.run(Link::kSilenceTimeoutMs - 100);
  EXPECT_TRUE(player.is_playing());
  site.run(200);
  EXPECT_EQ(player.status().reason, "the server stopped answering");

  player.deaf = false;
  site.run_until([&] { return player.is_playing(); });
}

TEST(Reconnection, ATokenThatTheRoomDoesNotKnowIsReplaced) {
  SimulatedSite site(yard());
  SimulatedPlayer& player = site.join("Ada", {}, "from-another-data-folder");
  EXPECT_NE(player.token, "from-another-data-folder");
}

TEST(Reconnection, AnotherBuildIsToldToReloadAndDoesNotRetry) {
  SimulatedSite site(yard());
  SimulatedPlayer& player = site.start_player({.build = "older"});
  site.run(10'000);
  EXPECT_EQ(player.status().phase, Phase::Outdated);
  EXPECT_EQ(site.room().health().travelers, 0U);
}

TEST(Reconnection, AWorldThatCannotBeShownStopsWithTheCause) {
  SimulatedSite site(yard());
  SimulatedPlayer& player = site.start_player({});
  player.staging_outcome = fail(ErrorCode::Invalid, "out of video memory");
  site.run(10'000);
  EXPECT_EQ(player.status().phase, Phase::Failed);
  EXPECT_EQ(player.status().reason, "out of video memory");
  EXPECT_EQ(player.downloads.size(), 3U) << "the manifest, the catalog and the place, once each";
}

TEST(Reconnection, WaitsGrowByHalfUpToALimit) {
  Random random(1);
  Backoff backoff;
  for (const Millis ceiling : {250., 375., 563., 844., 1266., 1899., 2848., 4000., 4000.}) {
    EXPECT_THAT(backoff.next(random), testing::AllOf(testing::Ge(ceiling / 2), testing::Le(ceiling)));
  }
}

TEST(Controls, AreRelativeToTheCameraAndNoFasterDiagonally) {
  EXPECT_TRUE(Controls{.forward = 1}.to_input(0).wish().IsClose(Vec3(0, 0, -Mobility().walk_speed), 1e-4F));
  EXPECT_TRUE(Controls{.right = 1}.to_input(0).wish().IsClose(Vec3(Mobility().walk_speed, 0, 0), 1e-4F));
  EXPECT_TRUE(Controls{.forward = 1}.to_input(kPi / 2).wish().IsClose(Vec3(-Mobility().walk_speed, 0, 0), 1e-4F));
  EXPECT_NEAR((Controls{.right = 1, .forward = 1, .run = true}.to_input(0).wish().Length()), Mobility().run_speed,
              1e-4);
  EXPECT_EQ((Controls{.forward = 1, .paused = true}.to_input(0)), Input{.paused = true});
  EXPECT_EQ(Controls{.forward = NAN}.to_input(0), Input{.paused = true});
}

TEST(Peers, OnlyValidOnesArePresented) {
  WorldShelf shelf;
  const auto content = must(shelf.content(yard()));
  const State state;
  Peers peers;
  must(peers.apply({.joined = {{0, PlayerId{1}, 9, "Ada"}, {1, PlayerId{2}, 9, "Bo"}, {2, PlayerId{3}, 9, "Cy"}}}));
  const SlotSample samples[] = {
      {0, {.sequence = 1}},
      {1, {.sequence = 1, .pose = {.position = {1 << 30, 0, 0}}}},
      {2, {.sequence = 1, .pose = {.platform = BodyKey{5}}}},
      {3, {.sequence = 1}},
  };
  const Baseline baseline =
      peers.baseline(samples, {*content, LivePlace(*content, *content->find_place("yard")), state});
  ASSERT_EQ(baseline.actors.size(), 1U);
  EXPECT_EQ(baseline.actors[0].profile.name, "Ada");

  EXPECT_THAT(peers.apply({.joined = {{7, PlayerId{1}, 9, "Ada"}}}), FailsWith(ErrorCode::Invalid, "twice"));
}

TEST(Reconnection, AProxyThatAnswersForAStoppedServerIsExplainedAndOutlasted) {
  SimulatedSite site(yard());
  SimulatedPlayer& ada = site.join("Ada");
  for (const auto& [status, advice] : {std::pair{502, "cannot reach Darkwind"}, {404, "no route to Darkwind"}}) {
    site.proxy_status = status;
    site.crash(5000);
    EXPECT_THAT(ada.status().reason,
                testing::AllOf(testing::HasSubstr(concat("status ", status)), testing::HasSubstr(advice)));
    site.run_until([&] { return ada.is_playing(); });
  }
}

}  // namespace
}  // namespace dw
