#pragma once

#include "storage/postgres/postgres.h"

struct pg_conn;
struct pg_result;

namespace dw {

/// One session with the database, for one thread at a time.
class Postgres::Connection {
 public:
  /// Its errors never repeat the URL, which may hold a password.
  static Result<Borrowed> open(const std::string& url, Millis max_idle_ms);
  static bool is_down(const std::string& url);
  explicit Connection(pg_conn* handle) : handle_(handle) {}
  Connection(const Connection&) = delete;
  ~Connection();

  Result<> execute(std::string_view sql, std::span<const SqlValue> values, const OnRow& on_row);
  /// Any number of statements, without values.
  Result<> run_script(const std::string& sql);

  std::string own_address() const;
  bool is_broken() const;
  bool is_idle() const;

 private:
  Result<> check(const pg_result* result) const;

  pg_conn* handle_;
};

}  // namespace dw
