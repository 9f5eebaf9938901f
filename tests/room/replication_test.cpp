#include "room/replication/rounds.h"
#include "support/results.h"
#include "support/simulated_site.h"

namespace dw {
namespace {

const ActorMotion& seen_by(const SimulatedPlayer& watcher, const SimulatedPlayer& other) {
  return watcher.actors.at(other.status().player).motion;
}

TEST(Stamps, AdvanceOnceForEachInputSteppedAndCarrySimulationTime) {
  SimulatedSite site(yard());
  RawSocket& watcher = site.join_raw(site.open_session());
  RawSocket& mover = site.join_raw(site.open_session());
  const auto sample = [&] { return site.run(150), watcher.snapshots.samples().at(0).sample; };
  const Sample first = sample();

  const Tick tick = site.room().health().tick;
  mover.send_inputs(tick, {});
  const Sample stepped = sample();
  EXPECT_EQ(stepped.sequence, first.sequence + 3);
  EXPECT_EQ(stepped.tick, tick + 2);

  // Repeats, another epoch's inputs, inputs from the far future, heartbeats and presence all leave it alone.
  mover.send_inputs(tick, {});
  mover.send_inputs(site.room().health().tick, {}, 99);
  mover.send_inputs(tick + 100'000, {});
  mover.say(Ping{});
  mover.say(Visibility{true});
  site.join("Cy");
  site.run(2000);
  EXPECT_EQ(sample(), stepped);
}

TEST(Stamps, EachConnectionIsANewStream) {
  SimulatedSite site(yard());
  SimulatedPlayer& watcher = site.join("Ada");
  SimulatedPlayer& other = site.join("Bo");
  site.run(1000);
  const MotionStamp before = seen_by(watcher, other).stamp;

  other.cut();
  site.run(100);
  EXPECT_TRUE(watcher.actors.empty());
  EXPECT_EQ(watcher.status().travelers, 1U);
  site.run_until([&] { return !watcher.actors.empty(); });
  EXPECT_NE(seen_by(watcher, other).stamp.stream, before.stream);
  EXPECT_LT(seen_by(watcher, other).stamp.sequence, before.sequence);
  EXPECT_GT(seen_by(watcher, other).stamp.time, before.time);
}

TEST(Stamps, TimeNeverRunsBackOrAheadOfTheRoomOverAPoorLine) {
  SimulatedSite site(yard());
  SimulatedPlayer& watcher = site.join("Ada");
  SimulatedPlayer& other = site.join("Bo", {.least = 20, .jitter = 400});
  site.run(200);
  MotionStamp last = seen_by(watcher, other).stamp;
  for (int i = 0; i < 500; ++i) {
    other.client.set_input(Input::toward(static_cast<float>(i) * 0.05F, 1));
    site.run(20);
    const MotionStamp stamp = seen_by(watcher, other).stamp;
    ASSERT_EQ(stamp.time > last.time, stamp.sequence > last.sequence);
    ASSERT_GE(stamp.time, last.time);
    ASSERT_LE(stamp.time, static_cast<Millis>(site.room().health().tick) * kTickMs);
    ASSERT_LE(std::abs(seen_by(watcher, other).pose.yaw), kPi);
    last = stamp;
  }
  EXPECT_GT(last.sequence, 400U);
}

TEST(Locomotion, SpeedIsTheTravelersOwnAndZeroWhilePaused) {
  SimulatedSite site(yard(kFerryUnderSpawn));
  SimulatedPlayer& watcher = site.join("Ada");
  SimulatedPlayer& rider = site.join("Bo");
  site.run(3000);
  const Vec3 underway = rider.position();
  const ActorPose seated = seen_by(watcher, rider).pose;
  site.run(500);
  EXPECT_GT((rider.position() - underway).Length(), 0.5);
  EXPECT_NE(seated.platform, BodyKey{});
  EXPECT_EQ(seen_by(watcher, rider).pose.position, seated.position);
  EXPECT_EQ(seen_by(watcher, rider).pose.locomotion->speed, 0);

  rider.client.set_input(Input::toward(0, 1));
  site.run(500);
  EXPECT_NEAR(seen_by(watcher, rider).pose.locomotion->speed, Mobility().walk_speed, 0.07);

  // Coasting to a stop would show speeds in between.
  rider.client.set_input({.throttle = Input::kFullThrottle, .paused = true});
  site.run_until([&] { return seen_by(watcher, rider).pose.locomotion->speed < Mobility().walk_speed - 0.1F; });
  EXPECT_EQ(seen_by(watcher, rider).pose.locomotion->speed, 0);
}

TEST(Replication, LostSnapshotsAreMadeGoodByAKeyframe) {
  SimulatedSite site(yard());
  SimulatedPlayer& watcher = site.join("Ada");
  SimulatedPlayer& walker = site.join("Bo");
  site.run(200);
  watcher.lost_down = MessageKind::Snapshot;
  walker.client.set_input(Input::toward(1, 1));
  site.run(4000);
  walker.client.set_input({});
  site.run(500);
  EXPECT_GT((Vec3(seen_by(watcher, walker).pose.position) - walker.position()).Length(), 10);

  watcher.lost_down.reset();
  site.run(200);
  EXPECT_LT((Vec3(seen_by(watcher, walker).pose.position) - walker.position()).Length(), 0.01);
  EXPECT_FALSE(watcher.closed_with);
  EXPECT_EQ(watcher.status().corrections, 0U);
}

TEST(Replication, EveryoneSeesEveryoneThroughComingsAndGoings) {
  SimulatedSite site(yard());
  Random random(3);
  std::vector<SimulatedPlayer*> players;
  for (int round = 0; round < 120; ++round) {
    if (players.size() < 8) players.push_back(&site.start_player({}));
    SimulatedPlayer& player = *players[random.below(static_cast<uint32_t>(players.size()))];
    player.client.set_input(Input::toward(random.between(-kPi, kPi), 1));
    if (player.is_playing() && random.one_in(3)) player.cut();
    site.run(random.between(4, 60));
  }
  for (SimulatedPlayer* player : players) player->client.set_input({});
  site.run(2000);

  for (const SimulatedPlayer* watcher : players) {
    ASSERT_EQ(watcher->actors.size(), players.size() - 1);
    for (const SimulatedPlayer* other : players) {
      if (other == watcher) continue;
      EXPECT_LT((Vec3(seen_by(*watcher, *other).pose.position) - other->position()).Length(), 0.01);
    }
  }
}

TEST(Replication, AClientIsToldOfItsNearest256) {
  SimulatedSite site(yard());
  SimulatedPlayer& outlier = site.join("Far");
  outlier.client.set_input(Input::toward(0, 1));
  site.run(3000);
  outlier.client.set_input({});
  SimulatedPlayer& watcher = site.join("Ada");
  site.commit_ms = 0;
  for (size_t i = 1; i < kMaxInterest; ++i) site.join_raw(site.open_session()).lost_down = MessageKind::Snapshot;
  site.run(100);
  EXPECT_EQ(watcher.actors.size(), kMaxInterest);
  EXPECT_TRUE(watcher.actors.contains(outlier.status().player));

  site.join_raw(site.open_session());
  site.run(100 + kRoundsPerTurn * kTicksPerSnapshot * kTickMs);
  EXPECT_EQ(watcher.actors.size(), kMaxInterest);
  EXPECT_FALSE(watcher.actors.contains(outlier.status().player));
  EXPECT_EQ(watcher.status().travelers, kMaxInterest + 2);
}

TEST(Replication, InACrowdOneWhoLeavesIsDroppedInThatVeryRound) {
  SimulatedSite site(yard());
  const SimulatedPlayer& watcher = site.join("Ada");
  site.commit_ms = 0;
  std::map<PlayerId, RawSocket*> others;
  while (others.size() < kMaxInterest + 20) {
    RawSocket& other = site.join_raw(site.open_session());
    other.lost_down = MessageKind::Snapshot;
    others[other.last<Welcome>().player] = &other;
  }
  site.run(300);
  for (size_t round = 0; round < 2 * kRoundsPerTurn; ++round) {
    const PlayerId leaver = watcher.actors.begin()->first;
    others.at(leaver)->cut();
    site.run(kTicksPerSnapshot * kTickMs + 10);
    EXPECT_FALSE(watcher.actors.contains(leaver));
    EXPECT_GE(watcher.actors.size(), kMaxInterest - kRoundsPerTurn);
  }
}

}  // namespace
}  // namespace dw
