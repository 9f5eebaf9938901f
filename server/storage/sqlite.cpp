#include "storage/sqlite.h"

#include <algorithm>

#include <sqlite3.h>

#include "core/overloaded.h"

namespace dw {
namespace {

/// How long to wait for another program that is writing the file, such as the sqlite3 shell.
constexpr int kBusyTimeoutMs = 2000;

int bind_value(sqlite3_stmt* statement, int index, const Sqlite::Value& value) {
  const auto bind_blob = [&](ByteView bytes) {
    // A null pointer would bind NULL.
    if (bytes.empty()) return sqlite3_bind_zeroblob(statement, index, 0);
    return sqlite3_bind_blob64(statement, index, bytes.data(), bytes.size(), SQLITE_STATIC);
  };
  const auto bind_text = [&](std::string_view text) {
    return sqlite3_bind_text64(statement, index, text.data(), text.size(), SQLITE_STATIC, SQLITE_UTF8);
  };
  const auto bind_number = [&](uint64_t number) {
    return sqlite3_bind_int64(statement, index, static_cast<int64_t>(number));
  };
  const auto bind_digest = [&](const Digest& digest) { return bind_blob(digest.bytes); };
  return std::visit(Overloaded{bind_blob, bind_text, bind_number, bind_digest}, value);
}

}  // namespace

uint64_t SqlRow::number(int column) const { return sqlite3_column_int64(statement_, column); }

ByteView SqlRow::bytes(int column) const {
  const auto* data = static_cast<const uint8_t*>(sqlite3_column_blob(statement_, column));
  return {data, static_cast<size_t>(sqlite3_column_bytes(statement_, column))};
}

Digest SqlRow::digest(int column) const {
  const ByteView stored = bytes(column);
  Digest digest;
  std::copy_n(stored.begin(), std::min(stored.size(), digest.bytes.size()), digest.bytes.begin());
  return digest;
}

Result<std::unique_ptr<Sqlite>> Sqlite::open(const Path& file, std::span<const char* const> migrations) {
  std::unique_ptr<Sqlite> database(new Sqlite(file));
  if (sqlite3_open(file.c_str(), &database->connection_) != SQLITE_OK) return database->last_error();
  sqlite3_busy_timeout(database->connection_, kBusyTimeoutMs);
  DW_TRY(database->migrate(migrations));
  return database;
}

Sqlite::~Sqlite() { sqlite3_close(connection_); }

Result<> Sqlite::migrate(std::span<const char* const> migrations) {
  // Closing would otherwise fold a newer version's log into its file.
  sqlite3_db_config(connection_, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  uint64_t version = 0;
  DW_TRY(run("PRAGMA user_version", {}, [&](const SqlRow& row) { version = row.number(0); }));
  if (version > migrations.size()) {
    return fail(ErrorCode::Incompatible, file_.native(), " has format ", version, ", from a newer Darkwind; this one ",
                "reads up to format ", migrations.size(), " and has left it untouched");
  }
  sqlite3_db_config(connection_, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);

  DW_TRY(run_script("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON"));
  if (version == migrations.size()) return {};
  return transact([&]() -> Result<> {
    for (const char* migration : migrations.subspan(version)) DW_TRY(run_script(migration));
    return run_script(concat("PRAGMA user_version = ", migrations.size()).c_str());
  });
}

Result<> Sqlite::run(std::string_view sql, std::initializer_list<Value> values, const OnRow& on_row) {
  const std::scoped_lock lock(mutex_);
  sqlite3_stmt* statement = nullptr;
  if (sqlite3_prepare_v2(connection_, sql.data(), static_cast<int>(sql.size()), &statement, nullptr) != SQLITE_OK) {
    return last_error();
  }
  const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> owner(statement, sqlite3_finalize);
  for (int index = 1; const Value& value : values) {
    if (bind_value(statement, index++, value) != SQLITE_OK) return last_error();
  }

  while (true) {
    const int status = sqlite3_step(statement);
    if (status == SQLITE_DONE) return {};
    if (status != SQLITE_ROW) return last_error();
    if (on_row) on_row(SqlRow(statement));
  }
}

Result<> Sqlite::transact(const std::function<Result<>()>& work) {
  const std::scoped_lock lock(mutex_);
  DW_TRY(run_script("BEGIN IMMEDIATE"));
  Result<> outcome = work();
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
  return fail(damaged ? ErrorCode::Corrupt : ErrorCode::Unavailable, file_.filename().native(), ": ",
              sqlite3_errmsg(connection_));
}

}  // namespace dw
