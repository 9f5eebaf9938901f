#pragma once

#include "cli/remote/location.h"

namespace dw {

struct UpkeepOptions {
  Location site;
  /// A backup is a data folder.
  Path backup;
  bool json = false;
};

/// Copies one moment of a site, which may be running, to a new folder, and verifies the copy.
Result<> run_backup(const UpkeepOptions& options);
/// The other way, into a folder or a database that holds no site.
Result<> run_restore(const UpkeepOptions& options);
Result<> run_verify(const UpkeepOptions& options);

}  // namespace dw
