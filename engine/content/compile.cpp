#include "content/compile.h"

#include <map>

#include <boost/unordered/unordered_flat_set.hpp>

#include "content/content.h"
#include "content/manifest.h"
#include "content/program.h"
#include "content/reading/prefabs.h"
#include "content/reading/read_place.h"
#include "content/reading/world_type.h"
#include "core/profile.h"
#include "reflect/codec.h"
#include "reflect/field.h"

namespace dw {
namespace {

/// Checks that all that an otherwise valid world names, such as a flag or a door, exists.
/// It reads the document, not the compiled places, so it finds the path of a fault in a place from the cache too.
void check_references(const Field& world, const Content& content, const CompiledWorld& compiled) {
  // By kind, each sorted. Models and parents are not here, since they were looked up as they were read.
  std::map<std::string_view, std::vector<std::string_view>> known;
  for (const std::string_view kind : {"item", "equipment", "place"}) known[kind];
  for (const std::string_view kind : Mechanism::kKindNames) known[kind];

  known["flag"].assign(content.flags.begin(), content.flags.end());
  std::vector<std::string_view>& scripts = known["script"];
  if (content.program) {
    for (const ScriptModule& module : content.program->modules) scripts.push_back(module.id);
    std::ranges::sort(scripts);
  }
  std::ranges::sort(known["cue"] = {std::from_range, content.cues->all() | std::views::transform(&Cue::id)});
  known["sound"].assign_range(content.sounds | std::views::keys);
  for (const PlaceEntry& place : content.places) known["place"].push_back(place.id);
  for (const Item& item : content.items) {
    known["item"].push_back(item.id);
    if (item.equipment) known["equipment"].push_back(item.id);
  }
  for (const Mechanism& mechanism : content.mechanisms) {
    known[Mechanism::kKindNames[std::to_underlying(mechanism.kind)]].push_back(mechanism.id);
  }
  // Plain figures show no equipment, so theirs may name anything.
  if (content.rig) {
    std::vector<std::string_view>& attachments = known["attachment"];
    for (const Attachment& attachment : content.rig->attachments) attachments.push_back(attachment.id);
    std::ranges::sort(attachments);
  }

  const Place* prefab = nullptr;
  const auto check = [&](const TypeInfo& type, const json::value& value) {
    const std::string_view kind = type.reference;
    const std::string_view id = value.get_string();
    const auto ids = known.find(kind);
    if (ids == known.end() || std::ranges::binary_search(ids->second, id) || std::ranges::contains(type.built_in, id))
      return;
    // What a prefab says of its own objects is checked in each copy.
    if (prefab && prefab->find_object(id) && !find_asset_type(kind)) return;
    std::vector<std::string_view> choices = ids->second;
    for (const std::string_view name : type.built_in) {
      if (!std::ranges::contains(choices, name)) choices.push_back(name);
    }
    world.field_of(value).choice(kind == "equipment" ? "item with equipment" : kind, choices);
  };
  for (const Field& field : world["prefabs"].elements(kMaxPrefabs)) {
    prefab = find_sorted(compiled.prefabs, field["id"].id())->place.get();
    visit_references(prefab_type().info, field.value(), check);
  }
  prefab = nullptr;
  for (const auto& [key, value] : world.value().get_object()) {
    if (key != "prefabs") visit_references(world_key_type(key), value, check);
  }
}

/// `places` must have been read, and its references checked.
void check_scripts(const Field& places, const Program& program) {
  for (const Field& place : places.elements(kMaxPlaces + kMaxPrefabs)) {
    for (const std::string_view list : {"objects", "templates"}) {
      for (const Field& object : place[list].elements(kMaxObjects)) {
        const Field named = object["script"];
        if (!named || !named.ok()) continue;
        const Script* script = find_sorted(program.scripts, named["id"].id());
        if (!script) return named["id"].reject("that file has no `export default script({ … })`");
        script->check_props(named["props"]);
      }
    }
  }
}

/// Builds the content and, beside it, the manifest from which a client builds the same.
class Compiler {
 public:
  Compiler(Document document, const AssetCooker& cook, ContentCache& cache)
      : world_{.document = std::move(document)}, cook_(cook), cache_(cache) {}

  Result<CompiledWorld> compile() && {
    json::monotonic_resource arena;
    json::value root = DW_TRY(parse_json(world_.document.text, &arena));
    const PrefabExpansion prefabs = DW_TRY(PrefabExpansion::expand(root));
    if (const Result<> valid = validate(root); !valid) return std::unexpected(prefabs.trace(root, valid.error()));

    root.get_object().erase("places");
    root.get_object().erase("prefabs");
    for (const AssetType& type : asset_types()) root.get_object().erase(type.list);
    manifest_.world = root;
    manifest_.document = content_.document_hash = world_.document.hash;
    manifest_.mechanisms = content_.mechanisms;
    world_.manifest = share(to_bytes(as_bytes(manifest_.write())));
    content_.hash = sha256(*world_.manifest);
    world_.content = std::make_shared<const Content>(std::move(content_));
    return std::move(world_);
  }

 private:
  Result<> validate(const json::value& root) {
    ReadScope scope{assets_, cache_};
    Reading reading(root, &scope);
    read(reading.root());
    DW_TRY(reading.result());
    DW_TRY(link());
    check_references(reading.root(), content_, world_);
    for (const std::string_view list : {"prefabs", "places"}) {
      if (content_.program) check_scripts(reading.root()[list], *content_.program);
    }
    return reading.result();
  }

  void read(const Field& world) {
    world.with_keys(world_type().info.key_names);
    auto asset = world_.document.assets.begin();
    for (const AssetType& type : asset_types()) {
      for (const Field& entry : world[type.list].elements(type.max_count)) add_asset(entry, *asset++);
    }
    manifest_.catalog = publish(catalog_.write());
    catalog_.hash = manifest_.catalog.hash;
    world_type().read(world, content_);
    for (const Field& item : world["items"].elements(kMaxItems)) {
      claim_id(item["id"]);
      count_item(item);
    }
    for (const Field& prefab : world["prefabs"].elements(kMaxPrefabs)) add_prefab(prefab);
    for (const Field& place : world["places"].required().elements(kMaxPlaces)) add_place(place);
    std::ranges::sort(content_.mechanisms, {}, &Mechanism::id);
  }

  Result<> link() {
    if (modules_.empty()) return {};
    const Digest key = sha256(encode(ScriptBundle{modules_}));
    content_.program = cache_.programs.recall(key);
    if (!content_.program) content_.program = cache_.programs.remember(key, DW_TRY(link_program(std::move(modules_))));
    for (const Script& script : content_.program->scripts) {
      if (script.handles(ScriptHandler::Use)) content_.prompts[script.id] = script.prompt;
    }
    manifest_.has_scripts = content_.has_scripts = true;
    manifest_.prompts = content_.prompts;
    return {};
  }

  void add_asset(const Field& field, const AssetRef& ref) {
    const AssetName name{ref.kind, ref.id};
    if (assets_.contains(name)) field["id"].reject(concat(quote(ref.id), " is used twice"));
    if (!field.ok()) return;

    const Result<CookedAsset> cooked = within(quote(ref.id), cook_(ref));
    if (!cooked) {
      // A storage fault is no fault of the document, and its code says so.
      const bool ours = cooked.error().code == ErrorCode::Unavailable || cooked.error().code == ErrorCode::Corrupt;
      return field.reject(cooked.error().message, ours ? cooked.error().code : ErrorCode::Invalid);
    }
    ListedAsset listed{ref.kind, {ref.hash, cooked->source_bytes}, {cooked->hash, cooked->bytes->size()}};
    if (type_of(ref.kind).delivery == Delivery::WithCatalog) listed.held = *cooked->bytes;
    const auto asset = obtain_asset(ref.id, listed, *cooked->bytes, cache_);
    if (!asset) return field.reject(asset.error().message);
    assets_[name] = *asset;
    world_.assets.push_back({ref, *cooked});
    if (ref.kind == AssetKind::Sound) content_.sounds[ref.id] = std::static_pointer_cast<const SoundAsset>(*asset);
    if (ref.kind != AssetKind::Script) {
      catalog_.assets.emplace(name, listed);
    } else if (std::ranges::contains(modules_, ref.path, &ScriptModule::path)) {
      field.reject(concat(quote(ref.path), " is listed twice"));
    } else {
      modules_.push_back({ref.id, ref.path, static_cast<const ScriptAsset&>(**asset).script});
    }
  }

  struct ReadPlace {
    SharedBytes text;
    ListedPlace listed;
    /// Null after a fault.
    std::shared_ptr<const Place> place;
  };

  ContentPart publish(const SharedBytes& text, const Digest& hash) {
    world_.texts[hash] = text;
    return {hash, text->size()};
  }
  ContentPart publish(std::string_view text) { return publish(share(to_bytes(as_bytes(text))), sha256(text)); }

  /// With only these of its objects.
  ReadPlace obtain_place(const Field& field, std::span<const Field> objects) {
    if (!field.ok()) return {};
    json::monotonic_resource arena;
    json::value kept(json::object_kind, &arena);
    for (const auto& [key, value] : field.value().get_object()) {
      if (key != "objects") kept.get_object()[key] = value;
    }
    json::array& list = kept.get_object()["objects"].emplace_array();
    for (const Field& object : objects) list.push_back(object.value());

    const SharedBytes text = share(to_bytes(as_bytes(canonical_json(kept))));
    ListedPlace listed{.text = {sha256(*text), text->size()}, .assets = assets_named_in(place_type().info, kept)};
    const Digest key = catalog_.cache_key(listed);
    std::shared_ptr<const Place> place = cache_.places.recall(key);
    if (!place) {
      place = read_place(field, objects, cache_);
      if (place) cache_.places.remember(key, place);
    }
    return {text, std::move(listed), place};
  }

  /// Null after a fault.
  std::shared_ptr<const Cell> obtain_cell(const Field& list, const CutCell& cut) {
    const std::string text = cut.write();
    const Digest hash = sha256(text);
    std::shared_ptr<const Cell> known = cache_.cells.recall(hash);
    if (known && catalog_.fits(*known)) return known;
    return read_cell(list, cut, {.text = share(to_bytes(as_bytes(text))), .hash = hash, .catalog = catalog_.hash},
                     cache_);
  }

  /// Lists them in `read`, and gives its place them.
  void add_cells(const Field& list, const CutPlace& cut, ReadPlace& read) {
    std::vector<std::shared_ptr<const Cell>> cells;
    PlaceLoad load = read.place->load;
    for (const std::vector<CutCell>& neighbours : cut.districts) {
      District district;
      for (const CutCell& each : neighbours) {
        const std::shared_ptr<const Cell> cell = list.ok() ? obtain_cell(list, each) : nullptr;
        if (!cell) return;
        load.instances += cell->load.instances;
        load.cuts.add(cell->load.cuts);
        check_load(load, list);
        district.cells.push_back({publish(cell->text, cell->hash), cell->bounds});
        cells.push_back(cell);
      }
      read.listed.districts.push_back({publish(district.write()), district.bounds()});
    }
    const Result<std::shared_ptr<const Place>> whole = with_cells(read.place, cells);
    whole ? void(read.place = *whole) : list.reject(whole.error().message);
  }

  void add_prefab(const Field& field) {
    const std::vector<Field> objects =
        field.with_keys(prefab_type().info.key_names)["objects"].required().elements(kMaxObjects);
    const auto [text, listed, place] = obtain_place(field, objects);
    if (place) put_sorted(world_.prefabs, {place->id, text, place});
  }

  void add_place(const Field& field) {
    const Field objects = field.with_keys(place_type().info.key_names)["objects"].required();
    const CutPlace cut = cut_place(objects);
    ReadPlace read = obtain_place(field, cut.own);
    if (read.place && !cut.districts.empty()) add_cells(objects, cut, read);
    if (!field.ok()) return;
    auto& [text, listed, place] = read;

    if (find_sorted(world_.places, place->id)) field["id"].reject(concat(quote(place->id), " is used twice"));
    for (const Field& object : objects.elements(kMaxObjects)) declare_object(object, *place);
    for (const Field& kind : field["templates"].elements(kMaxSpawnedPerPlace)) claim_id(kind["id"]);
    add_mechanisms(*place);
    listed.id = place->id;
    listed.spawn = place->spawn;
    publish(text, listed.text.hash);
    put_sorted(content_.places, {place->id, place});
    put_sorted(world_.places, {place->id, text, listed.text.hash});
    put_sorted(manifest_.places, std::move(listed));
  }

  /// The rules that reach across places, which hold for a place from the cache too.
  void declare_object(const Field& field, const Place& place) {
    if (!field.ok()) return;
    claim_id(field["id"]);
    count(field, object_count_, kMaxObjects, "objects");
    if (const Field prop = field["prop"]) count(prop, prop_count_, kMaxProps, "props");
    if (const Field pickup = field["pickup"]) {
      count_item(pickup);
      Item& item = put_sorted(content_.items, place.find<Pickup>(field["id"].id())->item);
      item.place = place.id;
      manifest_.pickups.push_back({item.id, place.id, json::value(pickup.value(), json::storage_ptr())});
    }
  }

  void add_mechanisms(const Place& place) {
    const auto add = [&](Mechanism::Kind kind, const auto& components) {
      for (const auto& one : components)
        content_.mechanisms.push_back({place.objects[one.object].id, kind, place.id, one.starts_on});
    };
    add(Mechanism::Kind::Door, place.all<Door>());
    add(Mechanism::Kind::Platform, place.all<Platform>());
    for (const Template& kind : place.templates)
      content_.mechanisms.push_back({kind.id, Mechanism::Kind::Template, place.id});
  }

  void claim_id(const Field& id) {
    if (id.ok() && !ids_.insert(id.value().get_string().subview()).second)
      id.reject(concat(quote(id.id()), " is used twice"));
  }

  static void count(const Field& field, size_t& so_far, size_t limit, std::string_view things) {
    if (++so_far > limit) field.reject(concat("a world holds at most ", limit, " ", things));
  }

  void count_item(const Field& item) {
    count(item, item_count_, kMaxItems, "items");
    if (const Field equipment = item["equipment"]) {
      count(equipment, equipment_count_, kMaxEquipmentDefinitions, "pieces of equipment");
    }
  }

  CompiledWorld world_;
  const AssetCooker& cook_;
  ContentCache& cache_;
  Content content_;
  Manifest manifest_;
  Catalog catalog_;
  Assets assets_;
  std::vector<ScriptModule> modules_;
  /// Of objects, templates and items. They point into the document.
  boost::unordered_flat_set<std::string_view> ids_;
  size_t object_count_ = 0;
  size_t prop_count_ = 0;
  size_t item_count_ = 0;
  size_t equipment_count_ = 0;
};

}  // namespace

Result<CompiledWorld> compile_world(Document document, const AssetCooker& cook, ContentCache& cache) {
  DW_ZONE();
  cache.forget_unused();
  return Compiler(std::move(document), cook, cache).compile();
}

std::string whole_text(const CompiledWorld& world, const PublishedPlace& place) {
  json::monotonic_resource arena;
  json::value whole = *parse_json(as_text(*place.bytes), &arena);
  for (const CellList::Entry& entry : world.content->find_place(place.id)->cells.loaded()) {
    json::value cell = *parse_json(as_text(*entry.cell->text), &arena);
    for (json::value& object : cell.at("objects").get_array())
      whole.at("objects").get_array().push_back(std::move(object));
  }
  return canonical_json(whole);
}

}  // namespace dw
