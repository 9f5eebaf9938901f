#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "storage/sql/schema/migrations.h"

namespace dw {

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

/// Those that say who a player is, rather than what it has done in a world. Each has an `identity`, and comes before
/// those that it refers to. A ban is not among them, or deleting one's data would lift it.
inline constexpr auto kPersonalTables =
    std::to_array<std::string_view>({"moderators", "visitors", "recovery_codes", "provider_links", "known_addresses",
                                     "avatars", "avatar_parts", "blocks", "reports", "accounts"});

}  // namespace dw
