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

Result<WorldFile> read_world_file(const Path& file);

}  // namespace dw
