#include "storage/sql/players/board_store.h"

#include <bit>

#include "base/wall_clock.h"
#include "reflect/codec.h"
#include "scripting/limits.h"

namespace dw {
namespace {

/// A signed whole number that is lower for a better score.
uint64_t standing_of(const Best& best) {
  const auto bits = std::bit_cast<int64_t>((best.lowest_wins ? best.score : -best.score) + 0.0);
  return bits < 0 ? bits ^ INT64_MAX : bits;
}

}  // namespace

Result<> BoardStore::enter(const WorldKey& world, const Identity& identity, std::span<const StateRecord> records) {
  for (const StateRecord& record : records) {
    const std::optional<Row> row = decode<Row>(record.value);
    const Best* best = row ? std::get_if<Best>(&row->value) : nullptr;
    if (!best) continue;
    DW_TRY(sql_.run(
        "INSERT INTO scores VALUES (?1, ?2, ?3, ?4, ?5, ?6) "
        "ON CONFLICT (identity, world, board) DO UPDATE SET standing = ?4, at_ms = ?5, entry = ?6",
        {identity, world, row->key.name, standing_of(*best), sql_time(unix_time_ms()), ByteView(encode(*best))}));
    changed_.emplace(world, row->key.name);
  }
  return {};
}

Result<> BoardStore::remove(const Identity& identity) {
  return sql_.run("DELETE FROM scores WHERE identity = ? RETURNING world, board", {identity},
                  [&](const SqlRow& row) { changed_.emplace(row.text(0), row.text(1)); });
}

Result<> BoardStore::finish() {
  for (const auto& [world, board] : std::exchange(changed_, {})) {
    DW_TRY(
        sql_.run("INSERT INTO boards VALUES (?1, ?2, 1, ?3) "
                 "ON CONFLICT (world, board) DO UPDATE SET version = boards.version + 1, scored_at_ms = ?3",
                 {world, board, sql_time(unix_time_ms())}));
  }
  return {};
}

Result<std::map<std::string, uint64_t>> BoardStore::versions(const WorldKey& world) {
  std::map<std::string, uint64_t> found;
  DW_TRY(sql_.run("SELECT board, version FROM boards WHERE world = ? ORDER BY scored_at_ms DESC LIMIT ?",
                  {world, uint64_t{kMaxWorldBoards}}, [&](const SqlRow& row) { found[row.text(0)] = row.number(1); }));
  return found;
}

Result<std::vector<Best>> BoardStore::read(const WorldKey& world, std::string_view board) {
  std::vector<Best> entries;
  DW_TRY(sql_.run("SELECT entry FROM scores WHERE world = ? AND board = ? ORDER BY standing, at_ms LIMIT ?",
                  {world, board, uint64_t{kMaxLeaderboardEntries}}, [&](const SqlRow& row) {
                    if (std::optional<Best> best = decode<Best>(to_bytes(row.bytes(0))))
                      entries.push_back(*std::move(best));
                  }));
  return entries;
}

}  // namespace dw
