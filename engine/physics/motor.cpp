#include "physics/motor.h"

#include <algorithm>

#include "core/check.h"
#include "core/profile.h"
#include "physics/motor_settings.h"
#include "physics/moves.h"

namespace dw {
namespace {

using namespace physics;

/// Of the speed limit. Just under it, so that rounding cannot take a speed over it.
constexpr float kSpeedClamp = 0.9999F;
/// Room for the skin and for small pushes around the space that a tick is expected to need, in metres.
constexpr float kGatherMargin = 0.03F;
/// Metres from its proper height at which a traveler on level ground is left where it is.
constexpr float kLevelTolerance = 1e-4F;

const MovingBody& body_of(const CollisionScene& scene, BodyKey key) {
  const auto body = std::ranges::find(scene.moving, key, &MovingBody::key);
  DW_CHECK(body != scene.moving.end());
  return *body;
}

Vec3 clamp_length(Vec3 vector, float limit) {
  const float length = vector.Length();
  return length > limit ? vector * (limit / length) : vector;
}

/// The velocity that the traveler sets out with this tick.
Vec3 intended_velocity(const MotorState& state, const MotorInput& input) {
  // horizontal() would load across two of the caller's stores, and stall.
  const Vec3 wish = clamp_length(input.wish * Vec3(1, 0, 1), input.speed_limit * kSpeedClamp);
  const Vec3 current = clamp_length(horizontal(Vec3(state.velocity)), input.speed_limit * kSpeedClamp);
  const float max_change =
      (state.grounded || input.climb ? kGroundAcceleration : input.air_acceleration) * kTickSeconds;
  Vec3 velocity =
      wish.IsClose(current, max_change * max_change) ? wish : current + clamp_length(wish - current, max_change);
  if (input.climb) {
    velocity.SetY(*input.climb);
  } else if (!state.grounded || input.jump) {
    const float rising = state.grounded ? input.jump_speed : state.velocity.y;
    velocity.SetY(std::max(rising - input.gravity * kTickSeconds, -kTerminalFallSpeed));
  }
  return velocity;
}

/// How far the traveler is carried this tick, by its platform or by the momentum that one gave it.
Vec3 carried_displacement(const CollisionScene& scene, const MotorState& state) {
  if (state.support == BodyKey{}) return Vec3(state.carry) * kTickSeconds;
  const MovingBody& body = body_of(scene, state.support);
  return body.current.to_world(Vec3(state.position)) - body.previous.to_world(Vec3(state.position));
}

/// The space that a tick is likely to touch, around where the carry ends.
AABox likely_bounds(Vec3 carried, Vec3 displacement, bool walking) {
  AABox bounds = AABox::sFromTwoPoints(Vec3::sZero(), displacement);
  bounds.Encapsulate(-carried);
  if (walking) {
    bounds.mMin -= Vec3(0, kSnapDistance, 0);
    bounds.mMax += Vec3(0, kStepHeight, 0);
  }
  bounds.ExpandBy(kTravelerCapsule.extent() + Vec3::sReplicate(kGatherMargin));
  return bounds;
}

/// Leaves whatever has moved into the traveler. Fixed geometry stops each push, so a body that would crush the traveler
/// passes through it instead.
Vec3 push_out(const Neighborhood& around, Vec3 position) {
  for (int i = 0; i < kMaxPushes; ++i) {
    const auto overlap = around.deepest_overlap(padded_capsule(kSkin - kSkinIntrusion), position);
    if (!overlap) break;
    position = slide(around, position, overlap->normal * (overlap->depth + kSkinIntrusion), Obstacles::FixedOnly).end;
  }
  return position;
}

/// Rises before advancing and falls after it, so that no wall or edge takes height from a jump.
Descent fly(const Neighborhood& around, Vec3 start, Vec3& velocity) {
  const float rise = velocity.GetY() * kTickSeconds;
  const Vec3 level = horizontal(velocity) * kTickSeconds;
  if (rise > 0) {
    const Slide up = slide(around, start, Vec3(0, rise, 0), Obstacles::All);
    if (up.obstructed) velocity.SetY((up.end - start).GetY() / kTickSeconds);
    const Slide across = advance(around, up.end, within_speed_limit(around, up.end - start, level));
    return {{.end = across.end, .obstructed = up.obstructed || across.obstructed}, std::nullopt};
  }
  const Slide across = advance(around, start, level);
  Descent down = descend(around, across.end, -rise, start);
  if (down.obstructed) velocity.SetY((down.end - across.end).GetY() / kTickSeconds);
  down.obstructed |= across.obstructed;
  return down;
}

/// Whether a traveler that means to stay put may keep its position, bit for bit. `move` is measured from there.
bool stays_at_rest(const MotorState& state, const Descent& move) {
  return state.grounded && move.footing && move.footing->body == state.support &&
         move.end.IsNearZero(kSkinSlack * kSkinSlack);
}

MotorState standing_on(const CollisionScene& scene, BodyKey support, Vec3 center, Vec3 velocity) {
  const Vec3 position = support == BodyKey{} ? center : body_of(scene, support).current.to_local(center);
  return {.position = to_float3(position),
          .velocity = to_float3(horizontal(velocity)),
          .support = support,
          .grounded = true};
}

}  // namespace

MotorState step_motor(const CollisionScene& scene, const MotorState& state, const MotorInput& input) {
  DW_ZONE();
  const bool walking = state.grounded && !input.jump && !input.climb;
  Vec3 velocity = intended_velocity(state, input);
  const bool is_riding = state.support != BodyKey{};
  Vec3 carried = carried_displacement(scene, state);
  Vec3 origin = is_riding ? world_position(scene, state) : Vec3(state.position) + carried;
  const bool drifts = state.grounded && input.drift != Vec3::sZero();
  if (drifts) [[unlikely]] {
    carried += input.drift * kTickSeconds;
    origin += input.drift * kTickSeconds;
  }
  Neighborhood around(scene, origin, input.speed_limit);
  around.gather(likely_bounds(carried, velocity * kTickSeconds, walking));

  // Most steps in most worlds are on open, level ground, where no cast could find anything.
  if (walking && !is_riding && carried == Vec3::sZero()) {
    const std::optional<float> floor = around.bare_floor();
    if (floor && std::abs(*floor + kFeetOffset + kSkin) <= kLevelTolerance)
      return standing_on(scene, {}, origin + velocity * kTickSeconds, velocity);
  }

  // At a walker's speed a moving body pushes the traveler out afterwards. At more, the traveler could be through it.
  const bool is_thrown = !is_riding && carried.LengthSq() > JPH::Square(kMaxHorizontalSpeed * kTickSeconds);
  const Slide ride = slide(around, -carried, carried, is_thrown ? Obstacles::All : Obstacles::FixedOnly);
  const Vec3 start = push_out(around, ride.end);
  const Descent move = walking ? walk(around, start, velocity * kTickSeconds) : fly(around, start, velocity);
  if (velocity == Vec3::sZero() && !drifts && stays_at_rest(state, move)) {
    return {.position = state.position, .support = state.support, .grounded = true};
  }

  if (move.obstructed) {
    velocity = clamp_length(horizontal(move.end - start) / kTickSeconds, input.speed_limit * kSpeedClamp) +
               Vec3(0, velocity.GetY(), 0);
  }
  if (move.footing) return standing_on(scene, move.footing->body, origin + move.end, velocity);
  // Gravity does not act on a carry, so a slope must not turn one upward.
  Vec3 carry = ride.end + carried;
  carry.SetY(std::min(carry.GetY(), std::max(carried.GetY(), 0.0F)));
  if (input.climb) return {.position = to_float3(origin + move.end), .velocity = to_float3(velocity)};
  const bool keeps_carry = !is_riding && !drifts && !ride.obstructed;
  return {.position = to_float3(origin + move.end),
          .velocity = to_float3(velocity),
          .carry = keeps_carry ? state.carry : to_float3(carry / kTickSeconds)};
}

Vec3 world_position(const CollisionScene& scene, const MotorState& state) {
  const Vec3 position(state.position);
  return state.support == BodyKey{} ? position : body_of(scene, state.support).current.to_world(position);
}

}  // namespace dw
