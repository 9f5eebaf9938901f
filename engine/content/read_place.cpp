#include "content/read_place.h"

#include <algorithm>
#include <map>

#include "content/read_object.h"
#include "content/read_roles.h"
#include "content/read_story.h"

namespace dw {
namespace {

constexpr float kFallBelowSpawn = 50;

Environment read_environment(const Field& field) {
  field.with_keys({"sky", "horizon", "fog", "ambient", "sun", "exposure"});
  const Field fog = field["fog"].with_keys({"near", "far"});
  const Field ambient = field["ambient"].with_keys({"sky", "ground", "intensity"});
  const Field sun = field["sun"].with_keys({"direction", "color", "intensity"});

  const Environment usual;
  const Vec3 toward_sun = sun["direction"].vector(kCoordinates, usual.sun_direction);
  if (toward_sun.IsNearZero()) sun["direction"].reject("points nowhere");
  const Environment environment{
      .sky = field["sky"].color(usual.sky),
      .horizon = field["horizon"].color(usual.horizon),
      .fog_near = fog["near"].number({0, kMaxCoordinate}, usual.fog_near),
      .fog_far = fog["far"].number({1, kMaxCoordinate}, usual.fog_far),
      .ambient_sky = ambient["sky"].color(usual.ambient_sky),
      .ambient_ground = ambient["ground"].color(usual.ambient_ground),
      .ambient_intensity = ambient["intensity"].number({0, 100}, usual.ambient_intensity),
      .sun_direction = toward_sun.NormalizedOr(Vec3::sAxisY()),
      .sun_color = sun["color"].color(usual.sun_color),
      .sun_intensity = sun["intensity"].number({0, 100}, usual.sun_intensity),
      .exposure = field["exposure"].number({0.01, 100}, usual.exposure),
  };
  if (environment.fog_near >= environment.fog_far) fog.reject("\"near\" must be less than \"far\"");
  return environment;
}

template <class Entry>
void add_role(std::vector<Entry>& roles, Entry role, const GroupMember& member, size_t limit) {
  const std::string_view key = key_of(member.role);
  if (roles.size() == limit) member.field[key].reject(concat("a place holds at most ", limit, " ", key, "s"));
  roles.push_back(std::move(role));
}

void add_role(Place& place, const GroupMember& member, uint32_t index) {
  Object& object = place.objects[index];
  switch (member.role) {
    case Role::Platform:
      return add_role(place.platforms, read_platform(member, index), member, kMaxPlatformsPerPlace);
    case Role::Door:
      return add_role(place.doors, read_door(member, index), member, kMaxDoorsPerPlace);
    case Role::Pickup:
      return place.pickups.push_back(index);
    case Role::Prop:
      return add_role(place.props, read_prop(member, index, object), member, kMaxPropsPerPlace);
    case Role::Npc:
      return add_role(place.npcs, read_npc(member, index, object), member, kMaxNpcsPerPlace);
    case Role::Trigger:
      return add_role(place.triggers, read_trigger(member, index), member, kMaxTriggersPerPlace);
    case Role::Portal:
      return add_role(place.portals, read_portal(member, index), member, kMaxPortalsPerPlace);
    case Role::None:
      return;
  }
}

void add_interactions(Place& place, const GroupMember& member, uint32_t index) {
  if (member.role == Role::Pickup || member.role == Role::Prop) {
    for (const std::string_view key : {"interactions", "dialogue"}) {
      if (const Field field = member.field[key]) field.reject(concat("a ", key_of(member.role), " can have none"));
    }
  }
  std::vector<Interaction> interactions = read_interactions(member.field);
  if (!interactions.empty()) place.interactives.push_back({index, std::move(interactions)});
}

void check_body_keys(const std::vector<GroupMember>& members) {
  std::map<BodyKey, std::string_view> ids;
  for (const GroupMember& member : members) {
    if (!is_body(member.role)) continue;
    const auto [other, added] = ids.emplace(body_key(member.id), member.id);
    if (!added) member.field["id"].reject(concat("hashes like ", quote(other->second), "; rename one of them"));
  }
}

void add_collision(Place& place, const std::vector<GroupMember>& members, ContentCache& cache) {
  Colliders fixed;
  std::map<uint32_t, Colliders> bodies;
  for (uint32_t index = 0; index < members.size(); ++index) {
    const GroupMember& member = members[index];
    const Solidity solidity = read_solidity(member);
    if (member.body) {
      bodies[*member.body].add(place.objects[index], index, solidity, member.pose_in_body.matrix());
    } else {
      fixed.add(place.objects[index], index, solidity, member.frame.pose.matrix());
    }
  }
  place.collision = fixed.build(cache).colliders;
  for (Platform& platform : place.platforms) platform.solid = bodies[platform.object].build(cache);
  for (Door& door : place.doors) door.solid = bodies[door.object].build(cache);
}

/// Presentation counts exactly, but only once all is built, which for a million parts takes seconds.
void check_part_count(const std::vector<GroupMember>& members, const Field& list, const Assets& assets) {
  size_t drawn = 0;
  for (const GroupMember& member : members) {
    if (!member.visible) continue;
    for (const Field& part : member.field["parts"].elements(kMaxPartsPerObject)) {
      const std::shared_ptr<const Asset> asset = part["model"] ? read_model_reference(part["model"], assets) : nullptr;
      drawn += asset ? asset->model.meshes.size() : 1;
    }
    if (drawn > kMaxSceneInstances) {
      return list.reject(concat("their parts draw over ", kMaxSceneInstances, " instances"), ErrorCode::Limit);
    }
  }
}

void add_objects(Place& place, const Field& list, const Assets& assets, ContentCache& cache) {
  const std::vector<GroupMember> members = read_members(list.required());
  check_part_count(members, list, assets);
  place.objects.reserve(members.size());
  for (uint32_t index = 0; index < members.size() && list.ok(); ++index) {
    place.objects.push_back(read_object(members[index], assets));
    if (!list.ok()) return;
    add_role(place, members[index], index);
    add_interactions(place, members[index], index);
  }
  check_body_keys(members);
  if (list.ok()) add_collision(place, members, cache);
}

Template read_template(const Field& field, const Assets& assets, ContentCache& cache) {
  field.with_keys({"id", "limit", "rotation", "scale", "shape", "model", "material", "parts", "visible", "collision",
                   "light", "animation", "sound", "platform", "prop"});
  const GroupMember member = read_member(field);
  Template kind{.id = member.id, .object = read_object(member, assets), .models = models_used_by(field.value())};
  kind.limit = field["limit"].whole_number({1, kMaxSpawnedPerPlace}, static_cast<float>(kind.limit));
  if (!field.ok()) return kind;

  if (member.role == Role::Platform) kind.route = read_route(field["platform"].with_keys({"stops", "speed", "wait"}));
  if (member.role == Role::Prop) kind.prop = read_prop(member, 0, kind.object);
  Colliders colliders;
  colliders.add(kind.object, 0, read_solidity(member), Mat44::sIdentity());
  kind.solid = colliders.build(cache);
  return kind;
}

void add_templates(Place& place, const Field& list, const Assets& assets, ContentCache& cache) {
  size_t spawned = 0;
  for (const Field& field : list.elements(kMaxSpawnedPerPlace)) {
    spawned += put_sorted(place.templates, read_template(field, assets, cache)).limit;
  }
  if (spawned > kMaxSpawnedPerPlace) {
    list.reject(concat("their limits add up to ", spawned, "; a place allows ", kMaxSpawnedPerPlace));
  }
}

}  // namespace

std::shared_ptr<const Place> read_place(const Field& field, const Assets& assets, ContentCache& cache) {
  field.with_keys({"id", "title", "spawn", "fallLimit", "environment", "objects", "templates"});
  const Field spawn = field["spawn"].with_keys({"position", "yaw"});

  auto place = std::make_shared<Place>();
  place->id = field["id"].id();
  place->title = field["title"].name("");
  place->spawn = spawn["position"].vector(kCoordinates, Vec3::sZero());
  place->spawn_yaw = read_yaw(spawn["yaw"]);
  place->fall_limit = field["fallLimit"].number(kCoordinates, place->spawn.GetY() - kFallBelowSpawn);
  if (place->fall_limit >= place->spawn.GetY()) field["fallLimit"].reject("must be below the spawn");
  place->environment = read_environment(field["environment"]);
  add_objects(*place, field["objects"], assets, cache);
  add_templates(*place, field["templates"], assets, cache);
  return field.ok() ? place : nullptr;
}

}  // namespace dw
