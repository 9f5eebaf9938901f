#include "content/read_roles.h"

#include <algorithm>

#include "content/read_object.h"
#include "content/read_story.h"

namespace dw {
namespace {

/// With easing, a platform peaks at 1.5 times the most, which stays under a traveler's top speed.
constexpr Range kSpeeds{0.01, 5};
constexpr Range kWaits{0, 3600};
constexpr Range kDoorOffsets{-100, 100};

/// A box that its groups shear gives way to its bounds.
Vec3 read_half_size(const Field& size, const ObjectFrame& frame) {
  const Vec3 half = size.vector({0.01, kMaxCoordinate}, Vec3::sOne()) * 0.5F;
  return AABox(-half, half).Transformed(frame.stretch()).mMax;
}

}  // namespace

Route read_route(const Field& owner) {
  Route route{.wait_ticks = whole_ticks(owner["wait"].number(kWaits, 1))};
  const float speed = owner["speed"].number(kSpeeds, 1);
  for (const Field& stop : owner["stops"].elements(kMaxRouteStops)) {
    route.stops.push_back(to_float3(stop.vector(kCoordinates)));
  }
  if (route.stops.size() < 2) owner["stops"].reject("expected at least 2 stops");
  for (size_t i = 0; i < route.stops.size(); ++i) {
    route.travel_ticks.push_back(std::max(1U, whole_ticks(route.way_from(i).Length() / speed)));
  }
  return route;
}

Platform read_platform(const GroupMember& member, uint32_t index) {
  const Field field = member.field["platform"].with_keys({"stops", "speed", "wait", "running"});
  return {.key = body_key(member.id), .object = index, .route = read_route(field)};
}

Door read_door(const GroupMember& member, uint32_t index) {
  const Field field = member.field["door"].with_keys(
      {"name", "swing", "hinge", "slide", "seconds", "open", "manual", "conditions", "reach"});
  const float swing = JPH::DegreesToRadians(field["swing"].number({-360, 360}, field["slide"] ? 0.F : 90.F));
  return {
      .key = body_key(member.id),
      .object = index,
      .name = field["name"].name("door"),
      .swing = member.frame.turns(Vec3(0, swing, 0)).GetY(),
      .hinge = member.frame.inherited.Multiply3x3(field["hinge"].vector(kDoorOffsets, Vec3::sZero())),
      .slide = member.frame.inherited.Multiply3x3(field["slide"].vector(kDoorOffsets, Vec3::sZero())),
      .ticks = std::max(1U, whole_ticks(field["seconds"].number({0.05, 600}, 0.6F))),
      .manual = field["manual"].flag(true),
      .reach = field["reach"].number(kReaches, kUsualReach),
      .conditions = read_conditions(field["conditions"]),
  };
}

Prop read_prop(const GroupMember& member, uint32_t index, const Object& object) {
  const Field field = member.field["prop"].with_keys({"name", "mass", "friction", "bounce", "reach"});
  const Prop usual;
  Prop prop{
      .object = index,
      .name = field["name"].name(),
      .mass_kg = field["mass"].number({0.01, 10'000}, usual.mass_kg),
      .friction = field["friction"].number({0, 1}, usual.friction),
      .bounce = field["bounce"].number({0, 1}, usual.bounce),
      .reach = field["reach"].number(kReaches, usual.reach),
      .bounds = bounds_of(object.pieces),
  };
  if (!prop.bounds.IsValid()) field.reject("needs the object to have a \"shape\", a \"model\" or \"parts\"");
  return prop;
}

Npc read_npc(const GroupMember& member, uint32_t index, Object& object) {
  const Field field = member.field["npc"].with_keys({"name", "stops", "speed", "wait", "clips", "stride", "yaw"});
  const Field clips = field["clips"].with_keys({"idle", "walk"});
  Npc npc{
      .object = index,
      .name = field["name"].name(),
      .idle_clip = read_own_clip(clips["idle"], member, object),
      .walk_clip = read_own_clip(clips["walk"], member, object),
      .stride = field["stride"].number(kStrides, Npc().stride),
  };
  if (field["stops"] || field["speed"] || field["wait"]) {
    npc.route = read_route(field);
    npc.route->eased = false;
  }

  const float yaw = read_yaw(field["yaw"], member.field["model"] ? 180 : 0);
  const Quat turn = yaw_rotation(member.frame.turns(Vec3(0, yaw, 0)).GetY());
  for (Piece& piece : object.pieces) piece.transform = Mat44::sRotation(turn) * piece.transform;
  if (object.light) object.light->offset = turn * object.light->offset;
  return npc;
}

Trigger read_trigger(const GroupMember& member, uint32_t index) {
  const Field field = member.field["trigger"].with_keys({"size", "conditions", "effects", "emptied", "once", "title"});
  return {
      .object = index,
      .half_size = read_half_size(field["size"], member.frame),
      .conditions = read_conditions(field["conditions"]),
      .effects = read_effects(field["effects"]),
      .emptied = read_effects(field["emptied"]),
      .once = field["once"].flag(false),
      .title = field["title"].name(""),
  };
}

Portal read_portal(const GroupMember& member, uint32_t index) {
  const Field field = member.field["portal"].with_keys({"place", "position", "yaw", "size", "conditions"});
  Portal portal{
      .object = index,
      .half_size = read_half_size(field["size"], member.frame),
      .conditions = read_conditions(field["conditions"]),
      .destination = {.place = field["place"].id()},
  };
  if (field["position"]) portal.destination.position = to_float3(field["position"].vector(kCoordinates));
  if (field["yaw"]) portal.destination.yaw = read_yaw(field["yaw"]);
  return portal;
}

}  // namespace dw
