#include "assets/asset.h"

#include <algorithm>

#include "assets/model_asset.h"
#include "core/limits.h"
#include "reflect/type_info.h"

namespace dw {

std::span<const AssetType> asset_types() {
  static constexpr AssetType kTypes[] = {
      {AssetKind::Model, "model", "models", kMaxModels, kModelExtensions, describe_models, load_model},
  };
  static_assert(std::size(kTypes) == kAssetKindCount);
  return kTypes;
}

const AssetType* find_type_of_file(std::string_view file) {
  const auto ends_it = [name = to_lower(file)](std::string_view extension) { return name.ends_with(extension); };
  for (const AssetType& type : asset_types()) {
    if (std::ranges::any_of(type.extensions, ends_it)) return &type;
  }
  return nullptr;
}

const AssetType* find_asset_type(std::string_view name) {
  const auto found = std::ranges::find(asset_types(), name, &AssetType::name);
  return found == asset_types().end() ? nullptr : &*found;
}

}  // namespace dw
