#include "content/manifest.h"

#include <charconv>

#include "assets/asset.h"

namespace dw {
namespace {

/// Wider than anything that a valid place can reach.
constexpr Range kBounds{-1e18, 1e18};

ContentPart read_part(const Field& owner, std::string_view hash_key = "sha256", std::string_view size_key = "bytes") {
  static const Type<Digest> digest = digest_type();
  return {digest.read(owner[hash_key]), static_cast<uint64_t>(owner[size_key].number({0, 0x1p32}))};
}

json::object to_json(const ContentPart& part, const json::storage_ptr& storage = {}) {
  return json::object({{"sha256", part.hash.hex()}, {"bytes", part.bytes}}, storage);
}

json::array whole_metres(Vec3 point, double (*round)(double)) {
  json::array numbers;
  for (uint32_t axis = 0; axis < 3; ++axis)
    numbers.push_back(std::clamp(round(point[axis]), kBounds.low, kBounds.high));
  return numbers;
}

std::vector<ListedScenery> read_scenery(const Field& list) {
  std::vector<ListedScenery> listed;
  for (const Field& each : list.elements(kMaxObjects)) {
    listed.push_back({read_part(each),
                      {{each["min"].vector(kBounds), each["max"].vector(kBounds)}, each["largest"].number(kBounds)}});
  }
  return listed;
}

json::array to_json(std::span<const ListedScenery> scenery) {
  json::array listed;
  for (const auto& [text, bounds] : scenery) {
    json::object each = to_json(text);
    each["min"] = whole_metres(bounds.box.mMin, std::floor);
    each["max"] = whole_metres(bounds.box.mMax, std::ceil);
    each["largest"] = std::ceil(std::min<double>(bounds.largest, kBounds.high));
    listed.push_back(std::move(each));
  }
  return listed;
}

Bytes from_hex(std::string_view hex) {
  Bytes bytes(hex.size() / 2);
  for (size_t i = 0; i < bytes.size(); ++i) std::from_chars(&hex[2 * i], &hex[2 * i] + 2, bytes[i], 16);
  return bytes;
}

void add(json::object& owner, std::string_view list, json::value entry) {
  owner.emplace(list, json::array()).first->value().get_array().push_back(std::move(entry));
}

}  // namespace

Result<District> District::read(std::string_view text) {
  const json::value parsed = DW_TRY(parse_json(text));
  Reading reading(parsed);
  District district{read_scenery(reading.root())};
  return reading.result().transform([&] { return std::move(district); });
}

std::string District::write() const { return canonical_json(to_json(cells)); }

CellBounds District::bounds() const {
  CellBounds all;
  for (const auto& [text, bounds] : cells) {
    all.box.Encapsulate(bounds.box);
    all.largest = std::max(all.largest, bounds.largest);
  }
  return all;
}

Result<Catalog> Catalog::read(std::string_view text) {
  const json::value parsed = DW_TRY(parse_json(text));
  Reading reading(parsed);
  Catalog catalog{.hash = sha256(text)};
  for (const AssetType& type : asset_types()) {
    for (const Field& asset : reading.root()[type.list].elements(type.max_count)) {
      catalog.assets.emplace(AssetName{type.kind, asset["id"].id()},
                             ListedAsset{type.kind, read_part(asset), read_part(asset, "cooked", "cookedBytes"),
                                         from_hex(asset["held"] ? asset["held"].page() : "")});
    }
  }
  return reading.result().transform([&] { return std::move(catalog); });
}

std::string Catalog::write() const {
  json::monotonic_resource arena;
  json::value root(json::object_kind, &arena);
  for (const auto& [name, asset] : assets) {
    json::object listed = to_json(asset.file, &arena);
    listed["id"] = name.second;
    listed["cooked"] = asset.cooked.hash.hex();
    listed["cookedBytes"] = asset.cooked.bytes;
    if (!asset.held.empty()) listed["held"] = to_hex(asset.held);
    add(root.get_object(), type_of(name.first).list, std::move(listed));
  }
  return canonical_json(root);
}

Digest Catalog::cache_key(const ListedPlace& place) const {
  std::string inputs = place.text.hash.hex();
  for (const AssetName& name : place.assets) inputs += assets.contains(name) ? assets.at(name).key.hex() : "-";
  return sha256(inputs);
}

bool Catalog::fits(const Cell& cell) const {
  return cell.catalog == hash || std::ranges::all_of(cell.assets, [&](const auto& named) {
           const auto listed = assets.find(named.first);
           return listed != assets.end() && listed->second.key == named.second;
         });
}

Result<Manifest> Manifest::read(std::string_view text) {
  const json::value parsed = DW_TRY(parse_json(text));
  Reading reading(parsed);
  const Field root = reading.root();
  Manifest manifest{.document = digest_type().read(root["hash"]), .catalog = read_part(root["catalog"])};
  if (root["world"].required()) manifest.world = root["world"].value();

  for (const Field& place : root["places"].elements(kMaxPlaces)) {
    ListedPlace& listed = put_sorted(
        manifest.places,
        {place["id"].id(), read_part(place), {}, place["spawn"].vector(kBounds), read_scenery(place["districts"])});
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
  json::object root{{"hash", document.hex()}, {"world", world}, {"catalog", to_json(catalog)}};
  for (const ListedPlace& place : places) {
    json::object listed = to_json(place.text);
    listed["id"] = place.id;
    listed["spawn"] = whole_metres(place.spawn, std::floor);
    if (!place.districts.empty()) listed["districts"] = to_json(place.districts);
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

Result<std::shared_ptr<const Asset>> obtain_asset(std::string_view id, const ListedAsset& listed, ByteView cooked,
                                                  AssetCache& cache) {
  if (auto known = cache.assets.recall(listed.key)) return known;
  std::shared_ptr<Asset> asset = DW_TRY(within(quote(id), type_of(listed.kind).load(cooked, cache)));
  asset->source = listed.file.hash;
  asset->key = listed.key;
  asset->source_bytes = listed.file.bytes;
  asset->cooked_bytes = listed.cooked.bytes;
  return cache.assets.remember(listed.key, std::move(asset));
}

}  // namespace dw
