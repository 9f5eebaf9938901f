#include "import/files/file_set.h"

#include <algorithm>
#include <fstream>

#include "base/decode_text.h"
#include "core/limits.h"

namespace dw {
namespace {

namespace fs = std::filesystem;

bool leaves_folder(const fs::path& relative) { return relative.empty() || *relative.begin() == ".."; }

fs::path real_folder(const fs::path& folder) {
  std::error_code absent;
  return fs::canonical(folder.empty() ? "." : folder, absent);
}

fs::path top_for(const fs::path& folder, const std::optional<fs::path>& world_folder) {
  if (const fs::path world = world_folder ? real_folder(*world_folder) : "";
      !leaves_folder(folder.lexically_relative(world)))
    return world;
  std::error_code absent;
  for (fs::path above = folder; above.has_relative_path(); above = above.parent_path()) {
    if (fs::is_regular_file(above / "world.json", absent)) return above;
  }
  return folder;
}

}  // namespace

fs::path path_of(std::string_view name) {
  std::string path(name);
  std::ranges::replace(path, '\\', '/');
  return fs::path(path).relative_path().lexically_normal();
}

UploadedFiles::UploadedFiles(std::span<const NamedFile> files) : files_(files) {
  for (const NamedFile& file : files) paths_.push_back(path_of(file.name));
}

Result<Bytes> UploadedFiles::read(const Path& path, std::string_view name) {
  const ByteView* found = nullptr;
  for (size_t index = 0; index < paths_.size(); ++index) {
    if (paths_[index] != path) continue;
    if (found && !std::ranges::equal(*found, files_[index].bytes))
      return fail(ErrorCode::Invalid, "several of the files could be ", quote(name),
                  "; import them with their folders");
    found = &files_[index].bytes;
  }
  if (!found) return fail(ErrorCode::NotFound, quote(name), " is missing; add it to the files that you import");
  return to_bytes(*found);
}

void UploadedFiles::use(const Path& path) { used_.insert(std::ranges::find(paths_, path) - paths_.begin()); }

FolderFiles::FolderFiles(Path file, const std::optional<Path>& world_folder)
    : file_(std::move(file)), own_folder_(real_folder(file_.parent_path())), top_(top_for(own_folder_, world_folder)) {}

Result<Bytes> FolderFiles::read(const Path& path, std::string_view name) {
  const auto outside =
      fail(ErrorCode::Invalid, quote(name), " is outside the model's folder, and its world's; put the file inside");
  if (leaves_folder(path)) return outside;
  sought_.insert(top_ / path);
  std::error_code error;
  const Path file = fs::canonical(top_ / path, error);
  if (error) return fail(ErrorCode::NotFound, quote(name), " is missing from the model's folder");
  if (leaves_folder(file.lexically_relative(top_))) return outside;
  return read_asset_file(file, name);
}

const std::vector<fs::path>& FolderFiles::list() {
  if (!listed_) listed_ = list_files(top_, kMaxSearchedFiles);
  return *listed_;
}

Result<Bytes> read_asset_file(const fs::path& file, std::string_view name) {
  std::error_code error;
  if (!fs::exists(file, error) && !error) return fail(ErrorCode::NotFound, quote(name), " does not exist");
  const uintmax_t size = fs::file_size(file, error);  // Fails for a folder, a pipe or a device.
  if (error) return fail(ErrorCode::Invalid, quote(name), " cannot be read: ", error.message());
  if (size > kMaxAssetBytes)
    return fail(ErrorCode::Limit, quote(name), " is larger than ", kMaxAssetBytes >> 20, " MiB");

  Bytes bytes(size);
  std::ifstream stream(file, std::ios::binary);
  if (!stream.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) {
    return fail(ErrorCode::Invalid, quote(name), " cannot be read");
  }
  return bytes;
}

fs::path respelled(const fs::path& folder, const fs::path& relative) {
  std::error_code error;
  if (fs::exists(folder / relative, error) || relative.is_absolute()) return folder / relative;
  fs::path found = folder;
  for (const fs::path& part : path_of(relative.native())) {
    std::vector<fs::path> fitting;
    if (fs::exists(found / part, error)) {
      fitting = {part};
    } else {
      for (fs::directory_iterator entry(found.empty() ? "." : found, error); entry != end(entry);
           entry.increment(error)) {
        const fs::path name = entry->path().filename();
        if (fold_name(name.native()) == fold_name(part.native())) fitting.push_back(name);
      }
    }
    if (fitting.size() != 1) return folder / relative;
    found /= fitting.front();
  }
  return found;
}

std::vector<fs::path> list_files(const fs::path& folder, size_t limit) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
       entry != end(entry) && files.size() < limit; entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (name.starts_with('.') || name == "node_modules" || name == "__MACOSX") {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(error)) {
      files.push_back(entry->path().lexically_relative(folder));
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace dw
