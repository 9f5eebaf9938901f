#pragma once

#include "assets/asset.h"
#include "reflect/types.h"

namespace dw {

/// An asset as a world lists it.
struct AssetEntry {
  std::string id;
  std::optional<std::string> file;
  std::optional<Digest> hash;
};

/// A list of one kind. `more` are the keys that only that kind has.
TypeInfo describe_asset_list(AssetKind kind, std::string_view title, std::string_view description,
                             std::string_view file_description, Type<AssetEntry> more);

Type<Digest> digest_type();

/// The entries of a world's lists of assets, kind after kind. What is not such an entry is left out.
std::vector<std::pair<AssetKind, json::object*>> asset_entries_in(json::value& world);

}  // namespace dw
