#pragma once

#include "import/asset_format.h"
#include "support/worlds.h"

namespace dw {

/// With the models and scripts of one of the games in games/, imported as the server would.
inline WorldShelf shelf_of_game(const Path& folder) {
  WorldShelf shelf;
  for (const auto& [part, kind] : {std::pair("models", AssetKind::Model), {"scripts", AssetKind::Script}}) {
    const AssetFormat& format = format_of(kind);
    std::error_code none;
    for (const auto& file : std::filesystem::directory_iterator(folder / part, none)) {
      shelf.add_cooked(file.path().lexically_relative(folder),
                       format.import(format.pack_file(file).value(), Age::New).value().cooked);
    }
  }
  return shelf;
}

}  // namespace dw
