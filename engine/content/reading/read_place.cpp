#include "content/reading/read_place.h"

#include <map>

#include "content/colliders.h"
#include "content/reading/groups.h"
#include "core/profile.h"

namespace dw {
namespace {

constexpr float kFallBelowSpawn = 50;

void check_body_keys(const std::vector<GroupMember>& members) {
  std::map<BodyKey, std::string_view> ids;
  for (const GroupMember& member : members) {
    if (!member.is(Role::Body)) continue;
    const auto [other, added] = ids.emplace(body_key(member.id), member.id);
    if (!added) member.field["id"].reject(concat("hashes like ", quote(other->second), "; rename one of them"));
  }
}

/// Presentation counts exactly, but only once all is built, which for a million parts takes seconds.
void check_part_count(const std::vector<GroupMember>& members, const Field& list) {
  const Type<std::shared_ptr<const ModelAsset>> model = types::asset<ModelAsset>();
  size_t drawn = 0;
  for (const GroupMember& member : members) {
    if (!member.visible) continue;
    for (const Field& part : member.field["parts"].elements(kMaxPartsPerObject)) {
      const std::shared_ptr<const ModelAsset> asset = part["model"] ? model.read(part["model"]) : nullptr;
      drawn += asset && !part["node"] && !part["hide"] ? asset->model.meshes.size() : 1;
    }
    if (drawn > kMaxSceneInstances) {
      return list.reject(concat("their parts draw over ", kMaxSceneInstances, " instances"), ErrorCode::Limit);
    }
  }
}

Solid own_collision(const Object& object, Solidity solidity, ContentCache& cache) {
  Colliders colliders;
  colliders.add(object, 0, solidity, Mat44::sIdentity());
  return colliders.build(cache);
}

/// Gives the components of the roles Body and Surface their collision.
void add_collision(Components& components, std::span<const Object> objects, std::map<uint32_t, Colliders> bodies,
                   ContentCache& cache) {
  Components::for_each_kind([&]<class Kind> {
    for ([[maybe_unused]] Kind& component : components.edit<Kind>()) {
      if constexpr (requires { component.solid; }) component.solid = bodies[component.object].build(cache);
      if constexpr (requires { component.surface; }) {
        component.surface = own_collision(objects[component.object], Solidity::Mesh, cache);
      }
    }
  });
}

Object placed_object(const GroupMember& member) {
  return {.id = member.id,
          .pose = member.frame.pose,
          .visible = member.visible,
          .moves = member.is(Role::Body),
          .is_dynamic = member.is_dynamic,
          .can_appear = member.can_appear,
          .footsteps = member.footsteps,
          .carrier = member.carrier};
}

/// Gathers the fixed collision that each dynamic object would take along.
class Movables {
 public:
  void add(std::span<const GroupMember> members, const Object& object, uint32_t index, Solidity solidity) {
    if (solidity == Solidity::None || object.pieces.empty()) return;
    for (std::optional<uint32_t> above = index; above; above = members[*above].carrier) {
      if (!members[*above].is_dynamic) continue;
      Gathered& gathered = by_object_[*above];
      gathered.objects.push_back(index);
      gathered.colliders.add(object, index, solidity, (members[*above].frame.pose.inverse() * object.pose).matrix());
    }
  }

  std::vector<Movable> build(ContentCache& cache) && {
    std::vector<Movable> movables;
    movables.reserve(by_object_.size());
    for (auto& [index, gathered] : by_object_)
      movables.push_back({index, std::move(gathered.objects), gathered.colliders.build(cache)});
    return movables;
  }

 private:
  struct Gathered {
    std::vector<uint32_t> objects;
    Colliders colliders;
  };

  std::map<uint32_t, Gathered> by_object_;
};

void add_objects(Place& place, const Field& list, ContentCache& cache) {
  const std::vector<GroupMember> members = read_members(list.required());
  check_part_count(members, list);
  check_body_keys(members);

  Colliders fixed;
  Movables movables;
  std::map<uint32_t, Colliders> bodies;
  place.objects.reserve(members.size());
  for (uint32_t index = 0; index < members.size() && list.ok(); ++index) {
    const GroupMember& member = members[index];
    Object& object = place.objects.emplace_back(placed_object(member));
    const Solidity solidity =
        ObjectReader::for_objects().read_body(member.field, member, {object, member.frame}, index, place.components);
    if (!list.ok()) return;
    if (object.is_dynamic || object.moves || object.carrier || member.field["pickup"] || member.field["prop"])
      place.changeable.push_back(index);
    const Pose& pose = member.body ? member.pose_in_body : member.frame.pose;
    (member.body ? bodies[*member.body] : fixed).add(object, index, solidity, pose.matrix());
    if (const Door* door = place.components.find<Door>(index); door && door->frame)
      fixed.add(*door->frame, index, solidity, object.pose.matrix());
    if (const Terrain* terrain = place.components.find<Terrain>(index))
      fixed.add(*terrain, solidity, object.pose.matrix());
    if (!member.body) movables.add(members, object, index, solidity);
  }
  if (!list.ok()) return;
  place.collision = fixed.build(cache).colliders;
  place.components.edit<Movable>() = std::move(movables).build(cache);
  add_collision(place.components, place.objects, std::move(bodies), cache);
}

Template read_template(const Field& field, ContentCache& cache) {
  const ObjectReader& reader = ObjectReader::for_templates();
  const GroupMember member = GroupMember::read(field, reader);
  Template read{.id = member.id, .object = placed_object(member), .limit = member.limit};
  const Solidity solidity = reader.read_body(field, member, {read.object, member.frame}, 0, read.components);
  if (!field.ok()) return read;
  read.solid = own_collision(read.object, solidity, cache);
  add_collision(read.components, {&read.object, 1}, {}, cache);
  return read;
}

void add_templates(Place& place, const Field& list, ContentCache& cache) {
  size_t spawned = 0;
  for (const Field& field : list.elements(kMaxSpawnedPerPlace)) {
    spawned += put_sorted(place.templates, read_template(field, cache)).limit;
  }
  if (spawned > kMaxSpawnedPerPlace) {
    list.reject(concat("their limits add up to ", spawned, "; a place allows ", kMaxSpawnedPerPlace));
  }
}

Type<Place> declare_place() {
  using namespace types;
  const auto list_of = [](const ObjectReader& reader, size_t limit) {
    return list(Type<Object>{reader.type()}, limit);
  };
  Type<float> height = number(kCoordinates, "m");
  height.info.print = nullptr;
  return record<Place>(
             {
                 required(key("id", &Place::id, id(), "Id", "What portals and the entry call it.")),
                 key("title", &Place::title, name().with("default", R"("")"), "Title", "Shown to players."),
                 group<Place>("spawn", "Spawn", "Where travelers start, and return after a fall.",
                              {
                                  key("position", &Place::spawn, point(), "Position",
                                      "Where a traveler's feet go. The nearest free ground is used."),
                                  key("yaw", &Place::spawn_yaw, yaw(), "Facing", "Degrees. 0 faces -Z."),
                              }),
                 key("fallLimit", &Place::fall_limit, height, "Fall limit",
                     "A traveler below this height returns to the spawn. By default, 50 m under it."),
                 key("environment", &Place::environment, Environment::type()),
                 key("music", &Place::music, Music::type()),
                 key("footsteps", &Place::footsteps, footsteps_type(), "Footsteps",
                     "What walking sounds like, on whatever does not say."),
                 required(unread_key<Place>("objects", list_of(ObjectReader::for_objects(), kMaxObjects), "Objects",
                                            "What is in the place.")),
                 unread_key<Place>(
                     "templates", list_of(ObjectReader::for_templates(), kMaxSpawnedPerPlace).with("default", "[]"),
                     "Templates", "What effects and scripts can spawn here. Their limits add up to 128 at most."),
             })
      .named("place")
      .titled("Place", "A scene of its own, which portals join to others.")
      .checked([](const Field& field, Place& place) {
        if (!field["fallLimit"]) place.fall_limit = place.spawn.GetY() - kFallBelowSpawn;
        if (place.fall_limit >= place.spawn.GetY()) field["fallLimit"].reject("must be below the spawn");
      });
}

}  // namespace

const Type<Place>& place_type() {
  static const Type<Place> type = declare_place();
  return type;
}

const Type<Place>& prefab_type() {
  using namespace types;
  static const Type<Place> type =
      record<Place>(
          {required(key("id", &Place::id, id(), "Id", "What its copies call it.")),
           required(unread_key<Place>("objects", list(Type<Object>{ObjectReader::for_objects().type()}, kMaxObjects),
                                      "Objects", "What each copy holds. Their ids are the prefab's own."))})
          .named("prefab")
          .titled("Prefab", "A group of objects that can be placed many times.");
  return type;
}

std::shared_ptr<const Place> read_place(const Field& field, ContentCache& cache) {
  DW_ZONE();
  auto place = std::make_shared<Place>();
  field.scope().cuts.clear();
  field.scope().cut_size = 0;
  place_type().read(field, *place);
  add_objects(*place, field["objects"], cache);
  add_templates(*place, field["templates"], cache);
  return field.ok() ? place : nullptr;
}

}  // namespace dw
