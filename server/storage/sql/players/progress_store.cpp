#include "storage/sql/players/progress_store.h"

#include <ranges>

#include "storage/sql/notices.h"
#include "storage/sql/players/board_store.h"

namespace dw {
namespace {

StateRecord read_record(const SqlRow& row) { return {row.text(0), to_bytes(row.bytes(1))}; }

struct Whose {
  Identity identity;
  WorldKey world;
  PlayerId player{};
  auto operator<=>(const Whose&) const = default;
};

/// Sorted, so that transactions which lock several cannot deadlock.
Result<std::set<Whose>> find_owners(Sql& sql, std::string_view select, std::string_view room,
                                    const std::set<PlayerId>& players) {
  const std::vector<SqlValue> numbers(std::from_range, players | std::views::transform(sql_player));
  std::set<Whose> owners;
  DW_TRY(sql.run_in(select, {room}, numbers,
                    [&](const SqlRow& row) { owners.insert({row.digest(0), row.text(1), row.player(2)}); }));
  return owners;
}

}  // namespace

Result<std::vector<PlayerProgress>> ProgressStore::claim(std::string_view room, std::span<const PlayerId> players) {
  constexpr std::string_view kSelect =
      "SELECT token_hash, world, players.id FROM players JOIN rooms ON rooms.id = room WHERE room = ? AND players.id "
      "IN";
  std::vector<PlayerProgress> claimed;
  DW_TRY(sql_.transact([&]() -> Result<> {
    for (const auto& [identity, world, player] :
         DW_TRY(find_owners(sql_, kSelect, room, {players.begin(), players.end()}))) {
      if (identity == kErasedIdentity) continue;
      const bool is_taken = DW_TRY(sql_.finds(
          "INSERT INTO progress VALUES (?1, ?2, ?3, ?4, 1, 0) ON CONFLICT (identity, world) DO UPDATE "
          "SET room = ?3, player = ?4, held = 1, wanted = 0 WHERE progress.held = 0 OR progress.room = ?3 RETURNING 1",
          {identity, world, room, sql_player(player)}));
      if (is_taken) {
        claimed.push_back({player, DW_TRY(read(world, identity))});
        continue;
      }
      const std::optional<std::string> holder =
          DW_TRY(sql_.first("UPDATE progress SET wanted = 1 WHERE identity = ? AND world = ? RETURNING room",
                            {identity, world}, text_column));
      if (holder) DW_TRY(Notices(sql_).post(*holder));
    }
    return {};
  }));
  return claimed;
}

Result<> ProgressStore::commit(std::string_view room, const Commit& commit) {
  std::set<PlayerId> players(commit.released.begin(), commit.released.end());
  std::map<PlayerId, std::span<const StateRecord>> unwritten;
  for (const PlayerProgress& changed : commit.progress) {
    players.insert(changed.player);
    unwritten[changed.player] = changed.records;
  }
  BoardStore boards(sql_);
  constexpr std::string_view kSelect =
      "SELECT identity, world, player FROM progress WHERE held = 1 AND room = ? AND player IN";
  for (const auto& [identity, world, player] : DW_TRY(find_owners(sql_, kSelect, room, players))) {
    if (const auto changed = unwritten.extract(player)) {
      DW_TRY(write(world, identity, changed.mapped()));
      DW_TRY(boards.enter(world, identity, changed.mapped()));
    }
    if (!std::ranges::contains(commit.released, player)) continue;
    DW_TRY(sql_.run("UPDATE progress SET held = 0, wanted = 0 WHERE identity = ? AND world = ?", {identity, world}));
  }
  for (const auto& [player, records] : unwritten) {
    // The room has yet to hear that the player has deleted it.
    if (DW_TRY(Identities(sql_).erased_in(room)).contains(player)) continue;
    return fail(ErrorCode::Conflict, "the room no longer holds the progress of player ", std::to_underlying(player));
  }
  return boards.finish();
}

Result<> ProgressStore::write(const WorldKey& world, const Identity& identity, std::span<const StateRecord> records) {
  std::vector<SqlValue> values;
  for (const auto& [key, value] : records) {
    if (value.empty()) {
      DW_TRY(sql_.run("DELETE FROM progress_rows WHERE identity = ? AND world = ? AND key = ?",
                      {identity, world, as_bytes(key)}));
    } else {
      values.insert(values.end(), {identity, world, as_bytes(key), ByteView(value)});
    }
  }
  return sql_.insert_rows("progress_rows", 4, values,
                          "ON CONFLICT (identity, world, key) DO UPDATE SET value = excluded.value");
}

Result<> ProgressStore::take_back(std::string_view room) {
  return sql_.transact([&]() -> Result<> {
    DW_TRY(sql_.run("UPDATE rooms SET epoch = epoch + 1 WHERE id = ?", {room}));
    return sql_.run("UPDATE progress SET held = 0, wanted = 0 WHERE held = 1 AND room = ?", {room});
  });
}

Result<std::vector<PlayerProgress>> ProgressStore::held_by(std::string_view room) {
  const auto read_owner = [](const SqlRow& row) { return Whose{row.digest(0), row.text(1), row.player(2)}; };
  std::vector<PlayerProgress> held;
  for (const Whose& owner : DW_TRY(
           sql_.rows("SELECT identity, world, player FROM progress WHERE held = 1 AND room = ?", {room}, read_owner)))
    held.push_back({owner.player, DW_TRY(read(owner.world, owner.identity))});
  return held;
}

Result<std::set<PlayerId>> ProgressStore::wanted_from(std::string_view room) {
  std::set<PlayerId> wanted;
  DW_TRY(sql_.run("SELECT player FROM progress WHERE held = 1 AND room = ? AND wanted = 1", {room},
                  [&](const SqlRow& row) { wanted.insert(row.player(0)); }));
  return wanted;
}

Result<std::map<std::string, uint64_t>> ProgressStore::count_by_room() {
  std::map<std::string, uint64_t> counts;
  DW_TRY(sql_.run("SELECT room, count(*) FROM progress WHERE held = 1 GROUP BY room", {},
                  [&](const SqlRow& row) { counts[row.text(0)] = row.number(1); }));
  return counts;
}

Result<ProgressStore::Holder> ProgressStore::last_holder(const WorldKey& world, const Identity& identity) {
  const auto read_holder = [](const SqlRow& row) { return Holder{row.text(0), row.number(1) != 0}; };
  return DW_TRY(sql_.first("SELECT room, held FROM progress WHERE identity = ? AND world = ?", {identity, world},
                           read_holder))
      .value_or(Holder());
}

Result<std::vector<StateRecord>> ProgressStore::read(const WorldKey& world, const Identity& identity) {
  return sql_.rows("SELECT key, value FROM progress_rows WHERE identity = ? AND world = ?", {identity, world},
                   read_record);
}

Result<std::map<Identity, std::vector<StateRecord>>> ProgressStore::list(const WorldKey& world, const Identity& after,
                                                                         size_t limit) {
  std::map<Identity, std::vector<StateRecord>> page;
  DW_TRY(sql_.run(
      "SELECT key, value, identity FROM progress_rows WHERE world = ?1 AND identity IN "
      "(SELECT DISTINCT identity FROM progress_rows WHERE world = ?1 AND identity > ?2 ORDER BY identity LIMIT ?3)",
      {world, after, uint64_t{limit}}, [&](const SqlRow& row) { page[row.digest(2)].push_back(read_record(row)); }));
  return page;
}

}  // namespace dw
