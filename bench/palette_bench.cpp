#include <benchmark/benchmark.h>

#include "column_blender.h"

namespace dw {
namespace {

void blend_to_palette(benchmark::State& state) {
  std::vector<Mat44> palette(state.range(0));
  ColumnBlender blender(static_cast<uint32_t>(palette.size()));
  for (double seconds = 0; state.KeepRunning(); seconds += kTickSeconds) {
    AABox bounds = blender.write(seconds, palette);
    benchmark::DoNotOptimize(bounds);
    benchmark::ClobberMemory();
  }
}
BENCHMARK(blend_to_palette)->ArgName("joints")->Arg(14)->Arg(65);

}  // namespace
}  // namespace dw
