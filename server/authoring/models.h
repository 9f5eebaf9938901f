#pragma once

#include "authoring/importer.h"
#include "base/byte_cache.h"
#include "base/named_locks.h"
#include "storage/stores.h"

namespace dw {

inline constexpr size_t kCookedModelCacheBytes = size_t{256} << 20;
inline constexpr size_t kMaxUploadBytes = size_t{128} << 20;
inline constexpr size_t kMaxUploadFiles = 1024;
/// After this, an upload's remaining models are refused unread, so that its sender is still there for the answer.
inline constexpr std::chrono::seconds kMaxUploadTime{180};

/// What became of some files that were dropped together. Each is named by its index.
struct UploadReport {
  /// The hash that each model is stored under, or why it is not.
  std::map<size_t, Result<Digest>> models;
  /// Neither a model, nor named by one that was stored.
  std::set<size_t> unused;
};

/// The models that the server holds. Each is imported once for each version of the importer, and then found in
/// memory or on the disk. Any thread may call this except a room's, since it may block.
class Models {
 public:
  Models(Stores stores, ImporterSettings settings) : stores_(stores), settings_(std::move(settings)) {}

  /// Keeps a self-contained model durably, if it has this hash and can be imported.
  Result<> add(const Digest& hash, ByteView bytes);
  /// Packs and keeps each model among the files that can be imported.
  Result<UploadReport> add_upload(std::span<const NamedFile> files);

  /// The same of those with these indices.
  Result<UploadReport> add_upload(std::span<const NamedFile> files, std::span<const size_t> models);

  Result<ImportedModel> find(const Digest& source);

 private:
  Result<Digest> add_loose(const Importer& importer, size_t file, std::set<size_t>& unused);
  Result<ImportedModel> import(ImportJob job, ByteView bytes) const;
  Result<> keep(const Digest& source, ByteView bytes, const ImportedModel& model);
  std::optional<ImportedModel> read_cached(const Digest& source) const;
  void write_cached(const Digest& source, const ImportedModel& model) const;
  ImportedModel remember(const Digest& source, size_t source_bytes, ImportedModel model);

  Stores stores_;
  ImporterSettings settings_;
  NamedLocks finding_;
  ByteCache<ImportedModel> recent_{kCookedModelCacheBytes};
};

}  // namespace dw
