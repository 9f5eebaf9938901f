#include "content/compile.h"

#include <algorithm>
#include <set>

#include "content/assembly.h"
#include "content/read_place.h"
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
    world.with_keys({"format", "id", "title", "release", "entry", "models", "traveler", "places"});
    for (const Field& model : world["models"].elements(kMaxModels)) add_model(model);
    content_ = read_header(world, assets_);
    for (const Field& place : world["places"].required().elements(kMaxPlaces)) add_place(place);
    choose(world["entry"], "place", content_.places, &PlaceEntry::id);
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
    std::shared_ptr<const Place> place = recall(cache_.places, key);
    if (!place) place = read_place(field, assets_);
    if (!place) return;
    remember(cache_.places, key, place);

    if (find_sorted(places_, place->id)) field["id"].reject(concat(quote(place->id), " is used twice"));
    for (const Field& object : field["objects"].elements(kMaxObjects)) add_object(object, place->id);
    put_sorted(content_.places, {place->id, place});
    put_sorted(places_, {place->id, share(to_bytes(as_bytes(text))), hash});
    place_models_[place->id] = std::move(used);
  }

  /// The rules that reach across places.
  void add_object(const Field& field, const std::string& place_id) {
    const std::string id = field["id"].id();
    if (!object_ids_.insert(id).second) field["id"].reject(concat(quote(id), " is used twice"));
    if (object_ids_.size() > kMaxObjects) field.reject(concat("a world holds at most ", kMaxObjects, " objects"));
    const Field pickup = field["pickup"];
    if (!pickup || !field.ok()) return;

    const Item& item = put_sorted(content_.items, read_item(field, place_id, content_.rig));
    if (content_.items.size() > kMaxItems) pickup.reject(concat("a world holds at most ", kMaxItems, " pickups"));
    if (item.equipment && ++equipment_count_ > kMaxEquipmentDefinitions) {
      pickup["equipment"].reject(concat("a world holds at most ", kMaxEquipmentDefinitions, " pieces of equipment"));
    }
    listed_items_.push_back(json::object{
        {"id", id}, {"place", place_id}, {"position", field["position"].value()}, {"pickup", pickup.value()}});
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
  std::set<std::string> object_ids_;
  size_t equipment_count_ = 0;
};

}  // namespace

Result<CompiledWorld> compile_world(Document document, const ModelCooker& cook, ContentCache& cache) {
  json::value world = DW_TRY(parse_json(document.text));
  Reading reading(world);
  Compiler compiler(cook, cache);
  compiler.read(reading.root());
  DW_TRY(reading.result());
  return std::move(compiler).finish(std::move(document), std::move(world.get_object()));
}

}  // namespace dw
