#pragma once

#include <deque>

#include "assets/asset.h"
#include "import/files/file_set.h"
#include "import/files/zip.h"

namespace dw {

inline constexpr size_t kMaxDroppedFiles = 8192;
/// Of all that the ZIP files of one drop unpack to.
inline constexpr size_t kMaxUnzippedBytes = size_t{256} << 20;

/// Files that came together, with each ZIP file among them opened as a folder of its name.
class Drop {
 public:
  /// The files must outlast it.
  static Result<Drop> open(std::span<const NamedFile> files);

  std::span<const NamedFile> files() const { return files_; }

 private:
  std::vector<NamedFile> files_;
  std::deque<ZippedFiles> unzipped_;
};

struct FoundAsset {
  AssetKind kind;
  /// An index into the files.
  size_t file = 0;

  bool operator==(const FoundAsset&) const = default;
};

/// By their extensions, models first; a grey PNG of 16 bits is a heightmap. Of a model that a kit has in several
/// formats, only the best is taken. With none, all are taken for models, and their content will tell what they are.
std::vector<FoundAsset> find_assets(std::span<const NamedFile> files);

}  // namespace dw
