#pragma once

#include <span>

#include "room/records.h"

namespace dw {

/// All that a ledger has of one room, in memory.
struct SimulatedLedger : StoredRoom {
  /// By id.
  std::vector<PlayerRecord> players{};
  /// By all commits so far: of the state, and of everything.
  size_t records_written = 0;
  size_t bytes_written = 0;

  /// Whatever epoch the commit names.
  void write(const Commit& commit);
  std::vector<Recalled> recall(std::span<const Digest> token_hashes) const;
};

}  // namespace dw
