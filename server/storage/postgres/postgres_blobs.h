#pragma once

#include "storage/postgres/postgres.h"
#include "storage/stores.h"

namespace dw {

// In tables, what a data folder keeps in files.

std::unique_ptr<Archive> make_postgres_archive(Postgres& database, std::string name, ArchiveLimits limits);
/// Nothing is put in it until the transaction ends.
Result<> lock_postgres_archive(Postgres& database, std::string_view name);
std::unique_ptr<AssetStore> make_postgres_assets(Postgres& database);
std::unique_ptr<DerivedStore> make_postgres_derived(Postgres& database);

}  // namespace dw
