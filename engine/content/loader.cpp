#include "content/loader.h"

#include <algorithm>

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

}  // namespace

struct ContentLoader::State {
  ContentCache& cache;
  json::value manifest;
  Digest manifest_hash;

  std::vector<ModelListing> listings;
  std::vector<uint64_t> cooked_sizes;
  std::string place_id;
  Digest place_cache_key;

  std::vector<ContentPart> missing;
  std::map<Digest, Bytes> supplied;
  /// What the cache had, held so that it is still there at the end.
  std::vector<std::shared_ptr<const void>> held;
  std::vector<std::string> needed_models;
  Digest place_hash;

  void want(const std::shared_ptr<const void>& cached, const ContentPart& part) {
    if (cached) return held.push_back(cached);
    if (std::ranges::find(missing, part.hash, &ContentPart::hash) == missing.end()) missing.push_back(part);
  }

  void plan(const Field& root) {
    if (root["format"].number({0, 1e6}) != kManifestFormat) root["format"].reject("unknown version");
    for (const Field& model : root["models"].elements(kMaxModels)) {
      listings.push_back({model["id"].id(), read_digest(model["sha256"]), read_digest(model["cooked"])});
      cooked_sizes.push_back(read_size(model["cookedBytes"]));
    }
    if (const Field traveler = root["world"]["traveler"]) needed_models = models_used_by(traveler.value());
    if (place_id.empty()) place_id = root["world"]["entry"].id();
    plan_place(root["places"]);

    for (const std::string& id : needed_models) {
      const ModelListing* model = find_sorted(listings, id);
      if (!model) return root["models"].reject(concat(quote(id), " is not listed"));
      want(recall(cache.assets, asset_key(*model)), {model->cooked, cooked_sizes[model - listings.data()]});
    }
  }

  void plan_place(const Field& list) {
    const std::vector<Field> places = list.elements(kMaxPlaces);
    const auto place = std::ranges::find(places, place_id, [](const Field& field) { return field["id"].id(); });
    if (place == places.end()) return list.reject(concat("there is no place ", quote(place_id)), ErrorCode::NotFound);

    std::vector<std::string> used;
    for (const Field& id : (*place)["models"].elements(kMaxModels)) used.push_back(id.id());
    needed_models.insert(needed_models.end(), used.begin(), used.end());
    place_hash = read_digest((*place)["sha256"]);
    place_cache_key = place_key(place_hash, used, listings);
    want(recall(cache.places, place_cache_key), {place_hash, read_size((*place)["bytes"])});
  }

  Result<Assets> build_assets() {
    Assets assets;
    for (const std::string& id : needed_models) {
      const ModelListing& model = *find_sorted(listings, id);
      put_sorted(assets, {id, DW_TRY(within(quote(id), obtain_asset(model, supplied[model.cooked], cache)))});
    }
    return assets;
  }

  Result<std::shared_ptr<const Place>> build_place(const Assets& assets) {
    if (auto known = recall(cache.places, place_cache_key)) return known;
    const json::value text = DW_TRY(parse_json(as_text(supplied[place_hash])));
    Reading reading(text);
    const std::shared_ptr<const Place> place = read_place(reading.root(), assets);
    DW_TRY(reading.result());
    remember(cache.places, place_cache_key, place);
    return place;
  }
};

Result<ContentLoader> ContentLoader::open(ByteView manifest, std::string_view place_id, ContentCache& cache) {
  json::value parsed = DW_TRY(within("the manifest", parse_json(as_text(manifest))));
  auto state =
      std::make_unique<State>(State{.cache = cache, .manifest = std::move(parsed), .manifest_hash = sha256(manifest)});
  state->place_id = place_id;
  Reading reading(state->manifest);
  state->plan(reading.root());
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
  if (sha256(bytes) != hash) return fail(ErrorCode::Corrupt, "the download of ", hash.hex(), " is damaged");
  if (std::erase_if(state_->missing, [&](const ContentPart& part) { return part.hash == hash; }) > 0) {
    state_->supplied[hash] = to_bytes(bytes);
  }
  return {};
}

Result<std::shared_ptr<const Content>> ContentLoader::finish() {
  DW_CHECK(state_->missing.empty());
  const Assets assets = DW_TRY(state_->build_assets());
  const auto place = DW_TRY(within(quote(state_->place_id), state_->build_place(assets)));

  Reading reading(state_->manifest);
  const Field root = reading.root();
  Content content = read_header(root["world"], assets);
  content.document_hash = read_digest(root["hash"]);
  content.hash = state_->manifest_hash;
  for (const Field& listed : root["places"].elements(kMaxPlaces)) {
    const std::string id = listed["id"].id();
    put_sorted(content.places, {id, id == state_->place_id ? place : nullptr});
  }
  for (const Field& item : root["items"].elements(kMaxItems)) {
    put_sorted(content.items, read_item(item, item["place"].id(), content.rig));
  }
  DW_TRY(within("the manifest", reading.result()));
  return std::make_shared<const Content>(std::move(content));
}

}  // namespace dw
