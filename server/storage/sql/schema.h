#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dw {

/// Entry n takes a schema from version n to n + 1.
using Migrations = std::span<const std::string>;

Migrations sqlite_migrations();
Migrations postgres_migrations();

struct Table {
  std::string_view name;
  std::string_view columns;
  std::string_view order = "1";
  /// The first PostgreSQL schema that has it. A backup reads an older database without upgrading it.
  size_t first_schema = 1;

  struct Added {
    size_t schema = 0;
    std::string_view columns;
  };
  /// Columns that came later, and have defaults.
  std::optional<Added> added{};
};

/// The tables that a backup keeps, each after those that it refers to. SQLite's are as PostgreSQL's latest.
std::vector<Table> lasting_tables(size_t schema = postgres_migrations().size());

/// Those that say who a player is, rather than what it has done in a world. Each has an `identity`.
std::vector<std::string_view> personal_tables();

}  // namespace dw
