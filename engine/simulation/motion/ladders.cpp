#include "simulation/motion/ladders.h"

namespace dw {
namespace {

/// Metres, from the capsule's side to the rungs.
constexpr float kGrip = 0.15F;
/// The cosine of the widest angle between a wish and the way to the ladder that still climbs it.
constexpr float kMinFacing = 0.4F;
/// In m/s. It holds a climber to the rungs, and carries one over the top.
constexpr float kLean = 1.5F;

bool is_at(const Ladder& ladder, Vec3 local) {
  AABox grip = ladder.bounds;
  grip.ExpandBy(Vec3(kTravelerCapsule.radius / 2, kFeetOffset, kTravelerCapsule.radius + kGrip));
  return grip.Contains(local);
}

}  // namespace

std::optional<float> feel_ladders(const LivePlace& place, const Traveler& traveler, MotorInput& input) {
  if (input.jump) return std::nullopt;
  for (const Ladder& ladder : place.place().all<Ladder>()) {
    const Pose pose = place.object_pose(ladder.object, traveler.tick);
    const Vec3 local = pose.to_local(position_in(place, traveler));
    // One who rises faster has jumped, or been thrown.
    if (!is_at(ladder, local) || place.is_absent(ladder.object) || traveler.motor.velocity.y > ladder.speed) continue;

    const float side = local.GetZ() > ladder.bounds.GetCenter().GetZ() ? -1 : 1;
    const Vec3 toward = horizontal(pose.rotation * Vec3(0, 0, side)).NormalizedOr(Vec3::sZero());
    const float facing = input.wish.NormalizedOr(Vec3::sZero()).Dot(toward);
    if (traveler.motor.grounded && facing < kMinFacing) continue;
    const bool is_over_top = local.GetY() - kFeetOffset > ladder.bounds.mMax.GetY() - kGrip;
    if (traveler.motor.grounded && is_over_top) continue;

    input.climb = std::abs(facing) < kMinFacing ? 0 : std::copysign(ladder.speed, facing);
    if (*input.climb != 0) input.wish = facing > 0 ? toward * kLean : Vec3::sZero();
    return yaw_toward(toward);
  }
  return std::nullopt;
}

}  // namespace dw
