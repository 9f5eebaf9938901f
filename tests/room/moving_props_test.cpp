// What clients are told of props that the real solver moves.

#include "hosting/props/jolt_solver.h"
#include "room/replication/prop_feed.h"
#include "support/results.h"
#include "support/simulated_site.h"

namespace dw {
namespace {

constexpr Millis kUntilExactMs = PropFeed::kStillRounds * kTicksPerSnapshot * kTickMs + 200;

/// The real one, which also keeps where each prop was at each tick.
class WatchedSolver final : public PropSolver {
 public:
  void step(const LivePlace& place, Tick tick, std::span<const Shover> shovers,
            std::vector<PropState>& changed) override {
    solver_->step(place, tick, shovers, changed);
    for (const LiveProp& prop : place.props()) latest[prop.id] = prop.state.placement;
    for (const PropState& state : changed) latest[state.id] = state.placement;
    history[tick] = latest;
  }
  void forget() override { solver_->forget(); }

  std::map<std::string, Placement> latest;
  std::map<Tick, std::map<std::string, Placement>> history;

 private:
  std::unique_ptr<PropSolver> solver_ = make_jolt_solver();
};

std::string ball(std::string_view id, std::string_view position) {
  return concat(R"({"id": ")", id, R"(", "shape": "sphere", "scale": 0.5, "prop": {"name": "ball"}, "position": )",
                position, "},");
}

/// A ball that a pad throws up for ever.
std::string fountain(std::string_view id, int z) {
  return ball(id, concat("[9, 1, ", z, ']')) + concat(R"({"id": "under-)", id,
                                                      R"(", "shape": "box", "scale": [6, 0.2, 6], "position": [9, 0, )",
                                                      z, R"(], "launch": {"velocity": [0, 6, 0]}},)");
}

/// Throws what is on it along Z.
std::string cannon(int z, int speed) {
  return concat(R"({"id": "cannon", "shape": "box", "scale": [2, 0.1, 2], "position": [3, 0, )", z,
                R"(], "launch": {"velocity": [0, 14, )", speed, "]}},");
}

class MovingProps : public testing::Test {
 protected:
  void open(std::string_view objects) {
    solver = std::make_shared<WatchedSolver>();
    site.emplace(yard(objects), RoomSettings{.live_revisions = true, .prop_solver = solver});
  }

  static const PropState& seen_by(const SimulatedPlayer& player, std::string_view id) {
    return player.client.live_place()->find_prop(id)->state;
  }

  /// Runs for two seconds, holding each new state against the truth. Gives how many there were of each prop.
  std::map<std::string, int> watch(const SimulatedPlayer& player) {
    std::map<std::string, int> counts;
    std::map<std::string, Tick> seen;
    for (const LiveProp& prop : player.client.live_place()->props()) seen[prop.id] = prop.state.tick;
    for (const Millis end = site->now() + 2000; site->now() < end; site->run(4)) {
      for (const LiveProp& prop : player.client.live_place()->props()) {
        if (std::exchange(seen[prop.id], prop.state.tick) == prop.state.tick) continue;
        ++counts[prop.id];
        const Pose error =
            solver->history.at(prop.state.tick).at(prop.id).pose().inverse() * prop.state.placement.pose();
        EXPECT_LT(error.position.Length(), 0.007) << prop.id;
        EXPECT_LT(2 * error.rotation.GetXYZ().Length(), JPH::DegreesToRadians(0.6F)) << prop.id;
      }
    }
    return counts;
  }

  /// Runs until the ball has come within 20 m. Gives how many rounds had not told of it since it came within 30.
  int count_missed_rounds(const SimulatedPlayer& player) {
    const auto distance = [&] {
      return (Vec3(solver->latest.at("ball").position) - Vec3(site->room().travelers().at(0).position)).Length();
    };
    site->run_until([&] { return distance() < 30; });
    const Tick entered = site->room().health().tick;
    std::set<Tick> told;
    site->run_until([&] { return told.insert(seen_by(player, "ball").tick), distance() < 20; });
    int missed = 0;
    for (Tick tick = entered + 1; tick < *told.rbegin(); ++tick)
      missed += tick % kTicksPerSnapshot == 0 && !told.contains(tick) ? 1 : 0;
    return missed;
  }

  void expect_exact(const SimulatedPlayer& player) const {
    for (const LiveProp& prop : player.client.live_place()->props())
      EXPECT_EQ(prop.state.placement, solver->latest.at(prop.id)) << prop.id;
  }

  std::shared_ptr<WatchedSolver> solver;
  std::optional<SimulatedSite> site;
};

TEST_F(MovingProps, WhatIsWithin30MetresComesEachRoundAndTheRestEachTurn) {
  open(fountain("near", 28) + fountain("far", -45));
  const SimulatedPlayer& ada = site->join("Ada");
  site->run(1000);
  std::map<std::string, int> counts = watch(ada);
  EXPECT_NEAR(counts["near"], 40, 2);
  EXPECT_NEAR(counts["far"], 8, 1);
}

TEST_F(MovingProps, ThatHoldsForEachOfMany) {
  std::string objects = fountain("near", 0) + fountain("far", -45);
  for (int index = 0; index < 100; ++index) {
    const bool is_near = index % 3 == 0;
    const int row = index / 10;
    const int column = index % 10;
    objects += ball(concat("ball-", index, is_near ? "-near" : "-far"),
                    concat('[', 6.5 + column * 0.55, ", 2, ", (is_near ? 0 : -45) - 2.5 + row * 0.55, ']'));
  }
  open(objects);
  const SimulatedPlayer& ada = site->join("Ada");
  site->run(500);
  const std::map<std::string, int> counts = watch(ada);
  ASSERT_EQ(counts.size(), 102U);
  for (const auto& [id, count] : counts) EXPECT_EQ(count > 10, id.ends_with("near")) << id << ": " << count;
}

TEST_F(MovingProps, TheyStayTrueForOneWhoWalksFromNearToFarAndBack) {
  open(fountain("ball", 25));
  SimulatedPlayer& ada = site->join("Ada", {.least = 20, .jitter = 30});
  std::vector<int> counts;
  for (const float yaw : {0.F, 0.F, 0.F, kPi, kPi, kPi}) {
    ada.client.set_input(Input::toward(yaw, 1));
    counts.push_back(watch(ada)["ball"]);
  }
  EXPECT_LT(counts[2], 12);
  EXPECT_GT(counts[5], 25);
}

// Each is tried at every point between two turns.
TEST_F(MovingProps, OneThatIsThrownFromAfarComesEachRoundOnceItIsWithin30Metres) {
  for (int z = -42; z > -50; --z) {
    open(cannon(z, 30) + ball("ball", concat("[3, 2, ", z, ']')));
    EXPECT_EQ(count_missed_rounds(site->join("Ada")), 0) << z;
  }
}

TEST_F(MovingProps, SoDoesOneThatATravelerIsThrownAt) {
  for (int z = -42; z > -50; --z) {
    open(cannon(0, -30) + ball("ball", concat("[3, 12, ", z, ']')));
    SimulatedPlayer& ada = site->join("Ada");
    ada.client.walk_to(3, 0);
    EXPECT_EQ(count_missed_rounds(ada), 0) << z;
  }
}

TEST_F(MovingProps, TwoWhoseIdsWouldShareABodysKeyAreToldApart) {
  ASSERT_EQ(body_key("ball-34218"), body_key("ball-51641"));
  open(fountain("ball-34218", -8) + fountain("ball-51641", 8));
  const SimulatedPlayer& ada = site->join("Ada");
  site->run(500);
  EXPECT_THAT(watch(ada),
              testing::AllOf(testing::SizeIs(2), testing::Each(testing::Pair(testing::_, testing::Gt(35)))));
}

TEST_F(MovingProps, TheyStayTrueThroughLostSnapshotsAReconnectionAndARevision) {
  const std::string objects = fountain("near", 0) + fountain("far", -45);
  open(objects);
  SimulatedPlayer& ada = site->join("Ada");
  site->join("Bo");
  const std::function<void()> upsets[] = {
      [&] { ada.lost_down = MessageKind::Snapshot, site->run(700), ada.lost_down.reset(); },
      [&] { ada.cut(); },
      [&] { ASSERT_EQ(site->apply(yard(ball("another", "[-5, 3, 0]") + objects)).state, OperationState::Live); },
  };
  for (const auto& upset : upsets) {
    upset();
    site->run(600);
    std::map<std::string, int> counts = watch(ada);
    EXPECT_GT(counts["near"], 35);
    EXPECT_GT(counts["far"], 6);
  }
  EXPECT_FALSE(ada.closed_with == CloseCode::Violation);
}

TEST_F(MovingProps, OnceTheyHaveLainStillEveryoneHasThemExactly) {
  // The later a ball's id, the sooner it falls, so their lanes are not in the order of their ids.
  std::string balls;
  for (int index = 0; index < 12; ++index)
    balls += ball(concat("ball-", 30 - index), concat('[', index * 4 - 22, ", 2, -9]"));
  open(balls + ball("a-far-one", "[45, 2, 45]"));
  const SimulatedPlayer& ada = site->join("Ada");
  site->run(500);
  const SimulatedPlayer& late = site->join("Bo");
  site->run(2500 + kUntilExactMs);
  EXPECT_NEAR(seen_by(ada, "a-far-one").placement.position.y, 0.25, 0.01);
  expect_exact(ada);
  expect_exact(late);
  EXPECT_TRUE(ada.is_playing());
}

TEST_F(MovingProps, ARevisionThatMovesOneIsNotUndoneByWhatWasSaidOfItBefore) {
  open(ball("ball", "[5, 4, 0]"));
  const SimulatedPlayer& ada = site->join("Ada");
  site->run(500);
  ASSERT_LT(seen_by(ada, "ball").placement.position.y, 4);
  ASSERT_EQ(site->apply(yard(ball("ball", "[-5, 0.25, 0]"))).state, OperationState::Live);
  site->run(500);
  EXPECT_EQ(seen_by(ada, "ball").placement.position, Float3(-5, 0.25F, 0));
}

}  // namespace
}  // namespace dw
