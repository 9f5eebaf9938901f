#pragma once

#include <filesystem>

#include "core/bytes.h"
#include "core/error.h"
#include "core/hash.h"

namespace dw {

using Path = std::filesystem::path;

struct FolderEntry {
  std::string name;
  /// False for a folder, a device or a symbolic link, whatever it points at.
  bool regular = true;
  uint64_t bytes = 0;
};

/// The few operations that the file stores need, so that tests can fail or forget any one of them.
/// Nothing is durable until it is synced: a file's bytes with the file, its name with its folder.
class FileSystem {
 public:
  virtual ~FileSystem() = default;

  /// Succeeds if it exists. Its parent must.
  virtual Result<> make_folder(const Path& folder) = 0;
  virtual Result<std::vector<FolderEntry>> list(const Path& folder) = 0;
  /// Refuses anything but a regular file of at most `max_bytes`.
  virtual Result<Bytes> read(const Path& file, size_t max_bytes) = 0;
  /// Fails if the name is taken.
  virtual Result<> write_new(const Path& file, ByteView bytes) = 0;
  virtual Result<> sync(const Path& file_or_folder) = 0;
  /// Replaces `to` in one step.
  virtual Result<> rename(const Path& from, const Path& to) = 0;
  virtual Result<> remove(const Path& file) = 0;
};

FileSystem& local_file_system();
/// The same for looking on: tidying does nothing, writing fails, and a folder that is missing is empty.
FileSystem& untouched_file_system();

/// Reads a file that a person named, so links are followed.
Result<Bytes> read_named_file(const Path& file, size_t max_bytes);

/// Changes when the file does, without reading it.
Digest version_of_file(const Path& file);

/// An open file, closed with this.
class Descriptor {
 public:
  static Result<Descriptor> open(const Path& path, int flags);
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  ~Descriptor();

  int number() const { return number_; }

 private:
  int number_;
};

/// Gives `file` these bytes, or leaves it as it was: a temporary file is written exclusively, synced, read back and
/// compared, then renamed, and the folder is synced.
Result<> write_durably(FileSystem& files, const Path& file, ByteView bytes);

struct FileToWrite {
  Path path;
  ByteView bytes;
};

/// The same for each of several in one folder, which share the waits for the disk.
Result<> write_durably(FileSystem& files, std::span<const FileToWrite> batch);

/// Creates a folder of files that are named by hash, or tidies away the temporary files that a crash left there.
/// Gives the other entries. Anything but a regular file is an error, and then nothing is removed.
Result<std::vector<FolderEntry>> open_hashed_folder(FileSystem& files, const Path& folder);

/// The hash in "<sha256><suffix>".
std::optional<Digest> hash_in_name(std::string_view name, std::string_view suffix);

/// ErrorCode::Corrupt unless `bytes`, which came from `file`, have this hash.
Result<> verify_hash(const Path& file, ByteView bytes, const Digest& hash);

}  // namespace dw
