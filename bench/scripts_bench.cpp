// What scripts cost a room. docs/performance.md explains each figure.

#include <fstream>
#include <list>

#include <benchmark/benchmark.h>
#include <malloc.h>

#include "scripting/scripts.h"
#include "support/rows.h"
#include "support/worlds.h"

namespace dw {
namespace {

constexpr std::string_view kCoin = R"({
  props: { worth: 1 }, state: { taken: 0 }, roomState: { total: 0 }, playerState: { coins: 0 },
  on: {
    start({ self }) { self.every('refill', 3600); },
    enter({ self, player, room }) {
      player.state.coins += self.props.worth;
      self.state.taken += 1;
      room.state.total += 1;
    },
  },
})";

constexpr std::string_view kRunaways[] = {
    "for (;;) {}",
    "const all = []; for (;;) all.push({ all });",
    "const all = []; for (;;) all.push(new ArrayBuffer(1 << 18));",
    "let text = 'x'; for (;;) text = (text + text).toUpperCase();",
    "const deep = () => deep() + 1; for (;;) try { deep(); } catch {}",
    "/(a+)+$/.test('a'.repeat(40) + 'b');",
    "(7n ** 300000n).toString();",
    "for (;;) room.ray([0, 9, 0], [1, -1, 0]);",
    "for (let i = 0; ; i++) room.hud.set('n', { counter: i });",
    "for (;;) room.objects();",
    "throw new Error('no luck');",
};

std::shared_ptr<const Content> world_of(std::string_view script, int64_t objects) {
  std::string listed;
  for (int64_t i = 0; i < objects; ++i)
    listed += concat(R"({"id": "coin-)", i, R"(", "script": {"id": "coin", "props": {}}},)");
  WorldShelf shelf;
  shelf.add_script("coin.js", script);
  return shelf.content(yard(listed, R"("scripts": [{"id": "coin", "file": "coin.js"}])")).value();
}

/// A room's simulation and scripts, with one player, once every object has started.
class Table {
 public:
  explicit Table(std::shared_ptr<const Content> content) : simulation_(std::move(content)) {
    simulation_.enter(kPlayer, {}, 1);
    while (scripts_.next_run(simulation_)) transact(simulation_, [&](Transaction& change) { run(change); }, true);
  }

  /// From the call's being posted to its rows' being applied.
  void enter(std::string object) {
    transact(simulation_, [&](Transaction& change) {
      post(change, {ScriptHandler::Enter, std::move(object), kPlayer});
      run(change);
    });
  }

  int64_t total() const { return std::stoll(simulation_.state().find<ScriptValue>(of_room("total"))->json); }
  size_t failures = 0;

 private:
  static constexpr PlayerId kPlayer{1};

  void run(Transaction& change) { scripts_.run(simulation_, change, now_ += kTickMs); }

  Simulation simulation_;
  Scripts scripts_{1, [this](const ScriptLine& line) { failures += line.is_failure; }};
  Millis now_ = 0;
};

void script_handler(benchmark::State& state) {
  Table table(world_of(kCoin, state.range(0)));
  Random random(1);
  for (auto _ : state) table.enter(concat("coin-", random.below(static_cast<uint32_t>(state.range(0)))));
  if (table.total() != state.iterations()) state.SkipWithError("not every handler ran");
}
BENCHMARK(script_handler)->Arg(10)->Arg(10'000);

/// The slowest kind, by the median of the calls that it gets before it is paused.
void script_runaway(benchmark::State& state) {
  double slowest = 0;
  for (auto _ : state) {
    for (const std::string_view code : kRunaways) {
      Table table(world_of(concat("{ on: { enter({ room }) { ", code, " } } }"), 1000));
      std::array<double, kMaxFailuresInARow> times{};
      for (double& time : times) {
        const auto began = std::chrono::steady_clock::now();
        table.enter("coin-0");
        time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
      }
      if (table.failures <= times.size()) return state.SkipWithError(concat("it did not fail: ", code));
      std::ranges::sort(times);
      if (times[times.size() / 2] > slowest) slowest = times[times.size() / 2], state.SetLabel(std::string(code));
    }
  }
  state.counters["slowest_ms"] = slowest;
}
BENCHMARK(script_runaway)->Iterations(1);

double resident_kib() {
  malloc_trim(0);
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1024;
}

/// Of a room with a player in it, with and without a script.
void script_memory(benchmark::State& state) {
  constexpr int kRooms = 100;
  const auto content = state.range(0) ? world_of(kCoin, 10) : WorldShelf().content(yard()).value();
  for (auto _ : state) {
    const double before = resident_kib();
    std::list<Table> tables;
    for (int room = 0; room < kRooms; ++room) tables.emplace_back(content).enter("coin-0");
    state.counters["room_kib"] = (resident_kib() - before) / kRooms;
  }
}
BENCHMARK(script_memory)->Arg(0)->Arg(1)->Iterations(1);

}  // namespace
}  // namespace dw
