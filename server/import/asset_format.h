#pragma once

#include <filesystem>

#include "assets/asset.h"
#include "import/upload.h"

namespace dw {

/// Whether a file is new to the server. One that it has accepted before must go on compiling, so less is asked of it.
enum class Age { New, Stored };

struct Import {
  Bytes cooked;
  /// JSON: what a creator wants to know of the file.
  std::string facts;
};

/// What the server and the commands know of one kind of asset. To *pack* a file is to make it self-contained.
struct AssetFormat {
  /// With the files beside it. A file that is packed already comes back unchanged.
  Result<Bytes> (*pack_file)(const std::filesystem::path& file);
  /// Those that packing it would read.
  std::vector<std::filesystem::path> (*files_named_by)(const std::filesystem::path& file);
  /// With nothing but the other files to draw on.
  Result<PackedUpload> (*pack_upload)(std::span<const NamedFile> files, size_t file);
  /// Of packed bytes, which may come from anyone. It opens no file and no URL.
  Result<Import> (*import)(ByteView bytes, Age age);
  /// One of its kind's. The first of those is for bytes that packing leaves as they are.
  std::string_view (*extension_of)(ByteView bytes);
  /// `import` parses only inside the scripts' sandbox, so it needs no process of its own.
  bool is_confined = false;
};

const AssetFormat& format_of(AssetKind kind);

inline bool survives_packing(AssetKind kind, ByteView bytes) {
  return format_of(kind).extension_of(bytes) == type_of(kind).extensions.front();
}

struct FoundAsset {
  AssetKind kind;
  /// An index into the files.
  size_t file = 0;

  bool operator==(const FoundAsset&) const = default;
};

/// By their extensions. With none, all the files are taken for models, and their content will tell what they are.
std::vector<FoundAsset> find_assets(std::span<const NamedFile> files);

}  // namespace dw
