#pragma once

#include <map>
#include <mutex>

#include "base/file_system.h"
#include "storage/sql/schema/migrations.h"
#include "storage/sql/sql.h"

struct sqlite3;
struct sqlite3_stmt;

namespace dw {

/// One SQLite connection, in WAL mode with full syncs, that threads take turns on.
class Sqlite final : public Sql {
 public:
  /// A newer file is refused, untouched.
  static Result<std::unique_ptr<Sqlite>> open(const Path& file, Migrations migrations);
  /// A private copy of one moment of a file that a server may be writing, checked and migrated.
  static Result<std::unique_ptr<Sqlite>> open_copy(const Path& file, Migrations migrations);
  /// Without changing the file. Zero for one that is missing, empty or was never migrated.
  static Result<uint64_t> version_of(const Path& file);
  ~Sqlite() override;

  Result<> execute(std::string_view sql, std::span<const SqlValue> values, const OnRow& on_row) override;
  Result<> transact(const Work& work) override;
  Result<> read_consistently(const Work& work) override { return transact(work); }
  Result<> check_space() const override;

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  explicit Sqlite(Path file) : file_(std::move(file)) {}

  Result<> connect(const std::string& name, int flags);
  Result<> check_integrity();
  Result<> migrate(Migrations migrations);
  Result<> step_through(sqlite3_stmt* statement, std::span<const SqlValue> values, const OnRow& on_row);
  Result<> run_script(const char* sql);
  std::unexpected<Error> last_error() const;

  Path file_;
  sqlite3* connection_ = nullptr;
  std::recursive_mutex mutex_;
  /// Those that have run, by their text. One is taken out while it runs, since a row's reader may run the same.
  std::map<std::string, Statement, std::less<>> prepared_;
  bool in_transaction_ = false;
};

}  // namespace dw
