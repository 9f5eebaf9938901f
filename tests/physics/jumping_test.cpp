#include "playground.h"

namespace dw::test {
namespace {

using Jumping = Playground;
DW_PLAYGROUND_SUITE(Jumping);

constexpr float kFreeJump = 1.1F;

TEST_P(Jumping, RisesAndLandsOnTheSpot) {
  build({floor_box()});
  stand_at(Vec3::sZero());
  EXPECT_NEAR(jump().highest, kFreeJump, 0.02F);
  EXPECT_TRUE(feet().IsNearZero(JPH::Square(kHeightTolerance)));
}

TEST_P(Jumping, NeedsGround) {
  build({floor_box()});
  drop_at(Vec3(0, 5, 0));
  EXPECT_LT(play({.jump = true}, 0.5F, [] { return false; }).highest, 5);
}

TEST_P(Jumping, LosesNoHeightToABoxsFaceOrEdge) {
  for (const float height : {0.5F, 0.8F, 1.0F, 1.3F, 4.0F}) {
    for (const float yaw : {0.0F, kPi / 4}) {
      for (const float run_up : {0.2F, 0.3F, 1.0F}) {
        SCOPED_TRACE(testing::Message() << height << " m, yaw " << yaw << ", after " << run_up << " s");
        build(
            {floor_box(),
             {.transform = {
                  .translation = Vec3(4, height / 2, 0), .rotation = yaw_rotation(yaw), .scale = Vec3(2, height, 2)}}});
        stand_at(Vec3::sZero());
        move(heading(kRun), run_up);
        EXPECT_GT(jump(heading(kRun)).highest, 0.95F * kFreeJump);
      }
    }
  }
}

TEST_P(Jumping, MountsAMetreFromAStandstillButNotMuchMore) {
  for (const auto& [height, landing] : {std::pair(1.0F, 1.0F), std::pair(1.35F, 0.0F)}) {
    build({floor_box(), box_between(Vec3(0.3F, 0, -5), Vec3(9, height, 5))});
    stand_at(Vec3::sZero());
    jump(heading(kWalk));
    move(heading(kWalk), 0.5F);
    EXPECT_NEAR(feet().GetY(), landing, kHeightTolerance);
  }
}

TEST_P(Jumping, BumpsACeilingAndFallsAtOnce) {
  build({floor_box(), box_between(Vec3(-9, 2, -9), Vec3(9, 3, 9))});
  stand_at(Vec3::sZero());
  const Record hop = jump(heading(kWalk));
  EXPECT_NEAR(hop.highest, 2 - 2 * kFeetOffset, kHeightTolerance);
  EXPECT_LT(hop.airborne_ticks, 20);
}

TEST_P(Jumping, NeverFallsThroughASheetAtTerminalSpeed) {
  build({box_between(Vec3(-1, -0.001F, -1), Vec3(1, 0, 1))});
  for (int i = 0; i < 10; ++i) {
    drop_at(Vec3(0, 100 + 0.09F * static_cast<float>(i), 0));
    move_until(Vec3::sZero(), [&] { return feet().GetY() < 5; });
    EXPECT_EQ(state.velocity.y, -50);
    EXPECT_GE(wait(0.5F).lowest, 0);
  }
}

}  // namespace
}  // namespace dw::test
