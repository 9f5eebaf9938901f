#include "simulation/motion/seats.h"

#include "animation/humanoid/shared_clips.h"

namespace dw {
namespace {

// In metres.
/// Above a seat, over most of what it has for a back.
constexpr float kHeadroom = 0.75F;
constexpr float kStepAway = 0.65F;
/// From a seat to the centre of the capsule that sits on it, which is as high as if it stood beside that.
constexpr float kCenterAbove = kFeetOffset - kSeatHeight;
constexpr Capsule kSight{.radius = 0.02F};

Pose pose_of(const Seat& seat, const Pose& object) { return object * Pose{seat.position, yaw_rotation(seat.yaw)}; }

}  // namespace

const Seat* find_seat(const LivePlace& place, BodyKey key) {
  const std::vector<Seat>& seats = place.place().all<Seat>();
  const auto found = std::ranges::find(seats, key, &Seat::key);
  return found == seats.end() || place.is_absent(found->object) ? nullptr : &*found;
}

float distance_to_seat(const LivePlace& place, const Traveler& traveler, const Seat& seat) {
  const Vec3 center = position_in(place, traveler);
  const Vec3 point = pose_of(seat, place.object_pose(seat.object, traveler.tick)).position;
  const float distance = (point - center).Length();
  if (distance > seat.reach) return INFINITY;
  const Vec3 eye = center + Vec3(0, kTravelerCapsule.half_height, 0);
  const PlaceScene scene(place, traveler.tick, center);
  return cast_capsule(scene, kSight, eye, point + Vec3(0, kHeadroom, 0) - eye) ? INFINITY : distance;
}

void stand_up(const LivePlace& place, Traveler& traveler, Vec3 way) {
  traveler.seat = {};
  const Vec3 center = position_in(place, traveler);
  const PlaceScene scene(place, traveler.tick, center, traveler.motor.support);
  const Vec3 ahead = -yaw_rotation(traveler.yaw).RotateAxisZ();
  const Vec3 right = ahead.Cross(Vec3::sAxisY());
  // With no room on any side, it stands on the seat.
  Vec3 feet = center - Vec3(0, kCenterAbove, 0);
  for (const Vec3 side : {way.NormalizedOr(ahead), ahead, right, -right, -ahead}) {
    const Vec3 step = side * kStepAway;
    const std::optional<Vec3> free = find_free_ground(scene, center + step);
    if (!free || !free->IsClose(center + step, JPH::Square(kTravelerCapsule.radius)) ||
        cast_capsule(scene, kSight, center, step))
      continue;
    feet = *free - Vec3(0, kFeetOffset, 0);
    break;
  }
  traveler.motor = place_traveler(place, traveler.tick, feet, traveler.yaw).motor;
}

bool follow_seat(const LivePlace& place, Traveler& traveler, const Input& input, Tick tick) {
  if (input.seat != BodyKey{} && input.seat == traveler.seat) return stand_up(place, traveler), false;
  if (const Seat* asked = input.seat == BodyKey{} ? nullptr : find_seat(place, input.seat)) {
    if (!mobility_of(place, traveler).is_stunned && distance_to_seat(place, traveler, *asked) < INFINITY)
      traveler.seat = asked->key;
  }
  if (traveler.seat == BodyKey{}) return false;
  const Seat* seat = find_seat(place, traveler.seat);
  const Mobility& mobility = mobility_of(place, traveler);
  const bool leaves = !input.wish(mobility).IsNearZero() || (input.jump && !input.paused && mobility.jump_height > 0);
  if (!seat || (leaves && input.seat == BodyKey{})) return stand_up(place, traveler, input.wish()), false;

  const Body* carrier = place.carrier_of(seat->object);
  const Pose now = pose_of(*seat, place.object_pose(seat->object, tick));
  const Pose rest = pose_of(*seat, place.place().objects[seat->object].pose);
  const Vec3 center = rest.position + Vec3(0, kCenterAbove, 0);
  traveler.motor = {.position = to_float3(carrier ? carrier->rest.to_local(center) : center),
                    .support = carrier ? carrier->key : BodyKey{},
                    .grounded = true};
  traveler.yaw = yaw_of(now.rotation);
  return true;
}

}  // namespace dw
