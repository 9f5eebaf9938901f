#pragma once

#include "content/cache.h"
#include "content/reading/document.h"

namespace dw {

struct PublishedAsset : AssetRef {
  CookedAsset cooked;
};

struct PublishedPlace {
  std::string id;
  /// Canonical JSON.
  SharedBytes bytes;
  Digest hash;
};

/// A revision as a server holds it: the content for its rooms, and the parts that players download by hash.
struct CompiledWorld {
  Document document;
  std::shared_ptr<const Content> content;
  /// JSON whose SHA-256 is `content->hash`.
  SharedBytes manifest;
  /// Sorted by id.
  std::vector<PublishedPlace> places;
  /// In the document's order.
  std::vector<PublishedAsset> assets;
};

/// Validates the whole document. An error has the JSON path of its cause.
Result<CompiledWorld> compile_world(Document document, const AssetCooker& cook, ContentCache& cache);

}  // namespace dw
