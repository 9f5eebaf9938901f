#pragma once

#include <span>
#include <string_view>

namespace dw {

/// Entry n takes a schema from version n to n + 1.
using Migrations = std::span<const char* const>;

Migrations sqlite_migrations();
Migrations postgres_migrations();

struct Table {
  std::string_view name;
  std::string_view columns;
  std::string_view order = "1";
};

/// The tables that both schemas have and a backup keeps, each after those that it refers to.
std::span<const Table> lasting_tables();

}  // namespace dw
