#include "authoring/library.h"

#include "authoring/cooking.h"

namespace dw {
namespace {

/// A rough count of the bytes that compiled objects and colliders take for each byte of their JSON.
constexpr size_t kCompiledBytesPerDocumentByte = 8;

size_t estimate_bytes(const CompiledWorld& world) {
  size_t bytes = world.document.text.size() * kCompiledBytesPerDocumentByte;
  for (const PublishedModel& model : world.models) bytes += model.cooked.bytes->size();
  return bytes;
}

}  // namespace

Result<> Library::add_model(const Digest& hash, ByteView bytes) {
  if (const Digest actual = sha256(bytes); actual != hash) {
    return fail(ErrorCode::Invalid, "these bytes have the SHA-256 ", actual.hex(), ", not ", hash.hex());
  }
  const CookedModel cooked = DW_TRY(cook_model(bytes));
  DW_TRY(stores_.assets.put(bytes));
  cooked_.put(hash, cooked, cooked.bytes->size());
  return {};
}

Result<SharedWorld> Library::compile(Document document) {
  const std::scoped_lock compiling(compile_mutex_);
  if (SharedWorld known = recall(document.hash)) return known;
  auto world = std::make_shared<const CompiledWorld>(
      DW_TRY(compile_playable_world(std::move(document), std::bind_front(&Library::cook, this), content_cache_)));
  recent_.put(world->document.hash, world, estimate_bytes(*world));
  const std::scoped_lock lock(alive_mutex_);
  alive_.forget_unused();
  alive_.remember(world->document.hash, world);
  return world;
}

Result<> Library::retain(Archive& archive, const SharedWorld& world) {
  DW_TRY(archive.put(world->document.text));
  return index_parts(*world);
}

Result<SharedWorld> Library::open_retained(Archive& archive, const Digest& document) {
  if (SharedWorld known = recall(document); known && archive.contains(document)) return known;
  const std::string text = DW_TRY(archive.read(document));
  SharedWorld world = DW_TRY(compile(DW_TRY(read_document(text))));
  // Another version of the engine may have cooked its models to other hashes.
  DW_TRY(index_parts(*world));
  return world;
}

Result<SharedBytes> Library::read_part(const Digest& hash) {
  const auto unknown = [&] { return fail(ErrorCode::NotFound, "no revision has a place or model ", hash.hex()); };
  const std::optional<Digest> document = DW_TRY(stores_.parts.find_document(hash));
  if (!document) return unknown();

  Archive& archive = stores_.published.contains(*document) ? stores_.published : stores_.development;
  const SharedWorld world = DW_TRY(open_retained(archive, *document));
  for (const PublishedPlace& place : world->places) {
    if (place.hash == hash) return place.bytes;
  }
  for (const PublishedModel& model : world->models) {
    if (model.cooked.hash == hash) return model.cooked.bytes;
    if (model.source == hash) return stores_.assets.read(hash).transform(share);
  }
  return unknown();
}

Result<CookedModel> Library::cook(const Digest& source) {
  if (const auto known = cooked_.find(source)) return *known;
  const CookedModel cooked = DW_TRY(cook_model(DW_TRY(stores_.assets.read(source))));
  return cooked_.put(source, cooked, cooked.bytes->size());
}

SharedWorld Library::recall(const Digest& document) {
  if (const auto recent = recent_.find(document)) return *recent;
  const std::scoped_lock lock(alive_mutex_);
  return alive_.recall(document);
}

Result<> Library::index_parts(const CompiledWorld& world) {
  std::vector<Digest> parts;
  parts.reserve(world.places.size() + 2 * world.models.size());
  for (const PublishedPlace& place : world.places) parts.push_back(place.hash);
  for (const PublishedModel& model : world.models) parts.insert(parts.end(), {model.source, model.cooked.hash});
  return stores_.parts.record(world.document.hash, parts);
}

}  // namespace dw
