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

/// A model as a world file names it.
struct ModelFile {
  /// Relative to the world file.
  std::string path;
  /// It is to be taken byte for byte, since packing it would give it another hash than the server has it under.
  bool is_verbatim = false;
};

/// Finds a model, and gives the SHA-256 of its self-contained bytes.
using ModelFileResolver = std::function<Result<Digest>(const ModelFile&)>;

/// Reads a world as people write it, from UTF-8. Without a resolver, models must already be named by SHA-256.
/// This checks the JSON and the model list; compile_world() checks the rest.
Result<Document> read_document(std::string_view text, const ModelFileResolver& resolve = {});

}  // namespace dw
