#include "worldfile/asset_paths.h"

#include <algorithm>
#include <filesystem>

#include "assets/script_asset.h"
#include "import/asset_format.h"
#include "sandbox/instance.h"
#include "storage/sql/worlds/asset_files.h"

namespace dw {
namespace {

/// Leaves room, in the bytes that a `file` may have, for a folder, a number and an extension.
constexpr size_t kMaxPathBytes = 224;
constexpr std::string_view kReservedCharacters = R"(<>:"/\|?*)";

std::string as_plain_name(std::string_view text) {
  std::string name(truncate_utf8(text, kMaxPathBytes));
  std::ranges::replace_if(name, [](char letter) { return kReservedCharacters.contains(letter); }, '_');
  // A name that begins with a dot is hidden, and Windows drops a dot or a space from the end.
  if (name.starts_with('.')) name.front() = '_';
  if (name.ends_with('.') || name.ends_with(' ')) name.back() = '_';
  return name.empty() || !is_printable(name) ? "file" : name;
}

}  // namespace

bool is_plain_path(std::string_view path) {
  return !path.empty() && path.size() <= kMaxPathBytes &&
         std::ranges::all_of(std::filesystem::path(path),
                             [](const auto& part) { return as_plain_name(part.native()) == part.native(); });
}

std::string choose_asset_path(const AssetRef& asset, std::span<const std::string> origins, ByteView bytes,
                              const std::function<bool(const std::string&)>& is_free) {
  if (has_fixed_path(asset) && is_free(asset.path)) return asset.path;
  // One file may have come under several names, for several assets.
  const auto namesake = std::ranges::find(origins, asset.id, stem_of_file);
  const std::string origin = namesake != origins.end() ? *namesake : origins.empty() ? "" : origins.front();

  std::string stem =
      concat(type_of(asset.kind).list, '/', as_plain_name(origin.empty() ? asset.id : stem_of_file(origin)));
  if (is_plain_path(origin)) stem = std::filesystem::path(origin).replace_extension().native();
  const std::string_view extension = format_of(asset.kind).extension_of(bytes);
  std::string path = concat(stem, extension);
  if (is_plain_path(origin) && to_lower(origin).ends_with(extension)) path = origin;
  for (int number = 2; !is_free(path); ++number) path = concat(stem, '-', number, extension);
  return path;
}

void name_by_file(json::object& entry, AssetKind kind, std::string_view path, ByteView bytes) {
  entry["file"] = path;
  if (kind == AssetKind::Script) {
    const json::value own =
        entry.contains("path") ? entry.at("path") : json::value(usual_script_path(entry.at("id").get_string()));
    own == entry.at("file") ? void(entry.erase("path")) : void(entry["path"] = own);
  }
  // Packing would turn a .gltf into a .glb, unless its hash stands beside it.
  if (format_of(kind).survives_packing(bytes)) entry.erase("sha256");
}

bool has_fixed_path(const AssetRef& asset) {
  const AssetType* type = find_type_of_file(asset.path);
  return type && type->kind == AssetKind::Script && is_plain_path(asset.path) && !asset.path.ends_with(".d.ts");
}

std::array<std::pair<std::string_view, std::string_view>, 2> typing_files() {
  constexpr std::string_view kSettings = R"({
  "compilerOptions": {
    "target": "ES2023",
    "lib": ["ES2023"],
    "types": [],
    "module": "ESNext",
    "moduleResolution": "bundler",
    "allowImportingTsExtensions": true,
    "strict": true,
    "noEmit": true
  }
}
)";
  return {{{"darkwind.d.ts", script_types()}, {"tsconfig.json", kSettings}}};
}

}  // namespace dw
