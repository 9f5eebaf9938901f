#include "hosting/props/limits.h"
#include "prop_yard.h"

namespace dw {
namespace {

using Sleeping = PropYard;

constexpr float kNear = 0.012F;

/// Its deck is 1 m up and 4 m square. It waits for 1 s, and then travels 10 m along X and back.
constexpr std::string_view kFerry = R"({"id": "ferry", "shape": "box", "position": [0, 0.9, 0], "scale": [4, 0.2, 4],
    "platform": {"stops": [[0, 0, 0], [10, 0, 0]], "speed": 3, "wait": 1}},)";

std::string stack(std::string_view x, float floor) {
  std::string objects;
  for (const int level : {0, 1, 2}) {
    objects += prop(concat("level", level), concat("[", x, ", ", floor + 0.25 + 0.5 * level, ", 0]"));
  }
  return objects;
}

TEST_F(Sleeping, WhatIsAuthoredAtRestIsNeverReportedEvenWithSomeoneStandingInIt) {
  build(stack("0", 0) + prop("ball", "[3, 0.5, 0]", "", R"("shape": "sphere")"));
  walk(0.3F, 0, Vec3::sZero());
  run(200);
  EXPECT_EQ(reports, 0);
}

TEST_F(Sleeping, ANearMissLeavesASleeperAsItWasAndAHitWakesIt) {
  build(prop("target", "[2, 0.25, 0]") + prop("shot", "[0, 0.25, 0]", R"("friction": 0.1)"));
  const PropState authored = state_of("target");
  launch("shot", {0, 0.25F, 0.52F}, {5, 0, 0});
  settle();
  EXPECT_GT(x_of("shot"), 4);
  EXPECT_EQ(state_of("target"), authored);

  launch("shot", {0, 0.25F, 0}, {7, 0, 0});
  settle();
  EXPECT_GT(x_of("target"), 2.2);
}

TEST_F(Sleeping, AStackFallsWhenItsFootIsLiftedAndTheHeldPropTakesNoPart) {
  build(stack("0", 0));
  settle();
  const PropState held = state_of("level0");
  lift("level0");
  settle();
  EXPECT_NEAR(height_of("level1"), 0.25, kNear);
  EXPECT_NEAR(height_of("level2"), 0.75, kNear);
  EXPECT_EQ(state_of("level0"), held);
}

TEST_F(Sleeping, AStateFromOutsideWinsInMidFlight) {
  build(prop("crate", "[0, 0.25, 0]"));
  launch("crate", {0, 3, 0}, {9, 0, 0});
  run(5);
  launch("crate", {-7, 1, 0}, Vec3::sZero());
  settle();
  EXPECT_NEAR(x_of("crate"), -7, kNear);
}

TEST_F(Sleeping, ARevisionDropsOnlyThePropsWhoseFloorItTook) {
  const std::string props = prop("cup", "[0, 1.25, 0]") + prop("jug", "[4, 1.25, 0]") + prop("pot", "[8, 1.25, 0]");
  const std::string kept = box("table", "[4, 0.5, 0]", "[2, 1, 2]");
  build(props + kept + box("bench", "[0, 0.5, 0]", "[2, 1, 2]") + box("shelf", "[8, 0.5, 0]", "[2, 1, 2]"));
  launch("jug", {4, 2, 0}, Vec3::sZero(), {0, 3, 0});
  settle();
  const PropState jug = state_of("jug");

  // The shelf now bears only the pot's edge.
  build(props + kept + box("shelf", "[9.2, 0.5, 0]", "[2, 1, 2]"));
  settle();
  EXPECT_NEAR(height_of("cup"), 0.25, kNear);
  EXPECT_NEAR(height_of("pot"), 0.25, kNear);
  EXPECT_EQ(state_of("jug"), jug);
}

TEST_F(Sleeping, AfterARevisionOnlyAFewAreTriedEachTick) {
  std::string objects;
  for (int i = 0; i < 40; ++i) objects += prop(concat(i), concat("[", i, ", 9, 0]"));
  build(objects);
  // Each is heard of in its third tick, once it has fallen a centimetre.
  run(3);
  EXPECT_EQ(reports, props::kMaxTrialsPerTick);
  settle();
  for (int i = 0; i < 40; ++i) EXPECT_NEAR(height_of(concat(i)), 0.25, kNear);
}

TEST_F(Sleeping, AStackRidesAPlatformExactly) {
  build(std::string(kFerry) + stack("0", 1));
  run(kTicksPerSecond / 2);
  const PropState top = state_of("level2");
  EXPECT_TRUE(top.asleep);
  EXPECT_EQ(top.placement.support, body_key("ferry"));

  const size_t before = reports;
  run(230);
  EXPECT_NEAR(x_of("level2"), 10, kNear);
  run(2000);
  EXPECT_EQ(state_of("level2"), top);
  EXPECT_EQ(reports, before);
}

TEST_F(Sleeping, APropThatLandsOnAMovingPlatformFallsAsleepOnTheWay) {
  build(std::string(kFerry) + prop("crate", "[0, 0.25, 9]"));
  run(120);
  launch("crate", {3, 1.6F, 0}, {3, 0, 0});
  run(80);
  EXPECT_TRUE(state_of("crate").asleep);
  EXPECT_EQ(state_of("crate").placement.support, body_key("ferry"));
  EXPECT_NEAR(state_of("crate").placement.position.y, 0.35, kNear);

  // A revision, and a traveler who rides beside it, change nothing.
  const PropState resting = state_of("crate");
  build(std::string(kFerry) + prop("crate", "[0, 0.25, 9]"));
  for (int i = 0; i < 200; ++i) {
    const Vec3 before = pose_of("crate").position;
    ++tick;
    const Vec3 velocity = (pose_of("crate").position - before) / kTickSeconds;
    --tick;
    shovers = {{PlayerId{1}, before + Vec3(0.4F, 0.5F, 0), velocity}};
    run(1);
  }
  EXPECT_EQ(state_of("crate"), resting);
}

TEST_F(Sleeping, ABeamSweepsARiderOffItsPlatform) {
  build(std::string(kFerry) + box("beam", "[5, 1.4, 0]", "[0.2, 0.4, 9]") + prop("crate", "[0, 1.25, 0]"));
  run(290);
  EXPECT_LT(x_of("crate"), 5);
  EXPECT_NEAR(height_of("crate"), 0.25, 0.05);
  EXPECT_EQ(state_of("crate").placement.support, BodyKey{});
}

TEST_F(Sleeping, APropLyingMostlyOnTheLandingStaysWhenThePlatformLeaves) {
  build(std::string(kFerry) + box("landing", "[-3, 0.5, 0]", "[2, 1, 4]") + prop("crate", "[-2.2, 1.25, 0]"));
  run(290);
  EXPECT_NEAR(x_of("crate"), -2.2, 0.1);
  EXPECT_NEAR(height_of("crate"), 1.25, kNear);
  EXPECT_EQ(state_of("crate").placement.support, BodyKey{});
}

TEST_F(Sleeping, AnOpeningDoorPushesASleeperAside) {
  build(
      R"({"id": "gate", "shape": "box", "position": [0, 1, 0], "scale": [2, 2, 0.1], "door": {"slide": [0, 0, 3], "seconds": 2}},)" +
      prop("crate", "[0, 0.25, 1]"));
  settle();
  set_track({"gate", {{.tick = tick, .rate = 1}}});
  run(150);
  EXPECT_GT(pose_of("crate").position.GetZ(), 3.28F);
  EXPECT_TRUE(state_of("crate").asleep);
  EXPECT_EQ(state_of("crate").placement.support, BodyKey{});
}

}  // namespace
}  // namespace dw
