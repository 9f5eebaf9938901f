#pragma once

#include <map>
#include <set>

#include "room/room.h"
#include "storage/sql/players/identities.h"

namespace dw {

/// Of one world. Rooms see those that were scored on last.
inline constexpr size_t kMaxWorldBoards = 64;

/// The leaderboards that span worlds: an index over the best scores in players' progress.
class BoardStore {
 public:
  explicit BoardStore(Sql& sql) : sql_(sql) {}

  // In one transaction, which finish() ends. Many rooms change a board's version, so it is locked last.

  /// Takes the scores from among these changes to some progress.
  Result<> enter(const WorldKey& world, const Identity& identity, std::span<const StateRecord> records);
  Result<> remove(const Identity& identity);
  Result<> finish();

  /// By board. Each rises with every change.
  Result<std::map<std::string, uint64_t>> versions(const WorldKey& world);
  /// The first kMaxLeaderboardEntries, best first.
  Result<std::vector<Best>> read(const WorldKey& world, std::string_view board);

 private:
  Sql& sql_;
  /// Worlds and boards.
  std::set<std::pair<WorldKey, std::string>> changed_;
};

}  // namespace dw
