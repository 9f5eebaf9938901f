#include "simulation/motion/traveler.h"

#include <algorithm>

#include "core/check.h"
#include "simulation/motion/acting.h"
#include "simulation/motion/ground.h"
#include "simulation/motion/ladders.h"
#include "simulation/motion/live_place.h"
#include "simulation/motion/seats.h"

namespace dw {
namespace {

/// Radians a tick. Much less, and a traveler is seen walking sideways after a turn.
constexpr float kTurnRate = 0.22F;
/// Enough for a traveler placed on the ground to come to rest, so that a client predicts from a fixed point.
constexpr int kSettlingSteps = 4;

float turn_toward(float yaw, float target) {
  const float arc = normalize_angle(target - yaw);
  return std::abs(arc) <= kTurnRate ? target : normalize_angle(yaw + std::copysign(kTurnRate, arc));
}

MotorInput to_motor(Input input, const Mobility& mobility) {
  /// In m/s², at full control: about the ground's.
  constexpr float kAirAcceleration = 56;
  // Half a tick's gravity makes up for stepping. In whole cm/s, so that no build's arithmetic changes it.
  const float rise = std::sqrt(2 * mobility.gravity * mobility.jump_height) + mobility.gravity * kTickSeconds / 2;
  return {.wish = input.wish(mobility),
          .jump = input.jump && !input.paused && mobility.jump_height > 0,
          .jump_speed = std::round(rise * 100) / 100,
          .speed_limit = std::max({kMaxHorizontalSpeed, mobility.walk_speed, mobility.run_speed}),
          .gravity = mobility.gravity,
          .air_acceleration = kAirAcceleration * mobility.air_control};
}

PlaceScene scene_around(const LivePlace& place, const Traveler& traveler, Tick tick) {
  return {place, tick, position_in(place, traveler), traveler.motor.support};
}

/// With only the bodies that one step could touch.
PlaceScene scene_of_step(const LivePlace& place, const Traveler& traveler, const MotorInput& input, Tick tick) {
  /// Metres: the capsule, a push out of a body and the probes for a stair. Up and down, a step or a jump too.
  const Vec3 reach(0.9F, 2.25F, 0.9F);
  Traveler carried = traveler;
  carried.tick = tick;
  const MotorState& motor = traveler.motor;
  const float speed = Vec3(motor.velocity).Length() + Vec3(motor.carry).Length() + input.drift.Length();
  return {place, tick, position_in(place, carried), motor.support, reach + Vec3::sReplicate(speed * kTickSeconds)};
}

Traveler settled(const LivePlace& place, Traveler traveler) {
  const PlaceScene scene = scene_around(place, traveler, traveler.tick);
  for (int i = 0; i < kSettlingSteps; ++i) traveler.motor = step_motor(scene, traveler.motor, {});
  return traveler;
}

Traveler standing_at(Vec3 center, float yaw, Tick tick) {
  return {.motor = {.position = to_float3(center)}, .yaw = yaw, .tick = tick};
}

/// Lets a cue that holds or moves the traveler act on its input. Says whether it did.
bool feel_cue(const LivePlace& place, const Cue& cue, Traveler& traveler, Tick tick, MotorInput& input) {
  if (cue.movement != Cue::Movement::Held && cue.movement != Cue::Movement::Root) return false;
  input.jump = false;
  input.wish = Vec3::sZero();
  // A script that has stopped a traveler has stopped its dodges too.
  if (cue.movement == Cue::Movement::Held || mobility_of(place, traveler).walk_speed == 0) return true;
  input.wish = yaw_rotation(traveler.yaw) * place.cues().velocity(cue, tick - traveler.cue_began);
  input.speed_limit = std::max(input.speed_limit, input.wish.Length());
  // It is the clip that accelerates.
  traveler.motor.velocity = {input.wish.GetX(), traveler.motor.velocity.y, input.wish.GetZ()};
  return true;
}

void write_vector(BitWriter& writer, const Float3& vector) {
  for (int axis = 0; axis < 3; ++axis) writer.real(vector[axis]);
}

// Braces evaluate left to right.
Float3 read_vector(BitReader& reader) { return Float3{reader.real(), reader.real(), reader.real()}; }

}  // namespace

void step_traveler(const LivePlace& place, Traveler& traveler, Input input, Tick tick) {
  const Cue* cue = follow_cue(place, traveler, input, tick);
  traveler.paused = input.paused;
  if (follow_seat(place, traveler, input, tick)) {
    traveler.is_climbing = traveler.is_strafing = false;
    traveler.tick = tick;
    return;
  }
  MotorInput wanted = to_motor(input, mobility_of(place, traveler));
  const bool is_led = cue && feel_cue(place, *cue, traveler, tick, wanted);
  const std::optional<float> ladder =
      place.place().all<Ladder>().empty() ? std::nullopt : feel_ladders(place, traveler, wanted);
  if (traveler.motor.grounded)
    feel_ground(place, kTravelerCapsule, position_in(place, traveler), traveler.tick, wanted);
  const PlaceScene scene = scene_of_step(place, traveler, wanted, tick);
  traveler.motor = step_motor(scene, traveler.motor, wanted);

  traveler.is_climbing = ladder && !traveler.motor.grounded;
  traveler.is_strafing = input.facing || is_led;
  if (traveler.is_climbing) {
    traveler.yaw = turn_toward(traveler.yaw, *ladder);
  } else if (input.facing) {
    traveler.yaw = Input::yaw_of(*input.facing);
  } else if (input.throttle != 0 && !input.paused && !is_led) {
    traveler.yaw = turn_toward(traveler.yaw, input.yaw());
  }
  traveler.tick = tick;

  // A fall to the side of the world's limits ends as one through its floor does.
  const Vec3 center = world_position(scene, traveler.motor);
  if (center.GetY() < place.place().fall_limit || center.Abs().ReduceMax() > kMaxActorCoordinate) {
    const std::optional<Mobility> mobility = traveler.mobility;
    traveler = spawn_traveler(place, tick);
    traveler.mobility = mobility;
  }
}

Traveler spawn_traveler(const LivePlace& place, Tick tick, Vec3 scatter) {
  const Vec3 above = place.place().spawn + Vec3(0, kFeetOffset, 0);
  const PlaceScene scene(place, tick, above);
  Vec3 center = find_free_ground(scene, above).value_or(above);
  // Scattering must not put anyone behind a wall or over an edge.
  if (!scatter.IsNearZero() && !cast_capsule(scene, {.radius = kTravelerCapsule.radius}, center, scatter)) {
    const std::optional<Vec3> aside = find_free_ground(scene, center + scatter);
    if (aside && aside->IsClose(center + scatter, JPH::Square(kTravelerCapsule.radius))) center = *aside;
  }
  return settled(place, standing_at(center, place.place().spawn_yaw, tick));
}

Traveler place_traveler(const LivePlace& place, Tick tick, Vec3 feet, float yaw) {
  const Vec3 above = feet + Vec3(0, kFeetOffset, 0);
  return settled(place,
                 standing_at(find_free_ground(PlaceScene(place, tick, above), above).value_or(above), yaw, tick));
}

Traveler pushed(const LivePlace& place, Traveler traveler, Vec3 velocity) {
  /// In m/s. A push is kept until the landing, so it has to lift.
  constexpr float kMinLift = 3;
  if (traveler.seat != BodyKey{}) stand_up(place, traveler, horizontal(velocity));
  const float lift = traveler.motor.grounded ? std::max(velocity.GetY(), kMinLift) : velocity.GetY();
  traveler.motor = {.position = to_float3(position_in(place, traveler)),
                    .velocity = {traveler.motor.velocity.x, lift, traveler.motor.velocity.z},
                    .carry = to_float3(horizontal(velocity))};
  return traveler;
}

Traveler moved_aside(const LivePlace& place, const Traveler& traveler) {
  const Tick tick = traveler.tick;
  const std::optional<Vec3> free = find_free_ground(scene_around(place, traveler, tick), position_in(place, traveler));
  return free ? settled(place, standing_at(*free, traveler.yaw, tick)) : spawn_traveler(place, tick);
}

Traveler resume_traveler(const LivePlace& place, Tick tick, Vec3 position, BodyKey platform, float yaw) {
  Traveler traveler = standing_at(position, yaw, tick);
  traveler.motor.support = platform;
  return find_penetration(place, traveler) ? moved_aside(place, traveler) : settled(place, traveler);
}

Traveler carry_over(const Traveler& traveler, const LivePlace& before, const LivePlace& after) {
  DW_CHECK(traveler.motor.support == BodyKey{} || before.find_body(traveler.motor.support));
  if (traveler.motor.support == BodyKey{} || after.find_body(traveler.motor.support)) return traveler;
  return carry_over(traveler, before.bodies());
}

Traveler carry_over(const Traveler& traveler, std::span<const Body> gone) {
  const auto support = std::ranges::find(gone, traveler.motor.support, &Body::key);
  if (support == gone.end()) return traveler;
  Traveler dropped = traveler;
  dropped.motor.position = to_float3(support->pose_at(traveler.tick).to_world(Vec3(traveler.motor.position)));
  dropped.motor.support = {};
  dropped.motor.grounded = false;
  return dropped;
}

Vec3 position_in(const LivePlace& place, const Traveler& traveler) {
  const Vec3 position(traveler.motor.position);
  const Body* body = traveler.motor.support == BodyKey{} ? nullptr : place.find_body(traveler.motor.support);
  return body ? body->pose_at(traveler.tick).to_world(position) : position;
}

bool has_ground(const LivePlace& place, const Traveler& traveler) {
  const CellList& cells = place.place().cells;
  return cells.awaited().empty() || cells.is_whole_around(position_in(place, traveler), PlaceScene::kRadius);
}

std::optional<Overlap> find_penetration(const LivePlace& place, const Traveler& traveler) {
  if (traveler.seat != BodyKey{}) return std::nullopt;
  const Vec3 center = position_in(place, traveler);
  const PlaceScene scene(place, traveler.tick, center, {}, kTravelerCapsule.extent());
  const std::optional<Overlap> overlap = deepest_overlap(scene, kTravelerCapsule, center);
  if (overlap && overlap->depth > kContactTolerance) return overlap;

  const CollisionScene around = scene;
  if (const auto object = find_enclosing_object({.fixed = around.fixed}, center)) {
    return Overlap{.depth = kFeetOffset, .object = *object};
  }
  // Terrain that has risen over a traveler touches nothing of it.
  if (const std::optional<Vec3> surface = find_surface_over_buried(around, center)) {
    const std::optional<Overlap> ground = deepest_overlap(around, kTravelerCapsule, *surface);
    return Overlap{.depth = kFeetOffset, .object = ground ? ground->object : 0};
  }
  for (const MovingBody& body : around.moving) {
    const auto object = find_enclosing_object({.moving = {&body, 1}}, center);
    if (object) return Overlap{.depth = kFeetOffset, .object = *object, .body = body.key};
  }
  return std::nullopt;
}

float gait_speed(const Traveler& traveler) {
  return traveler.paused ? 0 : std::min(horizontal(Vec3(traveler.motor.velocity)).Length(), kMaxHorizontalSpeed);
}

float gait_direction(const Traveler& traveler) {
  if (!traveler.is_strafing || gait_speed(traveler) == 0) return 0;
  return normalize_angle(yaw_toward(Vec3(traveler.motor.velocity)) - traveler.yaw);
}

void write_traveler(BitWriter& writer, const Traveler& traveler) {
  const auto& [position, velocity, carry, support, grounded] = traveler.motor;
  write_vector(writer, position);
  write_vector(writer, velocity);
  const bool carried = carry != Float3(0, 0, 0);
  writer.flag(carried);
  if (carried) write_vector(writer, carry);
  writer.varying(std::to_underlying(support), 4);
  writer.flag(grounded);
  writer.real(traveler.yaw);
  writer.flag(traveler.paused);
  writer.varying(traveler.tick, 12);
  const bool acts =
      traveler.cue != CueKey{} || traveler.seat != BodyKey{} || traveler.is_climbing || traveler.is_strafing;
  writer.flag(acts);
  if (acts) {
    writer.varying(std::to_underlying(traveler.cue), 4);
    writer.varying(traveler.cue_began, 4);
    writer.varying(std::to_underlying(traveler.seat), 4);
    writer.flag(traveler.is_climbing);
    writer.flag(traveler.is_strafing);
  }
  writer.flag(traveler.mobility.has_value());
  if (!traveler.mobility) return;
  const auto& [walk_speed, run_speed, jump_height, gravity, air_control, is_stunned] = *traveler.mobility;
  for (const float value : {walk_speed, run_speed, jump_height, gravity, air_control}) writer.real(value);
  writer.flag(is_stunned);
}

std::optional<Traveler> read_traveler(BitReader& reader) {
  Traveler traveler;
  auto& [position, velocity, carry, support, grounded] = traveler.motor;
  position = read_vector(reader);
  velocity = read_vector(reader);
  if (reader.flag()) carry = read_vector(reader);
  support = BodyKey{static_cast<uint32_t>(reader.varying(4))};
  grounded = reader.flag();
  traveler.yaw = reader.real();
  traveler.paused = reader.flag();
  traveler.tick = reader.varying(12);
  if (reader.flag()) {
    traveler.cue = CueKey{static_cast<uint32_t>(reader.varying(4))};
    traveler.cue_began = reader.varying(4);
    traveler.seat = BodyKey{static_cast<uint32_t>(reader.varying(4))};
    traveler.is_climbing = reader.flag();
    traveler.is_strafing = reader.flag();
  }
  if (reader.flag())
    traveler.mobility =
        Mobility{reader.real(), reader.real(), reader.real(), reader.real(), reader.real(), reader.flag()};
  if (traveler.mobility && !traveler.mobility->is_valid()) return std::nullopt;
  const bool finite = is_finite(position) && is_finite(velocity) && is_finite(carry) && std::isfinite(traveler.yaw);
  return finite ? std::optional(traveler) : std::nullopt;
}

}  // namespace dw
