#pragma once

#include <functional>
#include <initializer_list>
#include <mutex>
#include <variant>

#include "core/hash.h"
#include "storage/file_system.h"

struct sqlite3;
struct sqlite3_stmt;

namespace dw {

/// The current row of a query. What it gives is valid until the next row.
class SqlRow {
 public:
  explicit SqlRow(sqlite3_stmt* statement) : statement_(statement) {}

  uint64_t number(int column) const;
  ByteView bytes(int column) const;
  std::string text(int column) const { return std::string(as_text(bytes(column))); }
  Digest digest(int column) const;

 private:
  sqlite3_stmt* statement_;
};

/// One SQLite connection, in WAL mode with full syncs, that threads take turns on.
class Sqlite {
 public:
  using Value = std::variant<uint64_t, std::string_view, ByteView, Digest>;
  using OnRow = std::function<void(const SqlRow&)>;

  /// `migrations[n]` takes the schema from version n to n + 1. A newer file is refused, untouched.
  static Result<std::unique_ptr<Sqlite>> open(const Path& file, std::span<const char* const> migrations);
  ~Sqlite();

  /// One statement, with a value for each "?".
  Result<> run(std::string_view sql, std::initializer_list<Value> values = {}, const OnRow& on_row = {});

  /// All of `work`, durably, or none. Only ErrorCode::Ambiguous leaves open which.
  Result<> transact(const std::function<Result<>()>& work);

 private:
  explicit Sqlite(Path file) : file_(std::move(file)) {}

  Result<> migrate(std::span<const char* const> migrations);
  Result<> run_script(const char* sql);
  std::unexpected<Error> last_error() const;

  Path file_;
  sqlite3* connection_ = nullptr;
  std::recursive_mutex mutex_;
};

}  // namespace dw
