#include "presentation/actors/nameplates.h"

namespace dw {
namespace {

// In metres. The first two are from the top of the head.
constexpr float kPlateHeight = 0.2F;
constexpr float kFaceDepth = 0.28F;
constexpr float kOwnDepth = 1.2F;
constexpr float kSightRadius = 0.01F;

}  // namespace

std::optional<view::Spot> Nameplates::project(const CameraView& camera, Vec3 top) {
  const Vec3 to_plate = top + Vec3(0, kPlateHeight, 0) - camera.position;
  const float depth = to_plate.Dot(camera.forward);
  if (depth < camera.near || to_plate.Length() > kNameplateRange) return std::nullopt;

  const float x = to_plate.Dot(camera.right) / (depth * camera.half_width);
  const float y = to_plate.Dot(camera.up) / (depth * camera.half_height);
  if (std::abs(x) > 1 || std::abs(y) > 1) return std::nullopt;
  return view::Spot((1 + x) / 2, (1 - y) / 2, to_plate.Length());
}

void Nameplates::offer(const CameraView& camera, const Bearer& bearer, Vec3 top, float rank) {
  if (!bearer.has_plate()) return;
  if (const std::optional<view::Spot> spot = project(camera, top)) plates_.offer(rank, {bearer, to_float3(top), *spot});
}

void Nameplates::flush(const CameraView& camera, const CollisionScene& walls, DrawList& list) {
  size_t count = 0;
  for (const auto& [bearer, top, spot] : plates_.values()) {
    // It is the face that must be in sight: the plate itself may be in a low ceiling, or peep over a wall.
    const Vec3 to_face = Vec3(top) - Vec3(0, kFaceDepth, 0) - camera.position;
    const std::optional<Hit> wall = cast_capsule(walls, {.radius = kSightRadius}, camera.position, to_face);
    // A label's own object may well be solid.
    if (wall && (!bearer.name.empty() || (1 - wall->fraction) * spot.distance() > kOwnDepth)) continue;
    list.add_nameplate(bearer, spot);
    if (++count == kMaxNameplates) break;
  }
  plates_.clear();
}

}  // namespace dw
