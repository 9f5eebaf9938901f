#include "storage/postgres/shared_database.h"

#include "storage/postgres/postgres_blobs.h"

namespace dw {
namespace {

/// Of the lease. A paused server's locks are then gone by the time that its rooms can be taken.
constexpr double kIdleShare = 0.6;

}  // namespace

SharedDatabase::SharedDatabase(std::unique_ptr<Postgres> database, StorageLimits limits)
    : Storage(std::move(database)) {
  set_blobs({.assets = make_postgres_assets(database_),
             .published = make_postgres_archive(database_, "published", limits.published),
             .development = make_postgres_archive(database_, "development", limits.development),
             .saved = make_postgres_archive(database_, "draft", limits.saved),
             .cooked = make_postgres_derived(database_)});
}

Result<std::unique_ptr<SharedDatabase>> SharedDatabase::open(const std::string& url, StorageLimits limits,
                                                             Millis lease_ms) {
  std::unique_ptr<Postgres> database = DW_TRY(Postgres::connect(url, lease_ms * kIdleShare));
  DW_TRY(database->migrate(postgres_migrations()));
  return std::unique_ptr<SharedDatabase>(new SharedDatabase(std::move(database), limits));
}

Result<std::unique_ptr<SharedDatabase>> SharedDatabase::look_at(const std::string& url) {
  std::unique_ptr<Postgres> database = DW_TRY(Postgres::connect(url, kDefaultLeaseMs * kIdleShare));
  const uint64_t version = DW_TRY(database->schema_version());
  const size_t latest = postgres_migrations().size();
  if (version == 0) return fail(ErrorCode::NotFound, "the database holds no site");
  if (version > latest) return from_the_future("the database", version, latest);
  // An older schema is read as it is, so that it can be backed up before an upgrade.
  return std::unique_ptr<SharedDatabase>(new SharedDatabase(std::move(database), {}));
}

Result<std::vector<Table>> SharedDatabase::tables() { return lasting_tables(DW_TRY(database_.schema_version())); }

Result<> SharedDatabase::hold_development(const Sql::Work& work) {
  return transact_patiently([&] { return lock_postgres_archive(database_, "development").and_then(work); });
}

Result<> SharedDatabase::transact_patiently(const Sql::Work& work) {
  return database_.transact([&] { return database_.take_time().and_then(work); });
}

Result<std::optional<std::string>> SharedDatabase::find_editor_key() {
  return database_.first("SELECT value FROM secrets WHERE name = 'editor-key'", {}, text_column);
}

Result<> SharedDatabase::keep_editor_key(std::string_view key) {
  return database_.run("INSERT INTO secrets VALUES ('editor-key', ?) ON CONFLICT DO NOTHING", {key});
}

}  // namespace dw
