#pragma once

#include "base/file_system.h"
#include "storage/postgres/shared_database.h"

namespace dw {

/// Where a command is told that a site is.
struct Location {
  Path data_dir = ".data";
  /// A PostgreSQL URL, which then counts instead.
  std::string database;

  bool is_shared() const { return !database.empty(); }
  /// For messages, so never the URL.
  std::string name() const { return is_shared() ? "the database" : data_dir.native(); }

  /// Creates or upgrades it.
  Result<std::unique_ptr<Storage>> open(StorageLimits limits, Millis lease_ms = kDefaultLeaseMs) const;
  /// For reading, while servers may be running.
  Result<std::unique_ptr<Storage>> look_at() const;
};

}  // namespace dw
