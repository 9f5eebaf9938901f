// Moving one solid object, or saving a script, under a crowd, through the real server. docs/performance.md explains
// each figure.

#include <future>

#include <benchmark/benchmark.h>

#include "authoring/world_file.h"
#include "cli/bots/crowd.h"
#include "cli/process.h"
#include "crowded_world.h"
#include "support/real_program.h"
#include "support/triangle_model.h"

namespace dw {
namespace {

constexpr uint32_t kBots = 200;
constexpr int kApplies = 40;
constexpr int64_t kAnnexObjects = 100;
/// Between applies, so that the bots' answers are in and each apply starts from ordinary play.
constexpr std::chrono::milliseconds kPause{200};

/// The bots are in the yard, which holds most of it. The annex and the model never change.
std::string world_after(int edit, int64_t objects, bool has_script = false) {
  std::string world = yard(concat(has_script ? R"({"id": "game", "script": {"id": "game"}},)" : "",
                                  box("moved", concat("[", edit, ", 20, 0]"), "1"),
                                  R"({"id": "boat", "model": "sail", "position": [45, 0, 45]},)",
                                  scattered_objects("thing", objects - kAnnexObjects - 3)),
                           concat(R"("models": [{"id": "sail", "file": "sail.gltf"}],)",
                                  has_script ? R"("scripts": [{"id": "game", "file": "game.ts"}])" : ""));
  constexpr std::string_view kPlaces = R"("places": [)";
  return world.insert(world.find(kPlaces) + kPlaces.size(),
                      concat(R"({"id": "annex", "objects": [)", scattered_objects("spare", kAnnexObjects), "]},"));
}

/// Each edit has every player's state migrated.
std::string script_after(int edit, int64_t lines) {
  std::string text = concat(R"(import { script } from 'darkwind';
export default script({
  version: )",
                            edit + 1, R"(, playerState: { coins: 0 },
  migrate({ state }) { state.coins += rule0([1, 2], 1); },
});
)");
  for (int64_t i = 0; i < lines / 5 - 1; ++i) {
    text += concat("function rule", i, R"((scores: number[], bonus: number): number {
  const best: number = Math.max(...scores.filter((score) => score > 0));
  if (best > 100) return Math.round(best / 2) + bonus;
  return scores.reduce((sum: number, score: number) => sum + score, bonus);
}
)");
  }
  return text;
}

/// A server, and a crowd that plays in it on a thread of this process.
class Stage {
 public:
  explicit Stage(int64_t objects, int64_t script_lines = 0) : objects_(objects), script_lines_(script_lines) {
    allow_many_connections();
    folder_.write("sail.gltf", triangle_model());
    folder_.write("game.ts", script_after(0, script_lines));
    server_.emplace(Words{"serve", "--world", folder_.write("world.json", world_after(0, objects, script_lines > 0)),
                          "--data-dir", folder_ / "data", "--port", "0", "--editor", "--editor-key", "bench",
                          "--start-development"});
    address_ = server_->await_address("Apply:");
    crowd_.emplace(loop_, address_, CrowdPlan{.rooms = {"development"}, .count = kBots});
    thread_ = std::jthread([this](const std::stop_token& stop) {
      const std::stop_callback on_stop(stop, [this] { loop_.post([this] { loop_.stop(); }); });
      loop_.run();
    });
    await_bots(0);
  }

  struct Timing {
    Millis from_save = 0;
    Millis from_apply = 0;
  };

  Timing apply(int edit) {
    const Document document =
        read_world_file(folder_.write("world.json", world_after(edit, objects_))).value().document;
    const std::string draft = concat(R"({"baseRevision":)", edit, R"(,"document":)", document.text, '}');

    const Millis saving = now_ms();
    call("PUT", "/api/authoring/draft", draft);
    const Millis applying = now_ms();
    std::string report = call("POST", kDevelopment,
                              concat(R"({"baseRevision":)", edit + 1, R"(,"baseHash":")", document.hash.hex(), "\"}"));
    wait_until("it is decided",
               [&] { return json_at(report = call("GET", kDevelopment), "/operation/state") != "preparing"; });
    const Millis live = now_ms();

    if (json_at(report, "/operation/state") != "live" || json_at(report, "/operation/ready") != concat(kBots)) {
      throw std::runtime_error("not every bot took part in an apply: " + report);
    }
    await_bots(edit);
    return {live - saving, live - applying};
  }

  /// From the file's being written until `darkwind apply` has ended.
  Millis save_script(int edit) {
    const Millis saving = now_ms();
    folder_.write("game.ts", script_after(edit, script_lines_));
    const std::string url = concat("http://127.0.0.1:", address_.port);
    const Exit applied = darkwind({"apply", folder_ / "world.json", "--url", url, "--editor-key", "bench"});
    const Millis live = now_ms();
    if (applied.code != 0) throw std::runtime_error(applied.err);
    await_bots(edit);
    return live - saving;
  }

  /// A sample of /metrics, by all that comes before its value.
  double metric(std::string_view name) const {
    const std::string text = call("GET", "/metrics");
    const std::string label = concat("\ndarkwind_", name, ' ');
    return std::stod(text.substr(text.find(label)).substr(label.size()));
  }

  /// What the bots have downloaded, or would have if they shared no cache of downloads.
  double parts_wanted() {
    return static_cast<double>(
        ask([](const Crowd& crowd) { return crowd.commons().parts_downloaded() + crowd.commons().parts_recalled(); }));
  }

  double troubles() {
    return static_cast<double>(ask([](const Crowd& crowd) {
      uint64_t count = 0;
      for (const BotReport& bot : crowd.reports()) count += bot.status.corrections + bot.reconnections;
      return count;
    }));
  }

 private:
  static constexpr const char* kDevelopment = "/api/authoring/development";

  std::string call(std::string method, std::string target, std::string body = {}) const {
    const Result<HttpResponse> response =
        fetch(address_, {std::move(method), std::move(target), {{"authorization", "Bearer bench"}}, std::move(body)});
    if (!response) throw std::runtime_error(response.error().message);
    if (response->status != 200) throw std::runtime_error(std::string(response->text()));
    return std::string(response->text());
  }

  uint64_t ask(const std::function<uint64_t(const Crowd&)>& question) {
    std::packaged_task<uint64_t()> task([&] { return question(*crowd_); });
    std::future<uint64_t> answer = task.get_future();
    loop_.post([asked = std::make_shared<decltype(task)>(std::move(task))] { (*asked)(); });
    return answer.get();
  }

  void await_bots(int revisions) {
    const auto is_ready = [&](const BotReport& bot) {
      return bot.status.phase == Phase::Playing && std::cmp_equal(bot.status.revisions_applied, revisions);
    };
    // Asking is work for the bots' thread, so it is not done while they may be switching.
    wait_until("every bot plays the revision", [&] {
      std::this_thread::sleep_for(kPause);
      return ask([&](const Crowd& crowd) { return std::ranges::count_if(crowd.reports(), is_ready); }) == kBots;
    });
  }

  int64_t objects_;
  int64_t script_lines_;
  ScratchFolder folder_;
  std::optional<RealProgram> server_;
  ServerAddress address_;
  EventLoop loop_{EventLoop::Traffic::Crowd};
  std::optional<Crowd> crowd_;
  std::jthread thread_;
};

double p95(std::vector<double> values) {
  std::ranges::sort(values);
  return values[(values.size() * 95 + 99) / 100 - 1];
}

void measure_applies(benchmark::State& state) {
  Stage stage(state.range(0));
  const auto built = [&] {
    return stage.metric("places_compiled_total") + stage.metric("cells_compiled_total") +
           stage.metric("models_compiled_total");
  };
  const double built_before = built();
  const double wanted_before = stage.parts_wanted();
  const double troubles_before = stage.troubles();

  std::vector<double> from_save;
  std::vector<double> from_apply;
  double thread_hold = 0;
  double input_hold = 0;
  for (int edit = 1; auto _ : state) {
    const Stage::Timing timing = stage.apply(edit++);
    state.SetIterationTime(timing.from_apply / 1000);
    from_save.push_back(timing.from_save);
    from_apply.push_back(timing.from_apply);
    thread_hold = std::max(thread_hold, stage.metric(R"(longest_turn_seconds{room="development"})"));
    input_hold = std::max(input_hold, stage.metric(R"(input_hold_seconds{room="development"})"));
  }

  state.counters["apply_p95_ms"] = p95(from_apply);
  state.counters["save_and_apply_p95_ms"] = p95(from_save);
  state.counters["thread_hold_max_ms"] = thread_hold * 1000;
  state.counters["input_hold_max_ms"] = input_hold * 1000;
  state.counters["corrected_or_reconnected"] = stage.troubles() - troubles_before;
  state.counters["compiled_per_apply"] = (built() - built_before) / kApplies;
  state.counters["downloaded_per_apply"] = (stage.parts_wanted() - wanted_before) / kApplies;
}

void measure_saves(benchmark::State& state) {
  Stage stage(1000, state.range(0));
  std::vector<double> times;
  for (int edit = 1; auto _ : state) state.SetIterationTime(times.emplace_back(stage.save_script(edit++)) / 1000);
  state.counters["live_p95_ms"] = p95(times);
}

template <void (*Measure)(benchmark::State&)>
void guarded(benchmark::State& state) {
  try {
    Measure(state);
  } catch (const std::exception& failure) {
    state.SkipWithError(failure.what());
  }
}

BENCHMARK(guarded<measure_saves>)
    ->Name("save_script_under_200_bots")
    ->Arg(100)
    ->Arg(500)
    ->Iterations(kApplies)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(guarded<measure_applies>)
    ->Name("apply_under_200_bots")
    ->Arg(1000)
    ->Arg(10'000)
    ->Iterations(kApplies)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace dw
