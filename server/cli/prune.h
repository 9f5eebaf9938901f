#pragma once

#include "storage/file_system.h"

namespace dw {

struct PruneOptions {
  Path data_dir = ".data";
  bool dry_run = false;
  bool json = false;
};

/// Removes from the development room's archive each revision that no room, playtest or stored journey refers to.
/// It holds the data folder's lock, so it never runs beside a server.
Result<> run_prune(const PruneOptions& options);

}  // namespace dw
