#include "simulation/motion/ground.h"

#include "physics/motor_settings.h"

namespace dw {
namespace {

constexpr Capsule kPlumb{.radius = 0.005F};
/// Metres. A surface that lies this little under a floor counts as flush with it.
constexpr float kFlush = 0.01F;

/// Whether it is the first thing under the capsule's middle. What the capsule touches would not do: a pad's rim would
/// deflect the throw, both belts would count at a seam, and a step at a belt's end would lift one off it.
bool is_over(const LivePlace& place, Tick tick, const Solid& surface, const Pose& pose, Capsule capsule, Vec3 center) {
  const float depth = capsule.half_height + 2 * capsule.radius;
  if (!pose.position.IsClose(center, JPH::Square(surface.radius + depth))) return false;
  const MovingBody body{BodyKey{1}, surface.colliders.get(), pose, pose};
  const std::optional<Hit> hit = cast_capsule({.moving = {&body, 1}}, kPlumb, center, Vec3(0, -depth, 0));
  if (!hit || !physics::is_walkable(hit->normal)) return false;
  const std::optional<Hit> first = cast_capsule(PlaceScene(place, tick, center), kPlumb, center, Vec3(0, -depth, 0));
  // The plumb may only graze the rim of the next surface, which then carries nobody yet.
  return !first || !physics::is_walkable(first->normal) || (hit->fraction - first->fraction) * depth <= kFlush;
}

}  // namespace

bool feel_ground(const LivePlace& place, Capsule capsule, Vec3 center, Tick tick, MotorInput& input) {
  bool felt = false;
  Components::for_each_kind([&]<class Kind> {
    if constexpr (requires { Kind::surface; }) {
      const auto feel = [&](const Kind& component, const Pose& pose) {
        if (!is_over(place, tick, component.surface, pose, capsule, center)) return;
        component.act_on(input, pose.rotation);
        felt = true;
      };
      for (const Kind& component : place.place().all<Kind>()) {
        if (!place.is_absent(component.object)) feel(component, place.object_pose(component.object, tick));
      }
      if (!place.spawns_felt_bodies()) return;
      place.for_each_body_in({center, capsule.half_height + 2 * capsule.radius}, [&](const Body& body) {
        const Kind* component = body.source && !body.is_absent ? body.source->find<Kind>() : nullptr;
        if (component) feel(*component, body.pose_at(tick));
      });
    }
  });
  return felt;
}

bool has_active_ground(const LivePlace& place) {
  bool has = false;
  Components::for_each_kind([&]<class Kind> {
    if constexpr (requires { Kind::surface; }) {
      const auto is_kind = [](const Body& body) { return body.source->find<Kind>() != nullptr; };
      has = has || !place.place().all<Kind>().empty() || std::ranges::any_of(place.spawned_bodies(), is_kind);
    }
  });
  return has;
}

}  // namespace dw
