#include "cli/commands/import_files.h"

#include "authoring/assets/importer.h"
#include "import/files/drop.h"

namespace dw {
namespace {

Result<> add_kit(const Path& kit, std::span<const NamedFile> given, PackedFiles& packed) {
  const Drop drop = DW_TRY(Drop::open(given));
  const std::span<const NamedFile> files = drop.files();
  if (std::ranges::none_of(files, [](const NamedFile& file) { return find_type_of_file(file.name); }))
    return fail(ErrorCode::Invalid, kit.native(), ": it holds no model, image or sound");
  std::set<size_t> taken;
  for (const auto& [kind, file] : find_assets(files)) {
    if (kind == AssetKind::Script || !taken.insert(file).second) continue;
    const std::string name = concat(kit.native(), ": ", quote(files[file].name));
    std::set<size_t> used;
    Bytes bytes = DW_TRY(within(name, pack_upload(kind, files, file, used, convert_in_sandbox)));
    packed.assets.push_back({kind, name, path_of(files[file].name), std::move(bytes)});
    taken.insert_range(used);
  }
  for (size_t file = 0; file < files.size(); ++file) {
    if (!taken.contains(file)) packed.unused.emplace_back(files[file].name);
  }
  return {};
}

Result<> add_folder(const Path& folder, PackedFiles& packed) {
  std::map<std::string, Bytes> read;
  size_t total = 0;
  for (const Path& file : list_files(folder, kMaxDroppedFiles + 1)) {
    // A kit's sources may be far larger than anything that is wanted of it.
    const bool is_wanted =
        find_type_of_file(file.native()) || file.extension() == ".bin" || to_lower(file.extension().native()) == ".mtl";
    Result<Bytes> bytes = read_asset_file(folder / file, (folder / file).native());
    total += (read[file] = is_wanted || bytes ? DW_TRY(std::move(bytes)) : Bytes()).size();
    if (total > kMaxUnzippedBytes)
      return fail(ErrorCode::Limit, folder.native(), ": it holds more than ", kMaxUnzippedBytes >> 20,
                  " MiB; import its parts in turn");
  }
  std::vector<NamedFile> files;
  files.reserve(read.size());
  for (const auto& [name, bytes] : read) files.push_back({name, bytes});
  return add_kit(folder, files, packed);
}

Result<> add_file(const Path& file, std::optional<AssetKind> kind, PackedFiles& packed) {
  const bool is_kit = to_lower(file.extension().native()) == ".zip";
  const Bytes bytes = DW_TRY(is_kit ? read_named_file(file, kMaxUnzippedBytes) : read_asset_file(file, file.native()));
  const std::string name = file.filename();
  const std::array alone{NamedFile{name, bytes}};
  if (is_kit) return add_kit(file, alone, packed);

  if (!kind) kind = find_assets(alone).front().kind;
  if (kind == AssetKind::Script)
    return fail(ErrorCode::Invalid, file.native(), ": list a script in the world file, and apply that");
  FolderFiles folder(file);
  packed.assets.push_back(
      {*kind, file, name, DW_TRY(within(file.native(), pack_file(*kind, folder, convert_in_sandbox)))});
  return {};
}

}  // namespace

Result<PackedFiles> pack_for_import(std::span<const Path> paths, std::optional<AssetKind> kind) {
  PackedFiles packed;
  for (const Path& path : paths) {
    std::error_code absent;
    DW_TRY(std::filesystem::is_directory(path, absent) ? add_folder(path, packed) : add_file(path, kind, packed));
  }
  return packed;
}

}  // namespace dw
