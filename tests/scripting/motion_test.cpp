// Scripts that move travelers, scenery and NPCs, and ask where things are.

#include "game.h"

namespace dw {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Latency kPoorLine{.least = 60, .jitter = 20};

class Moving : public ScriptTest {
 protected:
  /// Travelers are scattered round the spawn, so the first is walked to its middle.
  SimulatedPlayer& open(const ScriptedWorld& world, Latency latency = {}) {
    SimulatedPlayer& player = ScriptTest::open(world, latency);
    player.client.walk_to(0, 0);
    site->run(2000);
    return player;
  }

  /// In m/s, once it has got going.
  float speed_of(SimulatedPlayer& player, float yaw = 0) const {
    player.client.set_input(Input::toward(yaw, 1));
    site->run(1000);
    const Vec3 from = player.position();
    site->run(1000);
    player.client.set_input({});
    return (player.position() - from).Length();
  }

  /// The greatest height above where it stands.
  float rise_of(SimulatedPlayer& player, Millis duration) const {
    const float ground = player.position().GetY();
    float top = ground;
    for (Millis time = 0; time < duration; time += 8) site->run(8), top = std::max(top, player.position().GetY());
    return top - ground;
  }

  static Vec3 npc_seen_by(const SimulatedPlayer& player) {
    const LivePlace& place = *player.client.live_place();
    const State& rows = player.client.state();
    return pose_of(*find_object(place, rows, "imp"), rows, player.client.own_traveler()->tick).position;
  }
};

TEST_F(Moving, TheWorldsMovementIsPredictedAndAScriptsOverrideCostsAtMostOneCorrection) {
  SimulatedPlayer& ada = open({{{"main", on_action("player.setMovement(name === 'go' ? { speed: 8 } : null);")}},
                               "",
                               "",
                               R"("movement": {"speed": 5, "jump": 3, "gravity": 10})"},
                              kPoorLine);
  EXPECT_THAT(speed_of(ada), FloatNear(5, 0.15F));
  ada.client.set_input({.jump = true});
  ada.client.set_input({});
  EXPECT_THAT(rise_of(ada, 2000), FloatNear(3, 0.1F));
  EXPECT_EQ(ada.status().corrections, 0U);

  ada.client.set_input(Input::toward(kPi, 1));
  act(ada);
  EXPECT_THAT(speed_of(ada, kPi), FloatNear(8, 0.2F));
  EXPECT_LE(ada.status().corrections, 1U);
  ada.cut();
  site->run(3000);
  EXPECT_THAT(speed_of(ada), FloatNear(8, 0.2F));
  act(ada, "other");
  EXPECT_THAT(speed_of(ada, kPi), FloatNear(5, 0.15F));
}

TEST_F(Moving, APushCostsOneCorrection) {
  SimulatedPlayer& ada = open({{{"main", on_action("player.push([0, 12, 0]);")}}}, kPoorLine);
  act(ada, "go", 0);
  EXPECT_THAT(rise_of(ada, 2000), FloatNear(12.0F * 12 / 2 / 22, 0.2F));
  EXPECT_EQ(ada.status().corrections, 1U);
}

TEST_F(Moving, ATeleportTurnsTheTravelerAndARespawnBringsItBack) {
  SimulatedPlayer& ada = open({{{"main", on_action(R"(
      console.log(player.position.map(Math.round), name === 'go' || player.yaw);
      name === 'go' ? player.teleport([20, 0, 30], { yaw: 90 }) : player.respawn();)")}}});
  act(ada);
  EXPECT_EQ(ada.status().crossings, 1U);
  act(ada, "other");
  EXPECT_THAT(log(), ElementsAre("[0,0,0] true", "[20,0,30] 90"));
  EXPECT_LT(horizontal(ada.position()).Length(), 2);
}

TEST_F(Moving, ALadderIsClimbedWithoutACorrection) {
  SimulatedPlayer& ada = open({{{"main", script("")}}, box("cliff", "[0, 2, -13]", "[6, 4, 20]") + R"(
      {"id": "ladder", "shape": "box", "position": [0, 2, -2.95], "scale": [0.7, 4, 0.1], "ladder": {}},)"},
                              kPoorLine);
  ada.client.set_input(Input::toward(0, 1));
  site->run_until([&] { return ada.position().GetY() > 2.5F; });
  ada.client.set_input({});
  site->run(200);
  const float held = ada.position().GetY();
  site->run(1000);
  EXPECT_THAT(ada.position().GetY(), FloatNear(held, 0.01F));
  ada.client.set_input(Input::toward(0, 1));
  site->run(2500);
  EXPECT_THAT(ada.position().GetY(), FloatNear(4 + kFeetOffset, 0.05F));
  EXPECT_LT(ada.position().GetZ(), -4);
  EXPECT_EQ(ada.status().corrections, 0U);
}

TEST_F(Moving, SceneryThatIsHiddenOrMovedIsSolidOnlyWhereItIsShown) {
  SimulatedPlayer& ada = open({{{"main", on_action(R"(
      const wall = room.object('wall');
      if (name === 'go') return wall.hide();
      wall.show();
      wall.moveTo([0, 1, -12], { seconds: 0.5 });)")}},
                               R"({"id": "wall", "shape": "box", "position": [0, 1, -3], "scale": [9, 2, 1],
                                   "dynamic": true},)"});
  const auto walk_to = [&](float z) {
    ada.client.walk_to(0, z);
    site->run(5000);
    return ada.position().GetZ();
  };
  EXPECT_GT(walk_to(-6), -2.5F);
  act(ada);
  EXPECT_THAT(walk_to(-6), FloatNear(-6, 0.1F));
  walk_to(0);
  act(ada, "other", 1000);
  EXPECT_THAT(walk_to(-14), FloatNear(-11.5F + kTravelerCapsule.radius, 0.1F));
  EXPECT_THAT(log(), IsEmpty());
}

TEST_F(Moving, FixedSceneryIsRefusedByName) {
  act(open({{{"main", on_action("room.object('floor').hide();")}}}));
  EXPECT_THAT(log(), ElementsAre(HasSubstr("\"floor\" is fixed scenery; give it \"dynamic\": true")));
}

constexpr std::string_view kImp =
    R"({"id": "imp", "position": [0, 0, -10], "npc": {"name": "Imp"}, "script": {"id": "imp"}},)";

TEST_F(Moving, AnNpcFindsItsWayRoundAWallAndUpStairsThroughACrash) {
  std::string objects =
      concat(kImp, box("wall", "[0, 1.5, -7]", "[12, 3, 0.5]"), box("deck", "[0, 1, 10]", "[4, 2, 4]"));
  for (int step = 1; step < 10; ++step)
    objects +=
        box(concat("step", step), concat('[', 5.8 - 0.4 * step, ", 0, 10]"), concat("[0.4, ", 0.4 * step, ", 2]"));
  SimulatedPlayer& ada =
      open({{{"main", on_action("room.object('imp').walkTo([0, 2, 10], { speed: 4 });")},
             {"imp", script("on: { arrive({ self }) { console.log(self.position.map(Math.round)); } }")}},
            objects});
  act(ada);
  for (int moment = 0; moment < 60; ++moment) {
    site->run(50);
    const Vec3 at = npc_seen_by(ada);
    ASSERT_FALSE(std::abs(at.GetX()) < 6.1F && std::abs(at.GetZ() + 7) < 0.35F) << "it is in the wall";
  }
  site->crash();
  site->run(20'000);
  EXPECT_THAT(log(), ElementsAre("[0,2,10]"));
  EXPECT_TRUE(npc_seen_by(ada).IsClose(Vec3(0, 2, 10), 0.1F));
}

TEST_F(Moving, AnNpcFollowsAPlayerAndSaysEachTimeThatItHasCaughtUp) {
  SimulatedPlayer& ada = open({{{"main", on_action("room.object('imp').follow(player, { speed: 2.5 });")},
                                {"imp", script("on: { arrive({ player }) { console.log(player.name); } }")}},
                               concat(kImp, box("wall", "[0, 1.5, -7]", "[6, 3, 0.5]"))});
  act(ada, "go", 8000);
  EXPECT_THAT(log(), ElementsAre("Ada"));
  ada.client.walk_to(20, 10);
  site->run(14'000);
  EXPECT_THAT(log(), ElementsAre("Ada"));
  EXPECT_LT(horizontal(npc_seen_by(ada) - ada.position()).Length(), 1.3F);
}

TEST_F(Moving, QueriesFindWhatIsThereNearestFirst) {
  SimulatedPlayer& ada = open({{{"main", on_action(R"(
      const ids = ({ players, objects }) => [...players.map((one) => one.name), ...objects.map((one) => one.id)];
      const wall = room.ray([0, 1, 0], [1, 0, 0], { seenBy: player });
      console.log(wall.object.id, wall.distance.toFixed(1), wall.normal);
      console.log(room.ray([0, 1, 5], [0, 0, -1]).player.name, room.ray([0, 1, 0], [0, 1, 0], { seenBy: player }));
      console.log(ids(room.nearby([0, 0, -9], 9.5)), ids(room.nearby([0, 0, -9], 2)));
      console.log(ids(room.overlap([0, 1, -4], [1, 1, 8])), ids(room.overlap([0, 1, -4], [1, 1, 8], { yaw: 90 })));)")},
                                {"imp", script("")}},
                               concat(kImp, box("wall", "[5, 1, 0]", "[2, 2, 2]"),
                                      R"({"id": "urn", "shape": "box", "position": [0, 1, -6], "dynamic": true},)")});
  act(ada);
  EXPECT_THAT(log(),
              ElementsAre("wall 4.0 [-1,0,0]", "Ada null", R"(["Ada","imp","urn"] ["imp"])", R"(["Ada","urn"] [])"));
}

TEST_F(Moving, AnActionIsJudgedByWhatThePlayerSawUpToAQuarterSecondBack) {
  const ScriptedWorld world{{{"main", on_action(R"(
      const other = room.players().find((one) => one !== player);
      const [x, y, z] = other.position;
      let behind = 0;
      while (behind < 4 && !room.nearby([x + behind, y, z], 0.1, { seenBy: player }).players.length) behind += 0.05;
      room.state.n = behind;)")}}};
  // The metres by which a runner was seen to be behind where it is.
  const auto judged = [&](Millis latency, int phase = 0) {
    SimulatedPlayer& ada = open(world, {.least = latency});
    SimulatedPlayer& bo = join("Bo");
    Input run = Input::toward(kPi / 2, 1);
    run.run = true;
    bo.client.set_input(run);
    site->run(2000 + phase * kTickMs);
    act(ada, "go", 1000);
    return std::stod(state("/room/n")) + 0.1;
  };
  // Snapshots and inputs each come every third tick.
  const auto mean = [&](Millis latency) { return (judged(latency, 0) + judged(latency, 1) + judged(latency, 2)) / 3; };
  const auto [near, far] = std::pair(mean(5), mean(45));
  EXPECT_GT(near, 0.3);
  EXPECT_NEAR(far - near, 0.08 * 6, 0.2);
  // The limit goes by the room's clock, which a runner trails until its next packet of three ticks has come.
  EXPECT_NEAR(std::max({judged(300, 0), judged(300, 1), judged(300, 2)}), 0.25 * 6, 0.1);
}

}  // namespace
}  // namespace dw
