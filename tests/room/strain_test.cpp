// A room with more to do than it can.

#include "room/limits.h"
#include "room/strain_gauge.h"
#include "support/results.h"
#include "support/simulated_site.h"

namespace dw {
namespace {

class Strained : public testing::Test {
 protected:
  Strained() {
    far.client.set_input(Input::toward(0, 1));
    site.run(8000);
  }

  Strain strain() { return site.room().health().strain; }

  /// Both pace to and fro for two seconds. Gives how many samples of each Ada got.
  std::pair<size_t, size_t> count_samples() {
    std::set<uint64_t> of_near;
    std::set<uint64_t> of_far;
    for (int look = 0; look < 500; ++look) {
      for (SimulatedPlayer* walker : {&near, &far})
        walker->client.set_input(Input::toward(look % 250 < 125 ? 1.5F : -1.6F, 1));
      site.run(4);
      of_near.insert(ada.actors.at(near.status().player).motion.stamp.sequence);
      of_far.insert(ada.actors.at(far.status().player).motion.stamp.sequence);
    }
    return {of_near.size(), of_far.size()};
  }

  void expect_told_the_truth() {
    for (SimulatedPlayer* walker : {&near, &far}) walker->client.set_input({});
    site.run(1000);
    for (const SimulatedPlayer* walker : {&near, &far})
      EXPECT_LT((Vec3(ada.actors.at(walker->status().player).motion.pose.position) - walker->position()).Length(),
                0.01);
  }

  SimulatedSite site{yard()};
  SimulatedPlayer& ada = site.join("Ada");
  SimulatedPlayer& near = site.join("Bo");
  SimulatedPlayer& far = site.join("Cy");
};

TEST_F(Strained, ItSlowsWhatIsDistantThenRefusesNewcomersAndDropsNobody) {
  EXPECT_THAT(count_samples(), testing::Pair(testing::Gt(38U), testing::Gt(38U)));

  site.room_lag_ms = 40;
  site.run_until([&] { return strain() != Strain::None; }, 2 * StrainGauge::kWindowMs);
  EXPECT_EQ(strain(), Strain::Slowed);
  site.run_until([&] { return strain() == Strain::Closed; }, 2 * StrainGauge::kWindowMs);
  EXPECT_THAT(count_samples(), testing::Pair(testing::Gt(30U), testing::AllOf(testing::Gt(6U), testing::Lt(11U))));
  expect_told_the_truth();

  const SimulatedPlayer& newcomer = site.start_player({});
  site.run(3000);
  EXPECT_FALSE(newcomer.is_playing());
  EXPECT_EQ(newcomer.close_reason, "the room is too busy to take anyone more");

  site.room_lag_ms = 0;
  site.run_until([&] { return newcomer.is_playing(); });
  EXPECT_EQ(strain(), Strain::Slowed);
  site.run_until([&] { return strain() == Strain::None; });
  site.run(300);
  EXPECT_THAT(count_samples(), testing::Pair(testing::Gt(38U), testing::Gt(38U)));
  expect_told_the_truth();
  for (const SimulatedPlayer* player : {&ada, &near, &far}) EXPECT_FALSE(player->closed_with);
}

TEST_F(Strained, OneWhoIsInItCanStillMoveToAnotherTab) {
  site.room_lag_ms = 40;
  site.run_until([&] { return strain() == Strain::Closed; });
  EXPECT_TRUE(site.join("Ada", {}, ada.token).is_playing());
}

TEST_F(Strained, OneWhoseSocketBreaksComesBackButNotOneWhoLeftLongAgo) {
  site.room_lag_ms = 40;
  site.run_until([&] { return strain() == Strain::Closed; });
  far.quit();
  ada.cut();
  site.run(3000);
  EXPECT_TRUE(ada.is_playing());

  site.run(kRejoinMs);
  const SimulatedPlayer& late = site.start_player({.token = far.token});
  site.run(3000);
  EXPECT_EQ(late.close_reason, "the room is too busy to take anyone more");
}

TEST_F(Strained, FarBehindItLeavesOutSnapshotsThatWouldComeAllAtOnce) {
  site.room_lag_ms = 150;
  const int writes_before = ada.writes_down;
  site.run(3000);
  EXPECT_THAT(ada.writes_down - writes_before, testing::AllOf(testing::Gt(15), testing::Lt(35)));
  expect_told_the_truth();
}

TEST_F(Strained, OneLongPauseIsNoStrain) {
  site.room_lag_ms = 900;
  site.run(950);
  site.room_lag_ms = 0;
  for (int look = 0; look < 30; ++look) {
    site.run(100);
    ASSERT_EQ(strain(), Strain::None);
  }
}

}  // namespace
}  // namespace dw
