#include "import/asset_format.h"

#include "import/model_format.h"
#include "import/script_format.h"

namespace dw {

const AssetFormat& format_of(AssetKind kind) {
  static const AssetFormat formats[] = {model_format(), script_format()};
  static_assert(std::size(formats) == kAssetKindCount);
  return formats[std::to_underlying(kind)];
}

std::vector<FoundAsset> find_assets(std::span<const NamedFile> files) {
  std::vector<FoundAsset> found;
  for (size_t file = 0; file < files.size(); ++file) {
    if (const AssetType* type = find_type_of_file(files[file].name)) found.push_back({type->kind, file});
  }
  if (!found.empty()) return found;
  for (size_t file = 0; file < files.size(); ++file) found.push_back({AssetKind::Model, file});
  return found;
}

}  // namespace dw
