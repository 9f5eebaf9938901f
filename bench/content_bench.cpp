// What moving one solid object costs before a room hears of it, and then on each client.

#include <benchmark/benchmark.h>

#include "content/loader.h"
#include "crowded_world.h"

namespace dw {
namespace {

void read_edited_document(benchmark::State& state) {
  const std::string text = crowded_world(state.range(0), 0);
  for (auto _ : state) benchmark::DoNotOptimize(read_document(text).value());
}

void compile_edited_world(benchmark::State& state) {
  ContentCache cache;
  const auto compile = [&](const Document& document) { return compile_world(document, {}, cache).value(); };
  const CompiledWorld live = compile(read_document(crowded_world(state.range(0), 0)).value());
  const Document edited = read_document(crowded_world(state.range(0), 1)).value();
  for (auto _ : state) benchmark::DoNotOptimize(compile(edited));
}

void load_edited_place(benchmark::State& state) {
  const CompiledWorld world = WorldShelf().compile(crowded_world(state.range(0), 1)).value();
  ContentCache cache;
  for (auto _ : state) {
    ContentLoader loader = ContentLoader::open(*world.manifest, {.vicinity = Vicinity::everywhere()}, cache).value();
    while (!loader.missing().empty()) {
      const Digest part = loader.missing().back().hash;
      loader.supply(part, *world.texts.at(part)).value();
    }
    benchmark::DoNotOptimize(loader.finish().value());
  }
}

BENCHMARK(read_edited_document)->Arg(1000)->Arg(10'000)->Unit(benchmark::kMillisecond);
BENCHMARK(compile_edited_world)->Arg(1000)->Arg(10'000)->Unit(benchmark::kMillisecond);
BENCHMARK(load_edited_place)->Arg(1000)->Arg(10'000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace dw
