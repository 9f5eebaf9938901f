#pragma once

#include "storage/postgres/leases.h"
#include "storage/storage.h"

namespace dw {

inline constexpr Millis kDefaultLeaseMs = 5000;

/// A site in PostgreSQL, which any number of servers run together.
class SharedDatabase final : public Storage {
 public:
  /// Creates or migrates its tables.
  static Result<std::unique_ptr<SharedDatabase>> open(const std::string& url, StorageLimits limits = {},
                                                      Millis lease_ms = kDefaultLeaseMs);
  /// For reading. It is not changed.
  static Result<std::unique_ptr<SharedDatabase>> look_at(const std::string& url);

  Leases* leases() override { return &leases_; }
  Result<> exclusively(const Sql::Work& work) override { return database_.exclusively("site", work); }
  Result<std::vector<Table>> tables() override;
  Result<> hold_development(const Sql::Work& work) override;
  Result<> transact_patiently(const Sql::Work& work) override;
  Result<std::optional<std::string>> find_editor_key() override;
  Result<> keep_editor_key(std::string_view key) override;

 private:
  SharedDatabase(std::unique_ptr<Postgres> database, StorageLimits limits);

  Postgres& database_ = static_cast<Postgres&>(sql());
  Leases leases_{database_, ledger()};
};

}  // namespace dw
