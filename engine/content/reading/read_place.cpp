#include "content/reading/read_place.h"

#include <map>

#include "components/looks/piece_bounds.h"
#include "content/colliders.h"
#include "content/reading/groups.h"
#include "content/reading/world_type.h"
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
size_t count_instances(const std::vector<GroupMember>& members) {
  const Type<std::shared_ptr<const ModelAsset>> model = types::asset<ModelAsset>();
  size_t drawn = 0;
  for (const GroupMember& member : members) {
    if (!member.visible) continue;
    for (const Field& part : member.field["parts"].elements(kMaxPartsPerObject)) {
      const std::shared_ptr<const ModelAsset> asset = part["model"] ? model.read(part["model"]) : nullptr;
      drawn += asset && !part["node"] && !part["hide"] ? asset->model.meshes.size() : 1;
    }
  }
  return drawn;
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

void add_objects(Place& place, const std::vector<GroupMember>& members, const Field& list, ContentCache& cache) {
  place.load.instances = count_instances(members);
  check_load(place.load, list);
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

/// In whole metres, as a manifest has them.
CellBounds measure(std::span<const Object> objects) {
  CellBounds bounds;
  for (const Object& object : objects) {
    const Mat44 pose = object.pose.matrix();
    const auto add_light = [&](const Light& light, const Mat44& frame) {
      bounds.box.Encapsulate(AABox(frame * light.offset, light.range));
    };
    bounds.box.Encapsulate(object.pose.position);
    if (object.light) add_light(*object.light, pose);
    for (const Piece& piece : object.pieces) {
      const AABox own = bounds_of(piece);
      if (!own.IsValid()) continue;
      bounds.box.Encapsulate(own.Transformed(pose * piece.transform));
      bounds.largest = std::max(bounds.largest, own.GetExtent().Length() * axis_lengths(piece.transform).ReduceMax());
    }
  }
  for (uint32_t axis = 0; axis < 3; ++axis) {
    bounds.box.mMin.SetComponent(axis, std::floor(bounds.box.mMin[axis]));
    bounds.box.mMax.SetComponent(axis, std::ceil(bounds.box.mMax[axis]));
  }
  bounds.largest = std::ceil(bounds.largest);
  return bounds;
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

std::shared_ptr<const Place> read_place(const Field& field, std::span<const Field> objects, ContentCache& cache) {
  DW_ZONE();
  auto place = std::make_shared<Place>();
  field.scope().cuts = {};
  place_type().read(field, *place);
  add_objects(*place, read_members(objects, field["objects"].required()), field["objects"], cache);
  add_templates(*place, field["templates"], cache);
  place->load.cuts = field.scope().cuts;
  return field.ok() ? place : nullptr;
}

std::shared_ptr<const Cell> read_cell(const Field& list, const CutCell& cut, Cell cell, ContentCache& cache) {
  DW_ZONE();
  std::vector<Field> all = cut.groups;
  all.append_range(cut.objects);
  std::vector<GroupMember> members = read_members(all, list);
  for (const Field& group : cut.groups) cell.groups.push_back(group["id"].id());
  for (const GroupMember& member : members) {
    if (member.role || member.is_dynamic || member.field["animation"]) member.field.reject("is not plain scenery");
  }
  if (!list.ok()) return nullptr;
  std::erase_if(members, [&](const GroupMember& member) { return std::ranges::binary_search(cell.groups, member.id); });

  Place place;
  ReadScope& scope = list.scope();
  scope.cuts = {};
  add_objects(place, members, list, cache);
  if (!list.ok()) return nullptr;
  std::set<AssetName> names;
  for (const Field& object : cut.objects)
    names.merge(assets_named_in(ObjectReader::for_objects().type(), object.value()));
  for (const AssetName& name : names) cell.assets.emplace_back(name, scope.assets.at(name)->key);
  cell.objects = std::move(place.objects);
  for (const Object& object : cell.objects) cell.id_hashes.push_back(hash_of_id(object.id));
  cell.collision = place.collision;
  cell.bounds = measure(cell.objects);
  cell.load = {place.load.instances, scope.cuts};
  const Digest hash = cell.hash;
  return cache.cells.remember(hash, std::make_shared<const Cell>(std::move(cell)));
}

void check_load(const PlaceLoad& load, const Field& list) {
  if (load.instances > kMaxSceneInstances)
    list.reject(concat("their parts draw over ", kMaxSceneInstances, " instances"), ErrorCode::Limit);
  if (const Result<> fits = load.cuts.check(); !fits) list.reject(fits.error().message, ErrorCode::Limit);
}

Result<std::shared_ptr<const Place>> with_cells(const std::shared_ptr<const Place>& place,
                                                std::span<const std::shared_ptr<const Cell>> cells,
                                                std::vector<CellBounds> awaited) {
  DW_ZONE();
  const std::shared_ptr<const Place>& bare = place->bare ? place->bare : place;
  auto whole = std::make_shared<Place>(*bare);
  whole->bare = bare;
  whole->cells = DW_TRY(CellList::of(cells, static_cast<uint32_t>(bare->objects.size()), std::move(awaited)));
  for (const Object& object : bare->objects) {
    if (whole->cells.find(object.id)) return fail(ErrorCode::Invalid, quote(object.id), " is used twice");
  }
  std::vector<JoinedSet> sets;
  for (const auto& [cell, first_object] : whole->cells.loaded()) sets.push_back({cell->collision, first_object});
  whole->collision = join(*bare->collision, std::move(sets));
  return whole;
}

}  // namespace dw
