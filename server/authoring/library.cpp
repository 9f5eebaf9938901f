#include "authoring/library.h"

#include <algorithm>
#include <ranges>

#include "storage/sql/worlds/world_blobs.h"

namespace dw {
namespace {

/// A rough count of the bytes that compiled objects and colliders take for each byte of their JSON.
constexpr size_t kCompiledBytesPerDocumentByte = 8;

std::unexpected<Error> unknown_part(const Digest& hash) {
  return fail(ErrorCode::NotFound, "no revision has a place or asset ", hash.hex());
}

size_t estimate_bytes(const CompiledWorld& world) {
  size_t bytes = world.document.text.size() * kCompiledBytesPerDocumentByte;
  for (const PublishedAsset& asset : world.assets) bytes += asset.cooked.bytes->size();
  return bytes;
}

}  // namespace

std::vector<Digest> parts_of(const CompiledWorld& world) {
  std::vector<Digest> parts(std::from_range, world.texts | std::views::keys);
  for (const PublishedAsset& asset : world.assets) {
    if (type_of(asset.kind).delivery == Delivery::Never) continue;
    parts.insert(parts.end(), {asset.hash, asset.cooked.hash});
    parts.append_range(asset.cooked.derived);
  }
  return parts;
}

Result<SharedWorld> Library::compile(Document document) {
  const auto compiling = compiling_.lock(document.hash.hex());
  if (SharedWorld known = recall(document.hash)) return known;
  const auto cook = [this](const AssetRef& asset) {
    return assets_.find(asset.kind, asset.hash).transform([](const ImportedAsset& found) { return found.cooked; });
  };
  auto [shared, plans] = copy_caches();
  ContentCache own = shared;
  auto world =
      std::make_shared<const CompiledWorld>(DW_TRY(compile_playable_world(std::move(document), cook, own, plans)));
  recent_.put(world->document.hash, world, estimate_bytes(*world));
  const std::scoped_lock lock(alive_mutex_);
  content_cache_.merge(shared, own);
  cell_plans_ = std::move(plans);
  alive_.forget_unused();
  alive_.remember(world->document.hash, world);
  return world;
}

Result<SharedWorld> Library::compile_for(const Stores& world, Document document) {
  std::vector<Digest> named(std::from_range, document.assets | std::views::transform(&AssetRef::hash));
  const std::vector<Digest> owned = DW_TRY(BlobOwner(world.sql, world.world).among(named));
  for (const AssetRef& asset : document.assets) {
    if (std::ranges::contains(owned, asset.hash)) continue;
    return fail(ErrorCode::Invalid, type_of(asset.kind).list, ": ", quote(asset.id), ": no file with the SHA-256 ",
                asset.hash.hex(), " has been uploaded to this world");
  }
  return compile(std::move(document));
}

std::pair<ContentCache, PerCell<CellPlan>> Library::copy_caches() {
  const std::scoped_lock lock(alive_mutex_);
  content_cache_.forget_unused();
  cell_plans_.forget_unused();
  return {content_cache_, cell_plans_};
}

Result<> Library::retain(Archive& archive, const SharedWorld& world) {
  DW_TRY(archive.put(world->document.text));
  return index_parts(world);
}

Result<SharedWorld> Library::open_retained(Archive& archive, const Digest& document) {
  SharedWorld world = DW_TRY(archive.contains(document)) ? recall(document) : nullptr;
  if (!world) world = DW_TRY(compile(DW_TRY(read_document(DW_TRY(archive.read(document))))));
  // Another version of the engine may have cooked its assets to other hashes.
  if (!is_indexed(document)) DW_TRY(index_parts(world));
  return world;
}

Result<SharedBytes> Library::read_part(const Digest& hash) {
  return read_part(*DW_TRY(find_retained_with(hash)), hash);
}

Result<SharedBytes> Library::read_part(const CompiledWorld& world, const Digest& hash) {
  if (const auto text = world.texts.find(hash); text != world.texts.end()) return text->second;
  for (const PublishedAsset& asset : world.assets) {
    if (type_of(asset.kind).delivery == Delivery::Never) continue;
    if (asset.cooked.hash == hash) return asset.cooked.bytes;
    if (asset.hash == hash) return stores_.assets.read(hash).transform(share);
    if (std::ranges::contains(asset.cooked.derived, hash))
      return assets_.read_derived(asset.kind, asset.hash, hash).transform(share);
  }
  return unknown_part(hash);
}

Result<SharedWorld> Library::find_retained_with(const Digest& part) {
  const std::optional<Digest> document = DW_TRY(stores_.parts.find_document(part));
  if (!document) return unknown_part(part);
  Result<SharedWorld> named =
      open_retained(DW_TRY(stores_.published.contains(*document)) ? stores_.published : stores_.development, *document);
  if (named) return named;

  // The index has one document for each part, which may be pruned or damaged while another is being played.
  const std::scoped_lock lock(alive_mutex_);
  for (const auto& [hash, alive] : indexed_) {
    if (SharedWorld world = alive.lock(); world && std::ranges::contains(parts_of(*world), part)) return world;
  }
  return named;
}

SharedWorld Library::recall(const Digest& document) {
  if (const auto recent = recent_.find(document)) return *recent;
  const std::scoped_lock lock(alive_mutex_);
  return alive_.recall(document);
}

CompileCounts Library::compiled() {
  const std::scoped_lock lock(alive_mutex_);
  return {content_cache_.places.built(), content_cache_.cells.built(), content_cache_.assets.built()};
}

bool Library::is_indexed(const Digest& document) {
  const std::scoped_lock lock(alive_mutex_);
  const auto found = indexed_.find(document);
  return found != indexed_.end() && !found->second.expired();
}

Result<> Library::index_parts(const SharedWorld& world) {
  DW_TRY(stores_.parts.record(world->document.hash, parts_of(*world)));
  const std::scoped_lock lock(alive_mutex_);
  std::erase_if(indexed_, [](const auto& entry) { return entry.second.expired(); });
  indexed_[world->document.hash] = world;
  return {};
}

}  // namespace dw
