#include "import/files/drop.h"

#include <algorithm>

#include "assets/model_asset.h"
#include "base/decode_text.h"
#include "import/images/decode.h"

namespace dw {
namespace {

/// Lower for a format that keeps more.
size_t rank_of_model(std::string_view name) {
  const std::string extension = to_lower(path_of(name).extension().native());
  return std::ranges::contains(std::to_array<std::string_view>({".glb", ".gltf", ".vrm", ".vrma"}), extension) ? 0
         : extension == ".fbx"                                                                                 ? 1
                                                                                                               : 2;
}

void keep_best_formats(std::span<const NamedFile> files, std::vector<FoundAsset>& found) {
  const auto stem = [&](const FoundAsset& asset) { return fold_name(stem_of_file(files[asset.file].name)); };
  std::map<std::string, size_t> best;
  for (const FoundAsset& asset : found) {
    if (asset.kind != AssetKind::Model) continue;
    const size_t rank = rank_of_model(files[asset.file].name);
    size_t& known = best.try_emplace(stem(asset), rank).first->second;
    known = std::min(known, rank);
  }
  std::erase_if(found, [&](const FoundAsset& asset) {
    return asset.kind == AssetKind::Model && rank_of_model(files[asset.file].name) > best.at(stem(asset));
  });
}

}  // namespace

Result<Drop> Drop::open(std::span<const NamedFile> files) {
  Drop drop;
  size_t room = kMaxUnzippedBytes;
  for (const NamedFile& file : files) {
    if (!to_lower(file.name).ends_with(".zip")) {
      drop.files_.push_back(file);
      continue;
    }
    ZippedFiles inside = DW_TRY(within(quote(file.name), read_zip(file.bytes, {kMaxDroppedFiles, room})));
    ZippedFiles& kept = drop.unzipped_.emplace_back();
    // A ZIP of one folder is that folder.
    const std::string top = inside.empty() ? "" : inside.begin()->first.substr(0, inside.begin()->first.find('/') + 1);
    const bool has_top = !top.empty() && inside.rbegin()->first.starts_with(top);
    const std::filesystem::path folder =
        has_top ? path_of(file.name).parent_path() : path_of(file.name).replace_extension();
    for (auto& [path, bytes] : inside) {
      room -= bytes.size();
      const auto entry = kept.emplace((folder / path_of(path)).native(), std::move(bytes)).first;
      drop.files_.push_back({entry->first, entry->second});
    }
  }
  if (drop.files_.size() > kMaxDroppedFiles)
    return fail(ErrorCode::Limit, "there are more than ", kMaxDroppedFiles, " files; import fewer at a time");
  return drop;
}

std::vector<FoundAsset> find_assets(std::span<const NamedFile> files) {
  std::vector<FoundAsset> found;
  for (size_t file = 0; file < files.size(); ++file) {
    const AssetType* type = find_type_of_file(files[file].name);
    if (!type) continue;
    const bool is_land = type->kind == AssetKind::Image && is_deep_grey_png(files[file].bytes);
    found.push_back({is_land ? AssetKind::Heightmap : type->kind, file});
  }
  keep_best_formats(files, found);
  std::ranges::stable_sort(found, {}, &FoundAsset::kind);
  if (!found.empty()) return found;
  for (size_t file = 0; file < files.size(); ++file) found.push_back({AssetKind::Model, file});
  return found;
}

}  // namespace dw
