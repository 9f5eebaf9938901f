// Usage: blend_crowd JOINTS ACTORS FRAMES. Built natively and as wasm, which Google Benchmark is not packaged for.
// Prints what peers/three-blend.ts prints.

#include <cstdio>
#include <cstdlib>

#include "column_blender.h"
#include "cpu_time.h"

int main(int count, char** arguments) {
  using namespace dw;
  if (count != 4) return std::fputs("Usage: blend_crowd JOINTS ACTORS FRAMES\n", stderr), 1;
  const uint32_t joints = std::atoi(arguments[1]);
  const uint32_t actors = std::atoi(arguments[2]);
  const uint32_t frames = std::atoi(arguments[3]);

  ColumnBlender blender(joints);
  std::vector<Mat44> palettes(size_t{joints} * actors);
  double warm = 0;
  for (uint32_t frame = 0; frame < 2 * frames; ++frame) {
    if (frame == frames) warm = cpu_microseconds();
    for (uint32_t actor = 0; actor < actors; ++actor) {
      const double seconds = idle_stagger_seconds(actor) + (frame + 1.0) / 60;
      (void)blender.write(seconds, std::span(palettes).subspan(size_t{joints} * actor, joints));
    }
  }

  const double each = (cpu_microseconds() - warm) / frames / actors;
  const Vec3 tip = palettes.back() * Vec3(0, 1.5F, 0);
  std::printf("{\"microseconds\": %f, \"tip\": [%f, %f, %f]}\n", each, tip.GetX(), tip.GetY(), tip.GetZ());
}
