#include "content/loader.h"

#include "components/declaration.h"
#include "content/reading/read_place.h"
#include "content/reading/world_type.h"
#include "core/check.h"
#include "core/profile.h"

namespace dw {
namespace {

template <class Value>
Result<Value> read_whole(const Type<Value>& type, const json::value& value, ReadScope& scope) {
  Reading reading(value, &scope);
  Value read = type.read(reading.root());
  return reading.result().transform([&] { return std::move(read); });
}

/// The world, with only these of its avatars.
json::value wearing(json::value world, const std::set<std::string>& worn) {
  json::value* avatars = world.is_object() ? world.get_object().if_contains("avatars") : nullptr;
  if (!avatars || !avatars->is_array()) return world;
  for (json::value& avatar : avatars->get_array()) {
    Reading reading(avatar);
    if (!worn.contains(reading.root()["id"].id())) avatar = nullptr;
  }
  return world;
}

/// Among what a cache has made. The kind is in it, since one text must never be taken for two.
Digest made_key(std::string_view kind, const Digest& text) { return sha256(concat(as_text(text.bytes), kind)); }

template <class List>
Digest list_key(const ContentPart& part) {
  return made_key(std::is_same_v<List, Catalog> ? "catalog" : "district", part.hash);
}

}  // namespace

template <class List>
std::shared_ptr<const List> ContentLoader::recall_list(const ContentPart& part) const {
  return cache_->recall<List>(list_key<List>(part));
}

template <class List>
Result<std::shared_ptr<const List>> ContentLoader::obtain_list(const ContentPart& part) {
  std::shared_ptr<const List> list = recall_list<List>(part);
  if (!list) {
    list = std::make_shared<const List>(DW_TRY(List::read(as_text(supplied(part.hash)))));
    cache_->made.remember(list_key<List>(part), list);
  }
  lists_.push_back(list);
  return list;
}

Result<ContentLoader> ContentLoader::open(ByteView manifest, LoadRequest request, ContentCache& cache,
                                          const std::optional<Digest>& expected) {
  std::shared_ptr<const Manifest> read;
  if (expected) read = cache.recall<Manifest>(made_key("manifest", *expected));
  const Digest hash = read ? *expected : sha256(manifest);
  if (hash != expected.value_or(hash)) return fail(ErrorCode::Corrupt, "the download of the manifest is damaged");
  if (!read) {
    read = std::make_shared<const Manifest>(DW_TRY(within("the manifest", Manifest::read(as_text(manifest)))));
    cache.made.remember(made_key("manifest", hash), read);
  }
  ContentLoader loader(std::move(read), hash, std::move(request), cache);
  DW_TRY(within("the manifest", loader.begin()));
  return loader;
}

Result<ContentLoader> ContentLoader::reopen(const Content& loaded, LoadRequest request, ContentCache& cache) {
  DW_CHECK(loaded.manifest);
  ContentLoader loader(loaded.manifest, loaded.hash, std::move(request), cache);
  DW_TRY(loader.begin());
  return loader;
}

Result<> ContentLoader::begin() {
  Reading reading(manifest_->world);
  if (request_.place.empty()) request_.place = reading.root()["entry"].id();
  const ListedPlace* asked = find_sorted(manifest_->places, request_.place);
  const bool is_for_room = request_.extent == Extent::EveryPlace;
  if (!asked && !is_for_room) return fail(ErrorCode::NotFound, "there is no place ", quote(request_.place));
  const bool has_every_cell = is_for_room && manifest_->has_scripts;
  Vicinity& vicinity = request_.vicinity;
  if (has_every_cell) vicinity = Vicinity::everywhere();
  if (!vicinity.center && asked) vicinity.center = asked->spawn;
  if (!is_for_room && asked->districts.empty() && vicinity.outfits.listed.empty() && vicinity.outfits.uploads.empty())
    key_ = made_key("content " + asked->id, hash_);
  if (recall_finished()) return {};

  want(recall_list<Catalog>(manifest_->catalog), manifest_->catalog);
  for (const ListedPlace& listed : manifest_->places) {
    if (!is_for_room && &listed != asked) continue;
    const bool has_cells = has_every_cell || &listed == asked;
    WantedPlace& place = places_.emplace_back(&listed);
    for (const ListedScenery& district : listed.districts) {
      const std::shared_ptr<const District> known = recall_list<District>(district.text);
      if (has_cells && (vicinity.fetches(district.bounds) || (known && vicinity.keeps(district.bounds)))) {
        want(known, district.text);
        place.districts.push_back(&district);
      } else {
        place.awaited.push_back(district.bounds);
      }
    }
  }
  return proceed();
}

bool ContentLoader::recall_finished() {
  if (key_ && !finished_) finished_ = cache_->recall<Content>(*key_);
  if (finished_) missing_.clear();
  return finished_ != nullptr;
}

Result<> ContentLoader::proceed() {
  if (recall_finished()) return {};
  if (missing_.empty() && round_ == Round::Lists) {
    round_ = Round::Texts;
    DW_TRY(want_texts());
  }
  if (missing_.empty() && round_ == Round::Texts) {
    round_ = Round::CellAssets;
    for (const auto& [hash, names] : uncompiled_) DW_TRY(want_assets(names));
  }
  return {};
}

Result<> ContentLoader::want_texts() {
  catalog_ = DW_TRY(within("the catalog", obtain_list<Catalog>(manifest_->catalog)));
  DW_TRY(want_assets(assets_named_in(world_type().info, wearing(manifest_->world, request_.vicinity.outfits.listed))));
  for (WantedPlace& place : places_) {
    DW_TRY(want_assets(place.listed->assets));
    place.key = catalog_->cache_key(*place.listed);
    want(cache_->places.recall(place.key), place.listed->text);
    DW_TRY(within(quote(place.listed->id), choose_cells(place)));
  }
  return {};
}

Result<> ContentLoader::choose_cells(WantedPlace& place) {
  const Vicinity& vicinity = request_.vicinity;
  std::vector<const ListedScenery*> cells;
  for (const ListedScenery* district : place.districts) {
    for (const ListedScenery& cell : DW_TRY(obtain_list<District>(district->text))->cells) cells.push_back(&cell);
  }
  std::multimap<float, const ListedScenery*> fetchable;
  for (const ListedScenery* cell : cells) {
    if (vicinity.fetches(cell->bounds) && !cache_->cells.recall(cell->text.hash))
      fetchable.emplace(cell->bounds.distance_to(*vicinity.center), cell);
  }
  // Someone who waits for the ground should wait for nothing else.
  const bool is_urgent =
      vicinity.max_fetched != SIZE_MAX && !fetchable.empty() && vicinity.needs(fetchable.begin()->second->bounds);
  std::set<const ListedScenery*> fetched;
  for (const auto& [distance, cell] : fetchable) {
    if (vicinity.needs(cell->bounds) || (!is_urgent && fetched.size() < vicinity.max_fetched)) fetched.insert(cell);
  }

  for (const ListedScenery* listed : cells) {
    const Digest& hash = listed->text.hash;
    const std::shared_ptr<const Cell> known = cache_->cells.recall(hash);
    if (!(known ? vicinity.keeps(listed->bounds) : fetched.contains(listed))) {
      place.awaited.push_back(listed->bounds);
      continue;
    }
    place.cells.push_back({hash, known && catalog_->fits(*known) ? known : nullptr});
    if (place.cells.back().cell) continue;
    std::set<AssetName>& names = uncompiled_[hash];
    want(known, listed->text);
    if (!known) continue;
    supplied_[hash] = known->text;
    names.insert_range(known->assets | std::views::keys);
  }
  return {};
}

Result<> ContentLoader::want_assets(const std::set<AssetName>& names) {
  for (const AssetName& name : names) {
    if (!wanted_assets_.insert(name).second) continue;
    const auto listed = catalog_->assets.find(name);
    if (listed == catalog_->assets.end()) return fail(ErrorCode::Invalid, quote(name.second), " is not listed");
    want(cache_->assets.recall(listed->second.key), listed->second.cooked);
  }
  return {};
}

void ContentLoader::want(const std::shared_ptr<const void>& cached, const ContentPart& part) {
  if (cached) return held_.push_back(cached);
  if (!supplied_.contains(part.hash) && !std::ranges::contains(missing_, part.hash, &ContentPart::hash))
    missing_.push_back(part);
}

ByteView ContentLoader::supplied(const Digest& hash) const {
  const auto found = supplied_.find(hash);
  return found == supplied_.end() ? ByteView() : *found->second;
}

Result<> ContentLoader::supply(const Digest& hash, ByteView bytes) {
  // Another client of the cache may have checked the same bytes.
  SharedBytes part = cache_->parts.recall(hash);
  if (!part && sha256(bytes) != hash) return fail(ErrorCode::Corrupt, "the download of ", hash.hex(), " is damaged");
  if (std::erase_if(missing_, [&](const ContentPart& each) { return each.hash == hash; }) == 0) return {};
  supplied_[hash] = part ? std::move(part) : cache_->parts.remember(hash, share(to_bytes(bytes)));
  if (uncompiled_.contains(hash)) DW_TRY(note_assets_of(hash));
  return proceed();
}

Result<> ContentLoader::note_assets_of(const Digest& cell) {
  json::monotonic_resource arena;
  const json::value text = DW_TRY(within("a cell", parse_json(as_text(supplied(cell)), &arena)));
  uncompiled_[cell] = assets_named_in(place_type().info, text);
  return {};
}

Result<> ContentLoader::obtain_assets(const std::set<AssetName>& names) {
  for (const AssetName& name : names) {
    if (assets_.contains(name)) continue;
    const ListedAsset& listed = catalog_->assets.at(name);
    assets_[name] = DW_TRY(obtain_asset(name.second, listed, supplied(listed.cooked.hash), *cache_));
  }
  return {};
}

Result<bool> ContentLoader::build_cells(size_t count) {
  DW_CHECK(missing_.empty());
  for (WantedPlace& place : places_) {
    for (WantedCell& wanted : place.cells) {
      if (wanted.cell) continue;
      if (count-- == 0) return false;
      DW_TRY(within(quote(place.listed->id), build_cell(wanted)));
    }
  }
  return true;
}

Result<> ContentLoader::build_cell(WantedCell& wanted) {
  DW_ZONE();
  wanted.cell = cache_->cells.recall(wanted.hash);
  if (wanted.cell && catalog_->fits(*wanted.cell)) return {};
  DW_TRY(obtain_assets(uncompiled_.at(wanted.hash)));
  const SharedBytes bytes = supplied_.at(wanted.hash);
  json::monotonic_resource arena;
  const json::value text = DW_TRY(parse_json(as_text(*bytes), &arena));
  ReadScope scope{assets_, *cache_};
  Reading reading(text, &scope);
  const Field root = reading.root();
  const CutCell cut{root["groups"].elements(kMaxObjects), root["objects"].elements(kMaxObjects)};
  wanted.cell = read_cell(root, cut, {.text = bytes, .hash = wanted.hash, .catalog = catalog_->hash}, *cache_);
  return reading.result();
}

Result<std::shared_ptr<const Place>> ContentLoader::build_place(const WantedPlace& wanted) {
  std::shared_ptr<const Place> place = cache_->places.recall(wanted.key);
  if (!place) {
    json::monotonic_resource arena;
    const json::value text = DW_TRY(parse_json(as_text(supplied(wanted.listed->text.hash)), &arena));
    ReadScope scope{assets_, *cache_};
    Reading reading(text, &scope);
    place = read_place(reading.root(), reading.root()["objects"].elements(kMaxObjects), *cache_);
    DW_TRY(reading.result());
    cache_->places.remember(wanted.key, place);
  }
  if (wanted.listed->districts.empty()) return place;
  const std::vector cells(std::from_range, wanted.cells | std::views::transform(&WantedCell::cell));
  return with_cells(place, cells, wanted.awaited);
}

Result<std::shared_ptr<const Content>> ContentLoader::finish() {
  DW_ZONE();
  if (recall_finished()) return finished_;
  std::ignore = DW_TRY(build_cells(SIZE_MAX));
  cache_->forget_unused();
  DW_TRY(obtain_assets(wanted_assets_));

  ReadScope scope{.assets = assets_, .cache = *cache_, .worn = &request_.vicinity.outfits.listed};
  Content content = DW_TRY(within("the manifest", read_whole(world_type(), manifest_->world, scope)));
  for (const std::shared_ptr<const ModelAsset>& upload : request_.vicinity.outfits.uploads) {
    if (content.takes_uploads) content.avatars.push_back(DW_TRY(Avatar::of_upload(upload, scope.graph, *cache_)));
  }
  content.document_hash = manifest_->document;
  content.hash = hash_;
  content.mechanisms = manifest_->mechanisms;
  content.has_scripts = manifest_->has_scripts;
  content.prompts = manifest_->prompts;
  content.manifest = manifest_;
  content.lists = lists_;
  for (const auto& [name, listed] : catalog_->assets) {
    if (name.first != AssetKind::Sound) continue;
    content.sounds[name.second] =
        std::static_pointer_cast<const SoundAsset>(DW_TRY(obtain_asset(name.second, listed, listed.held, *cache_)));
  }
  for (const ListedPlace& listed : manifest_->places) {
    PlaceEntry& entry = content.places.emplace_back(listed.id);
    const auto wanted = std::ranges::find(places_, &listed, &WantedPlace::listed);
    if (wanted != places_.end()) entry.place = DW_TRY(within(quote(entry.id), build_place(*wanted)));
  }
  static const Type<Pickup> pickup_type = Pickup::declare().type;
  for (const ListedPickup& listed : manifest_->pickups) {
    Item item = DW_TRY(within("the manifest", read_whole(pickup_type, listed.pickup, scope))).item;
    item.id = listed.id;
    item.place = listed.place;
    put_sorted(content.items, std::move(item));
  }
  finished_ = std::make_shared<const Content>(std::move(content));
  if (key_) cache_->made.remember(*key_, finished_);
  return finished_;
}

}  // namespace dw
