#pragma once

#include <map>

#include "content/document.h"
#include "storage/file_system.h"

namespace dw {

/// A world as a creator keeps it: one JSON file, with models beside it.
struct WorldFile {
  Document document;
  /// The models that it names by `file`, packed. Those that it names by `sha256` are not here.
  std::map<Digest, SharedBytes> models;
};

/// As UTF-8. What is not text is named as what it is.
Result<std::string> read_world_text(const Path& file);

Result<WorldFile> read_world_file(const Path& file);

}  // namespace dw
