#include "base/file_system.h"

#include <algorithm>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/secrets.h"

namespace dw {
namespace {

// A data folder holds the editor key and unpublished work.
constexpr mode_t kPrivateFile = 0600;
constexpr mode_t kPrivateFolder = 0700;

std::unexpected<Error> refused(std::string_view action, const Path& path,
                               std::error_code cause = {errno, std::generic_category()}) {
  const bool absent = cause == std::errc::no_such_file_or_directory;
  return fail(absent ? ErrorCode::NotFound : ErrorCode::Unavailable, "cannot ", action, " ", path.native(), ": ",
              cause.message());
}

class LocalFileSystem : public FileSystem {
 public:
  Result<> make_folder(const Path& folder) override {
    if (::mkdir(folder.c_str(), kPrivateFolder) != 0 && errno != EEXIST) return refused("create", folder);
    return {};
  }

  Result<std::vector<FolderEntry>> list(const Path& folder) override {
    std::vector<FolderEntry> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator at(folder, error); !error && at != end(at); at.increment(error)) {
      struct stat status{};
      if (::lstat(at->path().c_str(), &status) != 0) {
        // A running server has just renamed it.
        if (errno == ENOENT) continue;
        return refused("examine", at->path());
      }
      entries.push_back({at->path().filename(), S_ISREG(status.st_mode), static_cast<uint64_t>(status.st_size)});
    }
    if (error) return refused("list", folder, error);
    return entries;
  }

  Result<Bytes> read(const Path& file, size_t max_bytes) override {
    // Opening a pipe would otherwise wait for its writer.
    const Descriptor source = DW_TRY(Descriptor::open(file, O_RDONLY | O_NOFOLLOW | O_NONBLOCK));
    struct stat status{};
    if (::fstat(source.number(), &status) != 0) return refused("examine", file);
    if (!S_ISREG(status.st_mode)) return fail(ErrorCode::Invalid, file.native(), " is not a regular file");
    if (std::cmp_greater(status.st_size, max_bytes)) {
      return fail(ErrorCode::Limit, file.native(), " has ", status.st_size, " bytes; the limit is ", max_bytes);
    }

    Bytes bytes(status.st_size);
    for (std::span<uint8_t> rest = bytes; !rest.empty();) {
      const ssize_t count = ::read(source.number(), rest.data(), rest.size());
      if (count < 0) return refused("read", file);
      if (count == 0) return fail(ErrorCode::Unavailable, file.native(), " shrank while it was read");
      rest = rest.subspan(count);
    }
    return bytes;
  }

  Result<> write_new(const Path& file, ByteView bytes) override {
    const Descriptor target = DW_TRY(Descriptor::open(file, O_WRONLY | O_CREAT | O_EXCL));
    while (!bytes.empty()) {
      const ssize_t count = ::write(target.number(), bytes.data(), bytes.size());
      if (count < 0) return refused("write", file);
      bytes = bytes.subspan(count);
    }
    // Only a hint. Files that are written together then reach the disk together, and not one at each sync.
    ::sync_file_range(target.number(), 0, 0, SYNC_FILE_RANGE_WRITE);
    return {};
  }

  Result<> sync(const Path& file_or_folder) override {
    const Descriptor target = DW_TRY(Descriptor::open(file_or_folder, O_RDONLY));
    if (::fsync(target.number()) != 0) return refused("sync", file_or_folder);
    return {};
  }

  Result<> rename(const Path& from, const Path& to) override {
    if (::rename(from.c_str(), to.c_str()) != 0) return refused("rename", from);
    return {};
  }

  Result<> remove(const Path& file) override {
    if (::unlink(file.c_str()) != 0) return refused("remove", file);
    return {};
  }
};

class UntouchedFileSystem final : public LocalFileSystem {
 public:
  Result<std::vector<FolderEntry>> list(const Path& folder) override {
    auto entries = LocalFileSystem::list(folder);
    return entries || entries.error().code != ErrorCode::NotFound ? entries : std::vector<FolderEntry>();
  }

  Result<> make_folder(const Path&) override { return {}; }
  Result<> sync(const Path&) override { return {}; }
  Result<> remove(const Path&) override { return {}; }
  Result<> write_new(const Path& file, ByteView) override { return refuse_writing(file); }
  Result<> rename(const Path& from, const Path&) override { return refuse_writing(from); }

 private:
  static Result<> refuse_writing(const Path& file) {
    return refused("write", file, std::make_error_code(std::errc::read_only_file_system));
  }
};

constexpr std::string_view kTemporaryPrefix = "writing-";
constexpr std::string_view kTemporarySuffix = ".tmp";

bool is_temporary(std::string_view name) {
  return name.starts_with(kTemporaryPrefix) && hash_in_name(name.substr(kTemporaryPrefix.size()), kTemporarySuffix);
}

Result<> write_and_rename(FileSystem& files, std::span<const FileToWrite> batch, std::span<const Path> temporaries) {
  // All are on their way to the disk by the time that the first is waited for.
  for (size_t i = 0; i < batch.size(); ++i) DW_TRY(files.write_new(temporaries[i], batch[i].bytes));
  for (const Path& temporary : temporaries) DW_TRY(files.sync(temporary));
  for (size_t i = 0; i < batch.size(); ++i) {
    const auto& [file, bytes] = batch[i];
    if (!std::ranges::equal(DW_TRY(files.read(temporaries[i], bytes.size())), bytes))
      return fail(ErrorCode::Unavailable, "cannot write ", file.native(), ": the disk gave back other bytes");
    DW_TRY(files.rename(temporaries[i], file));
  }
  return {};
}

}  // namespace

FileSystem& untouched_file_system() {
  static UntouchedFileSystem files;
  return files;
}

FileSystem& local_file_system() {
  static LocalFileSystem files;
  return files;
}

Result<Bytes> read_named_file(const Path& file, size_t max_bytes) {
  std::error_code error;
  const Path target = std::filesystem::canonical(file, error);
  if (error) return refused("open", file, error);
  return local_file_system().read(target, max_bytes);
}

Digest version_of_file(const Path& file) {
  std::error_code ignored;
  const auto written = std::filesystem::last_write_time(file, ignored).time_since_epoch().count();
  return sha256(concat(file.native(), '\n', written, '\n', std::filesystem::file_size(file, ignored)));
}

Result<Descriptor> Descriptor::open(const Path& path, int flags) {
  const int number = ::open(path.c_str(), flags | O_CLOEXEC, kPrivateFile);
  if (number < 0) return refused("open", path);
  return Descriptor(number);
}

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

Result<> write_durably(FileSystem& files, const Path& file, ByteView bytes) {
  return write_durably(files, {{{file, bytes}}});
}

Result<> write_durably(FileSystem& files, std::span<const FileToWrite> batch) {
  if (batch.empty()) return {};
  const Path folder = batch.front().path.parent_path();
  std::vector<Path> temporaries(batch.size());
  for (Path& each : temporaries) each = folder / concat(kTemporaryPrefix, random_hex(sizeof(Digest)), kTemporarySuffix);
  if (Result<> written = write_and_rename(files, batch, temporaries); !written) {
    // If this fails too, the next start removes them.
    for (const Path& temporary : temporaries) std::ignore = files.remove(temporary);
    return written;
  }
  return files.sync(folder);
}

Result<std::vector<FolderEntry>> open_hashed_folder(FileSystem& files, const Path& folder) {
  DW_TRY(files.make_folder(folder));
  DW_TRY(files.sync(folder.parent_path()));
  std::vector<FolderEntry> entries = DW_TRY(files.list(folder));
  for (const FolderEntry& entry : entries) {
    if (entry.regular) continue;
    return fail(ErrorCode::Corrupt, (folder / entry.name).native(), " is a link or some other thing that is not a ",
                "regular file; move it out of that folder");
  }
  for (const FolderEntry& entry : entries) {
    if (is_temporary(entry.name)) DW_TRY(files.remove(folder / entry.name));
  }
  std::erase_if(entries, [](const FolderEntry& entry) { return is_temporary(entry.name); });
  return entries;
}

std::optional<Digest> hash_in_name(std::string_view name, std::string_view suffix) {
  if (!name.ends_with(suffix)) return std::nullopt;
  return Digest::from_hex(name.substr(0, name.size() - suffix.size()));
}

Result<> verify_hash(const Path& file, ByteView bytes, const Digest& hash) {
  if (sha256(bytes) == hash) return {};
  return fail(ErrorCode::Corrupt, file.native(), " is damaged: its content does not have the SHA-256 in its name");
}

}  // namespace dw
