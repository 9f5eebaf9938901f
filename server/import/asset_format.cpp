#include "import/asset_format.h"

namespace dw {

const AssetFormat& format_of(AssetKind kind) {
  static const AssetFormat formats[] = {model_format(), script_format(), image_format(), sound_format(),
                                        heightmap_format()};
  static_assert(std::size(formats) == kAssetKindCount);
  return formats[std::to_underlying(kind)];
}

Result<Bytes> pack_file(AssetKind kind, FolderFiles& folder, const ModelConverter& convert) {
  const Bytes bytes = DW_TRY(read_asset_file(folder.file(), folder.file().native()));
  FileFinder finder(folder, folder.file_in_folder());
  return format_of(kind).pack({folder.file().native(), bytes}, finder, convert);
}

Result<Bytes> pack_file(AssetKind kind, const std::filesystem::path& file) {
  FolderFiles folder(file);
  return pack_file(kind, folder);
}

Result<Bytes> pack_upload(AssetKind kind, std::span<const NamedFile> files, size_t file, std::set<size_t>& used,
                          const ModelConverter& convert) {
  UploadedFiles upload(files);
  FileFinder finder(upload, path_of(files[file].name));
  Result<Bytes> packed = format_of(kind).pack(files[file], finder, convert);
  used = upload.used();
  return packed;
}

}  // namespace dw
