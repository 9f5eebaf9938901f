#include "simulation/motion/ground.h"

#include "physics/motor_settings.h"

namespace dw {
namespace {

/// Metres. A resting capsule hovers by less.
constexpr float kProbeDistance = 0.03F;
constexpr Capsule kPlumb{.radius = 0.005F};

/// Only its own collision is asked, so that one which lies flush with a floor is felt too.
bool stands_on(const Solid& surface, const Pose& pose, Capsule capsule, Vec3 center) {
  const float reach = surface.radius + capsule.half_height + capsule.radius + kProbeDistance;
  if (!pose.position.IsClose(center, reach * reach)) return false;
  const MovingBody body{BodyKey{1}, surface.colliders.get(), pose, pose};
  const std::optional<Hit> hit = cast_capsule({.moving = {&body, 1}}, capsule, center, Vec3(0, -kProbeDistance, 0));
  if (!hit || !physics::is_walkable(hit->normal)) return false;
  // Not by its edge, which would deflect a throw, or count both belts at a seam.
  const Vec3 down(0, -(capsule.half_height + 2 * capsule.radius), 0);
  return cast_capsule({.moving = {&body, 1}}, kPlumb, center, down).has_value();
}

}  // namespace

bool feel_ground(const LivePlace& place, Capsule capsule, Vec3 center, Tick tick, MotorInput& input) {
  bool felt = false;
  Components::for_each_kind([&]<class Kind> {
    if constexpr (requires { Kind::surface; }) {
      const auto feel = [&](const Kind& component, const Pose& pose) {
        if (!stands_on(component.surface, pose, capsule, center)) return;
        component.act_on(input, pose.rotation);
        felt = true;
      };
      for (const Kind& component : place.place().all<Kind>())
        feel(component, place.object_pose(component.object, tick));
      for (const Body& body : place.spawned_bodies()) {
        if (const Kind* component = body.source->find<Kind>()) feel(*component, body.pose_at(tick));
      }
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
