#include "playground.h"

namespace dw::test {
namespace {

using Queries = Playground;
DW_PLAYGROUND_SUITE(Queries);

constexpr Capsule kBall{.radius = 0.5F};

TEST_P(Queries, ACastNamesWhatItMeetsFirst) {
  build({floor_box(), box_between(Vec3(5, 0, -1), Vec3(6, 2, 1))});
  const BodyKey door =
      add_body({box_between(Vec3(0, 0, -1), Vec3(1, 2, 1))}, [](float) { return Pose{Vec3(-4, 0, 0)}; });
  const Hit wall = cast_capsule(scene, kBall, Vec3(0, 1, 0), Vec3(9, 0, 0)).value();
  EXPECT_NEAR(wall.fraction, 0.5F, 1e-5F);
  EXPECT_TRUE(wall.point.IsClose(Vec3(5, 1, 0), 1e-8F));
  EXPECT_TRUE(wall.normal.IsClose(-Vec3::sAxisX(), 1e-8F));
  EXPECT_EQ(wall.object, 1U);
  EXPECT_EQ(wall.body, BodyKey{});
  EXPECT_EQ(cast_capsule(scene, kBall, Vec3(0, 1, 0), Vec3(-9, 0, 0)).value().body, door);
}

TEST_P(Queries, ATouchedSurfaceStopsOnlyAMoveIntoIt) {
  build({floor_box()});
  const Vec3 sunk(5, 0.4F, 9);
  EXPECT_EQ(cast_capsule(scene, kBall, sunk, Vec3(1, -1, 0)).value().fraction, 0);
  EXPECT_FALSE(cast_capsule(scene, kBall, sunk, Vec3(1, 0, 0)));
  EXPECT_FALSE(cast_capsule(scene, kBall, sunk, Vec3(0, 1, 0)));
  EXPECT_FALSE(cast_capsule(scene, kBall, sunk, Vec3::sZero()));
}

TEST_P(Queries, EmptyAndDegenerateGeometryIsNothing) {
  build({{.positions = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {NAN, 0, 0}}, .indices = {0, 1, 2, 0, 0, 1, 0, 1, 3}}});
  EXPECT_FALSE(deepest_overlap(scene, kBall, Vec3::sZero()));
  EXPECT_FALSE(deepest_overlap({}, kBall, Vec3::sZero()));
  EXPECT_FALSE(find_free_ground(scene, Vec3::sZero()));
}

TEST_P(Queries, FreeGroundIsTheNearestPlaceToStand) {
  build({floor_box(), box_between(Vec3(4.7F, 0, -0.3F), Vec3(5.3F, 9, 0.3F))});
  for (const float height : {-0.3F, kFeetOffset, 3.0F}) {
    const Vec3 ground = find_free_ground(scene, Vec3(1, height, 2)).value();
    EXPECT_TRUE(ground.IsClose(Vec3(1, kFeetOffset, 2), JPH::Square(kHeightTolerance))) << ground;
  }
  const Vec3 in_pillar(5, kFeetOffset, 0.1F);
  const Vec3 beside = find_free_ground(scene, in_pillar).value();
  EXPECT_LT((beside - in_pillar).Length(), 0.7F);
  EXPECT_FALSE(deepest_overlap(scene, kTravelerCapsule, beside));
  EXPECT_FALSE(find_free_ground(scene, Vec3(0, 20, 0)));
}

TEST_P(Queries, ASteepSlopeIsNotFreeGround) {
  build({ramp(60)});
  EXPECT_FALSE(find_free_ground(scene, Vec3(0, 1.5F, 0)));
}

}  // namespace
}  // namespace dw::test
