#include "storage/sql/players/block_store.h"

#include "storage/sql/notices.h"

namespace dw {

Result<> BlockStore::add(const Identity& identity, const Block& block) {
  return sql_.transact([&]() -> Result<> {
    const uint64_t others =
        *DW_TRY(sql_.first("SELECT count(*) FROM blocks WHERE identity = ? AND holds = 1 AND blocked <> ?",
                           {identity, block.blocked}, number_column));
    if (others >= kMaxBlocks)
      return fail(ErrorCode::Limit, "you can block at most ", kMaxBlocks, " people; unblock someone first");
    DW_TRY(
        sql_.run("INSERT INTO blocks (identity, blocked, name, holds, changed_at_ms) VALUES (?1, ?2, ?3, 1, ?4) "
                 "ON CONFLICT (identity, blocked) DO UPDATE SET name = ?3, holds = 1, changed_at_ms = ?4",
                 {identity, block.blocked, block.name, sql_time(block.since_ms)}));
    return Notices(sql_).post_about(identity);
  });
}

Result<> BlockStore::lift(const Identity& identity, const Identity& blocked, int64_t now_ms) {
  return sql_.transact([&]() -> Result<> {
    DW_TRY(sql_.run("UPDATE blocks SET name = '', holds = 0, changed_at_ms = ? WHERE identity = ? AND blocked = ?",
                    {sql_time(now_ms), identity, blocked}));
    return Notices(sql_).post_about(identity);
  });
}

Result<std::vector<Block>> BlockStore::list(const Identity& identity) {
  return sql_.rows(
      "SELECT blocked, name, changed_at_ms FROM blocks WHERE identity = ? AND holds = 1 "
      "ORDER BY changed_at_ms DESC, blocked",
      {identity}, [](const SqlRow& row) { return Block{row.digest(0), row.text(1), row.time(2)}; });
}

Result<std::map<Identity, std::vector<Identity>>> BlockStore::blocked_by(std::span<const Identity> identities) {
  std::map<Identity, std::vector<Identity>> blocked;
  DW_TRY(sql_.run_in("SELECT identity, blocked FROM blocks WHERE holds = 1 AND identity IN", {}, identities,
                     [&](const SqlRow& row) { blocked[row.digest(0)].push_back(row.digest(1)); }));
  return blocked;
}

Result<std::vector<BlockChange>> BlockStore::recent_changes(std::string_view room, int64_t now_ms) {
  // The cross join keeps SQLite from beginning with all who have ever been in the room.
  return sql_.rows(
      "SELECT players.id, blocked, holds FROM blocks CROSS JOIN players "
      "WHERE changed_at_ms >= ? AND token_hash = identity AND room = ?",
      {sql_time(now_ms - kBlockChangeLifetimeMs), room},
      [](const SqlRow& row) { return BlockChange{row.player(0), row.digest(1), row.number(2) != 0}; });
}

}  // namespace dw
