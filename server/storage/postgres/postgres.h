#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <thread>

#include "core/time.h"
#include "storage/sql/schema/migrations.h"
#include "storage/sql/sql.h"

namespace dw {

/// Connections to one PostgreSQL database: at most one for each thread that is using it, or two inside exclusively().
class Postgres final : public Sql {
 public:
  /// A transaction that is left idle for `max_idle_ms` is ended by the database, and its locks with it.
  static Result<std::unique_ptr<Postgres>> connect(const std::string& url, Millis max_idle_ms);
  /// Nothing answers there, or what does is still starting. A wrong password or database is not that.
  static bool is_down(const std::string& url);
  ~Postgres() override;

  /// This end of a connection, whatever lies between it and the database. Empty over a Unix socket.
  Result<std::string> own_address();

  /// Zero for a database that Darkwind has never used.
  Result<uint64_t> schema_version();
  /// Under a lock, so that servers may start together. A newer schema is refused, untouched.
  Result<> migrate(Migrations migrations);

  Result<> execute(std::string_view sql, std::span<const SqlValue> values, const OnRow& on_row) override;
  Result<> transact(const Work& work) override { return in_transaction("BEGIN ISOLATION LEVEL READ COMMITTED", work); }
  Result<> read_consistently(const Work& work) override;

  /// Until the transaction ends, no other has the lock of this name.
  Result<> lock(std::string_view name);
  /// Lifts the time limits for the rest of the transaction, for work that no running room waits on.
  Result<> take_time();
  /// Holds that lock while `work` does what it will, in transactions of its own.
  Result<> exclusively(std::string_view name, const Work& work);

 private:
  class Connection;
  using Borrowed = std::unique_ptr<Connection>;

  Postgres(std::string url, Millis max_idle_ms);

  /// Gives a connection on which `first` has succeeded. It must be safe to try twice.
  Result<Borrowed> borrow(const std::function<Result<>(Connection&)>& first);
  void give_back(Borrowed connection);
  Connection* transaction_of_thread();
  Result<> in_transaction(const char* begin, const Work& work);
  /// Logs the cause once for each outage, and keeps the database's address from whoever asked.
  Error explain_outage(const Error& cause);

  std::string url_;
  Millis max_idle_ms_;
  std::atomic<bool> is_away_ = false;
  std::mutex mutex_;
  std::vector<Borrowed> idle_;
  std::map<std::thread::id, Connection*> transactions_;
};

}  // namespace dw
