#include "support/results.h"
#include "support/simulated_site.h"

namespace dw {
namespace {

/// A round trip of 150 ms on average, and each message up to 25 ms early or late: 50 ms of jitter each way.
constexpr Latency kPoorLine{.least = 50, .jitter = 50};

const Input kForward = Input::toward(0, 1);

struct Wandering {
  float metres = 0;
  int riding_steps = 0;
  int airborne_steps = 0;
};

/// Walks, runs and jumps for 30 s, turning back when it strays `leash` metres from the middle of what it stands on.
Wandering wander(SimulatedSite& site, SimulatedPlayer& player, float leash, uint64_t seed) {
  Random random(seed);
  Wandering wandering;
  for (int step = 0; step < 150; ++step) {
    const ActorPose before = player.client.own_traveler()->pose;
    const Vec3 offset(before.position);
    const bool strayed = horizontal(offset).Length() > leash;
    Input input = Input::toward(strayed ? std::atan2(offset.GetX(), offset.GetZ()) : random.between(-kPi, kPi), 1);
    input.run = !strayed && random.one_in(3);
    input.jump = before.locomotion->grounded && random.one_in(10);
    if (before.locomotion->grounded) player.client.set_input(input);
    const Vec3 from = player.position();
    site.run(200);
    wandering.metres += (player.position() - from).Length();
    wandering.riding_steps += before.platform == BodyKey{} ? 0 : 1;
    wandering.airborne_steps += before.locomotion->grounded ? 0 : 1;
    player.client.set_input({});
  }
  return wandering;
}

TEST(Prediction, NeedsNoCorrectionOnTheGroundOverAPoorLine) {
  for (uint64_t seed = 1; seed <= 3; ++seed) {
    SimulatedSite site(yard(box("wall", "[0, 1, -3]", "[6, 2, 0.4]") + box("step", "[3, 0.1, 0]", "[2, 0.4, 4]")));
    SimulatedPlayer& player = site.join("Ada", kPoorLine);
    const Wandering wandering = wander(site, player, 5, seed);

    EXPECT_GT(wandering.metres, 40);
    EXPECT_GT(wandering.airborne_steps, 5);
    EXPECT_NEAR(player.status().round_trip, 150, 35);
    EXPECT_EQ(player.status().corrections, 0U) << "seed " << seed;
  }
}

TEST(Prediction, NeedsNoCorrectionOnAMovingPlatformOverAPoorLine) {
  for (uint64_t seed = 1; seed <= 3; ++seed) {
    SimulatedSite site(yard(kFerryUnderSpawn));
    SimulatedPlayer& player = site.join("Ada", kPoorLine);
    const Wandering wandering = wander(site, player, 2, seed);

    EXPECT_GT(wandering.riding_steps, 90);
    EXPECT_GT(wandering.airborne_steps, 5);
    EXPECT_EQ(player.status().corrections, 0U) << "seed " << seed;
  }
}

TEST(Prediction, NeedsNoCorrectionForAKeyHeldWhileASlowWelcomeIsOnItsWay) {
  for (int least = 80; least <= 300; least += 20) {
    SimulatedSite site(yard());
    SimulatedPlayer& player = site.start_player({.name = "Ada"}, {.least = static_cast<Millis>(least), .jitter = 50});
    player.client.set_input(kForward);
    site.run_until([&] { return player.is_playing(); });
    const Vec3 start = player.position();
    site.run(1500);

    EXPECT_NEAR(start.GetZ() - player.position().GetZ(), 1.5 * Mobility().walk_speed, 0.5) << least;
    EXPECT_EQ(player.status().corrections, 0U) << least;
  }
}

TEST(Prediction, MovesAtOnceAndOthersSeeTheSamePlaceLater) {
  SimulatedSite site(yard());
  SimulatedPlayer& walker = site.join("Ada", kPoorLine);
  SimulatedPlayer& watcher = site.join("Bo", kPoorLine);
  const Vec3 start = walker.position();

  walker.client.set_input(kForward);
  site.run(48);
  EXPECT_LT(walker.position().GetZ(), start.GetZ() - 0.01F);

  site.run(952);
  walker.client.set_input({});
  site.run(1000);
  EXPECT_NEAR(start.GetZ() - walker.position().GetZ(), Mobility().walk_speed, 0.3);
  const Vec3 seen(watcher.actors.at(walker.status().player).motion.pose.position);
  EXPECT_LT((seen - walker.position()).Length(), 0.01);
}

TEST(Prediction, LostInputsAreCorrectedSmoothlyAndPlayGoesOn) {
  SimulatedSite site(yard());
  SimulatedPlayer& player = site.join("Ada");
  player.client.set_input(kForward);
  site.run(500);

  player.lost_up = MessageKind::Inputs;
  float longest_move = 0;
  for (int frame = 0; frame < 150; ++frame) {
    if (frame == 60) player.lost_up.reset();
    const Vec3 before(player.client.own_traveler()->pose.position);
    site.run(8);
    longest_move = std::max(longest_move, (Vec3(player.client.own_traveler()->pose.position) - before).Length());
  }
  const uint32_t corrections = player.status().corrections;
  EXPECT_GT(corrections, 0U);
  EXPECT_LT(longest_move, 0.1);

  site.run(2000);
  EXPECT_EQ(player.status().corrections, corrections);
}

TEST(Prediction, ABacklogOfContradictionsIsOneCorrectionFromTheLastOfThem) {
  const auto content = must(WorldShelf().content(yard()));
  const LivePlace place(*content, *content->find_place("yard"));
  Traveler truth = spawn_traveler(place, 0, Vec3::sZero());
  Prediction prediction(place, truth);
  for (Tick tick = 1; tick <= 60; ++tick) prediction.step(kForward, tick);
  const Traveler mistaken = prediction.traveler();

  // The room heard none of the first 30 inputs.
  int corrections = 0;
  for (Tick tick = 1; tick <= 30; ++tick) {
    step_traveler(place, truth, {}, tick);
    corrections += prediction.confirm(truth) ? 0 : 1;
  }
  EXPECT_EQ(corrections, 1);
  EXPECT_EQ(prediction.traveler(), mistaken);

  prediction.correct();
  for (Tick tick = 31; tick <= 60; ++tick) step_traveler(place, truth, kForward, tick);
  EXPECT_EQ(prediction.traveler(), truth);
}

TEST(Prediction, APageThatWasFrozenPicksUpWhereTheRoomIs) {
  SimulatedSite site(yard(kFerryUnderSpawn));
  SimulatedPlayer& player = site.join("Ada");
  SimulatedPlayer& watcher = site.join("Bo");
  player.frozen = true;
  site.run(5000);
  player.frozen = false;
  player.client.set_input(kForward);
  site.run(500);
  player.client.set_input({});
  site.run(1000);

  EXPECT_FALSE(player.closed_with);
  const ActorPose seen = watcher.actors.at(player.status().player).motion.pose;
  EXPECT_NE(seen.platform, BodyKey{});
  EXPECT_LT((Vec3(seen.position) - Vec3(player.client.own_traveler()->pose.position)).Length(), 0.01);
}

TEST(Prediction, AJumpShorterThanATickStillCounts) {
  SimulatedSite site(yard());
  SimulatedPlayer& player = site.join("Ada");
  player.client.set_input({.jump = true});
  player.client.set_input({});
  site.run(100);
  EXPECT_FALSE(player.status().grounded);
}

}  // namespace
}  // namespace dw
