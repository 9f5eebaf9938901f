#include "core/random.h"
#include "yard.h"

namespace dw {
namespace {

using testing::IsEmpty;

constexpr float kRadius = kTravelerCapsule.radius;

/// JSON for a door that fills the way north of the spawn, with these keys of its role.
std::string gate(std::string_view keys) {
  return concat(R"({"id": "gate", "shape": "box", "position": [0, 1, -1.5], "scale": [2, 2, 0.2], "door": {)", keys,
                "}},");
}

std::string lever(std::string_view effects) {
  return concat(R"({"id": "lever", "position": [0, 1, 0], "interactions": [)",
                R"({"id": "pull", "prompt": "Pull", "reach": 20, "effects": [)", effects, "]}]},");
}

const Action kPull = Use{"lever", "pull"};

class Mechanisms : public Yard {
 protected:
  /// Ada stands, and is never inside anything. Says whether the first body was ever blocked.
  static bool stand(Simulation& simulation, int ticks) {
    bool blocked = false;
    for (int i = 0; i < ticks; ++i) {
      play(simulation, {}, 1);
      if (find_penetration(live(simulation), ada(simulation))) throw std::runtime_error(concat("crushed at ", i));
      blocked |= is_blocked(simulation);
    }
    return blocked;
  }
  static bool is_blocked(const Simulation& simulation) { return live(simulation).bodies()[0].track.blocked; }
};

TEST_F(Mechanisms, AStepMeetsTheSameBodiesThatTheWholePlaceWouldGiveIt) {
  Random random(1);
  std::string platforms;
  for (int index = 0; index < 24; ++index) {
    const auto pick = [&](float low, float high) { return random.between(low, high); };
    platforms += concat(R"({"id": "p)", index, R"(", "shape": "box", "position": [)", pick(-5, 5), ',', pick(0, 1), ',',
                        pick(3, 12), R"(], "scale": [)", pick(0.2F, 2), ',', pick(0.2F, 1), ',', pick(0.2F, 2),
                        R"(], "platform": {"stops": [[0, 0, 0], [)", pick(-4, 4), ',', pick(0, 1),
                        R"(, 1]], "speed": )", pick(1, 5), "}},");
  }
  const Simulation simulation = with_ada(platforms);
  const LivePlace& place = live(simulation);
  Traveler traveler = ada(simulation);
  Input input;
  int rides = 0;
  for (Tick tick = traveler.tick + 1; tick < 40'000; ++tick) {
    const Vec3 at = position_in(place, traveler);
    const Vec3 to_middle = Vec3(0, 0, 7) - at;
    if (random.one_in(20))
      input = Input::toward(to_middle.Length() > 5 ? yaw_toward(to_middle) : random.between(-kPi, kPi), 1);
    input.run = true;
    input.jump = random.one_in(60);
    const PlaceScene whole(place, tick, at, traveler.motor.support);
    const MotorState expected = step_motor(whole, traveler.motor, {.wish = input.wish(), .jump = input.jump});
    step_traveler(place, traveler, input, tick);
    ASSERT_EQ(traveler.motor, expected) << tick;
    rides += expected.support != BodyKey{} ? 1 : 0;
  }
  EXPECT_GT(rides, 1000);
}

TEST_F(Mechanisms, AShutDoorBarsTheWayAndAnOpenOneDoesNot) {
  for (const char* keys : {R"("hinge": [-1, 0, 0])", R"("slide": [2, 0, 0])"}) {
    Simulation simulation = with_ada(gate(keys));
    put(simulation, kAda, 0, 0);
    play(simulation, Input::toward(0, 1), 60);
    EXPECT_NEAR(where(simulation).GetZ(), -1.4F + kRadius, 0.02);
    EXPECT_EQ(prompt(simulation), "Open door");

    must(act(simulation, WorkDoor{"gate", true}));
    play(simulation, {}, 60);
    EXPECT_EQ(prompt(simulation), "Close door");
    play(simulation, Input::toward(0, 1), 90);
    EXPECT_LT(where(simulation).GetZ(), -4) << keys;
  }
}

TEST_F(Mechanisms, ALockedDoorYieldsOnlyToItsConditionsOrToEffects) {
  Simulation simulation =
      with_ada(gate(R"("conditions": [{"item": "key"}])") + equipment("key") + lever(R"({"door": "gate"})"));
  put(simulation, kAda, 0, 0);
  EXPECT_THAT(act(simulation, WorkDoor{"gate", true}), FailsWith(ErrorCode::Conflict, "will not move"));
  must(act(simulation, kPull));
  EXPECT_TRUE(is_on(*simulation.content(), simulation.state(), "gate"));
  must(act(simulation, Take{"key"}));
  must(act(simulation, WorkDoor{"gate", false}));
  EXPECT_FALSE(is_on(*simulation.content(), simulation.state(), "gate"));
}

TEST_F(Mechanisms, ADoorThatIsToldToTurnBackDoesSoFromWhereItIs) {
  Simulation simulation =
      with_ada(gate(R"("slide": [3, 0, 0], "seconds": 1)") + lever(R"({"door": "gate", "to": "toggle"})"));
  Vec3 before = position_of(simulation, "gate");
  for (int tick = 0; tick < 400; ++tick) {
    if (tick % 37 == 0 && tick < 200) must(act(simulation, kPull));
    play(simulation, {}, 1);
    const Vec3 now = position_of(simulation, "gate");
    ASSERT_LT((now - before).Length(), 0.08) << tick;
    before = now;
  }
  EXPECT_EQ(before, Vec3(0, 1, -1.5F));
}

TEST_F(Mechanisms, AClosingDoorStopsShortOfCrushingAndShutsOnceTheWayIsClear) {
  Simulation simulation =
      with_ada(gate(R"("slide": [0, 2.5, 0], "open": true, "seconds": 1)") + lever(R"({"door": "gate", "to": false})") +
               box("north", "[0, 1, -2]", "[2, 2, 0.2]") + box("south", "[0, 1, -1]", "[2, 2, 0.2]"));
  put(simulation, kAda, 0, -1.5F);
  must(act(simulation, kPull));
  stand(simulation, 200);
  EXPECT_TRUE(is_blocked(simulation));

  play(simulation, Input::toward(kPi / 2, 1), 60);
  stand(simulation, 100);
  EXPECT_FALSE(is_blocked(simulation));
  EXPECT_EQ(position_of(simulation, "gate"), Vec3(0, 1, -1.5F));
}

TEST_F(Mechanisms, APlatformPushesWhomItCanAndReportsBlockedAtAWall) {
  const std::string ram = R"({"id": "ram", "shape": "box", "position": [-3, 1, 0], "scale": [1, 2, 6],
      "platform": {"stops": [[0, 0, 0], [8, 0, 0]], "speed": 2, "wait": 0}},)";
  Simulation free = with_ada(ram);
  EXPECT_FALSE(stand(free, 240));
  EXPECT_GT(where(free).GetX(), 5.5);

  Simulation cornered = with_ada(ram + box("wall", "[3, 1, 0]", "[1, 2, 6]"));
  stand(cornered, 400);
  EXPECT_TRUE(is_blocked(cornered));
  EXPECT_NEAR(position_of(cornered, "ram").GetX(), 2 - 2 * kRadius - 0.15F, 0.15);

  cornered.leave(kAda);
  play(cornered, {}, 100);
  EXPECT_FALSE(is_blocked(cornered));
  EXPECT_GT(position_of(cornered, "ram").GetX(), 3);
}

TEST_F(Mechanisms, ALiftCrushesNobodyAgainstTheCeilingOrTheFloor) {
  Simulation above = with_ada(R"({"id": "lift", "shape": "box", "position": [0, 0.1, 0], "scale": [6, 0.2, 6],
      "platform": {"stops": [[0, 0, 0], [0, 6, 0]], "speed": 3}},)" +
                              box("ceiling", "[0, 5, 0]", "[9, 1, 9]"));
  stand(above, 300);
  EXPECT_TRUE(is_blocked(above));
  EXPECT_TRUE(ada(above).motor.grounded);

  Simulation below = with_ada(R"({"id": "lift", "shape": "box", "position": [0, 6.1, 0], "scale": [6, 0.2, 6],
      "platform": {"stops": [[0, 0, 0], [0, -6, 0]], "speed": 3}},)");
  stand(below, 300);
  EXPECT_TRUE(is_blocked(below));
  EXPECT_NEAR(where(below).GetY(), kFeetOffset, 0.02);
}

TEST_F(Mechanisms, StandingOnALiftFor100CyclesStaysGroundedWithin2Centimetres) {
  Simulation simulation = with_ada(R"({"id": "lift", "shape": "box", "position": [0, 0.1, 0], "scale": [4, 0.2, 4],
      "platform": {"stops": [[0, 0, 0], [0, 5, 0]], "speed": 5, "wait": 0}},)");
  const Vec3 seat = where(simulation) - position_of(simulation, "lift");
  for (int tick = 0; tick < 100 * 120; ++tick) {
    play(simulation, {}, 1);
    ASSERT_TRUE(ada(simulation).motor.grounded) << tick;
    ASSERT_LT((where(simulation) - position_of(simulation, "lift") - seat).Length(), 0.02) << tick;
    if (tick % 120 == 59) ASSERT_NEAR(position_of(simulation, "lift").GetY(), 5.1, 0.001);
  }
}

TEST_F(Mechanisms, APlatformWaitsToBeStartedAndRunsOnToAStopWhenToldToHalt) {
  Simulation simulation = with_ada(lever(R"({"platform": "raft", "to": "toggle"})") + R"(
      {"id": "raft", "shape": "box", "position": [9, 0, 0],
       "platform": {"stops": [[0, 0, 0], [4, 0, 0]], "speed": 2, "wait": 0.5, "running": false}})");
  play(simulation, {}, 200);
  EXPECT_EQ(position_of(simulation, "raft").GetX(), 9);
  must(act(simulation, kPull));
  play(simulation, {}, 90);
  EXPECT_NEAR(position_of(simulation, "raft").GetX(), 11, 0.5);
  must(act(simulation, kPull));
  play(simulation, {}, 600);
  EXPECT_EQ(position_of(simulation, "raft").GetX(), 13);
}

TEST_F(Mechanisms, ASpawnedPlatformCarriesARiderUntilItIsDespawned) {
  Simulation simulation = with_ada(must(shelf.content(
      yard_with_templates(lever(R"({"spawn": "raft", "position": [9, 0.1, 0]}, {"despawn": "raft", "delay": 3})"),
                          R"({"id": "raft", "shape": "box", "scale": [3, 0.2, 3],
                              "platform": {"stops": [[0, 0, 0], [0, 4, 0]], "speed": 2, "wait": 1}})"))));
  must(act(simulation, kPull));
  put(simulation, kAda, 9, 0, 0.2F);
  play(simulation, {}, 179);
  EXPECT_NEAR(where(simulation).GetY(), 4.2F + kFeetOffset, 0.03);
  play(simulation, {}, 90);
  EXPECT_THAT(live(simulation).bodies(), IsEmpty());
  EXPECT_THAT(simulation.movement().tracks, IsEmpty());
  EXPECT_TRUE(where(simulation).IsClose(Vec3(9, kFeetOffset, 0), 0.001F));
}

TEST_F(Mechanisms, OneSpawnPastATemplatesLimitReplacesTheOldest) {
  Simulation simulation = with_ada(must(shelf.content(yard_with_templates(
      lever(R"({"spawn": "block", "position": [9, 0, 0]})"), R"({"id": "block", "shape": "box", "limit": 2})"))));
  for (int i = 0; i < 12; ++i) must(act(simulation, kPull));
  ASSERT_EQ(live(simulation).bodies().size(), 2U);
  for (const auto& [key, row] : simulation.state().all<Spawned>())
    EXPECT_GE(row.revision, simulation.state().revision() - 2);
  EXPECT_EQ(simulation.state().size(), 2U);
}

TEST_F(Mechanisms, SomethingSpawnedOntoATravelerDoesNotTrapIt) {
  Simulation simulation = with_ada(must(shelf.content(yard_with_templates(
      lever(R"({"spawn": "block", "position": [0, 1, 0]})"), R"({"id": "block", "shape": "box", "scale": 3})"))));
  put(simulation, kAda, 0.1F, 0);
  must(act(simulation, kPull));
  play(simulation, {}, 60);
  EXPECT_FALSE(find_penetration(live(simulation), ada(simulation)));
  EXPECT_GT(where(simulation).GetY(), 0);
}

TEST_F(Mechanisms, ABeltBringsOneOnToAHigherPadFromWhereverOneStood) {
  const auto world = content(R"(
      {"id": "belt", "shape": "box", "position": [-1, 0.05, -5], "scale": [2, 0.06, 2], "conveyor": {"velocity": [1.5, 0, 0]}},
      {"id": "pad", "shape": "box", "position": [1, 0.06, -5], "scale": [2, 0.08, 2], "launch": {"velocity": [0, 13, 0]}},)");
  // The belt takes 25 mm a tick.
  for (int start = 0; start < 100; ++start) {
    Simulation simulation(world);
    put(simulation, kAda, -0.5F - 0.00025F * static_cast<float>(start), -5, 0.08F);
    play(simulation, {}, 45);
    ASSERT_GT(where(simulation).GetY(), 2) << start;
  }
}

}  // namespace
}  // namespace dw
