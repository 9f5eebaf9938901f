#include "content/manifest.h"

#include "assets/asset_entry.h"

namespace dw {
namespace {

ContentPart read_part(const Field& owner, std::string_view hash_key, std::string_view size_key) {
  static const Type<Digest> digest = digest_type();
  return {digest.read(owner[hash_key]), static_cast<uint64_t>(owner[size_key].number({0, 0x1p32}))};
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
                                                        read_part(asset, "cooked", "cookedBytes")};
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
  return reading.result().transform([&] { return std::move(manifest); });
}

std::string Manifest::write() const {
  json::object root{{"hash", document.hex()}, {"world", world}};
  const auto add = [](json::object& owner, std::string_view list, json::value entry) {
    owner.emplace(list, json::array()).first->value().get_array().push_back(std::move(entry));
  };
  for (const auto& [name, asset] : assets) {
    add(root, type_of(name.first).list,
        json::object{{"id", name.second},
                     {"sha256", asset.file.hash.hex()},
                     {"bytes", asset.file.bytes},
                     {"cooked", asset.cooked.hash.hex()},
                     {"cookedBytes", asset.cooked.bytes}});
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
  return cache.assets.remember(key, std::move(asset));
}

}  // namespace dw
