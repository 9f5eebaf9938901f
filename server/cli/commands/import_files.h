#pragma once

#include "assets/asset.h"
#include "base/file_system.h"

namespace dw {

/// A file that is ready to be uploaded.
struct PackedFile {
  AssetKind kind = AssetKind::Model;
  /// What a message calls it.
  std::string name;
  /// From the folder or ZIP file that it was in, or else only its name.
  Path path;
  Bytes bytes;
};

struct PackedFiles {
  std::vector<PackedFile> assets;
  /// Of folders and ZIP files: what is no asset, and what no model names.
  std::vector<std::string> unused;
};

/// Each of `paths` is an asset's file, or a kit: a folder or a ZIP file. `kind` is for a file that could be of several.
Result<PackedFiles> pack_for_import(std::span<const Path> paths, std::optional<AssetKind> kind);

}  // namespace dw
