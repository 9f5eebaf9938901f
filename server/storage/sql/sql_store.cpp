#include "storage/sql/sql_store.h"

#include <ranges>
#include <set>

#include "core/profile.h"
#include "storage/sql/directory.h"
#include "storage/sql/oversight/bans.h"
#include "storage/sql/players/avatar_store.h"
#include "storage/sql/players/block_store.h"
#include "storage/sql/players/identities.h"
#include "storage/sql/players/progress_store.h"

namespace dw {
namespace {

/// The columns that read_player() takes.
constexpr std::string_view kSelectPlayers = "SELECT id, token_hash, document, journey FROM players WHERE room = ? AND ";
/// How many journeys a restart holds in memory.
constexpr uint64_t kJourneysInAPage = 1024;

RoomHead read_head(const SqlRow& row) { return {row.number(0), row.digest(1), row.digest(2)}; }

PlayerRecord read_player(const SqlRow& row) {
  return {static_cast<PlayerId>(row.number(0)), row.digest(1), row.digest(2), to_bytes(row.bytes(3))};
}

Result<> store_players(Sql& sql, std::string_view room, std::span<const PlayerRecord> players) {
  std::vector<SqlValue> values;
  for (const PlayerRecord& player : players) {
    values.insert(values.end(),
                  {room, static_cast<uint64_t>(player.id), player.identity, player.document, ByteView(player.journey)});
  }
  return sql.insert_rows(
      "players", 5, values,
      "ON CONFLICT (room, id) DO UPDATE SET document = excluded.document, journey = excluded.journey");
}

Result<> store_records(Sql& sql, std::string_view room, std::span<const StateRecord> records) {
  std::vector<SqlValue> values;
  for (const auto& [key, value] : records) {
    if (value.empty()) {
      DW_TRY(sql.run("DELETE FROM room_state WHERE room = ? AND key = ?", {room, as_bytes(key)}));
    } else {
      values.insert(values.end(), {room, as_bytes(key), ByteView(value)});
    }
  }
  return sql.insert_rows("room_state", 3, values, "ON CONFLICT (room, key) DO UPDATE SET value = excluded.value");
}

Result<> restart_journeys(Sql& sql, std::string_view room) {
  for (uint64_t after = 0;;) {
    std::vector<PlayerRecord> page = DW_TRY(
        sql.rows(concat(kSelectPlayers, "id > ? ORDER BY id LIMIT ?"), {room, after, kJourneysInAPage}, read_player));
    if (page.empty()) return {};
    for (PlayerRecord& player : page) player.journey = restart_journey(std::move(player.journey));
    DW_TRY(store_players(sql, room, page));
    after = std::to_underlying(page.back().id);
  }
}

Result<> store_head(Sql& sql, std::string_view room, const RoomHead& head, JourneyFate journeys) {
  DW_TRY(sql.run("UPDATE rooms SET epoch = epoch + 1, revision = ?, document = ?, content = ? WHERE id = ?",
                 {head.revision, head.document, head.content, room}));
  if (journeys == JourneyFate::Kept) return {};
  DW_TRY(sql.run("UPDATE players SET document = ? WHERE room = ?", {head.document, room}));
  return journeys == JourneyFate::Restarted ? restart_journeys(sql, room) : Result<>();
}

}  // namespace

Result<std::vector<StateRecord>> read_state_records(Sql& sql, std::string_view room) {
  return sql.rows("SELECT key, value FROM room_state WHERE room = ?", {room},
                  [](const SqlRow& row) { return StateRecord{row.text(0), to_bytes(row.bytes(1))}; });
}

Result<StoredState> read_state(Sql& sql, std::string_view room) {
  StoredState state;
  DW_TRY(sql.read_consistently([&]() -> Result<> {
    state.header = DW_TRY(sql.first("SELECT shared FROM rooms WHERE id = ?", {room}, bytes_column)).value_or(Bytes());
    state.records = DW_TRY(read_state_records(sql, room));
    return {};
  }));
  return state;
}

Result<> SqlStore::create_room(std::string_view room, const RoomHead& head, const Belonging& belonging) {
  const bool created = DW_TRY(sql_.write(
      "INSERT INTO rooms VALUES (?, 0, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING 1",
      {room, head.revision, head.document, head.content, ByteView(), belonging.world, sql_flag(belonging.is_public)}));
  if (!created) return fail(ErrorCode::Conflict, "the room ", quote(room), " exists already");
  return {};
}

Result<std::optional<RoomHead>> SqlStore::find_head(std::string_view room) {
  return sql_.first("SELECT revision, document, content FROM rooms WHERE id = ?", {room}, read_head);
}

Result<StoredRoom> SqlStore::claim_room(std::string_view room) {
  StoredRoom stored;
  DW_TRY(sql_.transact([&]() -> Result<> {
    DW_TRY(sql_.run(
        "UPDATE rooms SET epoch = epoch + 1 WHERE id = ? RETURNING revision, document, content, epoch, shared", {room},
        [&](const SqlRow& row) { stored = {row.number(3), read_head(row), {to_bytes(row.bytes(4))}, {}}; }));
    if (stored.epoch == 0) return unknown_room(room);
    stored.state.records = DW_TRY(read_state_records(sql_, room));
    stored.progress = DW_TRY(ProgressStore(sql_).held_by(room));
    return sql_.run("SELECT id FROM players WHERE room = ? ORDER BY id DESC LIMIT 1", {room},
                    [&](const SqlRow& row) { stored.last_player = static_cast<PlayerId>(row.number(0)); });
  }));
  return stored;
}

Result<std::vector<PlayerRecord>> SqlStore::find_players(std::string_view room, std::span<const Digest> identities) {
  std::vector<PlayerRecord> found;
  const auto add = [&](const SqlRow& row) {
    // Two tabs that arrive together may each be given a journey. Only the first is ever played.
    const auto other = std::ranges::find(found, row.digest(1), &PlayerRecord::identity);
    if (other == found.end()) return found.push_back(read_player(row));
    if (row.player(0) < other->id) *other = read_player(row);
  };
  DW_TRY(sql_.run_in(concat(kSelectPlayers, "token_hash IN"), {room}, identities, add));
  return found;
}

Result<std::vector<Recalled>> SqlStore::recall(std::string_view room, std::span<const Digest> token_hashes) {
  const std::vector<TokenHolder> holders = DW_TRY(Identities(sql_).resolve(token_hashes));
  const std::vector<Digest> identities(std::from_range, holders | std::views::transform(&TokenHolder::identity));
  const std::vector<PlayerRecord> players = DW_TRY(find_players(room, identities));
  std::set<Digest> banned;
  DW_TRY(sql_.run_in("SELECT identity FROM bans WHERE identity IN", {}, identities,
                     [&](const SqlRow& row) { banned.insert(row.digest(0)); }));
  const bool needs_account = DW_TRY(takes_only_accounts(sql_, room));

  const std::map<Identity, Digest> avatars = DW_TRY(AvatarStore(sql_).worn_in(room, identities));
  std::map<Identity, std::vector<Identity>> blocked = DW_TRY(BlockStore(sql_).blocked_by(identities));

  std::vector<Recalled> recalled;
  for (const TokenHolder& holder : holders) {
    const auto player = std::ranges::find(players, holder.identity, &PlayerRecord::identity);
    if (player == players.end()) continue;
    std::string refusal(needs_account && !holder.has_account ? kAccountRequired : "");
    if (banned.contains(holder.identity)) refusal = DW_TRY(find_ban(sql_, holder.identity)).value_or(refusal);
    recalled.push_back({holder.token_hash, *player, std::move(refusal)});
    if (avatars.contains(holder.identity)) recalled.back().upload = avatars.at(holder.identity);
    recalled.back().blocked = blocked[holder.identity];
  }
  return recalled;
}

Result<std::vector<PlayerProgress>> SqlStore::claim_progress(std::string_view room, std::span<const PlayerId> players) {
  return ProgressStore(sql_).claim(room, players);
}

Result<std::optional<PlayerRecord>> SqlStore::find_player(std::string_view room, PlayerId player) {
  return sql_.first(concat(kSelectPlayers, "id = ?"), {room, static_cast<uint64_t>(player)}, read_player);
}

Result<std::vector<PlayerRecord>> SqlStore::newest_players(std::string_view room, size_t limit) {
  return sql_.rows(concat(kSelectPlayers, "id > 0 ORDER BY id DESC LIMIT ?"), {room, uint64_t{limit}}, read_player);
}

Result<std::vector<Digest>> SqlStore::documents_in_use() {
  return sql_.rows("SELECT document FROM rooms UNION SELECT document FROM players ORDER BY 1", {}, digest_column);
}

Result<> SqlStore::commit(std::string_view room, const Commit& commit) {
  DW_ZONE();
  return sql_.transact([&]() -> Result<> {
    // This locks the row, so no claim comes between checking the epoch and writing.
    const bool held = DW_TRY(sql_.finds("UPDATE rooms SET shared = ? WHERE id = ? AND epoch = ? RETURNING 1",
                                        {ByteView(commit.state.header), room, commit.epoch}));
    if (!held) return fail(ErrorCode::Conflict, "epoch ", commit.epoch, " no longer holds the room");
    if (commit.replaces_state) DW_TRY(sql_.run("DELETE FROM room_state WHERE room = ?", {room}));
    DW_TRY(store_records(sql_, room, commit.state.records));
    DW_TRY(store_players(sql_, room, commit.players));
    DW_TRY(ProgressStore(sql_).commit(room, commit));
    for (const PlayerId player : commit.forgotten) DW_TRY(Identities(sql_).finish_erasure(room, player));
    return commit.head ? store_head(sql_, room, *commit.head, commit.journeys) : Result<>();
  });
}

Result<> SqlStore::record(const Digest& document, std::span<const Digest> parts) {
  std::vector<SqlValue> values;
  // In one order, so that two servers cannot deadlock.
  for (const Digest& part : std::set(parts.begin(), parts.end())) values.insert(values.end(), {part, document});
  return sql_.transact([&] {
    return sql_.insert_rows("parts", 2, values, "ON CONFLICT (hash) DO UPDATE SET document = excluded.document");
  });
}

Result<std::optional<Digest>> SqlStore::find_document(const Digest& part) {
  return sql_.first("SELECT document FROM parts WHERE hash = ?", {part}, digest_column);
}

}  // namespace dw
