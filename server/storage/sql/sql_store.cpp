#include "storage/sql/sql_store.h"

#include <set>

#include "core/profile.h"

namespace dw {
namespace {

/// The columns that read_stamp() takes. A query's own come after them.
constexpr std::string_view kSelectStamp = "SELECT revision, hash, saved_at_ms, author, note";
/// The same for read_player().
constexpr std::string_view kSelectPlayers = "SELECT id, token_hash, document, journey FROM players WHERE room = ? AND ";
/// How many journeys a restart holds in memory.
constexpr uint64_t kJourneysInAPage = 1024;

RoomHead read_head(const SqlRow& row) { return {row.number(0), row.digest(1), row.digest(2)}; }

DraftStamp read_stamp(const SqlRow& row) {
  return {row.number(0), row.digest(1), row.time(2), row.text(3), row.text(4)};
}

Playtest read_playtest(const SqlRow& row) { return {row.text(5), row.text(6), row.time(7), read_stamp(row)}; }

PlayerRecord read_player(const SqlRow& row) {
  return {static_cast<PlayerId>(row.number(0)), row.digest(1), row.digest(2), to_bytes(row.bytes(3))};
}

Result<> store_players(Sql& sql, std::string_view room, std::span<const PlayerRecord> players) {
  std::vector<SqlValue> values;
  for (const PlayerRecord& player : players) {
    values.insert(values.end(), {room, static_cast<uint64_t>(player.id), player.token_hash, player.document,
                                 ByteView(player.journey)});
  }
  return sql.insert_rows("players", 5, values,
                         "ON CONFLICT (room, id) DO UPDATE SET token_hash = excluded.token_hash, "
                         "document = excluded.document, journey = excluded.journey");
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

Result<> SqlStore::create_room(std::string_view room, const RoomHead& head) {
  const bool created =
      DW_TRY(sql_.write("INSERT INTO rooms VALUES (?, 0, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING 1",
                        {room, head.revision, head.document, head.content, ByteView()}));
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
    return sql_.run("SELECT id FROM players WHERE room = ? ORDER BY id DESC LIMIT 1", {room},
                    [&](const SqlRow& row) { stored.last_player = static_cast<PlayerId>(row.number(0)); });
  }));
  return stored;
}

Result<std::vector<PlayerRecord>> SqlStore::find_players(std::string_view room, std::span<const Digest> token_hashes) {
  std::vector<SqlValue> values{room};
  values.insert(values.end(), token_hashes.begin(), token_hashes.end());
  std::vector<PlayerRecord> found;
  DW_TRY(sql_.execute(concat(kSelectPlayers, "token_hash IN ", placeholders(token_hashes.size())), values,
                      [&](const SqlRow& row) { found.push_back(read_player(row)); }));
  return found;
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
    return commit.head ? store_head(sql_, room, *commit.head, commit.journeys) : Result<>();
  });
}

Result<Draft> SqlStore::latest() {
  std::optional<Draft> draft =
      DW_TRY(sql_.first(concat(kSelectStamp, ", document FROM draft_documents JOIN draft_revisions USING (revision) ",
                               "ORDER BY revision DESC LIMIT 1"),
                        {}, [](const SqlRow& row) { return Draft{read_stamp(row), row.text(5)}; }));
  if (!draft) return fail(ErrorCode::NotFound, "no draft has been saved");
  return *std::move(draft);
}

Result<> SqlStore::save(const Draft& draft) {
  const DraftStamp& stamp = draft.stamp;
  const auto moved_to = [](uint64_t revision) {
    return fail(ErrorCode::Conflict, "the draft is now at revision ", revision);
  };
  return sql_.transact([&]() -> Result<> {
    const std::vector<DraftStamp> newest = DW_TRY(history(1, kMaxRevision));
    const uint64_t current = newest.empty() ? 0 : newest.front().revision;
    if (stamp.revision != current + 1) return moved_to(current);
    const bool is_first =
        DW_TRY(sql_.finds("INSERT INTO draft_revisions VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING 1",
                          {stamp.revision, stamp.hash, sql_time(stamp.saved_at_ms), stamp.author, stamp.note}));
    if (!is_first) return moved_to(stamp.revision);
    DW_TRY(sql_.run("DELETE FROM draft_documents"));
    return sql_.run("INSERT INTO draft_documents VALUES (?, ?)", {stamp.revision, draft.document});
  });
}

Result<std::vector<DraftStamp>> SqlStore::history(size_t limit, uint64_t before) {
  return sql_.rows(concat(kSelectStamp, " FROM draft_revisions WHERE revision < ? ORDER BY revision DESC LIMIT ?"),
                   {std::min(before, kMaxRevision), uint64_t{limit}}, read_stamp);
}

Result<> SqlStore::add_playtest(const Playtest& playtest, const RoomHead& head) {
  const uint64_t revision = playtest.source.revision;
  return sql_.transact([&]() -> Result<> {
    DW_TRY(create_room(playtest.id, head));
    const bool added = DW_TRY(sql_.finds("INSERT INTO playtests VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING 1",
                                         {playtest.id, revision, playtest.title, sql_time(playtest.published_at_ms)}));
    if (!added) return fail(ErrorCode::Conflict, "revision ", revision, " is published already");
    return {};
  });
}

Result<std::vector<Playtest>> SqlStore::list_playtests() {
  return sql_.rows(concat(kSelectStamp, ", room, title, published_at_ms FROM playtests ",
                          "JOIN draft_revisions USING (revision) ORDER BY playtests.rowid DESC"),
                   {}, read_playtest);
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
