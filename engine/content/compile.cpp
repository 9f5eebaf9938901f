#include "content/compile.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include <boost/json/monotonic_resource.hpp>

#include "content/assembly.h"
#include "content/read_place.h"
#include "content/references.h"
#include "core/sorted.h"

namespace dw {
namespace {

json::array to_array(const std::vector<std::string>& texts) {
  json::array array;
  for (const std::string& text : texts) array.emplace_back(text);
  return array;
}

/// Builds the content and, beside it, the manifest from which a client builds the same.
class Compiler {
 public:
  Compiler(const ModelCooker& cook, ContentCache& cache) : cook_(cook), cache_(cache) {}

  void read(const Field& world) {
    world.with_keys(
        {"$schema", "format", "id", "title", "release", "entry", "models", "traveler", "flags", "items", "places"});
    world["$schema"].name("");
    for (const Field& model : world["models"].elements(kMaxModels)) add_model(model);
    content_ = read_header(world, assets_);
    for (const PublishedModel& model : models_) content_.models.push_back(model.id);
    for (const Field& item : world["items"].elements(kMaxItems)) {
      claim_id(item["id"]);
      count_item(item);
    }
    for (const Field& place : world["places"].required().elements(kMaxPlaces)) add_place(place);
    std::ranges::sort(content_.mechanisms, {}, &Mechanism::id);
    if (world.ok()) check_references(world, content_);
  }

  CompiledWorld finish(Document document, json::object header) && {
    header.erase("models");
    header.erase("places");
    const std::string manifest = canonical_json(json::object{
        {"format", kManifestFormat},
        {"hash", document.hash.hex()},
        {"world", std::move(header)},
        {"models", list_models()},
        {"places", list_places()},
        {"items", std::move(listed_items_)},
        {"mechanisms", list_mechanisms()},
    });
    content_.document_hash = document.hash;
    content_.hash = sha256(manifest);
    return {std::move(document), std::make_shared<const Content>(std::move(content_)),
            share(to_bytes(as_bytes(manifest))), std::move(places_), std::move(models_)};
  }

 private:
  void add_model(const Field& field) {
    const std::string id = field["id"].id();
    if (find_sorted(models_, id)) field["id"].reject(concat(quote(id), " is used twice"));
    if (!field.ok()) return;

    const Digest source = Digest::from_hex(field["sha256"].name()).value_or(Digest{});
    const Result<CookedModel> cooked = within(quote(id), cook_(source));
    if (!cooked) {
      // A storage fault is no fault of the document, and its code says so.
      const bool ours = cooked.error().code == ErrorCode::Unavailable || cooked.error().code == ErrorCode::Corrupt;
      return field.reject(cooked.error().message, ours ? cooked.error().code : ErrorCode::Invalid);
    }
    const ModelListing& listing = put_sorted(listings_, {id, source, cooked->hash});
    const auto asset = within(quote(id), obtain_asset(listing, *cooked->bytes, cache_));
    if (!asset) return field.reject(asset.error().message);
    put_sorted(assets_, {id, *asset});
    put_sorted(models_, {id, source, *cooked});
  }

  void add_place(const Field& field) {
    if (!field.ok()) return;
    const std::string text = canonical_json(field.value());
    const Digest hash = sha256(text);
    std::vector<std::string> used = models_used_by(field.value());

    const Digest key = place_key(hash, used, listings_);
    std::shared_ptr<const Place> place = cache_.places.recall(key);
    if (!place) {
      place = read_place(field, assets_, cache_);
      if (!place) return;
      cache_.places.remember(key, place);
    }

    if (find_sorted(places_, place->id)) field["id"].reject(concat(quote(place->id), " is used twice"));
    for (const Field& object : field["objects"].elements(kMaxObjects)) declare_object(object, *place);
    for (const Field& kind : field["templates"].elements(kMaxSpawnedPerPlace)) {
      claim_id(kind["id"]);
      add_mechanism(kind, Mechanism::Kind::Template, *place, false);
    }
    put_sorted(content_.places, {place->id, place});
    put_sorted(places_, {place->id, share(to_bytes(as_bytes(text))), hash});
    place_models_[place->id] = std::move(used);
  }

  /// The rules that reach across places, which hold for a place from the cache too.
  void declare_object(const Field& field, const Place& place) {
    if (!field.ok()) return;
    claim_id(field["id"]);
    count(field, object_count_, kMaxObjects, "objects");
    if (const Field prop = field["prop"]) count(prop, prop_count_, kMaxProps, "props");
    if (const Field door = field["door"]) add_mechanism(field, Mechanism::Kind::Door, place, door["open"].flag(false));
    if (const Field platform = field["platform"]) {
      add_mechanism(field, Mechanism::Kind::Platform, place, platform["running"].flag(true));
    }
    if (field["pickup"]) add_pickup(field, place);
  }

  void claim_id(const Field& id) {
    if (id.ok() && !ids_.insert(id.value().get_string()).second) id.reject(concat(quote(id.id()), " is used twice"));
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

  void add_mechanism(const Field& field, Mechanism::Kind kind, const Place& place, bool starts_on) {
    content_.mechanisms.push_back({field["id"].id(), kind, place.id, starts_on});
  }

  void add_pickup(const Field& field, const Place& place) {
    const Item& item = put_sorted(content_.items, read_pickup(field, place.id, content_.rig));
    count_item(field["pickup"]);
    const Float3 at = to_float3(place.find_object(item.id)->pose.position);
    listed_items_.push_back(json::object{
        {"id", item.id},
        {"place", place.id},
        {"position", field["parent"] ? json::value{at.x, at.y, at.z} : field["position"].value()},
        {"pickup", field["pickup"].value()},
    });
  }

  json::array list_mechanisms() const {
    json::array listed;
    for (const Mechanism& mechanism : content_.mechanisms) {
      listed.push_back(json::object{{"id", mechanism.id},
                                    {"kind", kMechanismKinds[static_cast<size_t>(mechanism.kind)]},
                                    {"place", mechanism.place},
                                    {"startsOn", mechanism.starts_on}});
    }
    return listed;
  }

  json::array list_models() const {
    json::array listed;
    for (const PublishedModel& model : models_) {
      listed.push_back(json::object{{"id", model.id},
                                    {"sha256", model.source.hex()},
                                    {"bytes", model.cooked.source_bytes},
                                    {"cooked", model.cooked.hash.hex()},
                                    {"cookedBytes", model.cooked.bytes->size()}});
    }
    return listed;
  }

  json::array list_places() const {
    json::array listed;
    for (const PublishedPlace& place : places_) {
      listed.push_back(json::object{{"id", place.id},
                                    {"sha256", place.hash.hex()},
                                    {"bytes", place.bytes->size()},
                                    {"models", to_array(place_models_.at(place.id))}});
    }
    return listed;
  }

  const ModelCooker& cook_;
  ContentCache& cache_;
  Content content_;
  Assets assets_;
  std::vector<ModelListing> listings_;
  std::vector<PublishedModel> models_;
  std::vector<PublishedPlace> places_;
  std::map<std::string, std::vector<std::string>> place_models_;
  json::array listed_items_;
  /// Of objects, templates and items. They point into the document.
  std::unordered_set<std::string_view> ids_;
  size_t object_count_ = 0;
  size_t prop_count_ = 0;
  size_t item_count_ = 0;
  size_t equipment_count_ = 0;
};

}  // namespace

Result<CompiledWorld> compile_world(Document document, const ModelCooker& cook, ContentCache& cache) {
  json::monotonic_resource arena;
  json::value world = DW_TRY(parse_json(document.text, &arena));
  Reading reading(world);
  cache.forget_unused();
  Compiler compiler(cook, cache);
  compiler.read(reading.root());
  DW_TRY(reading.result());
  return std::move(compiler).finish(std::move(document), std::move(world.get_object()));
}

}  // namespace dw
