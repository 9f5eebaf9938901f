// What the atelier's worker does for a creator in a large place.

#include <benchmark/benchmark.h>

#include "core/check.h"
#include "crowded_world.h"
#include "editor/viewport.h"

namespace dw::editor {
namespace {

constexpr int64_t kObjects = 10'000;
const ViewCamera kLens{.position = Vec3(20, 15, 30), .size = {1280, 720}};

class CrowdedAtelier {
 public:
  CrowdedAtelier() { edit(); }

  /// From a draft's text to its scene and first picture.
  void edit() {
    viewport.validator().read(drafts_[generation_ % 2]);
    DW_CHECK(!viewport.show("yard") && !viewport.stage().empty() && viewport.finish_staging(++generation_, true));
    draw();
  }

  void draw() { benchmark::DoNotOptimize(viewport.take_picture(kLens, {.routes = true}, Space::World, 0)); }

  Viewport viewport;

 private:
  const std::string drafts_[2] = {crowded_world(kObjects, 0), crowded_world(kObjects, 1)};
  Generation generation_ = 0;
};

void viewport_edit(benchmark::State& state) {
  CrowdedAtelier crowded;
  for (auto _ : state) crowded.edit();
}

void viewport_orbit(benchmark::State& state) {
  CrowdedAtelier crowded;
  for (auto _ : state) crowded.draw();
}

void viewport_pick(benchmark::State& state) {
  const CrowdedAtelier crowded;
  const DraftScene& scene = *crowded.viewport.session()->scene();
  for (auto _ : state) benchmark::DoNotOptimize(pick_at(scene, kLens, {640, 360}).value());
}

/// One picture, with this many objects selected.
void viewport_drag(benchmark::State& state) {
  CrowdedAtelier crowded;
  const Layout& layout = crowded.viewport.session()->layout();
  std::vector<std::string> ids(state.range(0));
  for (uint32_t object = 0; object < ids.size(); ++object) ids[object] = layout.placement(object).id;
  crowded.viewport.edit()->select(ids);
  float metres = 0;
  for (auto _ : state) {
    crowded.viewport.edit()->drag({.amount = Vec3(metres += 0.01F, 0, 0)});
    crowded.draw();
  }
}

BENCHMARK(viewport_edit)->Unit(benchmark::kMillisecond);
BENCHMARK(viewport_orbit)->Unit(benchmark::kMillisecond);
BENCHMARK(viewport_pick)->Unit(benchmark::kMillisecond);
BENCHMARK(viewport_drag)->Arg(1)->Arg(kObjects)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace dw::editor
