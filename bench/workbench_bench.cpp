// What the atelier's worker does for a creator in a large place.

#include <benchmark/benchmark.h>

#include "core/check.h"
#include "crowded_world.h"
#include "workbench/atelier.h"

namespace dw::workbench {
namespace {

constexpr int64_t kObjects = 10'000;
const Lens kLens{.position = Vec3(20, 15, 30), .size = {1280, 720}};

class CrowdedAtelier {
 public:
  CrowdedAtelier() { edit(); }

  /// From a draft's text to its scene and first picture.
  void edit() {
    atelier.validator().read(drafts_[generation_ % 2]);
    DW_CHECK(!atelier.show("yard") && !atelier.stage().empty() && atelier.finish_staging(++generation_, true));
    draw();
  }

  void draw() { benchmark::DoNotOptimize(atelier.take_picture(kLens, {.routes = true}, Space::World, 0)); }

  Atelier atelier;

 private:
  const std::string drafts_[2] = {crowded_world(kObjects, 0), crowded_world(kObjects, 1)};
  Generation generation_ = 0;
};

void atelier_edit(benchmark::State& state) {
  CrowdedAtelier crowded;
  for (auto _ : state) crowded.edit();
}

void atelier_orbit(benchmark::State& state) {
  CrowdedAtelier crowded;
  for (auto _ : state) crowded.draw();
}

void atelier_pick(benchmark::State& state) {
  const CrowdedAtelier crowded;
  const Exhibit& exhibit = *crowded.atelier.workbench()->exhibit();
  for (auto _ : state) benchmark::DoNotOptimize(pick_at(exhibit, kLens, {640, 360}).value());
}

/// One picture, with this many objects selected.
void atelier_drag(benchmark::State& state) {
  CrowdedAtelier crowded;
  const Layout& layout = crowded.atelier.workbench()->layout();
  std::vector<std::string> ids(state.range(0));
  for (uint32_t object = 0; object < ids.size(); ++object) ids[object] = layout.placement(object).id;
  crowded.atelier.edit()->select(ids);
  float metres = 0;
  for (auto _ : state) {
    crowded.atelier.edit()->drag({.amount = Vec3(metres += 0.01F, 0, 0)});
    crowded.draw();
  }
}

BENCHMARK(atelier_edit)->Unit(benchmark::kMillisecond);
BENCHMARK(atelier_orbit)->Unit(benchmark::kMillisecond);
BENCHMARK(atelier_pick)->Unit(benchmark::kMillisecond);
BENCHMARK(atelier_drag)->Arg(1)->Arg(kObjects)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace dw::workbench
