#include "presentation/scene/drawing/object_drawer.h"

#include <algorithm>
#include <numbers>

#include "animation/clips/morphs.h"
#include "core/profile.h"
#include "presentation/scene/drawing/hands.h"

namespace dw {
namespace {

/// In ems. From further off, a letter is less than two pixels high.
constexpr float kReadingDistance = 600;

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
    const AnimatedModel& animated = plan.animated_models[*looks.animated];
    bounds.Encapsulate(placed(animated.model->bounds, animated.placement));
  }
  return bounds;
}

void draw_text(const FrameContext& frame, const Text& text, std::string_view words, Color color, const Mat44& owner) {
  Mat44 placement = owner * text.transform;
  const Vec3 scale = axis_lengths(placement);
  const Vec3 middle = placement.GetTranslation();
  const CameraView& camera = frame.camera;
  // Its extent is a guess, so it is given as much again.
  if (words.empty() || (middle - camera.position).Length() > kReadingDistance * text.size * scale.GetY() ||
      !frame.culler.is_in_view(AABox(middle, (text.extent_of(words) * scale).Length())))
    return;
  if (text.faces_camera)
    placement = Mat44(Vec4(camera.right, 0), Vec4(camera.up, 0), Vec4(-camera.forward, 0), middle).PreScaled(scale);
  frame.list.add_sign(text, words, color, placement);
}

}  // namespace

ObjectDrawer::ObjectDrawer(const ScenePlan& plan, Animators& animators)
    : plan_(&plan),
      poses_(plan.objects.size()),
      are_shown_(plan.objects.size()),
      spawned_counts_(plan.templates.size()) {
  animators_.reserve(plan.animated_models.size());
  for (const AnimatedModel& animated : plan.animated_models) {
    const float scale = animated.placement.GetAxisY().Length();
    animators_.push_back(animated.character ? animators.obtain(animated.character, plan.content->cues, scale)
                                            : nullptr);
    if (animated.loop) loops_.try_emplace(animated.loop, *animated.model, *animated.loop);
    nodes_.resize(std::max(nodes_.size(), animated.model->nodes.size()));
  }
  for (const PaletteBatch& batch : plan.palettes) palette_.resize(std::max(palette_.size(), batch.layout.size()));
}

void ObjectDrawer::draw(const FrameContext& frame, const LivePlace& live, const ShownPlace& shown) {
  DW_ZONE();
  draw_authored(frame, live, shown);

  std::ranges::fill(spawned_counts_, 0U);
  for (const Body& body : live.bodies()) {
    if (!body.source) continue;
    const Pose pose = shown.bodies().pose(body.key);
    Appearance appearance = appearance_of(looks_of(*body.source), pose, body.key, frame.time.objects);
    appearance.dress(live, body.id);
    draw_spawned(frame, *body.source, appearance);
  }
  for (const auto& [npc, drawn] : std::views::zip(live.npcs(), shown.npcs())) {
    if (!npc.source) continue;
    Appearance appearance = appearance_of(looks_of(*npc.source), drawn.motion.pose(), npc.key, frame.time.objects);
    appearance.dress(live, npc.track.id);
    walk(frame, npc, drawn.motion, appearance);
    draw_spawned(frame, *npc.source, appearance);
  }
  draw_props(frame, live, shown);
}

ObjectDrawer::Appearance ObjectDrawer::appearance_of(const Looks& looks, const Pose& pose, BodyKey key,
                                                     double seconds) {
  if (!looks.object->animation) return {.pose = pose, .whole = pose, .key = key, .clip_seconds = seconds};
  const Animation& animation = *looks.object->animation;
  const Pose moved = pose * Pose{looks.pivot} * animated(animation, seconds) * Pose{-looks.pivot};
  return {.pose = moved, .whole = looks.still ? pose : moved, .key = key, .clip_seconds = seconds * animation.speed};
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
    Appearance appearance = appearance_of(object.looks, pose_of(object, live, shown), object.key, frame.time.objects);
    if (object.carrier) appearance.is_shown = are_shown_[*object.carrier];
    appearance.dress(live, authored.id);
    if (object.dragged) appearance.dragged = &*object.dragged;
    poses_[slot] = appearance.whole;
    are_shown_[slot] = appearance.is_shown;
    if (object.npc) walk(frame, live.npcs()[*object.npc], shown.npcs()[*object.npc].motion, appearance);
    if (!std::ranges::binary_search(shown.travelers().hidden_objects(), authored.id))
      draw_looks(frame, object.looks, appearance);
  }
}

void ObjectDrawer::walk(const FrameContext& frame, const LiveNpc& npc, const NpcMotion& motion,
                        Appearance& appearance) {
  appearance.key = npc.key;
  appearance.npc = &npc;
  appearance.motion = &motion;
  appearance.clip_seconds += idle_stagger_seconds(std::to_underlying(npc.key));
  if (appearance.is_shown != false)
    frame.sounds.add_footfall(motion.footfall(), appearance.pose.position, motion.speed(), false);
}

void ObjectDrawer::draw_props(const FrameContext& frame, const LivePlace& live, const ShownPlace& shown) {
  for (size_t index = 0; index < live.props().size(); ++index) {
    const LiveProp& prop = live.props()[index];
    const auto& [id, key, motion] = shown.props()[index];
    if (!motion.pose()) continue;
    const Looks& looks =
        prop.source ? looks_of(*prop.source) : plan_->props[prop.prop - plan_->place->all<Prop>().data()];
    Appearance appearance = appearance_of(looks, *motion.pose(), key, frame.time.objects);
    appearance.dress(live, prop.id);
    Mat44 in_view;
    if (frame.camera.is_first_person && prop.holder != PlayerId{} && prop.holder == shown.travelers().own()->id) {
      in_view = prop_in_view(frame.camera, prop.prop->bounds) * motion.pose()->inverse().matrix();
      appearance.dragged = &in_view;
    }
    prop.source ? draw_spawned(frame, *prop.source, appearance) : draw_looks(frame, looks, appearance);
  }
}

void ObjectDrawer::draw_spawned(const FrameContext& frame, const Template& source, const Appearance& appearance) {
  const auto index = static_cast<size_t>(&source - plan_->place->templates.data());
  // The palette has room for no more, whatever a story from another revision says.
  if (++spawned_counts_[index] <= source.limit) draw_looks(frame, plan_->templates[index], appearance);
}

void ObjectDrawer::draw_looks(const FrameContext& frame, const Looks& looks, const Appearance& appearance) {
  if (looks.object->can_appear ? !appearance.is_shown.value_or(looks.object->visible)
                               : !looks.object->visible || appearance.is_shown == false)
    return;
  const std::optional<Color> color = appearance.look ? appearance.look->color : std::nullopt;
  const auto matrix_of = [&](const Pose& pose) {
    return appearance.dragged ? *appearance.dragged * pose.matrix() : pose.matrix();
  };
  const auto draw = [&](const Drawable& drawable, const Mat44& placement) {
    if (frame.culler.is_seen_or_shades(placed(drawable.bounds, placement))) frame.list.add(drawable, placement, color);
    frame.shine(drawable.lights, placement);
  };
  const Mat44 owner = matrix_of(appearance.whole);
  draw(looks.drawable, looks.still ? matrix_of(appearance.pose) : owner);
  if (looks.still) draw(*looks.still, owner);
  if (looks.animated) draw_animated(frame, looks, appearance, owner);
  draw_effects(frame, looks, appearance, owner);

  const std::string_view name = appearance.npc ? std::string_view(appearance.npc->npc->name) : "";
  const Nameplates::Bearer bearer{std::to_underlying(appearance.key), true, name, {}, appearance.look};
  if (!bearer.has_plate()) return;
  Vec3 top = appearance.pose.position;
  if (const AABox bounds = placed(bounds_of(looks, *plan_), owner); bounds.IsValid()) top.SetY(bounds.mMax.GetY());
  frame.label(bearer, top);
}

void ObjectDrawer::draw_effects(const FrameContext& frame, const Looks& looks, const Appearance& appearance,
                                const Mat44& owner) {
  static const Look plain;
  const Look& look = appearance.look ? *appearance.look : plain;
  if (looks.poster) {
    const auto& alternates = looks.poster->alternates;
    const auto chosen = std::ranges::find_if(alternates, [&](const auto& each) { return each.first == look.image; });
    const Drawable& poster = looks.posters[chosen == alternates.end() ? 0 : 1 + (chosen - alternates.begin())];
    if (frame.culler.is_seen_or_shades(placed(poster.bounds, owner))) frame.list.add(poster, owner);
  }
  if (const Text* text = looks.text) {
    // On a shape or a model, a script's colour is that one's.
    const Color color = looks.object->pieces.empty() ? look.color.value_or(text->color) : text->color;
    draw_text(frame, *text, look.text ? *look.text : text->content, color, owner);
  }
  if (looks.particles) {
    const Pose pose{owner.GetTranslation(), appearance.whole.rotation};
    frame.list.particles().add_emitter(frame.culler, *looks.particles, pose, looks.sprite,
                                       std::to_underlying(appearance.key), frame.time.objects);
  }
  if (looks.object->sound) frame.sounds.add_loop(appearance.key, *looks.object->sound, appearance.whole.position);
  if (const MusicZone* zone = looks.music) {
    const AABox box = zone->volume.box();
    if (box.Contains(appearance.whole.to_local(frame.center))) frame.sounds.add_music(zone->music, box.GetVolume());
  }
}

Direction ObjectDrawer::direct(const FrameContext& frame, const Looks& looks, const Appearance& appearance,
                               const Mat44& root) {
  const std::optional<Animation>& animation = looks.object->animation;
  Direction direction{.root = root,
                      .facing = appearance.pose.rotation,
                      .locomotion = {appearance.motion->speed()},
                      .gait = appearance.motion->gait(),
                      .clock = appearance.clip_seconds,
                      .facts = appearance.npc->track.listener == PlayerId{} ? Facts{} : facts(Fact::Talking),
                      .is_present = true,
                      .is_afloat = animation && !animation->bob.IsNearZero()};
  if (const Look* look = appearance.look) {
    if (look->stance) direction.stance = *look->stance;
    direction.cue = cue_time(look->cue, look->cue_began + 1, frame.time.objects * 1000);
  }
  return direction;
}

void ObjectDrawer::draw_animated(const FrameContext& frame, const Looks& looks, const Appearance& appearance,
                                 const Mat44& owner) {
  const AnimatedModel& animated = plan_->animated_models[*looks.animated];
  const Model& model = *animated.model;
  Animator* animator = animators_[*looks.animated].get();
  const Color tint = appearance.look ? appearance.look->color.value_or(kNoTint) : kNoTint;
  const float seconds = animator ? 0 : looped(appearance.clip_seconds, animated.loop->duration);

  std::span<const Mat44> nodes = std::span(nodes_).first(model.nodes.size());
  Cast::Member* member = nullptr;
  if (animator) {
    const Direction direction = direct(frame, looks, appearance, owner * animated.placement);
    member = &frame.cast.advance(Cast::id_of(appearance.key), *animator, direction);
    nodes = frame.cast.pose(*member, *animator, direction, Cast::Part::Npc);
  } else {
    compose_hierarchy(model, loops_.at(animated.loop).sample(seconds), owner * animated.placement,
                      std::span(nodes_).first(nodes.size()));
  }
  for (const auto& [node, light] : animated.lights) frame.list.add_light(light.placed(nodes[node]));
  for (const AnimatedModel::RigidMesh& rigid : animated.meshes)
    frame.list.add_instance(rigid.batch, nodes[rigid.node] * rigid.transform, tint);
  if (!animated.palette_batch) return;
  const PaletteLayout& layout = plan_->palettes[*animated.palette_batch].layout;
  const std::span<Mat44> palette = std::span(palette_).first(layout.size());
  const AABox bounds = layout.write(nodes, palette);
  if (!frame.culler.is_seen_or_shades(bounds)) return;
  if (member) {
    member->performance.morph(*animator, layout, palette);
  } else {
    layout.write_weights(model, palette, [&](uint32_t mesh, std::span<float> weights) {
      std::ranges::fill(weights, 0.0F);
      blend_morph_weights(model, *animated.loop, mesh, seconds, 1, weights);
    });
  }
  frame.list.add_palette(*animated.palette_batch, palette, bounds, tint);
}

}  // namespace dw
