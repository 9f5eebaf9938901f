#pragma once

#include <functional>

#include "content/cache.h"
#include "content/document.h"

namespace dw {

/// A cooked model and the size of the file that it came from.
struct CookedModel {
  SharedBytes bytes;
  Digest hash;
  uint64_t source_bytes = 0;
};

/// Cooks the model whose file has this SHA-256.
using ModelCooker = std::function<Result<CookedModel>(const Digest& source)>;

struct PublishedModel {
  std::string id;
  Digest source;
  CookedModel cooked;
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
  std::vector<PublishedPlace> places;
  std::vector<PublishedModel> models;
};

/// Validates the whole document. An error starts with the JSON path of its cause.
Result<CompiledWorld> compile_world(Document document, const ModelCooker& cook, ContentCache& cache);

}  // namespace dw
