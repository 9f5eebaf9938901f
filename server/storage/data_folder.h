#pragma once

#include "storage/file_archive.h"
#include "storage/sqlite_store.h"

namespace dw {

/// For the documents of all saves, compressed.
inline constexpr uint64_t kDefaultSavedBytes = uint64_t{4} << 30;

/// The embedded stores, and the lock that keeps a second server out of them.
class DataFolder {
 public:
  /// Creates what is missing.
  static Result<std::unique_ptr<DataFolder>> open(const Path& folder, ArchiveLimits history_limits = {},
                                                  uint64_t max_saved_bytes = kDefaultSavedBytes);

  /// Reads a model without opening the folder, which a server may be using.
  static Result<Bytes> read_model(const Path& folder, const Digest& hash);

  Stores stores() const {
    return {*database_, *database_, *database_, *assets_, *published_, *development_, *saved_, *database_, *cooked_};
  }

  /// Made when first asked for, then kept.
  Result<std::string> editor_key() const;

  /// Whether a server has ever used it.
  static bool exists(const Path& folder);

 private:
  DataFolder(Path folder, Descriptor lock) : folder_(std::move(folder)), lock_(std::move(lock)) {}

  Path folder_;
  Descriptor lock_;
  std::unique_ptr<SqliteStore> database_;
  std::unique_ptr<AssetStore> assets_;
  std::unique_ptr<Archive> published_;
  std::unique_ptr<Archive> development_;
  std::unique_ptr<Archive> saved_;
  std::unique_ptr<DerivedStore> cooked_;
};

}  // namespace dw
