#include "storage/sql/worlds/asset_files.h"

namespace dw {
namespace {

constexpr size_t kMaxFileBytes = 1024;

}  // namespace

Result<> AssetFiles::add(const Digest& hash, std::string_view file) {
  if (file.empty() || file.size() > kMaxFileBytes || !is_printable(file)) return {};
  return sql_.transact([&] {
    return sql_.run("INSERT INTO model_files (hash, file, name, world) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
                    {hash, file, stem_of_file(file), world_});
  });
}

Result<std::vector<std::string>> AssetFiles::files_of(const Digest& hash) {
  return sql_.rows("SELECT file FROM model_files WHERE world = ? AND hash = ? ORDER BY rowid DESC LIMIT ?",
                   {world_, hash, uint64_t{kMaxAssetFilesFound}}, text_column);
}

Result<std::vector<AssetOrigin>> AssetFiles::namesakes_of(std::string_view file) {
  if (!is_printable(file)) return {};
  return sql_.rows("SELECT hash, file FROM model_files WHERE world = ? AND name = ? ORDER BY rowid DESC LIMIT ?",
                   {world_, stem_of_file(file), uint64_t{kMaxAssetFilesFound}},
                   [](const SqlRow& row) { return AssetOrigin{row.digest(0), row.text(1)}; });
}

std::string in_folder_of(AssetKind kind, std::string_view file) {
  const std::string folder = concat(type_of(kind).list, '/');
  return concat(file.starts_with(folder) ? "" : folder, file);
}

}  // namespace dw
