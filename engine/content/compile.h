#pragma once

#include "content/cache.h"
#include "content/reading/document.h"

namespace dw {

struct PublishedAsset : AssetRef {
  CookedAsset cooked;
};

struct PublishedPlace {
  std::string id;
  /// Canonical JSON, with the objects of its copies of prefabs, but without those of its cells.
  SharedBytes bytes;
  Digest hash;
};

/// A prefab, compiled as a place of its own: to find its faults, and for an editor to show.
struct CompiledPrefab {
  std::string id;
  SharedBytes bytes;
  std::shared_ptr<const Place> place;
};

/// A revision as a server holds it: the content for its rooms, and the parts that players download by hash.
struct CompiledWorld {
  Document document;
  std::shared_ptr<const Content> content;
  /// JSON whose SHA-256 is `content->hash`.
  SharedBytes manifest;
  /// Sorted by id.
  std::vector<PublishedPlace> places;
  std::vector<CompiledPrefab> prefabs;
  /// By their hashes: the catalog, and the places with their districts and cells.
  std::map<Digest, SharedBytes> texts;
  /// In the document's order.
  std::vector<PublishedAsset> assets;
};

/// Validates the whole document. An error has the JSON path of its cause.
Result<CompiledWorld> compile_world(Document document, const AssetCooker& cook, ContentCache& cache);

/// The JSON of one of its places, with all of that place's objects.
std::string whole_text(const CompiledWorld& world, const PublishedPlace& place);

}  // namespace dw
