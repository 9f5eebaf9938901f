#include "simulation/props.h"

#include <algorithm>

#include "simulation/motion/place_scene.h"

namespace dw {
namespace {

/// In m/s, for a prop of up to kEasyMassKg. A heavier one leaves with the same energy.
constexpr float kThrowSpeed = 7.5F;
constexpr float kPushSpeed = 4;
constexpr float kEasyMassKg = 5;
/// Of a throw's forward speed.
constexpr float kThrowLift = 0.45F;
/// Metres: between a prop and its holder, and the farthest below the holder's centre that one is set down.
constexpr float kGap = 0.1F;
constexpr float kMaxSetDownDrop = 2;
constexpr Capsule kProbe{.radius = 0.1F};

Vec3 forward_of(const Traveler& traveler) { return yaw_rotation(traveler.yaw) * -Vec3::sAxisZ(); }

float speed_for(const Prop& prop, float easy_speed) {
  return easy_speed * std::sqrt(std::min(1.F, kEasyMassKg / prop.mass_kg));
}

/// Upright and turned as its holder is, with the middle of its bounds at `middle`.
Pose pose_around(const Agent& agent, const Prop& prop, Vec3 middle) {
  const Quat rotation = yaw_rotation(agent.traveler.yaw);
  return {middle - rotation * prop.bounds.GetCenter(), rotation};
}

/// The middle of a prop at arm's length, unless a wall is in the way.
std::optional<Vec3> find_room_ahead(const Agent& agent, const PlaceScene& scene, const Prop& prop) {
  const float half_depth = prop.bounds.GetExtent().GetZ();
  const float distance = kTravelerCapsule.radius + kGap + half_depth;
  const Vec3 forward = forward_of(agent.traveler);
  if (cast_capsule(scene, kProbe, agent.center(), forward * (distance + half_depth))) return std::nullopt;
  return agent.center() + forward * distance;
}

/// The top of the highest other prop that one set down here would meet, so that props can be stacked.
float highest_under(const Agent& agent, const LiveProp& prop, Vec3 middle, float ground) {
  AABox column = prop.prop->bounds.Transformed(pose_around(agent, *prop.prop, middle).matrix());
  column.mMin.SetY(ground);
  for (const LiveProp& other : agent.place.props()) {
    if (other.id == prop.id || other.holder != PlayerId{}) continue;
    const AABox bounds =
        other.prop->bounds.Transformed(agent.place.resolve(other.state.placement, agent.traveler.tick).matrix());
    if (bounds.Overlaps(column)) ground = std::max(ground, bounds.mMax.GetY());
  }
  return ground;
}

std::optional<Placement> find_rest_below(const Agent& agent, const PlaceScene& scene, const LiveProp& prop,
                                         Vec3 middle) {
  const std::optional<Hit> ground = cast_capsule(scene, kProbe, middle, Vec3(0, -kMaxSetDownDrop, 0));
  if (!ground) return std::nullopt;
  middle.SetY(highest_under(agent, prop, middle, ground->point.GetY()) + prop.prop->bounds.GetExtent().GetY());
  const Pose pose = pose_around(agent, *prop.prop, middle);
  const Body* body = agent.place.find_body(ground->body);
  return body ? Placement::of(body->pose_at(agent.traveler.tick).inverse() * pose, body->key) : Placement::of(pose);
}

Result<> let_go(const Agent& agent, const LiveProp& prop, bool thrown, Handling& handling) {
  const Traveler& traveler = agent.traveler;
  const PlaceScene scene(agent.place, traveler.tick, agent.center());
  const std::optional<Vec3> middle = find_room_ahead(agent, scene, *prop.prop);
  const std::optional<Placement> rest = middle && !thrown ? find_rest_below(agent, scene, prop, *middle) : std::nullopt;
  if (!middle || (!rest && !agent.props_tumble)) {
    return fail(ErrorCode::Invalid, "there is no room for the ", prop.prop->name, " here");
  }
  handling.from = rest.value_or(Placement::of(pose_around(agent, *prop.prop, *middle)));
  if (!thrown) return {};

  const Vec3 aim = (forward_of(traveler) + Vec3(0, kThrowLift, 0)).Normalized();
  handling.velocity = to_float3(aim * speed_for(*prop.prop, kThrowSpeed) + horizontal(Vec3(traveler.motor.velocity)) +
                                velocity_of(agent.place, traveler.motor.support, traveler.tick));
  return {};
}

}  // namespace

Vec3 velocity_of(const LivePlace& place, BodyKey support, Tick tick) {
  const Body* body = place.find_body(support);
  return body ? (body->pose_at(tick + 1).position - body->pose_at(tick).position) * kTicksPerSecond : Vec3::sZero();
}

Result<Handling> handle_prop(const Agent& agent, const LiveProp& prop, HandleProp::Move move) {
  Handling handling{.id = prop.id, .place = agent.place.place().id, .from = prop.state.placement};
  if (move == HandleProp::Move::Lift) {
    handling.holder = agent.player;
  } else if (move != HandleProp::Move::Push) {
    DW_TRY(let_go(agent, prop, move == HandleProp::Move::Throw && agent.props_tumble, handling));
  } else if (agent.props_tumble) {
    const Vec3 position = agent.place.resolve(handling.from, agent.traveler.tick).position;
    const Vec3 away = horizontal(position - agent.center()).NormalizedOr(forward_of(agent.traveler));
    handling.velocity = to_float3(away * speed_for(*prop.prop, kPushSpeed));
  } else {
    return fail(ErrorCode::Invalid, "the ", prop.prop->name, " will not slide; pick it up");
  }
  return handling;
}

Placement abandon_prop(const Agent& agent, const LiveProp& prop) {
  const PlaceScene scene(agent.place, agent.traveler.tick, agent.center());
  const auto rest_below = [&](Vec3 middle) { return find_rest_below(agent, scene, prop, middle); };
  return find_room_ahead(agent, scene, *prop.prop)
      .and_then(rest_below)
      .or_else([&] { return rest_below(agent.center()); })
      .value_or(prop.state.placement);
}

PropState released_prop(const LivePlace& place, const Handling& handling, Tick tick, bool props_tumble) {
  PropState state{.id = handling.id, .place = handling.place, .placement = handling.from, .tick = tick};
  if (!props_tumble) return state;
  state.placement = Placement::of(place.resolve(handling.from, tick));
  state.velocity = to_float3(Vec3(handling.velocity) + velocity_of(place, handling.from.support, tick));
  state.asleep = false;
  return state;
}

std::vector<PropState> unseated_props(const LivePlace& before, const LivePlace& after, Tick tick, bool props_tumble) {
  std::vector<PropState> states;
  for (const LiveProp& prop : after.props()) {
    const Placement& placement = prop.state.placement;
    if (placement.support == BodyKey{} || after.find_body(placement.support)) continue;
    // With no solver to let it fall, it goes back to where it began.
    const Pose pose = props_tumble ? before.resolve(placement, tick) : prop.home;
    states.push_back({.id = prop.id,
                      .place = after.place().id,
                      .placement = Placement::of(pose),
                      .asleep = !props_tumble,
                      .tick = tick});
  }
  return states;
}

}  // namespace dw
