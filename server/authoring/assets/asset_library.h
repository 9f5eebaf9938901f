#pragma once

#include <chrono>
#include <map>
#include <set>

#include "authoring/assets/importer.h"
#include "base/byte_cache.h"
#include "base/named_locks.h"
#include "import/files/drop.h"
#include "storage/stores.h"

namespace dw {

inline constexpr size_t kCookedCacheBytes = size_t{256} << 20;
inline constexpr size_t kMaxUploadBytes = size_t{128} << 20;
inline constexpr size_t kMaxUploadFiles = 1024;
/// After this, an upload's remaining assets are refused unread, so that its sender is still there for the answer.
inline constexpr std::chrono::seconds kMaxUploadTime{180};

/// What became of some files that were dropped together. Each is named by its index.
struct UploadReport {
  struct Outcome {
    AssetKind kind;
    /// What it is stored under, or why it is not.
    Result<Digest> hash;
  };

  std::map<size_t, Outcome> assets;
  /// Neither an asset, nor named by one that was stored.
  std::set<size_t> unused;
};

/// The assets that the server holds. Each is imported once for each version of the importer, and then found in
/// memory or on the disk. Any thread may call this except a room's, since it may block.
class AssetLibrary {
 public:
  AssetLibrary(const Stores& stores, ImporterSettings settings) : stores_(stores), settings_(std::move(settings)) {}

  const ImporterSettings& settings() const { return settings_; }

  /// Keeps a self-contained file durably, if it has this hash and can be imported.
  Result<> add(AssetKind kind, const Digest& hash, ByteView bytes);
  /// Packs and keeps each of the `wanted` files that can be imported.
  Result<UploadReport> add_upload(std::span<const NamedFile> files, std::span<const FoundAsset> wanted);
  /// The same of all the assets among the files, but for images that its models have taken.
  Result<UploadReport> add_drop(std::span<const NamedFile> files);
  Result<ImportedAsset> find(AssetKind kind, const Digest& source);
  /// One of the files that the importer derives from an asset.
  Result<Bytes> read_derived(AssetKind kind, const Digest& source, const Digest& derived);

 private:
  enum class Textures { AreAssetsToo, AreTheirModels };

  Result<UploadReport> add_files(std::span<const NamedFile> files, std::span<const FoundAsset> wanted,
                                 Textures textures);
  Result<Digest> add_loose(const Importer& importer, const FoundAsset& asset, std::set<size_t>& used);
  Result<ImportOutcome> import(AssetKind kind, ImportJob job, ByteView bytes) const;
  Result<> keep(AssetKind kind, const Digest& source, ByteView bytes, const ImportOutcome& outcome);
  std::optional<ImportedAsset> read_cached(AssetKind kind, const Digest& source) const;
  void write_cached(AssetKind kind, const Digest& source, const ImportOutcome& outcome) const;
  ImportedAsset remember(AssetKind kind, const Digest& source, size_t source_bytes, ImportedAsset asset);

  Stores stores_;
  ImporterSettings settings_;
  NamedLocks finding_;
  ByteCache<ImportedAsset> recent_{kCookedCacheBytes};
};

}  // namespace dw
