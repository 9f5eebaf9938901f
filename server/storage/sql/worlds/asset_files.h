#pragma once

#include "assets/asset.h"
#include "storage/sql/sql.h"

namespace dw {

/// Of the answers below. The newest are given first.
inline constexpr size_t kMaxAssetFilesFound = 256;

struct AssetOrigin {
  Digest hash;
  /// With its folders.
  std::string file;
};

/// The files that assets came in. A draft knows an asset only by its id and hash, and either can change.
class AssetFiles {
 public:
  AssetFiles(Sql& sql, std::string world) : sql_(sql), world_(std::move(world)) {}

  /// A name that is not one short line of text is left out.
  Result<> add(const Digest& hash, std::string_view file);
  Result<std::vector<std::string>> files_of(const Digest& hash);
  /// The assets that came in a file of this name, in whatever folder and with whichever extension.
  Result<std::vector<AssetOrigin>> namesakes_of(std::string_view file);

 private:
  Sql& sql_;
  std::string world_;
};

/// Where a file that came by itself belongs in a world's folder.
std::string in_folder_of(AssetKind kind, std::string_view file);

}  // namespace dw
