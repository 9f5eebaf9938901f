#include <numbers>

#include "playground.h"

namespace dw::test {
namespace {

using Stairs = Playground;
DW_PLAYGROUND_SUITE(Stairs);

struct Flight {
  static constexpr int kSteps = 8;

  float riser;
  float tread;
  /// Cuts each nose at 45°.
  float bevel = 0;

  float height() const { return kSteps * riser; }
  float length() const { return kSteps * tread; }

  /// From x = 0 toward +X, with a floor below and a landing above.
  Solids solids() const {
    Solids result{floor_box()};
    for (int i = 0; i < kSteps; ++i) {
      const Vec3 nose(static_cast<float>(i) * tread, static_cast<float>(i + 1) * riser, 0);
      result.push_back(box_between(Vec3(nose.GetX(), 0, -30), Vec3(30, nose.GetY() - bevel, 30)));
      if (bevel == 0) continue;
      result.push_back(box_between(Vec3(nose.GetX() + bevel, 0, -30), Vec3(30, nose.GetY(), 30)));
      const float side = bevel * std::numbers::sqrt2_v<float>;
      result.push_back({.transform = {.translation = nose + Vec3(bevel, -bevel, 0),
                                      .rotation = Quat::sRotation(Vec3::sAxisZ(), kPi / 4),
                                      .scale = Vec3(side, side, 60)}});
    }
    return result;
  }
};

constexpr std::array kFlights{Flight{0.17F, 0.3F}, Flight{0.4F, 0.6F}, Flight{0.4F, 0.3F}, Flight{0.19F, 0.15F, 0.03F},
                              Flight{0.32F, 0.25F, 0.05F}};

TEST_P(Stairs, AreClimbedAndDescendedOnFootWithoutStalling) {
  for (const Flight& flight : kFlights) {
    build(flight.solids());
    for (const Vec3 wish : {heading(1), heading(kWalk), heading(kRun), heading(kWalk, 45), heading(kRun, 70)}) {
      SCOPED_TRACE(testing::Message() << flight.riser << " by " << flight.tread << " at " << wish);
      stand_at(Vec3(-1, 0, -10));
      move(wish, 0.13F);
      const Record up = move_until(wish, [&] { return feet().GetX() > flight.length() + 0.5F; });
      EXPECT_NEAR(feet().GetY(), flight.height(), kHeightTolerance);
      EXPECT_LT(up.highest, flight.height() + kHeightTolerance);
      EXPECT_GT(up.slowest, 0.9F * wish.Length());
      const Record down = move_until(-wish, [&] { return feet().GetX() < -0.5F; });
      EXPECT_NEAR(feet().GetY(), 0, kHeightTolerance);
      EXPECT_EQ(up.airborne_ticks + down.airborne_ticks, 0);
      EXPECT_EQ(up.deepest_in_fixed + down.deepest_in_fixed, 0);
    }
  }
}

TEST_P(Stairs, CanBeRestedOnAnywhere) {
  for (const Flight& flight : kFlights) {
    SCOPED_TRACE(testing::Message() << flight.riser << " by " << flight.tread);
    build(flight.solids());
    stand_at(Vec3(-0.4F, 0, 0));
    for (int stop = 0; stop < 40; ++stop) {
      const float before = feet().GetX();
      move(heading(0.5F), 0.05F);
      ASSERT_TRUE(comes_to_rest()) << feet();
      ASSERT_GT(feet().GetX(), before + 0.015F);
    }
  }
}

TEST_P(Stairs, AreClimbedWhileBrushingAWall) {
  Solids solids = kFlights[2].solids();
  solids.push_back(box_between(Vec3(-5, 0, 0.5F), Vec3(30, 9, 1)));
  build(solids);
  stand_at(Vec3(-1, 0, 0));
  EXPECT_EQ(move(heading(kRun, 40), 1.2F).airborne_ticks, 0);
  EXPECT_NEAR(feet().GetY(), kFlights[2].height(), kHeightTolerance);
}

TEST_P(Stairs, AHalfMetreLedgeIsAWall) {
  build({floor_box(), box_between(Vec3(1, 0, -30), Vec3(5, 0.5F, 30))});
  for (const Vec3 wish : {heading(1), heading(kRun), heading(kRun, 45)}) {
    stand_at(Vec3::sZero());
    EXPECT_LT(move(wish, 2).highest, kHeightTolerance);
  }
}

TEST_P(Stairs, AThinBoardIsSteppedOver) {
  build({floor_box(), box_between(Vec3(1, 0, -5), Vec3(1.01F, 0.35F, 5))});
  stand_at(Vec3::sZero());
  EXPECT_EQ(move(heading(kWalk), 1).airborne_ticks, 0);
  EXPECT_GT(feet().GetX(), 2);
}

TEST_P(Stairs, ASillUnderALowLintelIsCrossed) {
  for (const float sill : {0.15F, 0.3F}) {
    build({floor_box(), box_between(Vec3(1, 0, -5), Vec3(5, sill, 5)),
           box_between(Vec3(1, sill + 1.6F, -5), Vec3(5, 4, 5))});
    stand_at(Vec3::sZero());
    EXPECT_EQ(move(heading(kWalk), 1).deepest_in_fixed, 0);
    EXPECT_GT(feet().GetX(), 2) << sill;
  }
}

}  // namespace
}  // namespace dw::test
