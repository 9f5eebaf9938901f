#include "presentation/frame_builder.h"

#include <algorithm>

#include "physics/motor.h"
#include "presentation/budgets.h"
#include "presentation/rig_budget.h"

namespace dw {
namespace {

// In metres.
constexpr float kNameplateGap = 0.2F;
constexpr float kSightRadius = 0.01F;

/// Each traveler idles this much later than the one before, so that a crowd does not breathe in step.
constexpr double kIdleStaggerSeconds = 0.618;

AABox placed(const AABox& bounds, const Mat44& owner) { return bounds.IsValid() ? bounds.Transformed(owner) : bounds; }

}  // namespace

FrameBuilder::FrameBuilder(const ScenePlan& plan) : plan_(&plan), list_(plan) {
  AABox standing;
  if (plan.rig) {
    const PaletteLayout& layout = plan.palettes.front().layout;
    palette_.resize(layout.size());
    standing = layout.write(animator_.emplace(*plan.rig).pose({}, 0, Mat44::sIdentity()), palette_);
  }
  nameplate_height_ = (standing.IsValid() ? standing.mMax.GetY() : kFeetOffset) + kNameplateGap;
}

ByteView FrameBuilder::build(Generation generation, const Troupe& troupe, const DrawnPlatforms& platforms,
                             const CameraView& camera, Millis now) {
  Shot shot{camera, Culler(camera, plan_->place->environment.sun_direction), platforms.collision(), now};
  list_.clear(camera.focus);
  for (const PointLight& light : plan_->fixed_lights) shine(shot, light, Mat44::sIdentity());
  draw_objects(shot, platforms, troupe.hidden_objects());
  draw_traveler(shot, troupe.own(), camera.inside_traveler);
  draw_crowd(shot, troupe);
  return list_.finish(generation, camera, take_census(shot, troupe));
}

void FrameBuilder::draw_objects(const Shot& shot, const DrawnPlatforms& platforms,
                                std::span<const std::string> hidden) {
  for (const auto& [object, platform, drawable] : plan_->objects) {
    // Both lists are sorted by id.
    while (!hidden.empty() && hidden.front() < object->id) hidden = hidden.subspan(1);
    if (!hidden.empty() && hidden.front() == object->id) continue;

    const Mat44 owner = (platform == BodyKey{} ? object->pose : platforms.pose(platform)).matrix();
    if (shot.culler.is_seen_or_shades(placed(drawable.bounds, owner))) list_.add(drawable, owner);
    shine(shot, drawable.light, owner);
  }
}

void FrameBuilder::draw_crowd(Shot& shot, const Troupe& troupe) {
  candidates_.clear();
  for (const auto& [id, remote] : troupe.remotes()) {
    if (remote.motion.sample_count() == 0) continue;
    candidates_.push_back({(remote.shown.pose.position - troupe.own().pose.position).LengthSq(), &remote.shown});
  }
  std::ranges::sort(candidates_, {}, [](const Candidate& one) { return std::pair(one.distance_sq, one.traveler->id); });

  for (const auto& [distance_sq, traveler] : candidates_) {
    // The player's own place is kept even while it is hidden, or the furthest traveler would flicker.
    if (shot.drawn + 1 == plan_->traveler_capacity) break;
    if (!draw_traveler(shot, *traveler, false)) continue;
    ++shot.drawn;
    shot.attachments += static_cast<uint32_t>(traveler->loadout.attachments().size());
    label(shot, *traveler);
  }
}

bool FrameBuilder::draw_traveler(const Shot& shot, const ShownTraveler& traveler, bool is_hidden) {
  const Mat44 body = Mat44::sRotationTranslation(yaw_rotation(traveler.pose.yaw), traveler.pose.position);
  if (plan_->rig) return draw_rigged(shot, traveler, body, is_hidden);

  const Drawable& figure = plan_->figures[traveler.profile.coat % plan_->figures.size()];
  if (is_hidden || !shot.culler.is_seen_or_shades(placed(figure.bounds, body))) return false;
  list_.add(figure, body);
  return true;
}

bool FrameBuilder::draw_rigged(const Shot& shot, const ShownTraveler& traveler, const Mat44& body, bool is_hidden) {
  const Rig& rig = *plan_->rig;
  const double idle_seconds = shot.now / 1000 + kIdleStaggerSeconds * std::to_underlying(traveler.id);
  const std::span<const Mat44> nodes = animator_->pose(traveler.gait, idle_seconds, body);

  AABox bounds = plan_->palettes.front().layout.write(nodes, palette_);
  for (const uint32_t index : traveler.loadout.attachments()) {
    const Mat44& socket = nodes[rig.attachments[index].node];
    bounds.Encapsulate(placed(plan_->attachments[index].bounds, socket));
    shine(shot, plan_->attachments[index].light, socket);
  }
  if (is_hidden || !shot.culler.is_seen_or_shades(bounds)) return false;

  list_.add_palette(0, palette_, rig.coats[traveler.profile.coat % rig.coats.size()]);
  for (const uint32_t index : traveler.loadout.attachments()) {
    list_.add(plan_->attachments[index], nodes[rig.attachments[index].node]);
  }
  return true;
}

void FrameBuilder::shine(const Shot& shot, const std::optional<PointLight>& light, const Mat44& owner) {
  if (!light) return;
  const Vec3 position = owner * light->offset;
  if (shot.culler.is_in_view(AABox(position, light->range))) list_.add_light(*light, position);
}

void FrameBuilder::label(Shot& shot, const ShownTraveler& traveler) {
  if (list_.nameplate_count() == kMaxNameplates || shot.sight_checks == kMaxNameplateSightChecks) return;
  const CameraView& camera = shot.camera;
  const Vec3 to_traveler = traveler.pose.position - camera.position;
  const Vec3 to_plate = to_traveler + Vec3(0, nameplate_height_, 0);
  const float depth = to_plate.Dot(camera.forward);
  if (traveler.profile.name.empty() || depth < camera.near || to_plate.Length() > kNameplateRange) return;

  const float x = to_plate.Dot(camera.right) / (depth * camera.half_width);
  const float y = to_plate.Dot(camera.up) / (depth * camera.half_height);
  if (std::abs(x) > 1 || std::abs(y) > 1) return;

  // It is the head that must be in sight: the plate itself may be in a low ceiling, or peep over a wall.
  ++shot.sight_checks;
  const Vec3 to_head = to_traveler + Vec3(0, kTravelerCapsule.half_height, 0);
  if (cast_capsule(shot.walls, {.radius = kSightRadius}, camera.position, to_head)) return;
  list_.add_nameplate(traveler.id, traveler.profile.name, (1 + x) / 2, (1 - y) / 2, to_plate.Length());
}

view::Census FrameBuilder::take_census(const Shot& shot, const Troupe& troupe) const {
  uint32_t walking = 0;
  uint32_t stalled = 0;
  uint32_t samples = 0;
  Millis delay_ms = 0;
  for (const auto& [id, remote] : troupe.remotes()) {
    const ShownPose& pose = remote.shown.pose;
    walking += pose.locomotion.grounded && pose.locomotion.speed >= kMinWalkingSpeed;
    stalled += pose.stalled;
    samples += static_cast<uint32_t>(remote.motion.sample_count());
    delay_ms = std::max(delay_ms, remote.motion.clock().delay_ms());
  }
  const auto actors = static_cast<uint32_t>(troupe.remotes().size());
  const PaletteLayout* layout = plan_->rig ? &plan_->palettes.front().layout : nullptr;
  return {actors,
          layout ? actors : 0,
          walking,
          stalled,
          shot.attachments,
          samples,
          static_cast<float>(delay_ms),
          static_cast<uint32_t>(list_.palette_size()),
          layout ? layout->joint_count() : 0,
          layout ? static_cast<uint32_t>(count_instances(*plan_->rig)) : 0,
          layout ? layout->triangle_count() : 0,
          static_cast<uint32_t>(palette_.size())};
}

}  // namespace dw
