#pragma once

#include "import/asset_format.h"
#include "support/worlds.h"

namespace dw {

/// With the assets of one of the games in games/, imported as the server would.
inline WorldShelf shelf_of_game(const Path& folder) {
  WorldShelf shelf;
  for (const AssetType& type : asset_types()) {
    std::error_code none;
    for (const auto& file : std::filesystem::directory_iterator(folder / type.list, none)) {
      shelf.add_cooked(file.path().lexically_relative(folder),
                       format_of(type.kind).import(pack_file(type.kind, file).value(), Age::New).value().cooked);
    }
  }
  return shelf;
}

}  // namespace dw
