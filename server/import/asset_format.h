#pragma once

#include "assets/asset.h"
#include "import/files/file_finder.h"
#include "import/import.h"
#include "import/models/convert.h"

namespace dw {

/// What the server and the commands know of one kind of asset. To *pack* a file is to make it self-contained.
struct AssetFormat {
  /// With the files that it names. One that is packed already comes back unchanged.
  Result<Bytes> (*pack)(const NamedFile& file, FileFinder& others, const ModelConverter& convert);
  /// Of packed bytes, which may come from anyone. It opens no file and no URL.
  Result<Import> (*import)(ByteView bytes, Age age);
  /// One of its kind's.
  std::string_view (*extension_of)(ByteView bytes);
  /// Whether packing leaves these bytes as they are.
  bool (*survives_packing)(ByteView bytes) = [](ByteView) { return true; };
  /// `import` parses only inside the scripts' sandbox, so it needs no process of its own.
  bool is_confined = false;
};

const AssetFormat& format_of(AssetKind kind);

// Each is in the file of its name.
AssetFormat model_format();
AssetFormat script_format();
AssetFormat image_format();
AssetFormat sound_format();
AssetFormat heightmap_format();

/// The `pack` of a kind whose files name no others.
inline Result<Bytes> pack_as_it_is(const NamedFile& file, FileFinder&, const ModelConverter&) {
  return to_bytes(file.bytes);
}

/// A file on the disk, with those that it names.
Result<Bytes> pack_file(AssetKind kind, FolderFiles& folder, const ModelConverter& convert = convert_model);
Result<Bytes> pack_file(AssetKind kind, const std::filesystem::path& file);

/// One of some files that came together, with nothing but the others to draw on. `used` is filled even if it fails.
Result<Bytes> pack_upload(AssetKind kind, std::span<const NamedFile> files, size_t file, std::set<size_t>& used,
                          const ModelConverter& convert = convert_model);

}  // namespace dw
