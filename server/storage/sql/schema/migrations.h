#pragma once

#include <span>
#include <string>

namespace dw {

/// Entry n takes a schema from version n to n + 1. Sites in use were made by these: add to both lists, and to the
/// tables in tables.cpp, and never edit an entry.
using Migrations = std::span<const std::string>;

Migrations sqlite_migrations();
Migrations postgres_migrations();

}  // namespace dw
