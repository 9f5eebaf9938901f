#pragma once

#include <filesystem>
#include <optional>
#include <set>

#include "core/bytes.h"
#include "core/error.h"

namespace dw {

/// One of the files that a creator dropped together.
struct NamedFile {
  /// With or without the folders that it was in.
  std::string_view name;
  ByteView bytes;
};

/// Relative and normal, with "/" between its parts.
std::filesystem::path path_of(std::string_view name);

/// The files that a model may draw on, by their paths from the top of them all.
class FileSet {
 public:
  using Path = std::filesystem::path;

  virtual ~FileSet() = default;

  /// NotFound if none has exactly this path. A message calls it `name`.
  virtual Result<Bytes> read(const Path& path, std::string_view name) = 0;
  virtual const std::vector<Path>& list() = 0;
  /// Notes that a file has been taken for one that a model names.
  virtual void use(const Path& path) = 0;
};

class UploadedFiles final : public FileSet {
 public:
  /// They must outlast it.
  explicit UploadedFiles(std::span<const NamedFile> files);

  Result<Bytes> read(const Path& path, std::string_view name) override;
  const std::vector<Path>& list() override { return paths_; }
  void use(const Path& path) override;

  const std::set<size_t>& used() const { return used_; }

 private:
  std::span<const NamedFile> files_;
  std::vector<Path> paths_;
  std::set<size_t> used_;
};

/// Of a folder that is searched.
inline constexpr size_t kMaxSearchedFiles = 50'000;

/// Those in the folder of the world that a file belongs to. Neither ".." nor a link leads out of it.
class FolderFiles final : public FileSet {
 public:
  /// If the file is not in `world_folder`, that is the nearest above it with a world.json, or else its own.
  explicit FolderFiles(Path file, const std::optional<Path>& world_folder = {});

  const Path& file() const { return file_; }
  Path file_in_folder() const { return own_folder_.lexically_relative(top_) / file_.filename(); }
  /// All that it has looked for, there or not.
  const std::set<Path>& sought() const { return sought_; }

  Result<Bytes> read(const Path& path, std::string_view name) override;
  const std::vector<Path>& list() override;
  void use(const Path&) override {}

 private:
  Path file_;
  Path own_folder_;
  Path top_;
  std::optional<std::vector<Path>> listed_;
  std::set<Path> sought_;
};

/// A regular file of at most kMaxAssetBytes. A message calls it `name`.
Result<Bytes> read_asset_file(const std::filesystem::path& file, std::string_view name);

/// The path as the file system spells it, if only the case or the accents of its names differ, and only one fits.
std::filesystem::path respelled(const std::filesystem::path& folder, const std::filesystem::path& relative);

/// The regular files in and under a folder, but for hidden ones and packages. Sorted, and at most `limit`.
std::vector<std::filesystem::path> list_files(const std::filesystem::path& folder, size_t limit);

}  // namespace dw
