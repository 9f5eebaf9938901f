#include "storage/sql/model_files.h"

namespace dw {
namespace {

constexpr size_t kMaxFileBytes = 1024;

}  // namespace

Result<> ModelFiles::add(const Digest& hash, std::string_view file) {
  if (file.empty() || file.size() > kMaxFileBytes || !is_printable(file)) return {};
  return sql_.transact([&] {
    return sql_.run("INSERT INTO model_files (hash, file, name) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                    {hash, file, stem_of_model(file)});
  });
}

Result<std::vector<std::string>> ModelFiles::files_of(const Digest& hash) {
  return sql_.rows("SELECT file FROM model_files WHERE hash = ? ORDER BY rowid DESC LIMIT ?",
                   {hash, uint64_t{kMaxModelFilesFound}}, text_column);
}

Result<std::vector<ModelOrigin>> ModelFiles::namesakes_of(std::string_view file) {
  if (!is_printable(file)) return {};
  return sql_.rows("SELECT hash, file FROM model_files WHERE name = ? ORDER BY rowid DESC LIMIT ?",
                   {stem_of_model(file), uint64_t{kMaxModelFilesFound}},
                   [](const SqlRow& row) { return ModelOrigin{row.digest(0), row.text(1)}; });
}

std::string in_models_folder(std::string_view file) {
  return concat(file.starts_with("models/") ? "" : "models/", file);
}

std::string_view stem_of_model(std::string_view file) {
  std::string_view name = file.substr(file.find_last_of("/\\") + 1);
  while (to_lower(name).ends_with(".glb") || to_lower(name).ends_with(".gltf")) name = name.substr(0, name.rfind('.'));
  return name;
}

}  // namespace dw
