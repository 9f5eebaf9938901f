#pragma once

#include <functional>
#include <string>
#include <vector>

#include "assets/asset.h"

namespace dw {

/// A world in canonical form: UTF-8, sorted keys, no spacing, shortest numbers, assets named by SHA-256.
/// The draft, the archive and the URLs all hash these bytes.
struct Document {
  std::string text;
  Digest hash;
  /// Kind after kind, each in the order of its list.
  std::vector<AssetRef> assets;
};

/// An asset as a world file names it.
struct AssetFile {
  AssetKind kind;
  /// Relative to the world file.
  std::string path;
  /// It is to be taken byte for byte, since packing it would give it another hash than the server has it under.
  bool is_verbatim = false;
};

/// Finds an asset, and gives the SHA-256 of its self-contained bytes.
using AssetFileResolver = std::function<Result<Digest>(const AssetFile&)>;

/// The files that a script imports, of those that exist. Paths are relative to the world file.
using ImportFinder = std::function<std::vector<std::string>(const std::string& path)>;

/// Reads a world as people write it, from UTF-8. Without a resolver, assets must already be named by SHA-256.
/// This checks the JSON and the lists of assets; compile_world() checks the rest.
/// What its scripts import is added to its list of them, under its path as its id.
Result<Document> read_document(std::string_view text, const AssetFileResolver& resolve = {},
                               const ImportFinder& find_imports = {});

/// The same of a world that has been parsed, which it changes.
Result<Document> make_document(json::value& world, const AssetFileResolver& resolve = {},
                               const ImportFinder& find_imports = {});

/// With forward slashes, and without "." or a ".." that a folder cancels.
std::string normal_path(std::string_view path);

}  // namespace dw
