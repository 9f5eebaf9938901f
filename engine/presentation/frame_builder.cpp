#include "presentation/frame_builder.h"

#include <algorithm>

#include "core/profile.h"
#include "presentation/audio/surfaces.h"

namespace dw {

FrameBuilder::FrameBuilder(const ScenePlan& plan, Generation generation, Animators& animators)
    : plan_(&plan), generation_(generation), list_(plan), objects_(plan, animators), travelers_(plan, animators) {
  for (const Terrain& terrain : plan.place->all<Terrain>()) terrains_.emplace_back(terrain.landscape->relief.field());
}

ByteView FrameBuilder::build(const LivePlace& live, ShownPlace& shown, const Shot& shot, std::span<const Burst> bursts,
                             Millis now) {
  DW_ZONE();
  const auto& [camera, detail, height_pixels, time, fades] = shot;
  const Culler culler(camera, plan_->place->environment.sun_direction, detail);
  const ShownTraveler* own = shown.travelers().own();
  const FrameContext frame{.camera = camera,
                           .culler = culler,
                           .center = own ? own->pose.position : camera.focus,
                           .time = time,
                           .list = list_,
                           .nameplates = nameplates_,
                           .sounds = sounds_,
                           .cast = shown.cast()};
  sounds_.clear(camera, plan_->place->music);
  list_.begin(camera, culler, detail, height_pixels);
  const float elapsed = to_seconds(shown.elapsed_ms());
  frame.cast.begin({shown.bodies().collision(), camera.position, elapsed, detail.finesse, &sounds_, !time.is_fixed});
  frame.cast.attention().begin(live, shown.travelers(), shown.moment().tick, frame.center, elapsed);
  objects_.draw(frame, live, shown);
  for (uint32_t index = 0; index < terrains_.size(); ++index) {
    if (plan_->place->objects[plan_->place->all<Terrain>()[index].object].visible)
      list_.add_terrain(index, terrains_[index].choose(culler, camera.position, plan_->terrains[index]));
  }
  for (const Burst& burst : bursts) list_.particles().add_burst(frame.culler, burst, (now - burst.began) / 1000);
  travelers_.draw(frame, live, shown, detail);
  for (Soundscape::Footstep& step : sounds_.footsteps())
    step.surface = footsteps_at(live, shown.bodies().collision(), Vec3(step.position));
  nameplates_.flush(camera, shown.bodies().collision(), list_);
  return list_.finish(generation_, time.objects, travelers_.take_census(shown.travelers(), list_.palette_size()),
                      fades);
}

}  // namespace dw
