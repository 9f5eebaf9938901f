#pragma once

#include <map>

#include "room/room.h"
#include "storage/sql/players/identities.h"

namespace dw {

/// Of one player, at once.
inline constexpr size_t kMaxBlocks = 500;
/// A room has long since heard of a change that is this old, so a block that was lifted can go.
inline constexpr int64_t kBlockChangeLifetimeMs = 3'600'000;

struct Block {
  Identity blocked;
  /// The traveler's, when it was made.
  std::string name;
  int64_t since_ms = 0;
};

/// Whom each player has blocked, on the whole site. Each change is posted to that player's rooms.
class BlockStore {
 public:
  explicit BlockStore(Sql& sql) : sql_(sql) {}

  /// ErrorCode::Limit if the player has kMaxBlocks others.
  Result<> add(const Identity& identity, const Block& block);
  Result<> lift(const Identity& identity, const Identity& blocked, int64_t now_ms);
  /// Newest first.
  Result<std::vector<Block>> list(const Identity& identity);

  Result<std::map<Identity, std::vector<Identity>>> blocked_by(std::span<const Identity> identities);
  /// HouseRules::block_changes.
  Result<std::vector<BlockChange>> recent_changes(std::string_view room, int64_t now_ms);

 private:
  Sql& sql_;
};

}  // namespace dw
