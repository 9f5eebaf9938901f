#include "playground.h"

namespace dw::test {
namespace {

using Platforms = Playground;
DW_PLAYGROUND_SUITE(Platforms);

const Solid& deck() {
  static const Solid solid = box_between(Vec3(-1.5F, -0.3F, -1.5F), Vec3(1.5F, 0, 1.5F));
  return solid;
}

auto steadily(Vec3 start, Vec3 velocity) {
  return [=](float seconds) { return Pose{.position = start + velocity * seconds}; };
}

/// From the origin to `stop` and back, easing at both ends.
auto shuttle(Vec3 stop, float period) {
  return [=](float seconds) { return Pose{.position = stop * (0.5F - 0.5F * JPH::Cos(2 * kPi * seconds / period))}; };
}

TEST_P(Platforms, ALiftHoldsItsRiderForAHundredCycles) {
  build({box_between(Vec3(1.5F, -1, -5), Vec3(9, 0, 5))});
  const BodyKey lift = add_body({deck()}, shuttle(Vec3(0, 5, 0), 2));
  stand_at(Vec3(0.3F, 0, 0.2F));
  const MotorState boarded = state;
  for (int tick = 0; tick < 100 * 2 * kTicksPerSecond; ++tick) {
    step();
    ASSERT_TRUE(state.grounded && state == boarded) << tick;
    ASSERT_NEAR(feet().GetY(), pose_of(lift).position.GetY(), 0.02F);
  }
}

TEST_P(Platforms, ATurntableCarriesAnIdleRider) {
  const BodyKey table = add_body({deck()}, [](float seconds) { return Pose{.rotation = yaw_rotation(seconds)}; });
  stand_at(Vec3(1, 0, 0));
  EXPECT_TRUE(comes_to_rest());
  EXPECT_EQ(state.support, table);
  EXPECT_EQ(speed(), 0);
  EXPECT_LT(feet().GetZ(), -0.9F);
}

TEST_P(Platforms, AJumpOnASteadyPlatformLandsWhereItBegan) {
  for (const Vec3 velocity : {Vec3(5, 0, 0), Vec3(0, 5, 0), Vec3(2, -4, 2)}) {
    SCOPED_TRACE(velocity);
    const Vec3 start(0, 0, 100 * seconds());
    const BodyKey ferry = add_body({deck()}, steadily(start, velocity));
    stand_at(pose_of(ferry).position);
    const Vec3 spot(state.position);
    const Record flight = jump();
    EXPECT_GT(flight.airborne_ticks, 30);
    EXPECT_EQ(flight.fastest, 0);
    EXPECT_EQ(state.support, ferry);
    EXPECT_TRUE(Vec3(state.position).IsClose(spot, JPH::Square(0.01F)));
  }
}

TEST_P(Platforms, AreBoardedAndLeftWithoutAJolt) {
  build({box_between(Vec3(-9, -1, -9), Vec3(-1.5F, 0, 9)), box_between(Vec3(1.5F, -1, -9), Vec3(9, 0, 9))});
  const BodyKey ferry = add_body({deck()}, steadily(Vec3(0, 0, -1), Vec3(0, 0, 1)));
  stand_at(Vec3(-3, 0, 0));
  const Record on = move_until(heading(kWalk), [&] { return feet().GetX() > 0; });
  EXPECT_EQ(state.support, ferry);
  const Record off = move_until(heading(kWalk), [&] { return feet().GetX() > 3; });
  EXPECT_EQ(state.support, BodyKey{});
  EXPECT_NEAR(feet().GetZ(), 3 / kWalk, 0.1F);
  EXPECT_EQ(on.airborne_ticks + off.airborne_ticks, 0);
  EXPECT_LT(std::max(on.fastest_travel, off.fastest_travel), 2.75F);
}

TEST_P(Platforms, ALiftComesUpThroughTheFloorAndPutsItsRiderBack) {
  build({floor_box()});
  const auto route = shuttle(Vec3(0, 3, 0), 4);
  const BodyKey lift = add_body({deck()}, [=](float seconds) { return Pose{route(seconds).position - Vec3(0, 1, 0)}; });
  stand_at(Vec3::sZero());
  EXPECT_EQ(wait(2).airborne_ticks, 0);
  EXPECT_EQ(state.support, lift);
  EXPECT_EQ(wait(2).airborne_ticks, 0);
  EXPECT_EQ(state.support, BodyKey{});
  EXPECT_NEAR(feet().GetY(), 0, kHeightTolerance);
}

TEST_P(Platforms, AWallScrapesARiderOffAFerry) {
  build({box_between(Vec3(3, 0.1F, -5), Vec3(3.02F, 3, 5))});
  add_body({deck()}, steadily(Vec3::sZero(), Vec3(5, 0, 0)));
  stand_at(Vec3::sZero());
  EXPECT_EQ(move_until(Vec3::sZero(), [&] { return !state.grounded; }).deepest_in_fixed, 0);
  EXPECT_LT(feet().GetX(), 3);
}

TEST_P(Platforms, ARamPushesATravelerButNotThroughAWall) {
  build({floor_box(), box_between(Vec3(4, 0, -5), Vec3(4.02F, 3, 5))});
  const BodyKey ram = add_body({box_between(Vec3(-1, 0, -2), Vec3(0, 3, 2))}, steadily(Vec3(-1, 0, 0), Vec3(7, 0, 0)));
  stand_at(Vec3::sZero());
  EXPECT_EQ(wait(0.5F).fastest, 0);
  EXPECT_NEAR(feet().GetX(), pose_of(ram).position.GetX() + kTravelerCapsule.radius, 0.02F);
  EXPECT_EQ(wait(2).deepest_in_fixed, 0);
  EXPECT_LT(feet().GetX(), 4);
  EXPECT_TRUE(comes_to_rest());
}

TEST_P(Platforms, NothingIsCrushedThroughAFloorOrACeiling) {
  build({box_between(Vec3(-9, -0.02F, -9), Vec3(9, 0, 9)), box_between(Vec3(-9, 3, -9), Vec3(9, 3.02F, 9))});
  const auto route = shuttle(Vec3(0, -8, 0), 4);
  add_body({deck()}, [=](float seconds) { return Pose{route(seconds).position + Vec3(0, 6, 0)}; });
  stand_at(Vec3::sZero());
  const Record ordeal = wait(12);
  EXPECT_EQ(ordeal.deepest_in_fixed, 0);
  EXPECT_GE(ordeal.lowest, 0);
  EXPECT_NEAR(ordeal.highest, 3 - 2 * kFeetOffset, kHeightTolerance);
}

}  // namespace
}  // namespace dw::test
