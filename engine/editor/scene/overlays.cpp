#include "editor/scene/overlays.h"

#include <algorithm>

#include "content/colliders.h"
#include "physics/geometry.h"

namespace dw::editor {
namespace {

constexpr uint32_t kCircleSegments = 40;
// In metres.
constexpr float kArrowHead = 0.25F;
constexpr float kFootprintRadius = 0.4F;

/// Half the side of the smallest and the largest cube that collision is drawn within, in metres.
constexpr float kMinCollisionRange = 2;
constexpr float kMaxCollisionRange = 32'768;
constexpr float kStopRadius = 0.15F;
/// More spheres than this are only a tangle.
constexpr size_t kMaxGuidedObjects = 64;

AABox around_origin(Vec3 half_size) { return {-half_size, half_size}; }

void trace(LineList& lines, const physics::Box& box) { lines.box(box.frame, around_origin(box.half_size)); }

void trace(LineList& lines, const physics::Triangle& triangle) {
  lines.line(triangle.a, triangle.b);
  lines.line(triangle.b, triangle.c);
  lines.line(triangle.c, triangle.a);
}

void trace(LineList& lines, const CollisionSet& set, const Mat44& pose, const physics::Region& near) {
  set.for_each_in(near.transformed(pose.InversedRotationTranslation()), pose,
                  [&](const auto& shape, uint32_t) { trace(lines, shape); });
}

void trace_collision(LineList& lines, const Place& place, const physics::Region& near) {
  lines.set_color(kFixedColor);
  trace(lines, *place.collision, Mat44::sIdentity(), near);
  lines.set_color(kMovingColor);
  const auto trace_body = [&](const auto& body) {
    trace(lines, *body.solid.colliders, place.objects[body.object].pose.matrix(), near);
  };
  std::ranges::for_each(place.all<Platform>(), trace_body);
  std::ranges::for_each(place.all<Door>(), trace_body);
}

/// The range grows from small, so a place of millions of triangles is never walked whole.
OverlayLines with_collision(const LineList& base, const Place& place, Vec3 focus) {
  LineList best = base;
  for (float range = kMinCollisionRange; range <= kMaxCollisionRange; range *= 2) {
    LineList wider = base;
    trace_collision(wider, place, {.center = focus, .extent = Vec3::sReplicate(range)});
    if (wider.is_full()) return {best.colors().size() > base.colors().size() ? best : wider, true};
    best = std::move(wider);
  }
  return {std::move(best)};
}

/// Draws what belongs to one object after another, each where the edited layout has it.
class GuideDrawer {
 public:
  GuideDrawer(LineList& lines, const DraftScene& scene, const Layout& edited)
      : lines_(lines), scene_(scene), place_(scene.place()), edited_(edited) {}

  void reach(uint32_t object) {
    lines_.set_color(kReachColor);
    const auto sphere = [&](float radius) { lines_.sphere(pose(object).GetTranslation(), radius); };
    if (const Interactive* interactive = place_.components.find<Interactive>(object)) {
      for (const Interaction& interaction : interactive->interactions) sphere(interaction.reach);
    }
    if (const Door* door = place_.components.find<Door>(object); door && door->manual) sphere(door->reach);
    if (const Prop* prop = place_.components.find<Prop>(object)) sphere(prop->reach);
    if (const Item* item = scene_.content().find_item(place_.object(object).id)) sphere(item->reach);
  }

  void volumes(uint32_t object) {
    lines_.set_color(kTriggerColor);
    if (const Trigger* trigger = place_.components.find<Trigger>(object)) {
      lines_.box(pose(object), trigger->volume.box());
    }
    lines_.set_color(kPortalColor);
    if (const Portal* portal = place_.components.find<Portal>(object)) lines_.box(pose(object), portal->volume.box());
  }

  void routes(uint32_t object) {
    lines_.set_color(kRouteColor);
    if (const Npc* npc = place_.components.find<Npc>(object); npc && npc->route) route(object, *npc->route);
    if (const Door* door = place_.components.find<Door>(object)) open_door(*door);
    if (const Platform* platform = place_.components.find<Platform>(object)) {
      route(object, platform->route);
      for (const Float3& stop : platform->route.stops) ghost(object, Mat44::sTranslation(Vec3(stop)));
    }
  }

  void unseen(uint32_t object) {
    lines_.set_color(kGuideColor);
    const Object& compiled = place_.object(object);
    if (compiled.light) light(compiled.light->placed(pose(object)));
    if (const MusicZone* zone = place_.components.find<MusicZone>(object)) lines_.box(pose(object), zone->volume.box());
    if (const VoiceZone* zone = place_.components.find<VoiceZone>(object)) lines_.box(pose(object), zone->volume.box());
    if (const Particles* emitter = place_.components.find<Particles>(object))
      lines_.box(pose(object).PreTranslated(emitter->offset), around_origin(Vec3(emitter->style.area) / 2));
    if (place_.components.find<Terrain>(object) && compiled.visible)
      lines_.box(pose(object) * scene_.looks(object).back().transform, around_origin(Vec3::sReplicate(0.5F)));
    if (compiled.sound) lines_.sphere(pose(object).GetTranslation(), compiled.sound->range);
    if (!compiled.visible) boxes(object, Mat44::sIdentity());
  }

 private:
  Mat44 pose(uint32_t object) const { return scene_.pose_in(edited_, object); }

  void light(const Light& light) {
    if (light.cone == 0) return lines_.sphere(light.offset, light.range);
    const Vec3 end = light.offset + light.direction * (light.range * JPH::Cos(light.cone / 2));
    const Vec3 side = light.direction.GetNormalizedPerpendicular() * (light.range * JPH::Sin(light.cone / 2));
    const Vec3 across = light.direction.Cross(side);
    lines_.circle(end, side, across);
    for (const Vec3 rim : {side, -side, across, -across}) lines_.line(light.offset, end + rim);
  }

  void route(uint32_t object, const Route& route) {
    for (size_t stop = 0; stop < route.stops.size(); ++stop) {
      const Vec3 from = pose(object).GetTranslation() + Vec3(route.stops[stop]);
      lines_.sphere(from, kStopRadius);
      lines_.arrow(from, from + route.way_from(stop) / 2);
      lines_.line(from + route.way_from(stop) / 2, from + route.way_from(stop));
    }
  }

  void open_door(const Door& door) {
    const Mat44 closed = pose(door.object);
    const Mat44 opening =
        Mat44::sRotationTranslation(yaw_rotation(door.swing), door.hinge + door.slide).PreTranslated(-door.hinge);
    ghost(door.object, closed * opening * inverse_frame(closed));
    lines_.arrow(closed.GetTranslation(), closed * opening.GetTranslation());
  }

  /// The object and its descendants, moved in the place.
  void ghost(uint32_t object, const Mat44& move) {
    for (const uint32_t carried : edited_.with_descendants({&object, 1})) boxes(carried, move);
  }

  void boxes(uint32_t object, const Mat44& move) {
    for (const Piece& piece : place_.object(object).pieces) {
      if (bounds_of(piece).IsValid()) lines_.box(move * pose(object) * piece.transform, bounds_of(piece));
    }
  }

  LineList& lines_;
  const DraftScene& scene_;
  const Place& place_;
  const Layout& edited_;
};

void fill(std::vector<Float3>& corners, const physics::Triangle& triangle) {
  corners.insert(corners.end(), {to_float3(triangle.a), to_float3(triangle.b), to_float3(triangle.c)});
}

void fill_cube(std::vector<Float3>& corners, const Mat44& frame) {
  constexpr uint32_t kTriangles[] = {0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
                                     2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3};
  for (const uint32_t corner : kTriangles) {
    corners.push_back(to_float3(frame * corner_of(AABox(Vec3::sZero(), 0.5F), corner)));
  }
}

void fill(std::vector<Float3>& corners, const Collider& collider) {
  if (!collider.mesh) return fill_cube(corners, collider.transform);
  const AABox& bounds = collider.mesh->bounds();
  if (corners.size() / 3 + collider.mesh->triangle_count() > kMaxOutlineTriangles) {
    return fill_cube(corners, collider.transform.PreTranslated(bounds.GetCenter()).PreScaled(bounds.GetSize()));
  }
  collider.mesh->for_each_in({.center = bounds.GetCenter(), .extent = bounds.GetSize()}, collider.transform,
                             [&](const physics::Triangle& triangle) { fill(corners, triangle); });
}

}  // namespace

void LineList::line(Vec3 from, Vec3 to) {
  if (is_full()) return;
  ends_.insert(ends_.end(), {to_float3(from), to_float3(to)});
  colors_.push_back(color_);
}

void LineList::arrow(Vec3 from, Vec3 to) {
  const Vec3 back = (from - to).NormalizedOr(Vec3::sZero()) * kArrowHead;
  const Vec3 aside = back.Cross(Vec3::sAxisY()).NormalizedOr(Vec3::sAxisX()) * (kArrowHead / 2);
  line(from, to);
  line(to, to + back + aside);
  line(to, to + back - aside);
}

void LineList::box(const Mat44& frame, const AABox& box) {
  for (uint32_t corner = 0; corner < 8; ++corner) {
    for (const uint32_t axis : {1U, 2U, 4U}) {
      if ((corner & axis) == 0) line(frame * corner_of(box, corner), frame * corner_of(box, corner | axis));
    }
  }
}

void LineList::circle(Vec3 centre, Vec3 u, Vec3 v) {
  Vec3 previous = centre + u;
  for (uint32_t step = 1; step <= kCircleSegments; ++step) {
    const float angle = 2 * kPi * static_cast<float>(step) / kCircleSegments;
    const Vec3 next = centre + u * JPH::Cos(angle) + v * JPH::Sin(angle);
    line(std::exchange(previous, next), next);
  }
}

void LineList::sphere(Vec3 centre, float radius) {
  const Vec3 x(radius, 0, 0);
  const Vec3 y(0, radius, 0);
  const Vec3 z(0, 0, radius);
  circle(centre, x, y);
  circle(centre, y, z);
  circle(centre, z, x);
}

void LineList::footprint(Vec3 feet, float yaw) {
  const Vec3 ahead = yaw_rotation(yaw) * Vec3(0, 0, -kFootprintRadius);
  circle(feet, ahead, ahead.Cross(Vec3::sAxisY()));
  arrow(feet + ahead, feet + ahead * 3);
}

OverlayLines draw_overlays(const DraftScene& scene, Overlays overlays, Vec3 focus) {
  LineList lines;
  lines.set_color(kSpawnColor);
  lines.footprint(scene.place().spawn, scene.place().spawn_yaw);
  GuideDrawer draw(lines, scene, scene.layout());
  // Nothing in a cell has any of these.
  for (uint32_t object = 0; object < scene.place().objects.size(); ++object) {
    if (overlays.reach) draw.reach(object);
    if (overlays.reach) draw.volumes(object);
    if (overlays.routes) draw.routes(object);
  }
  return overlays.collision ? with_collision(lines, scene.place(), focus) : OverlayLines{std::move(lines)};
}

LineList draw_guides(const DraftScene& scene, const Layout& edited, std::span<const uint32_t> selection) {
  LineList lines;
  GuideDrawer draw(lines, scene, edited);
  for (const uint32_t object : selection.last(std::min(selection.size(), kMaxGuidedObjects))) {
    draw.volumes(object);
    draw.routes(object);
    draw.unseen(object);
  }
  return lines;
}

std::vector<Float3> silhouette_of(const DraftScene& scene, const Layout& edited, std::span<const uint32_t> objects) {
  Colliders forms;
  for (const uint32_t object : objects) {
    // The outline of the ground would be the whole picture's.
    if (!scene.place().components.find<Terrain>(object))
      scene.add_surfaces(forms, object, scene.pose_in(edited, object));
  }
  std::vector<Float3> corners;
  for (const Collider& form : forms.list()) {
    if (corners.size() / 3 < kMaxOutlineTrianglesWithBoxes) fill(corners, form);
  }
  return corners;
}

}  // namespace dw::editor
