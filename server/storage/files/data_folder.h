#pragma once

#include "base/file_system.h"
#include "storage/storage.h"

namespace dw {

/// The embedded stores: one SQLite file, and files that are named by their hashes.
class DataFolder final : public Storage {
 public:
  /// Creates what is missing, and keeps anyone else from opening it. A folder that has lost its ledger is refused.
  static Result<std::unique_ptr<DataFolder>> open(const Path& folder, StorageLimits limits = {});
  /// The folder as it is now, for reading. It is not changed, and a server may be using it.
  static Result<std::unique_ptr<DataFolder>> look_at(const Path& folder);
  /// For removing revisions from the development archive, which nobody else adds to or copies while this lives. A
  /// server may be using the folder.
  static Result<std::unique_ptr<DataFolder>> open_for_pruning(const Path& folder);

  /// Reads a model without opening the folder.
  static Result<Bytes> read_asset(const Path& folder, const Digest& hash);
  /// Whether a server has ever used it.
  static bool exists(const Path& folder);

  Result<std::optional<std::string>> find_editor_key() override;
  Result<> keep_editor_key(std::string_view key) override;

 private:
  DataFolder(std::unique_ptr<Sql> ledger, FileSystem& files, Path folder, Descriptor lock)
      : Storage(std::move(ledger)), files_(files), folder_(std::move(folder)), lock_(std::move(lock)) {}

  Result<> open_files(std::unique_ptr<Archive> development, StorageLimits limits);

  FileSystem& files_;
  Path folder_;
  Descriptor lock_;
};

}  // namespace dw
