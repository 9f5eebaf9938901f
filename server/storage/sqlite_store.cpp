#include "storage/sqlite_store.h"

#include "storage/sqlite.h"

namespace dw {
namespace {

/// Data folders in use were made by these. Add to the list; never edit an entry.
constexpr std::array kMigrations = {R"(
  CREATE TABLE rooms (
    id       TEXT PRIMARY KEY,
    epoch    INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    document BLOB NOT NULL,
    content  BLOB NOT NULL,
    shared   BLOB NOT NULL
  ) STRICT;
  CREATE TABLE players (
    room       TEXT NOT NULL REFERENCES rooms,
    id         INTEGER NOT NULL,
    token_hash BLOB NOT NULL,
    document   BLOB NOT NULL,
    journey    BLOB NOT NULL,
    PRIMARY KEY (room, id)
  ) STRICT;
  CREATE TABLE draft_revisions (
    revision    INTEGER PRIMARY KEY,
    hash        BLOB NOT NULL,
    saved_at_ms INTEGER NOT NULL
  ) STRICT;
  CREATE TABLE draft_documents (
    revision INTEGER PRIMARY KEY REFERENCES draft_revisions,
    document TEXT NOT NULL
  ) STRICT;
  CREATE TABLE parts (
    hash     BLOB PRIMARY KEY,
    document BLOB NOT NULL
  ) STRICT, WITHOUT ROWID;
)",
                                    R"(
  ALTER TABLE draft_revisions ADD COLUMN author TEXT NOT NULL DEFAULT '';
  ALTER TABLE draft_revisions ADD COLUMN note TEXT NOT NULL DEFAULT '';
  CREATE TABLE playtests (
    room            TEXT NOT NULL UNIQUE REFERENCES rooms,
    revision        INTEGER NOT NULL UNIQUE REFERENCES draft_revisions,
    title           TEXT NOT NULL,
    published_at_ms INTEGER NOT NULL
  ) STRICT;
)"};

/// The columns that read_stamp() takes. A query's own come after them.
constexpr std::string_view kSelectStamp = "SELECT revision, hash, saved_at_ms, author, note";

RoomHead read_head(const SqlRow& row) { return {row.number(0), row.digest(1), row.digest(2)}; }

DraftStamp read_stamp(const SqlRow& row) {
  return {row.number(0), row.digest(1), static_cast<int64_t>(row.number(2)), row.text(3), row.text(4)};
}

Playtest read_playtest(const SqlRow& row) {
  return {row.text(5), row.text(6), static_cast<int64_t>(row.number(7)), read_stamp(row)};
}

PlayerRecord read_player(const SqlRow& row) {
  return {static_cast<PlayerId>(row.number(0)), row.digest(1), row.digest(2), to_bytes(row.bytes(3))};
}

}  // namespace

Result<std::unique_ptr<SqliteStore>> SqliteStore::open(const Path& file) {
  return std::make_unique<SqliteStore>(DW_TRY(Sqlite::open(file, kMigrations)));
}

SqliteStore::SqliteStore(std::unique_ptr<Sqlite> database) : database_(std::move(database)) {}
SqliteStore::~SqliteStore() = default;

Result<> SqliteStore::create_room(std::string_view room, const RoomHead& head) {
  return database_->transact([&] { return insert_room(room, head); });
}

Result<> SqliteStore::insert_room(std::string_view room, const RoomHead& head) {
  if (DW_TRY(find_head(room))) return fail(ErrorCode::Conflict, "the room ", quote(room), " exists already");
  return database_->run("INSERT INTO rooms VALUES (?, 0, ?, ?, ?, x'')",
                        {room, head.revision, head.document, head.content});
}

Result<std::optional<RoomHead>> SqliteStore::find_head(std::string_view room) {
  std::optional<RoomHead> head;
  DW_TRY(database_->run("SELECT revision, document, content FROM rooms WHERE id = ?", {room},
                        [&](const SqlRow& row) { head = read_head(row); }));
  return head;
}

Result<StoredRoom> SqliteStore::claim_room(std::string_view room) {
  StoredRoom stored;
  DW_TRY(database_->transact([&]() -> Result<> {
    DW_TRY(database_->run(
        "UPDATE rooms SET epoch = epoch + 1 WHERE id = ? RETURNING revision, document, content, epoch, shared", {room},
        [&](const SqlRow& row) { stored = {row.number(3), read_head(row), to_bytes(row.bytes(4)), {}}; }));
    if (stored.epoch == 0) return fail(ErrorCode::NotFound, "there is no room ", quote(room));
    DW_TRY(database_->run("SELECT id, token_hash, document, journey FROM players WHERE room = ? ORDER BY id", {room},
                          [&](const SqlRow& row) { stored.players.push_back(read_player(row)); }));
    return {};
  }));
  return stored;
}

Result<std::vector<Digest>> SqliteStore::documents_in_use() {
  std::vector<Digest> documents;
  DW_TRY(database_->run("SELECT document FROM rooms UNION SELECT document FROM players ORDER BY 1", {},
                        [&](const SqlRow& row) { documents.push_back(row.digest(0)); }));
  return documents;
}

Result<> SqliteStore::commit(std::string_view room, const Commit& commit) {
  return database_->transact([&]() -> Result<> {
    bool held = false;
    DW_TRY(database_->run("UPDATE rooms SET shared = ? WHERE id = ? AND epoch = ? RETURNING 1",
                          {ByteView(commit.shared), room, commit.epoch}, [&](const SqlRow&) { held = true; }));
    if (!held) return fail(ErrorCode::Conflict, "epoch ", commit.epoch, " no longer holds the room ", quote(room));
    if (const auto& head = commit.head) {
      DW_TRY(database_->run("UPDATE rooms SET epoch = epoch + 1, revision = ?, document = ?, content = ? WHERE id = ?",
                            {head->revision, head->document, head->content, room}));
    }
    for (const PlayerRecord& player : commit.players) {
      DW_TRY(database_->run(
          "REPLACE INTO players VALUES (?, ?, ?, ?, ?)",
          {room, static_cast<uint64_t>(player.id), player.token_hash, player.document, ByteView(player.journey)}));
    }
    return {};
  });
}

Result<Draft> SqliteStore::latest() {
  Draft draft;
  DW_TRY(database_->run(concat(kSelectStamp, ", document FROM draft_documents JOIN draft_revisions USING (revision) ",
                               "ORDER BY revision DESC LIMIT 1"),
                        {}, [&](const SqlRow& row) { draft = {read_stamp(row), row.text(5)}; }));
  if (draft.stamp.revision == 0) return fail(ErrorCode::NotFound, "no draft has been saved");
  return draft;
}

Result<> SqliteStore::save(const Draft& draft) {
  const DraftStamp& stamp = draft.stamp;
  return database_->transact([&]() -> Result<> {
    const std::vector<DraftStamp> newest = DW_TRY(history(1, kMaxRevision));
    const uint64_t current = newest.empty() ? 0 : newest.front().revision;
    if (stamp.revision != current + 1) return fail(ErrorCode::Conflict, "the draft is now at revision ", current);
    DW_TRY(database_->run("INSERT INTO draft_revisions VALUES (?, ?, ?, ?, ?)",
                          {stamp.revision, stamp.hash, static_cast<uint64_t>(stamp.saved_at_ms),
                           std::string_view(stamp.author), std::string_view(stamp.note)}));
    DW_TRY(database_->run("DELETE FROM draft_documents"));
    DW_TRY(database_->run("INSERT INTO draft_documents VALUES (?, ?)",
                          {stamp.revision, std::string_view(draft.document)}));
    return {};
  });
}

Result<std::vector<DraftStamp>> SqliteStore::history(size_t limit, uint64_t before) {
  std::vector<DraftStamp> stamps;
  DW_TRY(database_->run(concat(kSelectStamp, " FROM draft_revisions WHERE revision < ? ORDER BY revision DESC LIMIT ?"),
                        {std::min(before, kMaxRevision), uint64_t{limit}},
                        [&](const SqlRow& row) { stamps.push_back(read_stamp(row)); }));
  return stamps;
}

Result<> SqliteStore::add_playtest(const Playtest& playtest, const RoomHead& head) {
  const uint64_t revision = playtest.source.revision;
  return database_->transact([&]() -> Result<> {
    bool added = false;
    DW_TRY(insert_room(playtest.id, head));
    DW_TRY(database_->run("INSERT INTO playtests VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING 1",
                          {std::string_view(playtest.id), revision, std::string_view(playtest.title),
                           static_cast<uint64_t>(playtest.published_at_ms)},
                          [&](const SqlRow&) { added = true; }));
    if (!added) return fail(ErrorCode::Conflict, "revision ", revision, " is published already");
    return {};
  });
}

Result<std::vector<Playtest>> SqliteStore::list_playtests() {
  std::vector<Playtest> playtests;
  DW_TRY(database_->run(concat(kSelectStamp, ", room, title, published_at_ms FROM playtests ",
                               "JOIN draft_revisions USING (revision) ORDER BY playtests.rowid DESC"),
                        {}, [&](const SqlRow& row) { playtests.push_back(read_playtest(row)); }));
  return playtests;
}

Result<> SqliteStore::record(const Digest& document, std::span<const Digest> parts) {
  return database_->transact([&]() -> Result<> {
    for (const Digest& part : parts) {
      DW_TRY(database_->run("INSERT INTO parts VALUES (?1, ?2) ON CONFLICT DO UPDATE SET document = ?2",
                            {part, document}));
    }
    return {};
  });
}

Result<std::optional<Digest>> SqliteStore::find_document(const Digest& part) {
  std::optional<Digest> document;
  DW_TRY(database_->run("SELECT document FROM parts WHERE hash = ?", {part},
                        [&](const SqlRow& row) { document = row.digest(0); }));
  return document;
}

}  // namespace dw
