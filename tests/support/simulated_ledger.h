#pragma once

#include <span>

#include "room/records.h"

namespace dw {

/// All that a ledger has of one room, in memory.
struct SimulatedLedger : StoredRoom {
  /// By id.
  std::vector<PlayerRecord> players{};

  /// Whatever epoch the commit names.
  void write(const Commit& commit);
  std::vector<PlayerRecord> find_players(std::span<const Digest> token_hashes) const;
};

}  // namespace dw
