#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace dw {

/// Entry n takes a schema from version n to n + 1.
using Migrations = std::span<const char* const>;

Migrations sqlite_migrations();
Migrations postgres_migrations();

struct Table {
  std::string_view name;
  std::string_view columns;
  std::string_view order = "1";
  /// The PostgreSQL schemas that have it with these columns. A backup reads an older database without upgrading it.
  size_t first_schema = 1;
  size_t last_schema = SIZE_MAX;
};

/// The tables that a backup keeps, each after those that it refers to. SQLite's are as PostgreSQL's latest.
std::vector<Table> lasting_tables(size_t schema = postgres_migrations().size());

}  // namespace dw
