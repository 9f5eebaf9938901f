#include "editor/tools/picking.h"

#include <algorithm>

#include "physics/geometry.h"

// After physics/geometry.h, which brings the Jolt.h that this needs.
#include <Jolt/Geometry/RayTriangle.h>

namespace dw::editor {
namespace {

/// Metres. A light inside its lamp, or a trigger sunk in the floor, still shows.
constexpr float kMarkerDepth = 0.6F;
constexpr float kMinMarkerSpacingPixels = 1.5F * kMarkerRadiusPixels;
/// Of an object's extent in the picture.
constexpr float kMinShareWithin = 0.5F;
/// The grid counts up to this many times as far off as the focus. Near the horizon it is kilometres away.
constexpr float kMaxGridOverFocus = 4;

// The search for a footing, in metres.
constexpr float kProbeRadius = 0.05F;
constexpr float kMaxDrop = 200;
constexpr float kStride = 0.75F;
constexpr float kElbowRoom = 0.4F;
/// Over one stride. Stairs rise less.
constexpr float kMaxRise = 0.65F;
constexpr float kStepBack = 0.25F;
constexpr int kMaxStepsBack = 48;

// These give a fraction of the way, or FLT_MAX.

float entry_into(const physics::Triangle& triangle, Vec3 from, Vec3 way) {
  return JPH::RayTriangle(from, way, triangle.a, triangle.b, triangle.c);
}

/// A box is not drawn from within.
float entry_into(const physics::Box& box, Vec3 from, Vec3 way) {
  const Vec3 local_from = box.frame.Multiply3x3Transposed(from - box.frame.GetTranslation());
  const JPH::RayInvDirection local_way(box.frame.Multiply3x3Transposed(way));
  const float entry = JPH::RayAABox(local_from, local_way, -box.half_size, box.half_size);
  return entry >= 0 ? entry : FLT_MAX;
}

bool is_hidden(const DraftScene& scene, Vec3 eye, Vec3 point) {
  const float distance = (point - eye).Length();
  return distance > kMarkerDepth && first_surface(scene, {eye, point + (eye - point) * (kMarkerDepth / distance)});
}

/// The height of the solid ground under a point.
std::optional<float> ground_under(const Place& place, Vec3 point) {
  const std::optional<Hit> hit =
      cast_capsule({.fixed = place.collision.get()}, {.radius = kProbeRadius}, point, Vec3(0, -kMaxDrop, 0));
  return hit ? std::optional(hit->point.GetY()) : std::nullopt;
}

/// The same, if there is room to stand, and the ground goes on for a stride to each side.
std::optional<float> open_ground_under(const Place& place, Vec3 point) {
  const std::optional<float> height = ground_under(place, point);
  if (!height) return std::nullopt;
  for (const Vec3 side : {Vec3::sAxisX(), -Vec3::sAxisX(), Vec3::sAxisZ(), -Vec3::sAxisZ()}) {
    const Vec3 waist = horizontal(point) + Vec3(0, *height + kStride, 0);
    if (cast_capsule({.fixed = place.collision.get()}, {.radius = kProbeRadius}, waist, side * kElbowRoom))
      return std::nullopt;
    const std::optional<float> other = ground_under(place, waist + side * kStride);
    if (!other || std::abs(*other - *height) > kMaxRise) return std::nullopt;
  }
  return height;
}

/// A part of the picture, as a box one unit deep.
AABox area_of(Pixel pixel) { return {Vec3(pixel.x, pixel.y, 0), Vec3(pixel.x + 1, pixel.y + 1, 1)}; }

/// Invalid for an object that is not drawn, or reaches behind the camera.
AABox area_of(const DraftScene& scene, uint32_t object, const Projection& project) {
  AABox area;
  for (const Piece& piece : scene.looks(object)) {
    const AABox bounds = bounds_of(piece);
    const Mat44 frame = scene.place().object(object).pose.matrix() * piece.transform;
    for (uint32_t corner = 0; bounds.IsValid() && corner < 8; ++corner) {
      const std::optional pixel = project(frame * corner_of(bounds, corner));
      if (!pixel) return {};
      area.Encapsulate(area_of(*pixel));
    }
  }
  return area;
}

}  // namespace

std::optional<SurfaceHit> first_surface(const DraftScene& scene, const Segment& segment) {
  const Vec3 way = segment.to - segment.from;
  float nearest = 1;
  std::optional<SurfaceHit> hit;
  const auto try_shape = [&](const auto& shape, uint32_t object) {
    const float entry = entry_into(shape, segment.from, way);
    if (entry >= nearest) return;
    nearest = entry;
    hit = {segment.from + way * entry, object};
  };
  scene.surfaces().for_each_in({.center = segment.from, .travel = way}, Mat44::sIdentity(), try_shape);
  return hit;
}

std::vector<ShownMarker> markers_in_sight(const DraftScene& scene, const Layout& edited, const ViewCamera& camera) {
  const Projection project(camera);
  std::vector<ShownMarker> shown;
  for (const Marker& marker : scene.markers()) {
    const bool is_spawn = marker.kind == Marker::Kind::Spawn;
    const Vec3 position = is_spawn ? scene.place().spawn : scene.pose_in(edited, marker.object).GetTranslation();
    const std::optional pixel = project(position);
    if (pixel && pixel->x >= 0 && pixel->y >= 0 && pixel->x <= camera.size.x && pixel->y <= camera.size.y) {
      shown.push_back({marker, position, *pixel});
    }
  }
  std::ranges::stable_sort(shown, {},
                           [&](const ShownMarker& one) { return (one.position - camera.position).LengthSq(); });
  if (shown.size() > kMaxShownMarkers) shown.resize(kMaxShownMarkers);
  std::erase_if(shown, [&](const ShownMarker& marker) { return is_hidden(scene, camera.position, marker.position); });
  return shown;
}

std::vector<ShownMarker> markers_shown(const DraftScene& scene, const Layout& edited, const ViewCamera& camera) {
  std::vector<ShownMarker> shown;
  for (const ShownMarker& marker : markers_in_sight(scene, edited, camera)) {
    // The spawn cannot be picked, so it must not hide what can.
    const auto covers = [&](const ShownMarker& nearer) {
      return nearer.kind != Marker::Kind::Spawn && nearer.pixel.distance_to(marker.pixel) < kMinMarkerSpacingPixels;
    };
    if (std::ranges::none_of(shown, covers)) shown.push_back(marker);
  }
  return shown;
}

std::optional<uint32_t> pick_at(const DraftScene& scene, const ViewCamera& camera, Pixel pixel) {
  for (const ShownMarker& marker : markers_shown(scene, scene.layout(), camera)) {
    if (marker.kind == Marker::Kind::Spawn) continue;
    if (marker.pixel.distance_to(pixel) <= kMarkerRadiusPixels) return marker.object;
  }
  return first_surface(scene, camera.sight(pixel)).transform([](const SurfaceHit& hit) { return hit.object; });
}

Objects pick_within(const DraftScene& scene, const ViewCamera& camera, Pixel corner, Pixel opposite) {
  AABox rectangle = area_of(corner);
  rectangle.Encapsulate(area_of(opposite));

  Objects picked;
  for (const ShownMarker& marker : markers_in_sight(scene, scene.layout(), camera)) {
    if (marker.kind != Marker::Kind::Spawn && rectangle.Overlaps(area_of(marker.pixel)))
      picked.push_back(marker.object);
  }
  const Projection project(camera);
  for (uint32_t object = 0; object < scene.place().object_count(); ++object) {
    const AABox area = area_of(scene, object, project);
    const AABox within = area.Intersect(rectangle);
    if (within.IsValid() && within.GetVolume() > kMinShareWithin * area.GetVolume()) picked.push_back(object);
  }
  std::ranges::sort(picked);
  picked.erase(std::ranges::unique(picked).begin(), picked.end());
  return picked;
}

Vec3 landing_at(const DraftScene& scene, const ViewCamera& camera, Pixel pixel) {
  const Segment sight = camera.sight(pixel);
  if (const std::optional hit = first_surface(scene, sight)) return hit->point;

  const Vec3 way = (sight.to - sight.from).Normalized();
  const float to_focus = (camera.focus - camera.position).Length();
  const float to_grid = -camera.position.GetY() / way.GetY();
  const bool meets_grid = to_grid > 0 && to_grid < kMaxGridOverFocus * to_focus;
  return meets_grid ? horizontal(camera.position + way * to_grid) : camera.position + way * to_focus;
}

Vec3 footing_at(const DraftScene& scene, const ViewCamera& camera, Pixel pixel) {
  const Vec3 landing = landing_at(scene, camera, pixel);
  const Vec3 back = horizontal(camera.position - landing).NormalizedOr(Vec3::sAxisZ());
  // Clear of the surface, which may be a wall's face.
  const Vec3 start = landing + (camera.position - landing).NormalizedOr(Vec3::sAxisY()) * (2 * kProbeRadius);
  for (int step = 0; step <= kMaxStepsBack; ++step) {
    const Vec3 point = start + back * (kStepBack * static_cast<float>(step)) + Vec3(0, kMaxRise, 0);
    if (const std::optional height = open_ground_under(scene.place(), point)) {
      return horizontal(step == 0 ? landing : point) + Vec3(0, *height, 0);
    }
  }
  return scene.place().spawn;
}

}  // namespace dw::editor
