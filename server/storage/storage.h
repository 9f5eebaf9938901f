#pragma once

#include <map>
#include <mutex>

#include "storage/sql/directory.h"
#include "storage/sql/schema/tables.h"
#include "storage/sql/sql_store.h"
#include "storage/sql/worlds/asset_files.h"
#include "storage/sql/worlds/creator_keys.h"
#include "storage/sql/worlds/file_history.h"
#include "storage/sql/worlds/preview_store.h"
#include "storage/sql/worlds/sql_drafts.h"

namespace dw {

class Leases;

struct StorageLimits {
  ArchiveLimits development;
  ArchiveLimits saved;
  ArchiveLimits published;

  /// For a copy, which must take whatever its original has.
  static StorageLimits none() {
    constexpr ArchiveLimits kBoundless{.max_bytes = INT64_MAX};
    return {kBoundless, kBoundless, kBoundless};
  }
};

/// Where a site is kept: a data folder, or a database that servers share.
class Storage {
 public:
  virtual ~Storage() = default;

  /// With the first world's draft, and every world's assets and documents.
  Stores stores();
  /// With only what is that world's.
  Stores stores_of(const WorldKey& world);
  Sql& sql() { return *sql_; }
  /// Those that a copy takes.
  virtual Result<std::vector<Table>> tables() { return lasting_tables(); }
  /// Null unless servers share it.
  virtual Leases* leases() { return nullptr; }
  /// No other server runs such work at the same time.
  virtual Result<> exclusively(const Sql::Work& work) { return work(); }
  /// No revision enters the development archive during `work`. A data folder must have been opened for pruning.
  virtual Result<> hold_development(const Sql::Work& work) { return work(); }
  /// A transaction that may take long.
  virtual Result<> transact_patiently(const Sql::Work& work) { return sql_->transact(work); }

  /// Tells a seeded site from any other that is served at its address. Its backups have the same.
  Result<std::string> site_id();
  /// Fails if a site without a default room has more in it than an interrupted seeding leaves.
  Result<> check_unused();

  /// The owner's. It is made when first asked for, then kept.
  Result<std::string> editor_key();
  virtual Result<std::optional<std::string>> find_editor_key() = 0;
  /// Unless there is one.
  virtual Result<> keep_editor_key(std::string_view key) = 0;

  /// A data folder of format 1 kept the document of the latest save only, but those that were applied are in the
  /// rooms' archives. Doing this again makes up for a run that was interrupted or short of space.
  Result<> gather_saved_documents();

 protected:
  explicit Storage(std::unique_ptr<Sql> sql) : sql_(std::move(sql)) {}

  struct Blobs {
    std::unique_ptr<AssetStore> assets;
    std::unique_ptr<Archive> published;
    std::unique_ptr<Archive> development;
    std::unique_ptr<Archive> saved;
    std::unique_ptr<DerivedStore> cooked;
  };

  void set_blobs(Blobs blobs) { blobs_ = std::move(blobs); }
  Ledger& ledger() { return tables_; }

 private:
  struct OfWorld {
    SqlDrafts drafts;
    CreatorKeys keys;
    FileHistory file_history;
    AssetFiles asset_files;
    Blobs blobs;
  };

  OfWorld& of_world(const WorldKey& world);
  Stores stores_with(const WorldKey& world, const Blobs& blobs);

  std::unique_ptr<Sql> sql_;
  SqlStore tables_{*sql_};
  Directory directory_{*sql_, tables_};
  PreviewStore previews_{*sql_};
  Blobs blobs_;
  std::mutex mutex_;
  std::map<WorldKey, OfWorld> worlds_;
};

}  // namespace dw
