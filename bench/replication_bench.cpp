// How far what clients are told lies from the truth. The room and its clients are the real ones, on a simulated clock
// and network, so that each sample can be held against the room's own state at the tick of its stamp.

#include <fstream>

#include <benchmark/benchmark.h>

#include "support/simulated_site.h"

namespace dw {
namespace {

constexpr size_t kWatchers = 10;
constexpr Millis kSettlingMs = 4000;
constexpr Millis kWatchedMs = 6000;
constexpr Millis kLookIntervalMs = 4;
/// A leg lasts a second and a half on average, as a bot's does.
constexpr uint32_t kLooksPerLeg = 375;

std::string crowd_world() {
  std::ifstream file(CROWD_WORLD);
  return {std::istreambuf_iterator(file), {}};
}

class Audit {
 public:
  void note_truth(const Room& room) {
    for (const TravelerReport& traveler : room.travelers()) {
      truth_[{traveler.player, traveler.tick}] = {.position = traveler.position, .yaw = traveler.yaw};
    }
  }

  void note_samples(const SimulatedPlayer& watcher) {
    for (const auto& [id, actor] : watcher.actors) {
      const Moment moment{id, std::llround(actor.motion.stamp.time / kTickMs)};
      const auto truth = truth_.find(moment);
      if (truth == truth_.end() || !seen_.emplace(&watcher, moment).second) continue;
      const ActorPose& told = actor.motion.pose;
      metres_ = std::max(metres_, (Vec3(told.position) - Vec3(truth->second.position)).Length());
      radians_ = std::max(radians_, std::abs(normalize_angle(told.yaw - truth->second.yaw)));
    }
  }

  void report(benchmark::State& state, size_t pairs) const {
    if (seen_.empty()) return state.SkipWithError("no sample had a tick that the room was seen at");
    state.counters["error_mm"] = metres_ * 1000;
    state.counters["error_degrees"] = JPH::RadiansToDegrees(radians_);
    state.counters["samples_hz"] = static_cast<double>(seen_.size()) / static_cast<double>(pairs) / (kWatchedMs / 1000);
  }

 private:
  using Moment = std::pair<PlayerId, Tick>;

  std::map<Moment, ActorPose> truth_;
  std::set<std::pair<const SimulatedPlayer*, Moment>> seen_;
  float metres_ = 0;
  float radians_ = 0;
};

void replication(benchmark::State& state) {
  SimulatedSite site(crowd_world());
  std::vector<SimulatedPlayer*> players(state.range(0));
  for (SimulatedPlayer*& player : players) player = &site.start_player({});
  site.run_until([&] { return std::ranges::all_of(players, &SimulatedPlayer::is_playing); });
  // The others need only walk.
  for (SimulatedPlayer* player : players | std::views::drop(kWatchers)) player->lost_down = MessageKind::Snapshot;

  Random random(1);
  const auto steer = [&](SimulatedPlayer* player) {
    player->client.set_input(Input::toward(random.between(-kPi, kPi), 1));
  };
  const auto wander = [&](Millis duration, const auto& look) {
    for (const Millis end = site.now() + duration; site.now() < end; look()) {
      for (SimulatedPlayer* player : players) {
        if (random.one_in(kLooksPerLeg)) steer(player);
      }
      site.run(kLookIntervalMs);
    }
  };
  std::ranges::for_each(players, steer);
  wander(kSettlingMs, [] {});

  Audit audit;
  while (state.KeepRunning()) {
    wander(kWatchedMs, [&] {
      audit.note_truth(site.room());
      for (const SimulatedPlayer* watcher : players | std::views::take(kWatchers)) audit.note_samples(*watcher);
    });
  }
  audit.report(state, kWatchers * (players.size() - 1));
}
BENCHMARK(replication)->Arg(200)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace dw
