#pragma once

#include <map>
#include <set>

#include "base/file_system.h"
#include "content/reading/document.h"

namespace dw {

/// A world as a creator keeps it: one JSON file, with assets beside it.
struct WorldFile {
  Document document;
  /// The assets that it names by `file`, packed. Those that it names by `sha256` are not here.
  std::map<Digest, SharedBytes> assets;
  /// The hash of each of those, by its `file`.
  std::map<std::string, Digest> files;
};

/// As UTF-8. What is not text is named as what it is.
Result<std::string> read_world_text(const Path& file);
/// The same of its bytes. A message calls it `name`.
Result<std::string> decode_world_text(ByteView bytes, std::string_view name);

/// One that the world file names, packed. `sought` is given each file that was looked for on the way.
Result<Bytes> read_asset_of(const Path& world, const AssetFile& asset, std::set<Path>* sought = nullptr);

Result<WorldFile> read_world_file(const Path& file);
/// The same, of its text that has been read already.
Result<WorldFile> read_world_file(const Path& file, std::string_view text);

}  // namespace dw
