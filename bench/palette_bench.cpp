#include <benchmark/benchmark.h>

#include "presentation/animator.h"
#include "presentation/palette.h"
#include "support/skeletons.h"

namespace dw {
namespace {

/// One actor, half way between two clips that turn every joint: sampling, blend, hierarchy, palette and bounds.
void blend_to_palette(benchmark::State& state) {
  const Rig rig{.asset = std::make_shared<Asset>(Asset{.model = column_model(static_cast<uint32_t>(state.range(0)))}),
                .idle_clip = 2,
                .walk_clip = 1,
                .meshes = {0}};
  Animator animator(rig);
  const PaletteLayout layout(rig.asset->model, rig.meshes);
  std::vector<Mat44> palette(layout.size());

  Gait gait{.walk = 0.5F};
  while (state.KeepRunning()) {
    gait.phase = gait.phase < 0.98F ? gait.phase + 0.017F : 0;
    AABox bounds = layout.write(animator.pose(gait, 1 - gait.phase, Mat44::sIdentity()), palette);
    benchmark::DoNotOptimize(bounds);
    benchmark::ClobberMemory();
  }
}
BENCHMARK(blend_to_palette)->ArgName("joints")->Arg(14)->Arg(65);

}  // namespace
}  // namespace dw
