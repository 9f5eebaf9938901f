// Usage: act_crowd ACTORS FRAMES. Built natively and as wasm. Each humanoid of 65 joints walks up a slope between two
// speeds and two directions, carries, waves, plants its feet and turns its head, to a finished palette.

#include <cstdio>
#include <cstdlib>

#include "cpu_time.h"
#include "presentation/actors/performance.h"
#include "simulation/motion/live_place.h"
#include "support/humanoids.h"
#include "support/worlds.h"

int main(int count, char** arguments) {
  using namespace dw;
  if (count != 3) return std::fputs("Usage: act_crowd ACTORS FRAMES\n", stderr), 1;
  const uint32_t actors = std::atoi(arguments[1]);
  const uint32_t frames = std::atoi(arguments[2]);

  WorldShelf shelf;
  shelf.add_model("hero.glb", humanoid_model());
  const std::shared_ptr<const Content> content =
      shelf
          .content(yard(R"({"id": "slope", "shape": "box", "rotation": [10, 0, 0], "scale": [400, 0.001, 400]},)",
                        R"("models": [{"id": "hero", "file": "hero.glb"}], "traveler": {"model": "hero"})"))
          .value();
  const Rig& rig = *content->rig;
  const State rows;
  const Movement movement;
  const LivePlace place(*content, *content->find_place("yard"), rows, movement);
  const PlaceScene ground(place, 0, Vec3::sZero());
  Animator animator(rig.character, content->cues->all(), rig.scale());
  const PaletteLayout layout(rig.model(), rig.meshes);

  const Locomotion locomotion{.speed = 2.3F, .direction = 0.5F};
  const Vec3 velocity = -yaw_rotation(locomotion.direction).RotateAxisZ() * locomotion.speed;
  std::vector<std::pair<Performance, Gait>> crowd(actors);
  std::vector<Mat44> palettes(layout.size() * actors);
  double warm = 0;
  for (uint32_t frame = 0; frame < 2 * frames; ++frame) {
    if (frame == frames) warm = cpu_microseconds();
    for (uint32_t actor = 0; actor < actors; ++actor) {
      auto& [performance, gait] = crowd[actor];
      const double seconds = idle_stagger_seconds(actor % 16) + frame / 60.0;
      Vec3 center = Vec3(static_cast<float>(actor % 100), 0, -1) + velocity * static_cast<float>(seconds);
      center.SetY(kFeetOffset - center.GetZ() * JPH::Tan(JPH::DegreesToRadians(10)));
      gait = advance_gait(gait, locomotion, kTickMs, performance.stride().value_or(1));
      const Direction direction{.root = rig.placement.PostTranslated(center),
                                .locomotion = locomotion,
                                .gait = gait,
                                .clock = seconds,
                                .facts = facts(Fact::Carrying),
                                .cue = {cue_key("wave"), 1, 0.2F + looped(seconds, 1.5F)}};
      const Finesse finesse{ground, center + Vec3(1, 1, -2)};
      performance.advance(animator, direction, kTickSeconds);
      (void)layout.write(performance.pose(animator, direction, &finesse),
                         std::span(palettes).subspan(layout.size() * actor, layout.size()));
    }
  }
  std::printf("{\"microseconds\": %f}\n", (cpu_microseconds() - warm) / frames / actors);
}
