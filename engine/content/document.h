#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/hash.h"

namespace dw {

/// A world in canonical form: UTF-8, sorted keys, no spacing, shortest numbers, models named by SHA-256.
/// The draft, the archive and the URLs all hash these bytes.
struct Document {
  std::string text;
  Digest hash;
  /// The distinct models that it names, sorted.
  std::vector<Digest> models;
};

/// Finds the model at a path relative to the world file, and gives the SHA-256 of its self-contained bytes.
using ModelFileResolver = std::function<Result<Digest>(std::string_view path)>;

/// Reads a world as people write it, from UTF-8. Without a resolver, models must already be named by SHA-256.
/// This checks the JSON and the model list; compile_world() checks the rest.
Result<Document> read_document(std::string_view text, const ModelFileResolver& resolve = {});

}  // namespace dw
