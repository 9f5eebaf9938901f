#include "core/random.h"
#include "presentation/actors/motion_cache.h"
#include "theatre.h"

namespace dw {
namespace {

class MotionCacheTest : public testing::Test {
 protected:
  MotionCacheTest() { move_to(0, 0); }

  void move_to(Tick tick, float blend) { bodies.follow(live, {tick, blend}, 0); }
  void add(Millis time, const ActorPose& pose, Millis late_ms = 0) {
    cache.add({stream, ++sequence, time}, pose, time + late_ms, bodies);
  }
  static ActorPose at(float x, float speed = 2) { return {.position = {x, 1, 0}, .locomotion = Locomotion{speed}}; }
  static ActorPose falling(float y) { return {.position = {0, y, 0}, .locomotion = Locomotion{0, false}}; }
  /// At 2 m/s and 20 Hz.
  void walk(int from_ms, int to_ms) {
    for (int time = from_ms; time <= to_ms; time += 50) add(time, at(static_cast<float>(time) / 500));
  }
  ShownPose shown(Millis now) const { return cache.shown(now, bodies); }
  float x_at(Millis now) const { return shown(now).position.GetX(); }

  std::shared_ptr<const Content> content = must(WorldShelf().content(yard(kFerry)));
  LivePlace live{*content, *content->find_place("yard")};
  DrawnBodies bodies;
  BodyKey ferry = content->find_place("yard")->all<Platform>().at(0).key;
  MotionCache cache;
  uint64_t stream = 1;
  uint64_t sequence = uint64_t{1} << 60;
};

TEST_F(MotionCacheTest, PlaysASteadyStream100MsLateFromBoundedStorage) {
  walk(0, 2000);
  EXPECT_NEAR(x_at(2025), 1925.0 / 500, 1e-4);
  EXPECT_EQ(cache.sample_count(), 8U);
  EXPECT_EQ(cache.clock().observation_count(), 16U);
}

TEST_F(MotionCacheTest, JitterRaisesTheDelayUntil16SamplesHavePassed) {
  walk(0, 500);
  add(550, at(1.1F), 40);
  walk(600, 1300);
  EXPECT_EQ(cache.clock().delay_ms(), 140);
  walk(1350, 1350);
  EXPECT_EQ(cache.clock().delay_ms(), 100);
  add(1400, at(2.8F), 600);
  EXPECT_EQ(cache.clock().delay_ms(), 250);
}

TEST_F(MotionCacheTest, FiveSamplesASecondPlaySmoothly) {
  for (int time = 0; time <= 4000; time += 200) add(time, at(static_cast<float>(time) / 500));
  for (int now = 4000; now < 4200; now += 10) EXPECT_NEAR(x_at(now), (now - 250) / 500.0, 1e-4);
}

TEST_F(MotionCacheTest, NeverRewindsOrJumpsOnABadNetwork) {
  Random random(7);
  Millis arrival = 0;
  add(0, at(0));
  for (int time = 50; time < 60'000; time += 50) {
    if (random.one_in(4)) continue;
    arrival = std::max(arrival, time + double{random.between(0, random.one_in(20) ? 600 : 80)});
    const float before = x_at(arrival);
    const bool was_stalled = shown(arrival).stalled;
    const Millis time_before = cache.clock().shown_time(arrival);
    add(time, at(static_cast<float>(time) / 500), arrival - time);
    ASSERT_NEAR(x_at(arrival), before, 1e-3);
    ASSERT_TRUE(was_stalled || cache.clock().shown_time(arrival) >= time_before);
    ASSERT_GE(x_at(arrival + 16), before - 1e-3);
    ASSERT_THAT(cache.clock().delay_ms(), testing::AllOf(testing::Ge(100), testing::Le(250)));
  }
}

TEST_F(MotionCacheTest, ResumesAtOnceAfterTheRoomsClockStoodStill) {
  walk(0, 1000);
  for (int time = 1050; time <= 1200; time += 50) {
    add(time, at(static_cast<float>(time) / 500), 3000);
    EXPECT_FALSE(shown(time + 3049).stalled);
  }
}

TEST_F(MotionCacheTest, TurnsTheShortWay) {
  add(0, {.yaw = 3});
  add(50, {.yaw = -3});
  EXPECT_NEAR(std::abs(shown(125).yaw), kPi, 1e-4);
}

TEST_F(MotionCacheTest, RepeatedAndOlderSamplesDoNotKeepItMoving) {
  walk(0, 100);
  cache.add({stream, sequence, 300}, at(1), 300, bodies);
  cache.add({stream, sequence - 1, 340}, at(1), 340, bodies);
  EXPECT_EQ(cache.sample_count(), 3U);
  EXPECT_TRUE(shown(350).stalled);
}

TEST_F(MotionCacheTest, ResetsOnAGapAJumpOrANewStream) {
  add(0, at(0));
  add(1000, at(0));
  EXPECT_EQ(cache.sample_count(), 2U);
  add(2001, at(0));
  EXPECT_EQ(cache.sample_count(), 1U);
  add(2050, at(3));
  EXPECT_EQ(cache.sample_count(), 2U);
  add(2100, at(6.01F));
  EXPECT_EQ(cache.sample_count(), 1U);
  EXPECT_EQ(x_at(2100), 6.01F);
  ++stream;
  sequence = 0;
  add(2150, at(6));
  EXPECT_EQ(cache.sample_count(), 1U);
  EXPECT_EQ(x_at(2150), 6);
}

TEST_F(MotionCacheTest, Extrapolates150MsAt8MetresASecondThenStandsIdle) {
  add(0, at(0, 8));
  add(50, {.position = {2, 3, 0}, .locomotion = Locomotion{8, false}});
  EXPECT_FALSE(shown(299).stalled);
  EXPECT_EQ(shown(299).locomotion.speed, 8);
  for (const Millis now : {300, 9000}) {
    EXPECT_NEAR((shown(now).position - Vec3(2, 3, 0)).Length(), 1.2, 1e-4);
    EXPECT_TRUE(shown(now).stalled && shown(now).locomotion.grounded);
    EXPECT_EQ(shown(now).locomotion.speed, 0);
  }
}

TEST_F(MotionCacheTest, ExtrapolationStopsAtTheFloor) {
  add(0, at(0));
  add(50, falling(1.6F));
  add(100, falling(1.3F));
  EXPECT_NEAR(shown(1000).position.GetY(), 1, 1e-5);
  add(150, at(0));
  EXPECT_NEAR(shown(1000).position.GetY(), 1, 1e-5);
}

TEST_F(MotionCacheTest, GroundingFollowsTheDelayedTimeline) {
  add(0, at(0));
  add(50, falling(1.2F));
  EXPECT_TRUE(shown(149).locomotion.grounded);
  EXPECT_FALSE(shown(150).locomotion.grounded);
  EXPECT_NEAR(cache.play_gait({}, 50, 180, 2).airborne, 0.5, 1e-5);
}

TEST_F(MotionCacheTest, WithoutLocomotionSpeedComesFromDisplacement) {
  add(0, {.locomotion = Locomotion{7, false}});
  add(50, {.position = {0.15F, 0, 0}});
  EXPECT_NEAR(shown(160).locomotion.speed, 3, 1e-4);
  EXPECT_TRUE(shown(160).locomotion.grounded);
}

TEST_F(MotionCacheTest, ARiderStaysIdleAndInPlaceOnItsPlatform) {
  for (int time = 0; time <= 3000; time += 50) {
    move_to(time * 60 / 1000 + 12, 0.3F);
    add(time, {.position = {1, 1, 0}, .platform = ferry});
    ASSERT_THAT(bodies.pose(ferry).to_local(shown(time + 20).position), IsAt(Vec3(1, 1, 0)));
    ASSERT_EQ(shown(time + 20).locomotion.speed, 0);
  }
}

TEST_F(MotionCacheTest, ARiderWhoJumpsOnTheSpotStaysOverIt) {
  for (int time = 1500; time <= 3000; time += 50) {
    move_to(time * 60 / 1000 + 12, 0);
    const bool airborne = time > 2000 && time < 2600;
    const Float3 aloft = to_float3(bodies.pose_at(ferry, time).to_world(Vec3(1, 1.5F, 0)));
    add(time, airborne ? ActorPose{.position = aloft, .locomotion = Locomotion{0, false}}
                       : ActorPose{.position = {1, 1, 0}, .platform = ferry});
    ASSERT_THAT(horizontal(bodies.pose(ferry).to_local(shown(time + 20).position)), IsAt(Vec3(1, 0, 0))) << time;
  }
}

TEST_F(MotionCacheTest, SteppingOnAndOffIsContinuous) {
  move_to(165, 0);
  const auto ashore = [&](Millis time, float z) {
    return ActorPose{.position = to_float3(bodies.pose_at(ferry, time).to_world(Vec3(0, 1, z)))};
  };
  add(2450, ashore(2450, 2.1F));
  add(2500, {.position = {0, 1, 2}, .platform = ferry});
  add(2550, ashore(2550, 2.1F));
  EXPECT_EQ(cache.sample_count(), 3U);
  for (int now = 2550; now < 2800; ++now) ASSERT_LT((shown(now + 1).position - shown(now).position).Length(), 0.05);
}

TEST_F(MotionCacheTest, WalkingAcrossAFastDeckHasNoLurch) {
  // At 3 m/s along -Z, over the 4 m of a deck that passes at up to 6 m/s and is drawn 200 ms ahead.
  const auto walker_at = [&](Millis time) {
    const float z = 2 - static_cast<float>(time - 1800) * 0.003F;
    const ActorPose aboard{.position = {0, 1, z}, .platform = ferry, .locomotion = Locomotion{3}};
    if (std::abs(z) <= 2) return aboard;
    const Vec3 ashore = bodies.pose_at(ferry, z > 0 ? 1800 : 3133).to_world(Vec3(aboard.position));
    return ActorPose{.position = to_float3(ashore), .locomotion = Locomotion{3}};
  };
  Vec3 on_deck = Vec3::sZero();
  Vec3 in_place = Vec3::sZero();
  for (int tick = 60; tick < 300; ++tick) {
    const Millis now = tick * kTickMs;
    move_to(tick + 6, 0);
    if (tick % 3 == 0) add(now, walker_at(now));
    const Vec3 position = shown(now).position;
    const float over_ground = (position - std::exchange(in_place, position)).GetX() * 60;
    const Vec3 local = bodies.pose(ferry).to_local(position);
    const float over_deck = (local - std::exchange(on_deck, local)).GetX() * 60;
    // Its sideways speed is that of the shore, of the deck, or in between, give or take a stroll.
    if (tick > 60) ASSERT_TRUE(over_ground > -2 && over_deck < 2) << tick << ": " << over_ground << ", " << over_deck;
  }
  EXPECT_NEAR(in_place.GetX(), walker_at(5000).position.x, 1e-3);
}

TEST_F(MotionCacheTest, IgnoresASampleOnAnUnknownPlatform) {
  add(0, at(1));
  add(50, {.platform = BodyKey{5}});
  EXPECT_EQ(x_at(500), 1);
}

TEST(Gait, BlendsTake80And60Ms) {
  const Locomotion leaping{2, false};
  EXPECT_LT(advance_gait({}, leaping, 79, 2).walk, 1);
  EXPECT_EQ(advance_gait({}, leaping, 80, 2).walk, 1);
  EXPECT_LT(advance_gait({}, leaping, 59, 2).airborne, 1);
  EXPECT_EQ(advance_gait({}, leaping, 60, 2).airborne, 1);
  EXPECT_EQ(advance_gait({1, 1, 0}, {}, 80, 2).walk, 0);
}

TEST(Gait, PhaseComesFromTheStride) { EXPECT_FLOAT_EQ(advance_gait({}, {3}, 1500, 2).phase, 0.25F); }

TEST(Gait, RecoversFromAnInvalidState) {
  for (const Gait& broken : {Gait{NAN, 0, 0}, Gait{0, -1, 0}, Gait{0, 0, INFINITY}}) {
    const Gait gait = resume_gait(broken, {2}, 2);
    EXPECT_EQ(std::tuple(gait.walk, gait.airborne, gait.phase), std::tuple(1, 0, 0.1F));
  }
}

}  // namespace
}  // namespace dw
