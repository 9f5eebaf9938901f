// One tick of the prop solver, with as many props as a place can have, among 10,000 objects.

#include <benchmark/benchmark.h>

#include "core/limits.h"
#include "crowded_world.h"
#include "hosting/props/jolt_solver.h"

namespace dw {
namespace {

class PropTable {
 public:
  /// The props lie in rows on a table, with 200 travelers walking below it.
  PropTable() {
    constexpr std::array kShapes = {"box", "sphere", "cylinder", "cone"};
    std::string objects = box("table", "[0, 4.5, 0]", "[60, 1, 60]") + scattered_objects("thing", 10'000);
    for (size_t i = 0; i < kMaxPropsPerPlace; ++i) {
      objects += concat(R"({"id": "prop-)", i, R"(", "scale": 0.5, "shape": ")", kShapes[i % 4], R"(", "position": [)",
                        i % 16, ", 5.25, ", i / 16, R"(], "prop": {"name": "thing"}},)");
    }
    content_ = WorldShelf().content(yard(objects)).value();
    place_.emplace(*content_, *content_->find_place("yard"));
    for (uint32_t i = 0; i < 200; ++i) {
      shovers_.push_back({PlayerId{i + 1}, Vec3(static_cast<float>(i) / 10, 1, 5), Vec3(3, 0, 0)});
    }
  }

  void run(int ticks) {
    for (; ticks > 0; --ticks) {
      std::vector<PropState> changed;
      solver_->step(*place_, ++tick_, shovers_, changed);
      for (const PropState& state : changed) place_->update(state);
    }
  }

  void toss_all() {
    for (const LiveProp& prop : place_->props()) {
      place_->update({prop.id, "yard", Placement::of(prop.home), {1, 3, 0}, {4, 0, 2}, false, tick_});
    }
  }

  void revise() { solver_->forget(); }

 private:
  std::shared_ptr<const Content> content_;
  std::optional<LivePlace> place_;
  std::vector<Shover> shovers_;
  std::unique_ptr<PropSolver> solver_ = make_jolt_solver();
  Tick tick_ = 0;
};

void props_asleep(benchmark::State& state) {
  PropTable table;
  table.run(5 * kTicksPerSecond);
  for (auto _ : state) table.run(1);
}

void props_all_tumbling(benchmark::State& state) {
  PropTable table;
  for (int tick = 0; auto _ : state) {
    if (tick++ % (2 * kTicksPerSecond) == 0) table.toss_all();
    table.run(1);
  }
}

void props_just_after_a_revision(benchmark::State& state) {
  PropTable table;
  for (auto _ : state) {
    table.revise();
    table.run(1);
  }
}

BENCHMARK(props_asleep)->Unit(benchmark::kMicrosecond);
BENCHMARK(props_all_tumbling)->Unit(benchmark::kMicrosecond);
BENCHMARK(props_just_after_a_revision)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace dw
