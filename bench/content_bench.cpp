// What moving one solid object costs before a room hears of it, and then on each client.

#include <benchmark/benchmark.h>

#include "content/loader.h"
#include "support/worlds.h"

namespace dw {
namespace {

/// One place, as an editor would send it. `edit` moves one object.
std::string crowded_world(int64_t objects, int edit) {
  constexpr std::string_view kShapes[] = {"box", "sphere", "cylinder", "cone"};
  std::string list = box("moved", concat("[", edit, ", 0, 0]"), "1");
  for (int64_t i = 2; i < objects; ++i) {
    const auto spread = [&](int64_t step) { return static_cast<double>(i * step % 20'011) / 100 - 100; };
    list += concat(R"({"id": "thing-)", i * 7919 % 100'003, R"(", "shape": ")", kShapes[i % 4], R"(", "position": [)",
                   spread(104'729), ", 0.5, ", spread(1'299'709), R"(], "rotation": [0, )", i % 360,
                   R"(, 0], "scale": [1.5, 2, 0.75], "material": {"color": "#8a6f4d", "roughness": 0.6}},)");
  }
  return yard(list);
}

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
    ContentLoader loader = ContentLoader::open(*world.manifest, "", cache).value();
    loader.supply(world.places[0].hash, *world.places[0].bytes).value();
    benchmark::DoNotOptimize(loader.finish().value());
  }
}

BENCHMARK(read_edited_document)->Arg(1000)->Arg(10'000)->Unit(benchmark::kMillisecond);
BENCHMARK(compile_edited_world)->Arg(1000)->Arg(10'000)->Unit(benchmark::kMillisecond);
BENCHMARK(load_edited_place)->Arg(1000)->Arg(10'000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace dw
