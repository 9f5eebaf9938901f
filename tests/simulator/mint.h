#pragma once

#include "storage/sql/sql_store.h"
#include "support/worlds.h"

namespace dw {

/// A world whose items are never made or destroyed, and the count that shows it.
///
/// Each room has a vein of coins and one of gems. A player mines them, stakes coins in the room until its `quit` gives
/// them back, and trades. A wish gives a pearl after a delay, by which time the player may have gone. Some editions
/// have no gems, and each migrates the player's own count of what it has mined.
class Mint {
 public:
  static Document world(uint32_t edition, WorldShelf& shelf);
  static std::string room_id(size_t room) { return concat("room-", room); }

  Mint(Sql& sql, size_t rooms) : sql_(sql), rooms_(rooms) {}

  /// After each commit, by the room `writer`. It throws unless every total in the ledger is what it began as.
  void check(size_t writer, const Commit& commit);

  uint64_t coins_of(const Digest& identity);
  /// How many players' progress is with a room.
  uint64_t held();
  size_t trades() const { return trades_; }

 private:
  Sql& sql_;
  size_t rooms_;
  size_t trades_ = 0;
  /// Those that have ever been scheduled, each with its room, since two rooms may store the same bytes.
  std::set<std::pair<size_t, Bytes>> wishes_;
};

}  // namespace dw
