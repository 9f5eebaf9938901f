#include "playground.h"

namespace dw::test {
namespace {

using Walking = Playground;
DW_PLAYGROUND_SUITE(Walking);

Solid wall_at(float x) { return box_between(Vec3(x, 0, -30), Vec3(x + 1, 4, 30)); }

Solid turned(Solid solid, float degrees) {
  const Quat turn = yaw_rotation(JPH::DegreesToRadians(degrees));
  solid.transform.translation = turn * solid.transform.translation;
  solid.transform.rotation = turn * solid.transform.rotation;
  return solid;
}

TEST_P(Walking, StartsAndStopsQuickly) {
  build({floor_box()});
  stand_at(Vec3::sZero());
  move(heading(kRun), 0.15F);
  EXPECT_EQ(speed(), kRun);
  wait(0.15F);
  EXPECT_EQ(speed(), 0);
  EXPECT_NEAR(feet().GetY(), 0, kHeightTolerance);
  EXPECT_TRUE(comes_to_rest());
}

TEST_P(Walking, NoWishBeatsTheSpeedLimit) {
  build({floor_box()});
  stand_at(Vec3::sZero());
  const Record run = move(Vec3(300, 50, 400), 1);
  EXPECT_LE(run.fastest, 8);
  EXPECT_LE(run.fastest_travel, 8);
  EXPECT_EQ(run.airborne_ticks, 0);
}

TEST_P(Walking, AWallStopsTheGait) {
  build({floor_box(), wall_at(2)});
  stand_at(Vec3::sZero());
  move(heading(kRun), 1);
  EXPECT_NEAR(feet().GetX(), 2 - kTravelerCapsule.radius, 0.02F);
  EXPECT_LT(move(heading(kRun), 1).fastest, 0.01F);
}

TEST_P(Walking, SlidesAlongAWallAndOverEverySeam) {
  Solids tiles;
  for (int i = -1; i < 25; ++i) {
    const auto z = static_cast<float>(i);
    tiles.push_back(box_between(Vec3(-2, -1, z), Vec3(2, 0, z + 1)));
    tiles.push_back(box_between(Vec3(1, 0, z), Vec3(2, 1, z + 1)));
  }
  build(tiles);
  stand_at(Vec3::sZero());
  move(heading(kRun, 45), 1);
  const Record slide = move(heading(kRun, 45), 3);
  EXPECT_NEAR(slide.slowest, heading(kRun, 45).GetZ(), 0.05F);
  EXPECT_LT(slide.highest - slide.lowest, 1e-3F);
  EXPECT_EQ(slide.airborne_ticks, 0);
}

TEST_P(Walking, StandsStillInCornersOfAnyAngle) {
  for (const float degrees : {20.0F, 45.0F, 75.0F}) {
    SCOPED_TRACE(degrees);
    build({floor_box(), turned(wall_at(1), degrees), turned(wall_at(1), -degrees)});
    stand_at(Vec3(-1, 0, 0.3F));
    EXPECT_EQ(move(heading(kRun, 5), 2).deepest_in_fixed, 0);
    EXPECT_LT(move(heading(kRun, 5), 0.5F).fastest_travel, 0.05F);
    EXPECT_NEAR(feet().GetZ(), 0, 0.01F);
  }
}

TEST_P(Walking, SlidesAlongTheCreaseOfARampAndACeiling) {
  build({floor_box(), ramp(20, 1), box_between(Vec3(-30, 2, -30), Vec3(30, 3, 30))});
  stand_at(Vec3::sZero());
  move(heading(kRun, 45), 1);
  const Record slide = move(heading(kRun, 45), 1);
  EXPECT_NEAR(slide.slowest, heading(kRun, 45).GetZ(), 0.1F);
  EXPECT_EQ(slide.deepest_in_fixed, 0);
  EXPECT_EQ(slide.airborne_ticks, 0);
}

TEST_P(Walking, KeepsToSlopesUpAndDownAndNeverCreeps) {
  for (const float degrees : {10.0F, 30.0F, 50.0F}) {
    SCOPED_TRACE(degrees);
    build({floor_box(), ramp(degrees, 1)});
    stand_at(Vec3::sZero());
    EXPECT_EQ(move(heading(kRun, 20), 1).airborne_ticks, 0);
    EXPECT_GT(feet().GetX(), 5.5F);
    EXPECT_TRUE(comes_to_rest());
    EXPECT_EQ(move(heading(-kRun), 1.5F).airborne_ticks, 0);
    EXPECT_NEAR(feet().GetY(), 0, kHeightTolerance);
  }
}

TEST_P(Walking, SteepSlopesCannotBeWalkedOrJumpedUp) {
  for (const float degrees : {52.0F, 60.0F, 80.0F}) {
    for (const float approach : {0.0F, 50.0F}) {
      SCOPED_TRACE(testing::Message() << degrees << " degrees, from " << approach);
      build({floor_box(), ramp(degrees, 1)});
      stand_at(Vec3(0, 0, -25));
      const Record walk = move(heading(kRun, approach), 2);
      EXPECT_LT(walk.highest, 0.05F);
      EXPECT_EQ(walk.airborne_ticks, 0);
      EXPECT_LT(play({.wish = heading(kRun, approach), .jump = true}, 5, [] { return false; }).highest, 1.2F);
    }
  }
}

TEST_P(Walking, SlidesOffASteepSlopeWithinTheSpeedLimit) {
  build({floor_box(), ramp(53, 0, 80)});
  drop_at(Vec3(20, 28, 0));
  const Record slide = move_until(heading(kRun), [&] { return state.grounded; });
  EXPECT_NEAR(feet().GetY(), 0, kHeightTolerance);
  EXPECT_LE(slide.fastest, 8);
  EXPECT_LE(slide.fastest_travel, 8.001F);
}

TEST_P(Walking, CanStandInAndJumpOutOfASteepGully) {
  build({ramp(65), turned(ramp(65), 180)});
  stand_at(Vec3(0.2F, 2, 0));
  EXPECT_TRUE(comes_to_rest());
  const float bottom = feet().GetY();
  EXPECT_EQ(move(heading(kWalk, 90), 1).airborne_ticks, 0);
  EXPECT_GT(feet().GetZ(), 2);
  EXPECT_GT(jump().highest, bottom + 1);
}

TEST_P(Walking, FallsOffALedgeWithoutHangingFromIt) {
  build({floor_box(), box_between(Vec3(-2, 0, -2), Vec3(0, 1, 2))});
  stand_at(Vec3(-1, 1, 0));
  move_until(heading(0.5F), [&] { return !state.grounded; });
  EXPECT_GT(feet().GetY(), 0.88F);
  wait(1);
  EXPECT_NEAR(feet().GetY(), 0, kHeightTolerance);
}

TEST_P(Walking, WorksAtTheEdgeOfTheWorld) {
  const Vec3 far(7900, 7900, -7900);
  Solids solids{floor_box(), ramp(30, 1), wall_at(4)};
  for (Solid& solid : solids) solid.transform.translation += far;
  build(solids);
  stand_at(far);
  const Record run = move(heading(kRun, 30), 3);
  EXPECT_EQ(run.airborne_ticks, 0);
  EXPECT_EQ(run.deepest_in_fixed, 0);
  EXPECT_NEAR((feet() - far).GetX(), 3.71F, 0.01F);
  EXPECT_TRUE(comes_to_rest());
}

TEST_P(Walking, FallsWhenTheFloorVanishes) {
  build({floor_box(), box_between(Vec3(-1, 0, -1), Vec3(1, 3, 1))});
  stand_at(Vec3(0, 3, 0));
  build({floor_box()});
  EXPECT_GT(wait(1).airborne_ticks, 20);
  EXPECT_NEAR(feet().GetY(), 0, kHeightTolerance);
}

TEST_P(Walking, RecoversFromStartingInsideACorner) {
  build({floor_box(), wall_at(0)});
  for (const float depth : {0.0F, 0.05F, 0.25F}) {
    SCOPED_TRACE(depth);
    drop_at(Vec3(depth - kTravelerCapsule.radius, -depth, 0));
    step();
    EXPECT_TRUE(state.grounded);
    EXPECT_FALSE(deepest_overlap(scene, kTravelerCapsule, world_position(scene, state)));
    EXPECT_EQ(speed(), 0);
    EXPECT_TRUE(comes_to_rest());
  }
}

TEST_P(Walking, RecoversFromStandingKneeDeepInTheFloor) {
  build({floor_box()});
  drop_at(Vec3(3, -0.5F, 1));
  EXPECT_TRUE(comes_to_rest());
  EXPECT_NEAR(feet().GetY(), 0, kHeightTolerance);
}

}  // namespace
}  // namespace dw::test
