#include "presentation/frame_builder.h"

#include <algorithm>

#include "core/profile.h"
#include "physics/motor.h"
#include "presentation/audio/surfaces.h"
#include "presentation/scene/budgets.h"

namespace dw {

FrameBuilder::FrameBuilder(const ScenePlan& plan, Generation generation)
    : plan_(&plan), generation_(generation), list_(plan), objects_(plan) {
  for (const Terrain& terrain : plan.place->all<Terrain>()) terrains_.emplace_back(terrain.landscape->relief.field());
  AABox standing;
  if (plan.rig) {
    const PaletteLayout& layout = plan.palettes.front().layout;
    palette_.resize(layout.size());
    standing = layout.write(animator_.emplace(*plan.rig).pose({}, 0, Mat44::sIdentity()), palette_);
  }
  height_ = standing.IsValid() ? standing.mMax.GetY() : kFeetOffset;
}

ByteView FrameBuilder::build(const LivePlace& live, const ShownPlace& shown, const Shot& shot,
                             std::span<const Burst> bursts, Millis now) {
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
                           .sounds = sounds_};
  sounds_.clear(camera, plan_->place->music);
  list_.begin(camera, culler, detail, height_pixels);
  objects_.draw(frame, live, shown);
  for (uint32_t index = 0; index < terrains_.size(); ++index) {
    if (plan_->place->objects[plan_->place->all<Terrain>()[index].object].visible)
      list_.add_terrain(index, terrains_[index].choose(culler, camera.position, plan_->terrains[index]));
  }
  for (const Burst& burst : bursts) list_.particles().add_burst(frame.culler, burst, (now - burst.began) / 1000);
  if (own) draw_traveler(frame, *own, true);
  const uint32_t attachments = draw_crowd(frame, shown.travelers(), live);
  for (Soundscape::Footstep& step : sounds_.footsteps())
    step.surface = footsteps_at(live, shown.bodies().collision(), Vec3(step.position));
  nameplates_.flush(camera, shown.bodies().collision(), list_);
  return list_.finish(generation_, time.objects, take_census(shown.travelers(), attachments), fades);
}

uint32_t FrameBuilder::draw_crowd(const FrameContext& frame, const ShownTravelers& travelers, const LivePlace& live) {
  DW_ZONE();
  candidates_.clear();
  const auto consider = [&](const ShownTravelers::Remote& remote) {
    if (remote.motion.sample_count() == 0 || remote.shown.size == 0) return;
    candidates_.push_back({(remote.shown.pose.position - frame.center).LengthSq(), &remote.shown});
  };
  for (const auto& [id, remote] : travelers.remotes()) consider(remote);
  std::ranges::for_each(travelers.shrinking(), consider);
  std::ranges::sort(candidates_, {}, [](const Candidate& one) { return std::pair(one.distance_sq, one.traveler->id); });

  uint32_t drawn = 0;
  uint32_t attachments = 0;
  for (const auto& [distance_sq, traveler] : candidates_) {
    // The player's own place is kept even while it is hidden, or the furthest traveler would flicker.
    if (drawn + 1 == plan_->traveler_capacity) break;
    if (!draw_traveler(frame, *traveler, false)) continue;
    ++drawn;
    attachments += static_cast<uint32_t>(traveler->loadout.attachments().size());
    if (traveler->size < 1) continue;
    Nameplates::Bearer bearer{std::to_underlying(traveler->id), false, traveler->profile.name};
    if (const auto badge = live.badges().find(traveler->id); badge != live.badges().end()) {
      bearer.team = badge->second.team;
      bearer.look = &badge->second.look;
    }
    frame.label(bearer, traveler->pose.position + Vec3(0, height_, 0));
  }
  return attachments;
}

bool FrameBuilder::draw_traveler(const FrameContext& frame, const ShownTraveler& traveler, bool is_own) {
  const ShownPose& pose = traveler.pose;
  sounds_.add_footfall(traveler.footfall, pose.position - Vec3(0, kFeetOffset, 0), pose.locomotion.speed, is_own);
  const bool is_hidden = is_own && frame.camera.inside_traveler;
  const Vec3 center = pose.position - Vec3(0, kFeetOffset * (1 - traveler.size), 0);
  const Mat44 body =
      Mat44::sRotationTranslation(yaw_rotation(pose.yaw), center).PreScaled(Vec3::sReplicate(traveler.size));
  if (plan_->rig) return draw_rigged(frame, traveler, body, is_hidden);

  const Drawable& figure = plan_->figures[traveler.profile.coat % plan_->figures.size()];
  if (is_hidden || !frame.culler.is_seen_or_shades(placed(figure.bounds, body))) return false;
  list_.add(figure, body);
  return true;
}

bool FrameBuilder::draw_rigged(const FrameContext& frame, const ShownTraveler& traveler, const Mat44& body,
                               bool is_hidden) {
  const Rig& rig = *plan_->rig;
  const double idle_seconds = frame.time.travelers + idle_stagger_seconds(std::to_underlying(traveler.id));
  const std::span<const Mat44> nodes = animator_->pose(traveler.gait, idle_seconds, body);

  const AABox body_bounds = plan_->palettes.front().layout.write(nodes, palette_);
  AABox bounds = body_bounds;
  for (const uint32_t index : traveler.loadout.attachments()) {
    const Mat44& socket = nodes[rig.attachments[index].node];
    bounds.Encapsulate(placed(plan_->attachments[index].bounds, socket));
    frame.shine(plan_->attachments[index].lights, socket);
  }
  for (const uint32_t index : rig.lights) {
    const ModelLight& own = rig.asset->model.lights[index];
    list_.add_light(Light::of(own, rig.asset->model, 1).placed(nodes[own.node]));
  }
  if (is_hidden || !frame.culler.is_seen_or_shades(bounds)) return false;

  animator_->morph(traveler.gait, idle_seconds, plan_->palettes.front().layout, palette_);
  list_.add_palette(0, palette_, body_bounds, rig.coats[traveler.profile.coat % rig.coats.size()]);
  for (const uint32_t index : traveler.loadout.attachments()) {
    list_.add(plan_->attachments[index], nodes[rig.attachments[index].node]);
  }
  return true;
}

view::Census FrameBuilder::take_census(const ShownTravelers& travelers, uint32_t attachments) const {
  uint32_t walking = 0;
  uint32_t stalled = 0;
  uint32_t samples = 0;
  Millis delay_ms = 0;
  for (const auto& [id, remote] : travelers.remotes()) {
    const ShownPose& pose = remote.shown.pose;
    walking += pose.locomotion.grounded && pose.locomotion.speed >= kMinWalkingSpeed;
    stalled += pose.stalled;
    samples += static_cast<uint32_t>(remote.motion.sample_count());
    delay_ms = std::max(delay_ms, remote.motion.clock().delay_ms());
  }
  const auto actors = static_cast<uint32_t>(travelers.remotes().size());
  const PaletteLayout* layout = plan_->rig ? &plan_->palettes.front().layout : nullptr;
  return {actors,
          layout ? actors : 0,
          walking,
          stalled,
          attachments,
          samples,
          static_cast<float>(delay_ms),
          static_cast<uint32_t>(list_.palette_size()),
          layout ? layout->joint_count() : 0,
          layout ? static_cast<uint32_t>(count_instances(*plan_->rig)) : 0,
          layout ? layout->triangle_count() : 0,
          static_cast<uint32_t>(palette_.size())};
}

}  // namespace dw
