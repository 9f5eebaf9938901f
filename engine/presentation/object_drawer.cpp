#include "presentation/object_drawer.h"

#include <algorithm>
#include <numbers>

namespace dw {
namespace {

/// Reduced in double precision, since a room's clock runs for years.
float angle_after(double seconds, double radians_a_second) {
  return static_cast<float>(std::fmod(seconds * radians_a_second, 2 * std::numbers::pi));
}

/// In the object's own frame.
Pose animated(const Animation& animation, double seconds) {
  const float swing = JPH::Sin(angle_after(seconds, 2 * std::numbers::pi / animation.period_seconds));
  const Vec3 spin = animation.spin.NormalizedOr(Vec3::sZero()) * angle_after(seconds, animation.spin.Length());
  return {animation.bob * swing, rotation_by(animation.sway * swing) * rotation_by(spin)};
}

/// At rest, in the object's frame.
AABox bounds_of(const Looks& looks, const ScenePlan& plan) {
  AABox bounds = looks.drawable.bounds;
  if (looks.puppet) {
    const ClipSet& clips = plan.puppets[*looks.puppet].clips;
    bounds.Encapsulate(placed(clips.model->bounds, clips.placement));
  }
  return bounds;
}

}  // namespace

ObjectDrawer::ObjectDrawer(const ScenePlan& plan)
    : plan_(&plan), poses_(plan.objects.size()), spawned_counts_(plan.templates.size()) {
  animator_of_puppet_.reserve(plan.puppets.size());
  for (const Puppet& puppet : plan.puppets) {
    const size_t found = std::ranges::find(animators_, puppet.clips, &Animator::clips) - animators_.begin();
    if (found == animators_.size()) animators_.emplace_back(puppet.clips);
    animator_of_puppet_.push_back(found);
  }
  for (const PaletteBatch& batch : plan.palettes) palette_.resize(std::max(palette_.size(), batch.layout.size()));
}

void ObjectDrawer::draw(const Shot& shot, const LivePlace& live, const ShownPlace& shown) {
  for (const PointLight& light : plan_->fixed_lights) shot.shine(light, Mat44::sIdentity());
  draw_authored(shot, live, shown);

  std::ranges::fill(spawned_counts_, 0U);
  for (const Body& body : live.bodies()) {
    if (!body.source) continue;
    const Pose pose = shown.bodies().pose(body.key);
    draw_spawned(shot, *body.source, appearance_of(*body.object, pose, body.key, shot.time.objects));
  }
  draw_props(shot, live, shown);
}

ObjectDrawer::Appearance ObjectDrawer::appearance_of(const Object& object, const Pose& pose, BodyKey key,
                                                     double seconds) {
  if (!object.animation) return {.pose = pose, .key = key, .clip_seconds = seconds};
  const Animation& animation = *object.animation;
  return {.pose = pose * animated(animation, seconds), .key = key, .clip_seconds = seconds * animation.speed};
}

/// Before its own animation, but with its carrier's.
Pose ObjectDrawer::pose_of(const FrameObject& object, const LivePlace& live, const ShownPlace& shown) const {
  if (object.is_body) return shown.bodies().pose(object.key);
  const Pose& pose = object.npc ? shown.npcs()[*object.npc].motion.pose() : object.looks.object->pose;
  if (!object.carrier) return pose;

  // An NPC's pose is already carried by the simulation; any other is at rest.
  const FrameObject& carrier = plan_->objects[*object.carrier];
  const auto [tick, blend] = shown.moment();
  const Pose frame = object.npc ? live.object_pose(carrier.index, tick, blend) : carrier.looks.object->pose;
  return poses_[*object.carrier] * (frame.inverse() * pose);
}

void ObjectDrawer::draw_authored(const Shot& shot, const LivePlace& live, const ShownPlace& shown) {
  for (size_t slot = 0; slot < poses_.size(); ++slot) {
    const FrameObject& object = plan_->objects[slot];
    const Object& authored = *object.looks.object;
    const Appearance appearance = appearance_of(authored, pose_of(object, live, shown), object.key, shot.time.objects);
    poses_[slot] = appearance.pose;
    if (object.npc) {
      draw_npc(shot, object, appearance, shown);
    } else if (!std::ranges::binary_search(shown.troupe().hidden_objects(), authored.id)) {
      draw_looks(shot, object.looks, appearance);
    }
  }
}

void ObjectDrawer::draw_npc(const Shot& shot, const FrameObject& object, Appearance appearance,
                            const ShownPlace& shown) {
  const auto& [id, key, motion] = shown.npcs()[*object.npc];
  appearance.gait = motion.gait();
  appearance.clip_seconds += idle_stagger_seconds(std::to_underlying(key));
  draw_looks(shot, object.looks, appearance);

  Vec3 top = appearance.pose.position;
  shot.list.add_footfall(motion.footfall(), top, motion.speed(), false);
  const AABox bounds = placed(bounds_of(object.looks, *plan_), appearance.pose.matrix());
  if (bounds.IsValid()) top.SetY(bounds.mMax.GetY());
  shot.label({std::to_underlying(key), true, plan_->place->npcs[*object.npc].name}, top);
}

void ObjectDrawer::draw_props(const Shot& shot, const LivePlace& live, const ShownPlace& shown) {
  for (size_t index = 0; index < live.props().size(); ++index) {
    const LiveProp& prop = live.props()[index];
    const auto& [id, key, motion] = shown.props()[index];
    if (!motion.pose()) continue;
    const Appearance appearance = appearance_of(*prop.object, *motion.pose(), key, shot.time.objects);
    if (prop.source) {
      draw_spawned(shot, *prop.source, appearance);
    } else {
      draw_looks(shot, plan_->props[static_cast<size_t>(prop.prop - plan_->place->props.data())], appearance);
    }
  }
}

void ObjectDrawer::draw_spawned(const Shot& shot, const Template& source, const Appearance& appearance) {
  const auto index = static_cast<size_t>(&source - plan_->place->templates.data());
  // The batches have room for no more, whatever a story from another revision says.
  if (++spawned_counts_[index] <= source.limit) draw_looks(shot, plan_->templates[index], appearance);
}

void ObjectDrawer::draw_looks(const Shot& shot, const Looks& looks, const Appearance& appearance) {
  if (!looks.object->visible) return;
  const Mat44 owner = appearance.pose.matrix();
  if (shot.culler.is_seen_or_shades(placed(looks.drawable.bounds, owner))) shot.list.add(looks.drawable, owner);
  if (looks.puppet) draw_puppet(shot, *looks.puppet, appearance);
  shot.shine(looks.drawable.light, owner);
  if (looks.object->sound) shot.list.add_loop(appearance.key, *looks.object->sound, appearance.pose.position);
}

void ObjectDrawer::draw_puppet(const Shot& shot, uint32_t index, const Appearance& appearance) {
  const Puppet& puppet = plan_->puppets[index];
  Animator& animator = animators_[animator_of_puppet_[index]];
  const auto nodes = animator.pose(appearance.gait, appearance.clip_seconds, appearance.pose.matrix());
  for (const Puppet::Limb& limb : puppet.limbs) {
    const Mat44 matrix = nodes[limb.node] * limb.transform;
    if (shot.culler.is_seen_or_shades(placed(limb.bounds, matrix))) shot.list.add_instance(limb.batch, matrix);
  }
  if (!puppet.palette_batch) return;
  const PaletteLayout& layout = plan_->palettes[*puppet.palette_batch].layout;
  const std::span<Mat44> palette = std::span(palette_).first(layout.size());
  if (shot.culler.is_seen_or_shades(layout.write(nodes, palette)))
    shot.list.add_palette(*puppet.palette_batch, palette);
}

}  // namespace dw
