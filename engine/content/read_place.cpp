#include "content/read_place.h"

#include <algorithm>

#include "content/colliders.h"

namespace dw {
namespace {

constexpr float kFallBelowSpawn = 50;
/// With easing, a platform peaks at 1.5 times this, which stays under a traveler's top speed.
constexpr double kMaxPlatformSpeed = 5;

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

uint32_t whole_ticks(float seconds) { return static_cast<uint32_t>(std::lround(seconds * kTicksPerSecond)); }

Route read_route(const Field& field) {
  field.with_keys({"stops", "speed", "wait"});
  Route route{.wait_ticks = whole_ticks(field["wait"].number({0, 3600}, 1))};
  for (const Field& stop : field["stops"].elements(kMaxRouteStops)) {
    route.stops.push_back(to_float3(stop.vector(kCoordinates)));
  }
  if (route.stops.size() < 2) field["stops"].reject("expected at least 2 stops");

  const float speed = field["speed"].number({0.01, kMaxPlatformSpeed}, 1);
  for (size_t i = 0; i < route.stops.size(); ++i) {
    const Vec3 leg = Vec3(route.stops[(i + 1) % route.stops.size()]) - Vec3(route.stops[i]);
    route.travel_ticks.push_back(std::max(1U, whole_ticks(leg.Length() / speed)));
  }
  return route;
}

Solidity read_solidity(const Field& object) {
  const Field collision = object["collision"];
  if (!collision) return object["pickup"] ? Solidity::None : Solidity::Mesh;
  constexpr std::string_view kSolidities[] = {"none", "box", "mesh"};
  const auto solidity = static_cast<Solidity>(collision.choice("collision", kSolidities).value_or(0));
  if (object["pickup"] && solidity != Solidity::None) collision.reject("a pickup cannot be solid");
  return solidity;
}

Object read_object(const Field& field, const Assets& assets) {
  field.with_keys({"id", "position", "rotation", "scale", "shape", "model", "material", "parts", "visible", "collision",
                   "light", "platform", "pickup"});
  Object object{.id = field["id"].id()};
  field["position"].required();
  const Transform transform = read_transform(field);
  object.pose = {transform.translation, transform.rotation};
  object.visible = field["visible"].flag(true);

  object.pieces = read_parts(field["parts"], kMaxPartsPerObject, assets);
  if (auto own = read_piece(field, assets)) object.pieces.insert(object.pieces.begin(), *std::move(own));
  for (Piece& piece : object.pieces) piece.transform = Mat44::sScale(transform.scale) * piece.transform;

  object.light = read_light(field["light"]);
  if (object.light) object.light->offset *= transform.scale;
  return object;
}

void add_platform(Place& place, const Field& field, uint32_t index, Solidity solidity) {
  const Object& object = place.objects[index];
  const BodyKey key = body_key(object.id);
  if (field["pickup"]) field["platform"].reject("a pickup cannot be a platform");
  if (place.find_platform(key)) field["id"].reject("hashes like another platform's id; rename one of them");
  if (place.platforms.size() == kMaxPlatformsPerPlace) {
    field["platform"].reject(concat("a place holds at most ", kMaxPlatformsPerPlace, " platforms"));
  }
  Route route = read_route(field["platform"]);
  if (!field.ok()) return;

  std::vector<Collider> colliders;
  add_colliders(colliders, object, index, solidity, Mat44::sIdentity());
  place.platforms.push_back({key, index, std::move(route), {build_collision_set(colliders), kMaxCoordinate}});
}

void add_objects(Place& place, const Field& list, const Assets& assets) {
  std::vector<std::pair<Object, Field>> objects;
  for (const Field& field : list.required().elements(kMaxObjects)) {
    objects.emplace_back(read_object(field, assets), field);
    if (!field.ok()) return;
  }
  std::ranges::stable_sort(objects, {}, [](const auto& entry) -> const std::string& { return entry.first.id; });

  std::vector<Collider> colliders;
  for (auto& [object, field] : objects) {
    const auto index = static_cast<uint32_t>(place.objects.size());
    const Object& added = place.objects.emplace_back(std::move(object));
    if (field["pickup"]) place.pickups.push_back(index);
    if (field["platform"]) {
      add_platform(place, field, index, read_solidity(field));
    } else {
      add_colliders(colliders, added, index, read_solidity(field), added.pose.matrix());
    }
  }
  place.collision = build_collision_set(colliders);
}

}  // namespace

std::shared_ptr<const Place> read_place(const Field& field, const Assets& assets) {
  field.with_keys({"id", "title", "spawn", "fallLimit", "environment", "objects"});
  const Field spawn = field["spawn"].with_keys({"position", "yaw"});

  auto place = std::make_shared<Place>();
  place->id = field["id"].id();
  place->title = field["title"].name("");
  place->spawn = spawn["position"].vector(kCoordinates, Vec3::sZero());
  place->spawn_yaw = normalize_angle(JPH::DegreesToRadians(spawn["yaw"].number(kDegrees, 0)));
  place->fall_limit = field["fallLimit"].number(kCoordinates, place->spawn.GetY() - kFallBelowSpawn);
  if (place->fall_limit >= place->spawn.GetY()) field["fallLimit"].reject("must be below the spawn");
  place->environment = read_environment(field["environment"]);
  add_objects(*place, field["objects"], assets);
  return field.ok() ? place : nullptr;
}

Item read_item(const Field& object, std::string_view place_id, const std::optional<Rig>& rig) {
  const Field pickup = object["pickup"].with_keys({"name", "reach", "equipment"});
  Item item{
      .id = object["id"].id(),
      .name = pickup["name"].name(),
      .place = std::string(place_id),
      .reach = pickup["reach"].number({0.1, 50}, Item().reach),
  };
  if (const Field equipment = pickup["equipment"].with_keys({"slot", "attachment", "name"})) {
    item.equipment = Equipment{equipment["slot"].id(), equipment["attachment"].id(), equipment["name"].name()};
    if (rig) choose(equipment["attachment"], "attachment", rig->attachments, &Attachment::id);
  }
  return item;
}

}  // namespace dw
