#include "simulation/motion/body.h"

namespace dw {

float felt_radius_of(const Template& source) {
  const Trigger* trigger = source.find<Trigger>();
  float radius = trigger ? trigger->volume.half_size.Length() : 0;
  Components::for_each_kind([&]<class Kind> {
    if constexpr (requires { Kind::surface; }) {
      if (const Kind* component = source.find<Kind>()) radius = std::max(radius, component->surface.radius);
    }
  });
  return radius;
}

int64_t Body::phase_at(Tick tick) const {
  return door ? std::clamp<int64_t>(track.phase_at(tick), 0, door->ticks) : track.phase_at(tick);
}

Pose Body::pose_at(Tick tick, float blend) const {
  if (course) return pose_on(course->at(tick, blend), rest);
  if (!route && !door) return rest;
  const int64_t phase = track.phase_at(tick);
  if (blend == 0) return pose_at_phase(phase);
  const int8_t rate = track.span_at(tick).rate;
  if (rate < 0) return pose_at_phase(phase - 1, 1 - blend);
  return pose_at_phase(phase, rate > 0 ? blend : 0);
}

Pose Body::pose_at_phase(int64_t phase, float blend) const {
  if (route) return {rest.position + route->offset_at(phase, blend), rest.rotation};
  if (!door) return rest;
  const float open =
      smoothstep(std::clamp((static_cast<float>(phase) + blend) / static_cast<float>(door->ticks), 0.F, 1.F));
  const Quat turn = yaw_rotation(door->swing * open);
  return rest * Pose{door->hinge - turn * door->hinge + door->slide * open, turn};
}

AABox Body::measure_range() const {
  AABox box(rest.position, rest.position);
  float radius = std::max(shown_solid->radius, source ? felt_radius_of(*source) : 0);
  if (door) radius += 2 * door->hinge.Length() + door->slide.Length();
  if (route) {
    for (const Float3& stop : route->stops) box.Encapsulate(rest.position + Vec3(stop));
  }
  if (course) {
    for (const Waypoint& point : course->waypoints) box.Encapsulate(Vec3(point.position));
  }
  box.ExpandBy(Vec3::sReplicate(radius));
  return box;
}

}  // namespace dw
