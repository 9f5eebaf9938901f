#pragma once

#include "cli/remote/location.h"

namespace dw {

struct PruneOptions {
  Location site;
  bool dry_run = false;
  bool json = false;
};

/// Removes from the development room's archive each revision that no room, playtest or stored journey refers to.
/// It never runs beside a server.
Result<> run_prune(const PruneOptions& options);

}  // namespace dw
