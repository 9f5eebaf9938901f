#pragma once

#include <functional>
#include <span>

#include "assets/asset.h"
#include "core/bytes.h"
#include "reflect/json.h"

namespace dw {

/// Whether a path stays inside the world's folder, and can be written on any system as it is.
bool is_plain_path(std::string_view path);

/// Where an asset goes in a world's folder: under the name that it came by, or else under its id. `origins` are from
/// AssetFiles, and may hold anything. `is_free` is asked about one path after another.
std::string choose_asset_path(const AssetRef& asset, std::span<const std::string> origins, ByteView bytes,
                              const std::function<bool(const std::string&)>& is_free);

/// Has an entry of a list of assets name that file instead of a hash, in such a way that reading it gives the same
/// hash.
void name_by_file(json::object& entry, AssetKind kind, std::string_view path, ByteView bytes);

/// Whether a script can be written where other scripts import it from, and so must be.
bool has_fixed_path(const AssetRef& asset);

/// What lets a code editor check a folder's scripts: each file's name and text. Only the first is ever replaced.
std::array<std::pair<std::string_view, std::string_view>, 2> typing_files();

}  // namespace dw
