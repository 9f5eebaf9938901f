#include "content/manifest.h"

#include <charconv>

#include "assets/asset.h"
#include "components/declaration.h"
#include "content/reading/read_place.h"
#include "content/reading/world_type.h"
#include "core/check.h"

namespace dw {
namespace {

ContentPart read_part(const Field& owner, std::string_view hash_key, std::string_view size_key) {
  static const Type<Digest> digest = digest_type();
  return {digest.read(owner[hash_key]), static_cast<uint64_t>(owner[size_key].number({0, 0x1p32}))};
}

Bytes from_hex(std::string_view hex) {
  Bytes bytes(hex.size() / 2);
  for (size_t i = 0; i < bytes.size(); ++i) std::from_chars(&hex[2 * i], &hex[2 * i] + 2, bytes[i], 16);
  return bytes;
}

template <class Value>
Result<Value> read_whole(const Type<Value>& type, const json::value& value, ReadScope& scope) {
  Reading reading(value, &scope);
  Value read = type.read(reading.root());
  return reading.result().transform([&] { return std::move(read); });
}

}  // namespace

Result<Manifest> Manifest::read(std::string_view text) {
  const json::value parsed = DW_TRY(parse_json(text));
  Reading reading(parsed);
  const Field root = reading.root();
  Manifest manifest{.document = digest_type().read(root["hash"])};
  if (root["world"].required()) manifest.world = root["world"].value();

  for (const AssetType& type : asset_types()) {
    for (const Field& asset : root[type.list].elements(type.max_count)) {
      manifest.assets[{type.kind, asset["id"].id()}] = {type.kind, read_part(asset, "sha256", "bytes"),
                                                        read_part(asset, "cooked", "cookedBytes"),
                                                        from_hex(asset["held"] ? asset["held"].page() : "")};
    }
  }
  for (const Field& place : root["places"].elements(kMaxPlaces)) {
    ListedPlace& listed = put_sorted(manifest.places, {place["id"].id(), read_part(place, "sha256", "bytes"), {}});
    for (const AssetType& type : asset_types()) {
      for (const Field& id : place[type.list].elements(type.max_count)) listed.assets.emplace(type.kind, id.id());
    }
  }
  for (const Field& item : root["items"].elements(kMaxItems)) {
    if (item["pickup"].required())
      manifest.pickups.push_back({item["id"].id(), item["place"].id(), item["pickup"].value()});
  }
  for (const Field& field : root["mechanisms"].elements(kMaxPlaces * kMaxBodiesPerPlace)) {
    const auto kind = static_cast<Mechanism::Kind>(field["kind"].choice("kind", Mechanism::kKindNames).value_or(0));
    put_sorted(manifest.mechanisms, {field["id"].id(), kind, field["place"].id(), field["startsOn"].flag(false)});
  }
  manifest.has_scripts = static_cast<bool>(root["prompts"]);
  for (const Field& entry : root["prompts"].elements(kMaxScripts))
    manifest.prompts[entry["script"].id()] = entry["text"].name();
  return reading.result().transform([&] { return std::move(manifest); });
}

std::string Manifest::write() const {
  json::object root{{"hash", document.hex()}, {"world", world}};
  const auto add = [](json::object& owner, std::string_view list, json::value entry) {
    owner.emplace(list, json::array()).first->value().get_array().push_back(std::move(entry));
  };
  for (const auto& [name, asset] : assets) {
    json::object listed{{"id", name.second},
                        {"sha256", asset.file.hash.hex()},
                        {"bytes", asset.file.bytes},
                        {"cooked", asset.cooked.hash.hex()},
                        {"cookedBytes", asset.cooked.bytes}};
    if (!asset.held.empty()) listed["held"] = to_hex(asset.held);
    add(root, type_of(name.first).list, std::move(listed));
  }
  for (const ListedPlace& place : places) {
    json::object listed{{"id", place.id}, {"sha256", place.text.hash.hex()}, {"bytes", place.text.bytes}};
    for (const auto& [kind, id] : place.assets) add(listed, type_of(kind).list, json::string(id));
    add(root, "places", std::move(listed));
  }
  for (const ListedPickup& item : pickups) {
    add(root, "items", json::object{{"id", item.id}, {"place", item.place}, {"pickup", item.pickup}});
  }
  for (const Mechanism& mechanism : mechanisms) {
    add(root, "mechanisms",
        json::object{{"id", mechanism.id},
                     {"kind", Mechanism::kKindNames[std::to_underlying(mechanism.kind)]},
                     {"place", mechanism.place},
                     {"startsOn", mechanism.starts_on}});
  }
  if (has_scripts) root["prompts"].emplace_array();
  for (const auto& [script, text] : prompts) add(root, "prompts", json::object{{"script", script}, {"text", text}});
  return canonical_json(root);
}

Digest Manifest::cache_key(const ListedPlace& place) const {
  std::string inputs = place.text.hash.hex();
  for (const AssetName& name : place.assets) inputs += assets.contains(name) ? assets.at(name).cache_key().hex() : "-";
  return sha256(inputs);
}

Result<std::shared_ptr<const Asset>> obtain_asset(std::string_view id, const ListedAsset& listed, ByteView cooked,
                                                  AssetCache& cache) {
  const Digest key = listed.cache_key();
  if (auto known = cache.assets.recall(key)) return known;
  std::shared_ptr<Asset> asset = DW_TRY(within(quote(id), type_of(listed.kind).load(cooked, cache)));
  asset->source = listed.file.hash;
  asset->key = key;
  asset->source_bytes = listed.file.bytes;
  asset->cooked_bytes = listed.cooked.bytes;
  return cache.assets.remember(key, std::move(asset));
}

Result<ContentLoader> ContentLoader::open(ByteView manifest, std::string_view place_id, ContentCache& cache,
                                          Extent extent) {
  ContentLoader loader(DW_TRY(within("the manifest", Manifest::read(as_text(manifest)))), sha256(manifest),
                       std::string(place_id), cache);
  DW_TRY(within("the manifest", loader.plan(extent)));
  return loader;
}

Result<> ContentLoader::plan(Extent extent) {
  Reading reading(manifest_.world);
  if (place_id_.empty()) place_id_ = reading.root()["entry"].id();
  if (!find_sorted(manifest_.places, place_id_))
    return fail(ErrorCode::NotFound, "there is no place ", quote(place_id_));

  assets_ = assets_named_in(world_type().info, manifest_.world);
  for (const ListedPlace& place : manifest_.places) {
    if (extent == Extent::OnePlace && place.id != place_id_) continue;
    assets_.insert(place.assets.begin(), place.assets.end());
    want(cache_->places.recall(places_[place.text.hash] = manifest_.cache_key(place)), place.text);
  }
  for (const AssetName& name : assets_) {
    const auto listed = manifest_.assets.find(name);
    if (listed == manifest_.assets.end()) return fail(ErrorCode::Invalid, quote(name.second), " is not listed");
    want(cache_->assets.recall(listed->second.cache_key()), listed->second.cooked);
  }
  return {};
}

void ContentLoader::want(const std::shared_ptr<const void>& cached, const ContentPart& part) {
  if (cached) return held_.push_back(cached);
  if (!std::ranges::contains(missing_, part.hash, &ContentPart::hash)) missing_.push_back(part);
}

bool ContentLoader::hold_if_built(const Digest& hash) {
  const std::shared_ptr<const Place> built = places_.contains(hash) ? cache_->places.recall(places_[hash]) : nullptr;
  if (built) held_.push_back(built);
  return built != nullptr;
}

Result<> ContentLoader::supply(const Digest& hash, ByteView bytes) {
  const bool needed = !hold_if_built(hash);
  if (needed && sha256(bytes) != hash) return fail(ErrorCode::Corrupt, "the download of ", hash.hex(), " is damaged");
  if (std::erase_if(missing_, [&](const ContentPart& part) { return part.hash == hash; }) > 0 && needed) {
    supplied_[hash] = to_bytes(bytes);
  }
  return {};
}

Result<std::shared_ptr<const Place>> ContentLoader::build_place(const ListedPlace& listed, ReadScope& scope) {
  const Digest& key = places_.at(listed.text.hash);
  if (auto known = cache_->places.recall(key)) return known;
  json::monotonic_resource arena;
  const json::value text = DW_TRY(parse_json(as_text(supplied_[listed.text.hash]), &arena));
  Reading reading(text, &scope);
  const std::shared_ptr<const Place> place = read_place(reading.root(), *cache_);
  DW_TRY(reading.result());
  return cache_->places.remember(key, place);
}

Result<std::shared_ptr<const Content>> ContentLoader::finish() {
  DW_CHECK(missing_.empty());
  cache_->forget_unused();
  Assets assets;
  for (const AssetName& name : assets_) {
    const ListedAsset& listed = manifest_.assets.at(name);
    assets[name] = DW_TRY(obtain_asset(name.second, listed, supplied_[listed.cooked.hash], *cache_));
  }

  ReadScope scope{assets, *cache_};
  Content content = DW_TRY(within("the manifest", read_whole(world_type(), manifest_.world, scope)));
  content.document_hash = manifest_.document;
  content.hash = hash_;
  content.mechanisms = manifest_.mechanisms;
  content.has_scripts = manifest_.has_scripts;
  content.prompts = manifest_.prompts;
  for (const auto& [name, listed] : manifest_.assets) {
    if (name.first != AssetKind::Sound) continue;
    content.sounds[name.second] =
        std::static_pointer_cast<const SoundAsset>(DW_TRY(obtain_asset(name.second, listed, listed.held, *cache_)));
  }
  for (const ListedPlace& listed : manifest_.places) {
    PlaceEntry& entry = content.places.emplace_back(listed.id);
    if (places_.contains(listed.text.hash)) entry.place = DW_TRY(within(quote(entry.id), build_place(listed, scope)));
  }
  static const Type<Pickup> pickup_type = Pickup::declare().type;
  for (const ListedPickup& listed : manifest_.pickups) {
    Item item = DW_TRY(within("the manifest", read_whole(pickup_type, listed.pickup, scope))).item;
    item.id = listed.id;
    item.place = listed.place;
    put_sorted(content.items, std::move(item));
  }
  return std::make_shared<const Content>(std::move(content));
}

}  // namespace dw
