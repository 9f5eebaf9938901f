#include "presentation/audio/surfaces.h"

namespace dw {
namespace {

/// Metres: a foot, and how far over and under the soles it feels for the ground.
constexpr Capsule kFoot{.radius = 0.15F};
constexpr float kAbove = 0.4F;
constexpr float kBelow = 0.5F;

}  // namespace

std::string_view footsteps_at(const LivePlace& live, const CollisionScene& drawn, Vec3 soles) {
  const Place& place = live.place();
  const std::optional<Hit> hit = cast_capsule(drawn, kFoot, soles + Vec3(0, kAbove, 0), Vec3(0, -kAbove - kBelow, 0));
  if (!hit) return place.footsteps;
  const Body* body = hit->body == BodyKey{} ? nullptr : live.find_body(hit->body);
  if (hit->body != BodyKey{} && !body) return place.footsteps;
  const bool is_spawned = body && body->source;
  const Object& object = is_spawned ? body->source->object : place.object(hit->object);

  if (const Terrain* terrain = is_spawned ? nullptr : place.components.find<Terrain>(hit->object)) {
    const Vec3 local = (object.pose.matrix() * terrain->transform).Inversed() * hit->point;
    const Landscape& land = *terrain->landscape;
    const std::string& own = land.plan.layers[land.relief.main_layer_at(local)].footsteps;
    if (!own.empty()) return own;
  }
  return object.footsteps.empty() ? place.footsteps : object.footsteps;
}

}  // namespace dw
