#include "simulation/rules/props.h"

#include <algorithm>

#include "simulation/motion/live_place.h"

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
Pose pose_around(const PlayerContext& who, const Prop& prop, Vec3 middle) {
  const Quat rotation = yaw_rotation(who.traveler.yaw);
  return {middle - rotation * prop.bounds.GetCenter(), rotation};
}

/// The middle of a prop at arm's length, unless a wall is in the way.
std::optional<Vec3> find_room_ahead(const PlayerContext& who, const PlaceScene& scene, const Prop& prop) {
  const float half_depth = prop.bounds.GetExtent().GetZ();
  const float distance = kTravelerCapsule.radius + kGap + half_depth;
  const Vec3 forward = forward_of(who.traveler);
  if (cast_capsule(scene, kProbe, who.center(), forward * (distance + half_depth))) return std::nullopt;
  return who.center() + forward * distance;
}

/// The top of the highest other prop that one set down here would meet, so that props can be stacked.
float highest_under(const PlayerContext& who, const LiveProp& prop, Vec3 middle, float ground) {
  AABox column = prop.prop->bounds.Transformed(pose_around(who, *prop.prop, middle).matrix());
  column.mMin.SetY(ground);
  for (const LiveProp& other : who.place.props()) {
    if (other.id == prop.id || other.holder != PlayerId{}) continue;
    const AABox bounds =
        other.prop->bounds.Transformed(who.place.resolve(other.state.placement, who.traveler.tick).matrix());
    if (bounds.Overlaps(column)) ground = std::max(ground, bounds.mMax.GetY());
  }
  return ground;
}

std::optional<Placement> find_rest_below(const PlayerContext& who, const PlaceScene& scene, const LiveProp& prop,
                                         Vec3 middle) {
  const std::optional<Hit> ground = cast_capsule(scene, kProbe, middle, Vec3(0, -kMaxSetDownDrop, 0));
  if (!ground) return std::nullopt;
  middle.SetY(highest_under(who, prop, middle, ground->point.GetY()) + prop.prop->bounds.GetExtent().GetY());
  const Pose pose = pose_around(who, *prop.prop, middle);
  const Body* body = who.place.find_body(ground->body);
  return body ? Placement::of(body->pose_at(who.traveler.tick).inverse() * pose, body->key) : Placement::of(pose);
}

Result<> let_go(const PlayerContext& who, const LiveProp& prop, bool thrown, Handling& handling) {
  const Traveler& traveler = who.traveler;
  const PlaceScene scene(who.place, traveler.tick, who.center());
  const std::optional<Vec3> middle = find_room_ahead(who, scene, *prop.prop);
  const std::optional<Placement> rest = middle && !thrown ? find_rest_below(who, scene, prop, *middle) : std::nullopt;
  if (!middle || (!rest && !who.props_tumble)) {
    return fail(ErrorCode::Invalid, "there is no room for the ", prop.prop->name, " here");
  }
  handling.from = rest.value_or(Placement::of(pose_around(who, *prop.prop, *middle)));
  if (!thrown) return {};

  const Vec3 aim = (forward_of(traveler) + Vec3(0, kThrowLift, 0)).Normalized();
  handling.velocity = to_float3(aim * speed_for(*prop.prop, kThrowSpeed) + horizontal(Vec3(traveler.motor.velocity)) +
                                who.place.velocity_of(traveler.motor.support, traveler.tick));
  return {};
}

}  // namespace

Result<Handling> handle_prop(const PlayerContext& who, const LiveProp& prop, HandleProp::Move move) {
  Handling handling{.place = who.place.place().id, .from = prop.state.placement};
  if (move == HandleProp::Move::Lift) {
    handling.holder = who.player;
  } else if (move != HandleProp::Move::Push) {
    DW_TRY(let_go(who, prop, move == HandleProp::Move::Throw && who.props_tumble, handling));
  } else if (who.props_tumble) {
    const Vec3 position = who.place.resolve(handling.from, who.traveler.tick).position;
    const Vec3 away = horizontal(position - who.center()).NormalizedOr(forward_of(who.traveler));
    handling.velocity = to_float3(away * speed_for(*prop.prop, kPushSpeed));
  } else {
    return fail(ErrorCode::Invalid, "the ", prop.prop->name, " will not slide; pick it up");
  }
  return handling;
}

Placement abandon_prop(const PlayerContext& who, const LiveProp& prop) {
  const PlaceScene scene(who.place, who.traveler.tick, who.center());
  const auto rest_below = [&](Vec3 middle) { return find_rest_below(who, scene, prop, middle); };
  return find_room_ahead(who, scene, *prop.prop)
      .and_then(rest_below)
      .or_else([&] { return rest_below(who.center()); })
      .value_or(prop.state.placement);
}

}  // namespace dw
