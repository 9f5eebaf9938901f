#include "content/loader.h"

#include <algorithm>
#include <map>
#include <set>

#include <boost/json/monotonic_resource.hpp>

#include "content/assembly.h"
#include "content/read_place.h"
#include "core/check.h"
#include "core/sorted.h"

namespace dw {
namespace {

Digest read_digest(const Field& field) {
  const auto digest = Digest::from_hex(field.name());
  if (!digest) field.reject("expected a SHA-256");
  return digest.value_or(Digest{});
}

uint64_t read_size(const Field& field) { return static_cast<uint64_t>(field.number({0, 0x1p32})); }

Mechanism read_mechanism(const Field& field) {
  return {.id = field["id"].id(),
          .kind = static_cast<Mechanism::Kind>(field["kind"].choice("kind", kMechanismKinds).value_or(0)),
          .place = field["place"].id(),
          .starts_on = field["startsOn"].flag(false)};
}

struct WantedPlace {
  std::string id;
  Digest hash;
  Digest cache_key;
};

}  // namespace

struct ContentLoader::State {
  ContentCache& cache;
  json::value manifest;
  Digest manifest_hash;

  std::vector<ModelListing> listings;
  std::vector<uint64_t> cooked_sizes;
  std::string place_id;
  std::vector<WantedPlace> places;

  std::vector<ContentPart> missing;
  std::map<Digest, Bytes> supplied;
  /// What the cache had, held so that it is still there at the end.
  std::vector<std::shared_ptr<const void>> held;
  std::set<std::string> needed_models;

  void want(const std::shared_ptr<const void>& cached, const ContentPart& part) {
    if (cached) return held.push_back(cached);
    if (std::ranges::find(missing, part.hash, &ContentPart::hash) == missing.end()) missing.push_back(part);
  }

  void plan(const Field& root, Extent extent) {
    if (root["format"].number({0, 1e6}) != kManifestFormat) root["format"].reject("unknown version");
    for (const Field& model : root["models"].elements(kMaxModels)) {
      listings.push_back({model["id"].id(), read_digest(model["sha256"]), read_digest(model["cooked"])});
      cooked_sizes.push_back(read_size(model["cookedBytes"]));
    }
    if (const Field traveler = root["world"]["traveler"]) {
      for (std::string& id : models_used_by(traveler.value())) needed_models.insert(std::move(id));
    }
    if (place_id.empty()) place_id = root["world"]["entry"].id();
    for (const Field& place : root["places"].elements(kMaxPlaces)) {
      if (extent == Extent::EveryPlace || place["id"].id() == place_id) plan_place(place);
    }
    if (!find_sorted(places, place_id)) {
      root["places"].reject(concat("there is no place ", quote(place_id)), ErrorCode::NotFound);
    }

    for (const std::string& id : needed_models) {
      const ModelListing* model = find_sorted(listings, id);
      if (!model) return root["models"].reject(concat(quote(id), " is not listed"));
      want(cache.assets.recall(asset_key(*model)), {model->cooked, cooked_sizes[model - listings.data()]});
    }
  }

  void plan_place(const Field& place) {
    std::vector<std::string> used;
    for (const Field& id : place["models"].elements(kMaxModels)) used.push_back(id.id());
    needed_models.insert(used.begin(), used.end());
    const Digest hash = read_digest(place["sha256"]);
    const Digest key = place_key(hash, used, listings);
    put_sorted(places, {place["id"].id(), hash, key});
    want(cache.places.recall(key), {hash, read_size(place["bytes"])});
  }

  /// Whether another client of the cache has built this place since the plan was made.
  bool hold_if_built(const Digest& hash) {
    const auto place = std::ranges::find(places, hash, &WantedPlace::hash);
    const std::shared_ptr<const Place> built = place == places.end() ? nullptr : cache.places.recall(place->cache_key);
    if (built) held.push_back(built);
    return built != nullptr;
  }

  Result<Assets> build_assets() {
    Assets assets;
    for (const std::string& id : needed_models) {
      const ModelListing& model = *find_sorted(listings, id);
      put_sorted(assets, {id, DW_TRY(within(quote(id), obtain_asset(model, supplied[model.cooked], cache)))});
    }
    return assets;
  }

  Result<std::shared_ptr<const Place>> build_place(const WantedPlace& wanted, const Assets& assets) {
    if (auto known = cache.places.recall(wanted.cache_key)) return known;
    json::monotonic_resource arena;
    const json::value text = DW_TRY(parse_json(as_text(supplied[wanted.hash]), &arena));
    Reading reading(text);
    const std::shared_ptr<const Place> place = read_place(reading.root(), assets, cache);
    DW_TRY(reading.result());
    return cache.places.remember(wanted.cache_key, place);
  }
};

Result<ContentLoader> ContentLoader::open(ByteView manifest, std::string_view place_id, ContentCache& cache,
                                          Extent extent) {
  json::value parsed = DW_TRY(within("the manifest", parse_json(as_text(manifest))));
  auto state =
      std::make_unique<State>(State{.cache = cache, .manifest = std::move(parsed), .manifest_hash = sha256(manifest)});
  state->place_id = place_id;
  Reading reading(state->manifest);
  state->plan(reading.root(), extent);
  DW_TRY(within("the manifest", reading.result()));
  return ContentLoader(std::move(state));
}

ContentLoader::ContentLoader(std::unique_ptr<State> state) : state_(std::move(state)) {}
ContentLoader::ContentLoader(ContentLoader&&) noexcept = default;
ContentLoader& ContentLoader::operator=(ContentLoader&&) noexcept = default;
ContentLoader::~ContentLoader() = default;

const std::string& ContentLoader::place_id() const { return state_->place_id; }
const std::vector<ContentPart>& ContentLoader::missing() const { return state_->missing; }

Result<> ContentLoader::supply(const Digest& hash, ByteView bytes) {
  const bool needed = !state_->hold_if_built(hash);
  if (needed && sha256(bytes) != hash) return fail(ErrorCode::Corrupt, "the download of ", hash.hex(), " is damaged");
  if (std::erase_if(state_->missing, [&](const ContentPart& part) { return part.hash == hash; }) > 0 && needed) {
    state_->supplied[hash] = to_bytes(bytes);
  }
  return {};
}

Result<std::shared_ptr<const Content>> ContentLoader::finish() {
  DW_CHECK(state_->missing.empty());
  state_->cache.forget_unused();
  const Assets assets = DW_TRY(state_->build_assets());

  Reading reading(state_->manifest);
  const Field root = reading.root();
  Content content = read_header(root["world"], assets);
  content.document_hash = read_digest(root["hash"]);
  content.hash = state_->manifest_hash;
  for (const Field& listed : root["places"].elements(kMaxPlaces)) {
    PlaceEntry& entry = put_sorted(content.places, {.id = listed["id"].id()});
    if (const WantedPlace* wanted = find_sorted(state_->places, entry.id)) {
      entry.place = DW_TRY(within(quote(entry.id), state_->build_place(*wanted, assets)));
    }
  }
  for (const Field& item : root["items"].elements(kMaxItems)) {
    put_sorted(content.items, read_pickup(item, item["place"].id(), content.rig));
  }
  for (const Field& mechanism : root["mechanisms"].elements(kMaxPlaces * kMaxBodiesPerPlace)) {
    put_sorted(content.mechanisms, read_mechanism(mechanism));
  }
  for (const ModelListing& model : state_->listings) content.models.push_back(model.id);
  DW_TRY(within("the manifest", reading.result()));
  return std::make_shared<const Content>(std::move(content));
}

}  // namespace dw
