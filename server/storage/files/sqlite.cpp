#include "storage/files/sqlite.h"

#include <sqlite3.h>
#include <unistd.h>

#include "core/overloaded.h"

namespace dw {
namespace {

/// How long to wait for another program that is writing the file, such as the sqlite3 shell.
constexpr int kBusyTimeoutMs = 2000;
/// Enough for the pages that every commit touches. The system caches the file itself.
constexpr int kPageCacheKib = 256;
/// Well above what a running site uses again and again. With one more, it starts afresh.
constexpr size_t kMaxPrepared = 128;
/// With less, a file system may already refuse a write.
constexpr uint64_t kMinFreeBytes = 64 << 10;

int bind_value(sqlite3_stmt* statement, int index, const SqlValue& value) {
  const auto bind_blob = [&](ByteView bytes) {
    // A null pointer would bind NULL.
    if (bytes.empty()) return sqlite3_bind_zeroblob(statement, index, 0);
    return sqlite3_bind_blob64(statement, index, bytes.data(), bytes.size(), SQLITE_STATIC);
  };
  const auto bind_text = [&](std::string_view text) {
    return sqlite3_bind_text64(statement, index, text.empty() ? "" : text.data(), text.size(), SQLITE_STATIC,
                               SQLITE_UTF8);
  };
  const auto bind_number = [&](uint64_t number) {
    return sqlite3_bind_int64(statement, index, static_cast<int64_t>(number));
  };
  const auto bind_digest = [&](const Digest& digest) { return bind_blob(digest.bytes); };
  return std::visit(Overloaded{bind_blob, bind_text, bind_number, bind_digest}, value);
}

class SqliteRow final : public SqlRow {
 public:
  explicit SqliteRow(sqlite3_stmt* statement) : statement_(statement) {}

  SqlValue value(int column) const override {
    const int type = sqlite3_column_type(statement_, column);
    if (type == SQLITE_INTEGER) return number(column);
    return type == SQLITE_TEXT ? SqlValue(as_text(bytes(column))) : SqlValue(bytes(column));
  }
  uint64_t number(int column) const override { return sqlite3_column_int64(statement_, column); }
  ByteView bytes(int column) const override {
    const auto* data = static_cast<const uint8_t*>(sqlite3_column_blob(statement_, column));
    return {data, static_cast<size_t>(sqlite3_column_bytes(statement_, column))};
  }

 private:
  sqlite3_stmt* statement_;
};

/// Without a log, nobody has the file open. Saying so keeps SQLite from making one, which a read-only disk refuses.
std::string uri_for_reading(const Path& file) {
  std::string uri = "file:";
  for (const char letter : file.lexically_normal().native()) uri += '%' + to_hex(as_bytes({&letter, 1}));
  std::error_code ignored;
  return std::filesystem::exists(file.native() + "-wal", ignored) ? uri : uri + "?immutable=1";
}

}  // namespace

Result<std::unique_ptr<Sqlite>> Sqlite::open(const Path& file, Migrations migrations) {
  std::unique_ptr<Sqlite> database(new Sqlite(file));
  DW_TRY(database->connect(file, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE));
  DW_TRY(database->migrate(migrations));
  return database;
}

Result<std::unique_ptr<Sqlite>> Sqlite::open_copy(const Path& file, Migrations migrations) {
  Sqlite original(file);
  DW_TRY(original.connect(uri_for_reading(file), SQLITE_OPEN_READONLY | SQLITE_OPEN_URI));
  std::unique_ptr<Sqlite> copy(new Sqlite(file));
  // No name makes a temporary file.
  DW_TRY(copy->connect("", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE));
  sqlite3_backup* backup = sqlite3_backup_init(copy->connection_, "main", original.connection_, "main");
  if (!backup) return copy->last_error();
  const int status = sqlite3_backup_step(backup, -1);
  if (sqlite3_backup_finish(backup) != SQLITE_OK || status != SQLITE_DONE) return copy->last_error();
  DW_TRY(copy->check_integrity());
  DW_TRY(copy->migrate(migrations));
  return copy;
}

Result<uint64_t> Sqlite::version_of(const Path& file) {
  // SQLite would delete the log of an empty file, which may be all that is left.
  std::error_code absent;
  if (std::filesystem::file_size(file, absent) <= 1 || absent == std::errc::no_such_file_or_directory) return 0;
  Sqlite database(file);
  DW_TRY(database.connect(uri_for_reading(file), SQLITE_OPEN_READONLY | SQLITE_OPEN_URI));
  return DW_TRY(database.first("PRAGMA user_version", {}, number_column)).value_or(0);
}

Result<> Sqlite::check_space() const {
  std::error_code unknown;
  const std::filesystem::space_info space = std::filesystem::space(file_.parent_path(), unknown);
  if ((::geteuid() == 0 ? space.free : space.available) >= kMinFreeBytes || space.capacity == 0) return {};
  return fail(ErrorCode::Unavailable, "the disk that holds the data folder is full; free some space");
}

Result<> Sqlite::connect(const std::string& name, int flags) {
  if (sqlite3_open_v2(name.c_str(), &connection_, flags, nullptr) != SQLITE_OK) return last_error();
  sqlite3_busy_timeout(connection_, kBusyTimeoutMs);
  return {};
}

Result<> Sqlite::check_integrity() {
  const std::string verdict = DW_TRY(first("PRAGMA integrity_check(1)", {}, text_column)).value_or("");
  if (verdict == "ok") return {};
  return fail(ErrorCode::Corrupt, file_.native(), " is damaged: ", quote(verdict));
}

Sqlite::~Sqlite() {
  prepared_.clear();
  sqlite3_close(connection_);
}

Result<> Sqlite::migrate(Migrations migrations) {
  // Closing would otherwise fold a newer version's log into its file.
  sqlite3_db_config(connection_, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  const uint64_t version = DW_TRY(first("PRAGMA user_version", {}, number_column)).value_or(0);
  if (version > migrations.size()) return from_the_future(file_.native(), version, migrations.size());
  sqlite3_db_config(connection_, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);

  DW_TRY(run_script("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON"));
  DW_TRY(run_script(concat("PRAGMA cache_size = -", kPageCacheKib).c_str()));
  // SQLite settles for reading a file that it could not open for writing, which shows only when it is written.
  if (version == migrations.size()) return run_script("BEGIN; PRAGMA user_version = 0; ROLLBACK");
  return transact([&]() -> Result<> {
    for (const std::string& migration : migrations.subspan(version)) DW_TRY(run_script(migration.c_str()));
    return run_script(concat("PRAGMA user_version = ", migrations.size()).c_str());
  });
}

Result<> Sqlite::execute(std::string_view sql, std::span<const SqlValue> values, const OnRow& on_row) {
  const std::scoped_lock lock(mutex_);
  auto known = prepared_.find(sql);
  if (known == prepared_.end()) {
    sqlite3_stmt* made = nullptr;
    if (sqlite3_prepare_v2(connection_, sql.data(), static_cast<int>(sql.size()), &made, nullptr) != SQLITE_OK)
      return last_error();
    if (prepared_.size() >= kMaxPrepared) prepared_.clear();
    known = prepared_.emplace(sql, Statement(made, sqlite3_finalize)).first;
  }
  auto running = prepared_.extract(known);
  const Result<> outcome = step_through(running.mapped().get(), values, on_row);
  sqlite3_reset(running.mapped().get());
  sqlite3_clear_bindings(running.mapped().get());
  prepared_.insert(std::move(running));
  return outcome;
}

Result<> Sqlite::step_through(sqlite3_stmt* statement, std::span<const SqlValue> values, const OnRow& on_row) {
  for (int index = 1; const SqlValue& value : values) {
    if (bind_value(statement, index++, value) != SQLITE_OK) return last_error();
  }

  while (true) {
    const int status = sqlite3_step(statement);
    if (status == SQLITE_DONE) return {};
    if (status != SQLITE_ROW) return last_error();
    if (on_row) on_row(SqliteRow(statement));
  }
}

Result<> Sqlite::transact(const Work& work) {
  const std::scoped_lock lock(mutex_);
  if (in_transaction_) return work();
  DW_TRY(run_script("BEGIN IMMEDIATE"));
  in_transaction_ = true;
  Result<> outcome = work();
  in_transaction_ = false;
  if (outcome) {
    outcome = run_script("COMMIT");
    // A full disk stops the log short of its commit record. After any other failure, such as of the sync, the record
    // may be there for the next start to find.
    if (!outcome && sqlite3_errcode(connection_) != SQLITE_FULL) outcome.error().code = ErrorCode::Ambiguous;
  }
  // Should this fail, so does the next BEGIN.
  if (sqlite3_get_autocommit(connection_) == 0) std::ignore = run_script("ROLLBACK");
  return outcome;
}

Result<> Sqlite::run_script(const char* sql) {
  if (sqlite3_exec(connection_, sql, nullptr, nullptr, nullptr) != SQLITE_OK) return last_error();
  return {};
}

std::unexpected<Error> Sqlite::last_error() const {
  const int status = sqlite3_errcode(connection_);
  const bool damaged = status == SQLITE_CORRUPT || status == SQLITE_NOTADB;
  std::string cause = sqlite3_errmsg(connection_);
  // For these, SQLite's own words do not say what went wrong.
  if (status == SQLITE_IOERR || status == SQLITE_CANTOPEN) {
    const Result<> space = check_space();
    const int number = sqlite3_system_errno(connection_);
    if (!space || number != 0)
      cause += ": " + (space ? std::generic_category().message(number) : space.error().message);
  }
  return fail(damaged ? ErrorCode::Corrupt : ErrorCode::Unavailable, file_.filename().native(), ": ", cause);
}

}  // namespace dw
