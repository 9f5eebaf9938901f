#include "presentation/scene/object_drawer.h"

#include <algorithm>
#include <numbers>

#include "core/profile.h"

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
  if (looks.animated) {
    const ClipSet& clips = plan.animated_models[*looks.animated].clips;
    bounds.Encapsulate(placed(clips.model->bounds, clips.placement));
  }
  return bounds;
}

}  // namespace

ObjectDrawer::ObjectDrawer(const ScenePlan& plan)
    : plan_(&plan),
      poses_(plan.objects.size()),
      are_shown_(plan.objects.size()),
      spawned_counts_(plan.templates.size()) {
  animator_of_animated_.reserve(plan.animated_models.size());
  for (const AnimatedModel& animated : plan.animated_models) {
    const size_t found = std::ranges::find(animators_, animated.clips, &Animator::clips) - animators_.begin();
    if (found == animators_.size()) animators_.emplace_back(animated.clips);
    animator_of_animated_.push_back(found);
  }
  for (const PaletteBatch& batch : plan.palettes) palette_.resize(std::max(palette_.size(), batch.layout.size()));
}

void ObjectDrawer::draw(const FrameContext& frame, const LivePlace& live, const ShownPlace& shown) {
  DW_ZONE();
  for (const PointLight& light : plan_->fixed_lights) frame.shine(light, Mat44::sIdentity());
  draw_authored(frame, live, shown);

  std::ranges::fill(spawned_counts_, 0U);
  for (const Body& body : live.bodies()) {
    if (!body.source) continue;
    const Pose pose = shown.bodies().pose(body.key);
    Appearance appearance = appearance_of(*body.object, pose, body.key, frame.time.objects);
    appearance.dress(live, body.id);
    draw_spawned(frame, *body.source, appearance);
  }
  for (const auto& [npc, drawn] : std::views::zip(live.npcs(), shown.npcs())) {
    if (!npc.source) continue;
    Appearance appearance = appearance_of(*npc.object, drawn.motion.pose(), npc.key, frame.time.objects);
    appearance.dress(live, npc.track.id);
    walk(frame, npc, drawn.motion, appearance);
    draw_spawned(frame, *npc.source, appearance);
  }
  draw_props(frame, live, shown);
}

ObjectDrawer::Appearance ObjectDrawer::appearance_of(const Object& object, const Pose& pose, BodyKey key,
                                                     double seconds) {
  if (!object.animation) return {.pose = pose, .key = key, .clip_seconds = seconds};
  const Animation& animation = *object.animation;
  return {.pose = pose * animated(animation, seconds), .key = key, .clip_seconds = seconds * animation.speed};
}

void ObjectDrawer::Appearance::dress(const LivePlace& live, std::string_view id) {
  const LivePlace::Dress* dress = live.find_dress(id);
  if (!dress) return;
  look = &dress->look;
  if (is_shown != false && dress->is_shown) is_shown = dress->is_shown;
  if (key == BodyKey{} && (look->label || look->bar)) key = body_key(id);
}

/// Before its own animation, but with its carrier's.
Pose ObjectDrawer::pose_of(const FrameObject& object, const LivePlace& live, const ShownPlace& shown) const {
  if (object.is_body || (object.key != BodyKey{} && !object.npc && shown.bodies().contains(object.key)))
    return shown.bodies().pose(object.key);
  const Pose& pose = object.npc ? shown.npcs()[*object.npc].motion.pose() : object.looks.object->pose;
  if (!object.carrier || (object.npc && live.npcs()[*object.npc].course)) return pose;

  // An NPC's pose is already carried by the simulation; any other is at rest.
  const FrameObject& carrier = plan_->objects[*object.carrier];
  const auto [tick, blend] = shown.moment();
  const Pose frame = object.npc ? live.object_pose(carrier.index, tick, blend) : carrier.looks.object->pose;
  return poses_[*object.carrier] * (frame.inverse() * pose);
}

void ObjectDrawer::draw_authored(const FrameContext& frame, const LivePlace& live, const ShownPlace& shown) {
  for (size_t slot = 0; slot < poses_.size(); ++slot) {
    const FrameObject& object = plan_->objects[slot];
    const Object& authored = *object.looks.object;
    Appearance appearance = appearance_of(authored, pose_of(object, live, shown), object.key, frame.time.objects);
    if (object.carrier) appearance.is_shown = are_shown_[*object.carrier];
    appearance.dress(live, authored.id);
    poses_[slot] = appearance.pose;
    are_shown_[slot] = appearance.is_shown;
    if (object.npc) walk(frame, live.npcs()[*object.npc], shown.npcs()[*object.npc].motion, appearance);
    if (!std::ranges::binary_search(shown.travelers().hidden_objects(), authored.id))
      draw_looks(frame, object.looks, appearance);
  }
}

void ObjectDrawer::walk(const FrameContext& frame, const LiveNpc& npc, const NpcMotion& motion,
                        Appearance& appearance) {
  appearance.key = npc.key;
  appearance.name = npc.npc->name;
  appearance.gait = motion.gait();
  appearance.clip_seconds += idle_stagger_seconds(std::to_underlying(npc.key));
  if (appearance.is_shown != false)
    frame.sounds.add_footfall(motion.footfall(), appearance.pose.position, motion.speed(), false);
}

void ObjectDrawer::draw_props(const FrameContext& frame, const LivePlace& live, const ShownPlace& shown) {
  for (size_t index = 0; index < live.props().size(); ++index) {
    const LiveProp& prop = live.props()[index];
    const auto& [id, key, motion] = shown.props()[index];
    if (!motion.pose()) continue;
    Appearance appearance = appearance_of(*prop.object, *motion.pose(), key, frame.time.objects);
    appearance.dress(live, prop.id);
    if (prop.source) {
      draw_spawned(frame, *prop.source, appearance);
    } else {
      draw_looks(frame, plan_->props[static_cast<size_t>(prop.prop - plan_->place->all<Prop>().data())], appearance);
    }
  }
}

void ObjectDrawer::draw_spawned(const FrameContext& frame, const Template& source, const Appearance& appearance) {
  const auto index = static_cast<size_t>(&source - plan_->place->templates.data());
  // The batches have room for no more, whatever a story from another revision says.
  if (++spawned_counts_[index] <= source.limit) draw_looks(frame, plan_->templates[index], appearance);
}

void ObjectDrawer::draw_looks(const FrameContext& frame, const Looks& looks, const Appearance& appearance) {
  if (looks.object->can_appear ? !appearance.is_shown.value_or(looks.object->visible)
                               : !looks.object->visible || appearance.is_shown == false)
    return;
  const std::optional<Color> color = appearance.look ? appearance.look->color : std::nullopt;
  const Mat44 owner = appearance.pose.matrix();
  if (frame.culler.is_seen_or_shades(placed(looks.drawable.bounds, owner)))
    frame.list.add(looks.drawable, owner, color);
  if (looks.animated) draw_animated(frame, *looks.animated, appearance);
  frame.shine(looks.drawable.light, owner);
  if (looks.object->sound) frame.sounds.add_loop(appearance.key, *looks.object->sound, appearance.pose.position);

  const Nameplates::Bearer bearer{std::to_underlying(appearance.key), true, appearance.name, {}, appearance.look};
  if (!bearer.has_plate()) return;
  Vec3 top = appearance.pose.position;
  if (const AABox bounds = placed(bounds_of(looks, *plan_), owner); bounds.IsValid()) top.SetY(bounds.mMax.GetY());
  frame.label(bearer, top);
}

void ObjectDrawer::draw_animated(const FrameContext& frame, uint32_t index, const Appearance& appearance) {
  const AnimatedModel& animated = plan_->animated_models[index];
  Animator& animator = animators_[animator_of_animated_[index]];
  const Color tint = appearance.look ? appearance.look->color.value_or(kNoTint) : kNoTint;
  const auto nodes = animator.pose(appearance.gait, appearance.clip_seconds, appearance.pose.matrix());
  for (const AnimatedModel::RigidMesh& rigid : animated.meshes) {
    const Mat44 matrix = nodes[rigid.node] * rigid.transform;
    if (frame.culler.is_seen_or_shades(placed(rigid.bounds, matrix)))
      frame.list.add_instance(rigid.batch, matrix, tint);
  }
  if (!animated.palette_batch) return;
  const PaletteLayout& layout = plan_->palettes[*animated.palette_batch].layout;
  const std::span<Mat44> palette = std::span(palette_).first(layout.size());
  if (frame.culler.is_seen_or_shades(layout.write(nodes, palette)))
    frame.list.add_palette(*animated.palette_batch, palette, tint);
}

}  // namespace dw
