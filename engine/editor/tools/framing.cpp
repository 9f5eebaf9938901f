#include "editor/tools/framing.h"

#include <algorithm>
#include <numeric>

#include "editor/tools/picking.h"
#include "presentation/camera.h"

namespace dw::editor {
namespace {

constexpr float kFocusMargin = 1.7F;
// In metres.
constexpr float kMinFocusExtent = 0.5F;
constexpr float kMinDistance = 1e-3F;
constexpr float kAnkleHeight = 0.1F;
constexpr float kEyeHeight = 1.2F;
constexpr float kMinFirstDistance = 10;
constexpr float kMaxFirstDistance = 24;
constexpr float kMaxCeilingHeight = 12;
constexpr float kIndoorFocusAhead = 3;
// In radians.
/// The first from which nothing hides the spawn is taken.
constexpr float kOutdoorPitches[] = {0.55F, 0.9F, 1.3F};
constexpr float kIndoorPitch = 0.25F;
/// Off the spawn's axis, so that what is built along it shows three sides.
constexpr float kOutdoorYaw = 0.5F;
/// Of the way to a wall.
constexpr float kWallClearance = 0.8F;

Vec3 backward(float yaw, float pitch) { return look_rotation(yaw, pitch).RotateAxisZ(); }

}  // namespace

ViewCamera framing(ViewCamera camera, std::span<const Vec3> points, float margin) {
  const Mat44 to_camera = Mat44::sLookAt(camera.position, camera.focus, Vec3::sAxisY()).GetRotation();
  AABox seen;
  for (const Vec3 point : points) seen.Encapsulate(to_camera * point);

  const float rise = JPH::Tan(JPH::DegreesToRadians(camera.vertical_fov_degrees) / 2) / margin;
  const float spread = rise * camera.size.x / camera.size.y;
  float distance = kMinDistance;
  for (const Vec3 point : points) {
    const Vec3 off = to_camera * point - seen.GetCenter();
    distance = std::max(distance, off.GetZ() + std::max(std::abs(off.GetX()) / spread, std::abs(off.GetY()) / rise));
  }
  camera.focus = to_camera.Multiply3x3Transposed(seen.GetCenter());
  camera.position = camera.focus + to_camera.Multiply3x3Transposed(Vec3(0, 0, distance));
  return camera;
}

ViewCamera framing(const ViewCamera& camera, const AABox& bounds) {
  const Vec3 extent = Vec3::sMax(bounds.GetExtent(), Vec3::sReplicate(kMinFocusExtent));
  const AABox roomy(bounds.GetCenter() - extent, bounds.GetCenter() + extent);
  std::array<Vec3, 8> corners;
  for (uint32_t corner = 0; corner < 8; ++corner) corners[corner] = corner_of(roomy, corner);
  return framing(camera, corners, kFocusMargin);
}

ViewCamera first_view(const DraftScene& scene, ViewCamera camera) {
  const Place& place = scene.place();
  const Vec3 head = place.spawn + Vec3(0, kEyeHeight, 0);
  if (first_surface(scene, {head, head + Vec3(0, kMaxCeilingHeight, 0)})) {
    const Vec3 back = backward(place.spawn_yaw, kIndoorPitch);
    const std::optional wall = first_surface(scene, {head, head + back * kMinFirstDistance});
    camera.position = head + (wall ? wall->point - head : back * kMinFirstDistance) * kWallClearance;
    camera.focus = head - back * kIndoorFocusAhead;
    return camera;
  }
  Objects all(place.objects.size());
  std::iota(all.begin(), all.end(), 0U);
  AABox bounds = scene.bounds_in(scene.layout(), all);
  for (const CellList::Entry& entry : place.cells.loaded()) bounds.Encapsulate(entry.cell->bounds.box);
  const float size = bounds.IsValid() ? bounds.GetExtent().Length() : 0;
  camera.focus = place.spawn;
  const float distance = std::clamp(size, kMinFirstDistance, kMaxFirstDistance);
  for (const float pitch : kOutdoorPitches) {
    camera.position = place.spawn + backward(place.spawn_yaw + kOutdoorYaw, pitch) * distance;
    if (!first_surface(scene, {camera.position, place.spawn + Vec3(0, kAnkleHeight, 0)})) break;
  }
  return camera;
}

}  // namespace dw::editor
