#include "storage/postgres/postgres.h"

#include "base/log.h"
#include "storage/postgres/postgres_connection.h"

namespace dw {
namespace {

constexpr std::string_view kLock = "SELECT pg_advisory_xact_lock(hashtextextended(?, 0))";
constexpr const char* kTakeTime = "SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL statement_timeout = 0";

}  // namespace

Postgres::Postgres(std::string url, Millis max_idle_ms) : url_(std::move(url)), max_idle_ms_(max_idle_ms) {}
Postgres::~Postgres() = default;

Result<std::unique_ptr<Postgres>> Postgres::connect(const std::string& url, Millis max_idle_ms) {
  std::unique_ptr<Postgres> database(new Postgres(url, max_idle_ms));
  database->give_back(DW_TRY(within("cannot use the database", Connection::open(url, max_idle_ms))));
  return database;
}

bool Postgres::is_down(const std::string& url) { return Connection::is_down(url); }

Result<std::string> Postgres::own_address() {
  std::string address;
  give_back(DW_TRY(borrow([&](Connection& connection) {
    address = connection.own_address();
    return Result<>();
  })));
  return address;
}

Result<uint64_t> Postgres::schema_version() {
  // A scan of the catalog, unlike a lookup by name, sees a table that was made while this waited for a lock.
  const bool is_used =
      DW_TRY(finds("SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'darkwind_schema'"));
  if (!is_used) return 0;
  return DW_TRY(first("SELECT version FROM darkwind_schema", {}, number_column)).value_or(0);
}

Result<> Postgres::migrate(Migrations migrations) {
  return transact([&]() -> Result<> {
    DW_TRY(take_time());
    DW_TRY(lock("schema"));
    const uint64_t version = DW_TRY(schema_version());
    if (version > migrations.size()) return from_the_future("the database", version, migrations.size());
    if (version == migrations.size()) return {};
    Connection& connection = *transaction_of_thread();
    for (const std::string& migration : migrations.subspan(version)) DW_TRY(connection.run_script(migration));
    return connection.run_script(concat("CREATE TABLE IF NOT EXISTS darkwind_schema (version BIGINT NOT NULL);",
                                        "DELETE FROM darkwind_schema;", "INSERT INTO darkwind_schema VALUES (",
                                        migrations.size(), ')'));
  });
}

Result<> Postgres::execute(std::string_view sql, std::span<const SqlValue> values, const OnRow& on_row) {
  const auto statement = [&](Connection& connection) { return connection.execute(sql, values, on_row); };
  if (Connection* connection = transaction_of_thread()) return statement(*connection);
  give_back(DW_TRY(borrow(statement)));
  return {};
}

Result<> Postgres::read_consistently(const Work& work) {
  return in_transaction("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", [&] { return take_time().and_then(work); });
}

Result<> Postgres::lock(std::string_view name) { return run(kLock, {name}); }

Result<> Postgres::take_time() { return transaction_of_thread()->run_script(kTakeTime); }

Result<> Postgres::exclusively(std::string_view name, const Work& work) {
  // Closing it lets go of the lock.
  const Borrowed holder = DW_TRY(borrow([&](Connection& connection) -> Result<> {
    DW_TRY(connection.run_script(concat("BEGIN;", kTakeTime)));
    return connection.execute(kLock, std::array{SqlValue(name)}, {});
  }));
  return work();
}

Result<> Postgres::in_transaction(const char* begin, const Work& work) {
  if (transaction_of_thread()) return work();
  Borrowed connection = DW_TRY(borrow([&](Connection& borrowed) { return borrowed.run_script(begin); }));
  std::unique_lock lock(mutex_);
  const auto entry = transactions_.emplace(std::this_thread::get_id(), connection.get()).first;
  lock.unlock();
  Result<> outcome = work();
  lock.lock();
  transactions_.erase(entry);
  lock.unlock();

  if (!outcome) {
    std::ignore = connection->run_script("ROLLBACK");
  } else if (outcome = connection->run_script("COMMIT"); !outcome) {
    outcome.error().code = ErrorCode::Ambiguous;
  }
  give_back(std::move(connection));
  return outcome;
}

Result<Postgres::Borrowed> Postgres::borrow(const std::function<Result<>(Connection&)>& first) {
  Borrowed connection;
  if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
    connection = std::move(idle_.back());
    idle_.pop_back();
  }
  Result<> outcome = connection ? first(*connection) : Result<>();
  // One that has lain idle may be from before the database restarted.
  if (!connection || connection->is_broken()) {
    Result<Borrowed> fresh = Connection::open(url_, max_idle_ms_);
    if (!fresh) return std::unexpected(explain_outage(fresh.error()));
    if (is_away_.exchange(false)) log_info("the database is back");
    connection = *std::move(fresh);
    outcome = first(*connection);
  }
  if (outcome) return connection;
  give_back(std::move(connection));
  return std::unexpected(outcome.error());
}

void Postgres::give_back(Borrowed connection) {
  const std::scoped_lock lock(mutex_);
  if (connection->is_idle()) idle_.push_back(std::move(connection));
}

Postgres::Connection* Postgres::transaction_of_thread() {
  const std::scoped_lock lock(mutex_);
  const auto found = transactions_.find(std::this_thread::get_id());
  return found == transactions_.end() ? nullptr : found->second;
}

Error Postgres::explain_outage(const Error& cause) {
  constexpr std::string_view kAway = "the database cannot be reached";
  if (!is_away_.exchange(true)) log_error(kAway, {{"cause", cause.message}});
  return {ErrorCode::Unavailable, std::string(kAway)};
}

}  // namespace dw
