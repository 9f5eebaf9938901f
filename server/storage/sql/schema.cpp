#include "storage/sql/schema.h"

#include <array>

#include <boost/algorithm/string/replace.hpp>

#include "core/text.h"
#include "storage/sql/tables_accounts.h"
#include "storage/sql/tables_oversight.h"

namespace dw {
namespace {

// Sites in use were made by these. Add to both lists, and to kTables; never edit an entry.

constexpr std::array kSqlite = {R"(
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
)",
                                R"(
  CREATE TABLE room_settings (
    room          TEXT PRIMARY KEY REFERENCES rooms,
    name          TEXT NOT NULL,
    capacity      INTEGER NOT NULL,
    locked        INTEGER NOT NULL,
    created_at_ms INTEGER NOT NULL
  ) STRICT;
  CREATE TABLE invitations (
    room          TEXT NOT NULL REFERENCES rooms,
    id            TEXT NOT NULL,
    name          TEXT NOT NULL,
    code_hash     BLOB NOT NULL,
    created_at_ms INTEGER NOT NULL,
    expires_at_ms INTEGER NOT NULL,
    PRIMARY KEY (room, id)
  ) STRICT;
  CREATE TABLE sanctions (
    room         TEXT NOT NULL REFERENCES rooms,
    player       INTEGER NOT NULL,
    name         TEXT NOT NULL,
    muted        INTEGER NOT NULL,
    banned       INTEGER NOT NULL,
    address_hash BLOB NOT NULL,
    PRIMARY KEY (room, player)
  ) STRICT;
  CREATE TABLE creator_keys (
    id            TEXT PRIMARY KEY,
    name          TEXT NOT NULL,
    key_hash      BLOB NOT NULL UNIQUE,
    created_at_ms INTEGER NOT NULL
  ) STRICT;
  CREATE TABLE previews (
    id            TEXT PRIMARY KEY,
    hash          BLOB NOT NULL,
    expires_at_ms INTEGER NOT NULL,
    document      TEXT NOT NULL
  ) STRICT;
  CREATE TABLE preview_parts (
    preview TEXT NOT NULL REFERENCES previews ON DELETE CASCADE,
    hash    BLOB NOT NULL,
    PRIMARY KEY (preview, hash)
  ) STRICT;
)",
                                R"(
  CREATE INDEX players_by_token ON players (room, token_hash);
)",
                                R"(
  ALTER TABLE invitations ADD COLUMN maker TEXT NOT NULL DEFAULT '';
  CREATE TABLE file_history (
    creator      TEXT NOT NULL,
    author       TEXT NOT NULL,
    folder       BLOB NOT NULL,
    pull         TEXT NOT NULL,
    is_pull      INTEGER NOT NULL,
    earlier_pull TEXT NOT NULL,
    base         BLOB NOT NULL,
    document     BLOB NOT NULL
  ) STRICT;
  CREATE INDEX file_history_by_pull ON file_history (pull);
  CREATE TABLE model_files (
    hash BLOB NOT NULL,
    file TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (hash, file)
  ) STRICT;
  CREATE INDEX model_files_by_name ON model_files (name);
)",
                                R"(
  CREATE TABLE room_state (
    room  TEXT NOT NULL REFERENCES rooms,
    key   BLOB NOT NULL,
    value BLOB NOT NULL,
    PRIMARY KEY (room, key)
  ) STRICT;
)",
                                R"(
  CREATE TABLE new_draft_revisions (
    revision    INTEGER NOT NULL,
    hash        BLOB NOT NULL,
    saved_at_ms INTEGER NOT NULL,
    author      TEXT NOT NULL,
    note        TEXT NOT NULL,
    world       TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (world, revision)
  ) STRICT;
  CREATE TABLE new_draft_documents (
    revision INTEGER NOT NULL,
    document TEXT NOT NULL,
    world    TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (world, revision),
    FOREIGN KEY (world, revision) REFERENCES new_draft_revisions
  ) STRICT;
  CREATE TABLE new_playtests (
    room            TEXT NOT NULL UNIQUE REFERENCES rooms,
    revision        INTEGER NOT NULL,
    title           TEXT NOT NULL,
    published_at_ms INTEGER NOT NULL,
    world           TEXT NOT NULL DEFAULT '',
    UNIQUE (world, revision),
    FOREIGN KEY (world, revision) REFERENCES new_draft_revisions
  ) STRICT;
  CREATE TABLE new_model_files (
    hash  BLOB NOT NULL,
    file  TEXT NOT NULL,
    name  TEXT NOT NULL,
    world TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (world, hash, file)
  ) STRICT;
  INSERT INTO new_draft_revisions SELECT *, '' FROM draft_revisions;
  INSERT INTO new_draft_documents SELECT *, '' FROM draft_documents;
  INSERT INTO new_playtests SELECT *, '' FROM playtests ORDER BY rowid;
  INSERT INTO new_model_files SELECT *, '' FROM model_files ORDER BY rowid;
  DROP TABLE draft_documents;
  DROP TABLE playtests;
  DROP TABLE draft_revisions;
  DROP TABLE model_files;
  ALTER TABLE new_draft_revisions RENAME TO draft_revisions;
  ALTER TABLE new_draft_documents RENAME TO draft_documents;
  ALTER TABLE new_playtests RENAME TO playtests;
  ALTER TABLE new_model_files RENAME TO model_files;
  CREATE INDEX model_files_by_name ON model_files (name);
)"};

// A `rowid` here stands in for SQLite's own, which counts insertions.
constexpr std::array kPostgres = {R"(
  CREATE TABLE rooms (
    id       TEXT PRIMARY KEY,
    epoch    BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    document BYTEA NOT NULL,
    content  BYTEA NOT NULL,
    shared   BYTEA NOT NULL
  );
  CREATE TABLE players (
    room       TEXT NOT NULL REFERENCES rooms,
    id         BIGINT NOT NULL,
    token_hash BYTEA NOT NULL,
    document   BYTEA NOT NULL,
    journey    BYTEA NOT NULL,
    PRIMARY KEY (room, id)
  );
  CREATE TABLE draft_revisions (
    revision    BIGINT PRIMARY KEY,
    hash        BYTEA NOT NULL,
    saved_at_ms BIGINT NOT NULL,
    author      TEXT NOT NULL,
    note        TEXT NOT NULL
  );
  CREATE TABLE draft_documents (
    revision BIGINT PRIMARY KEY REFERENCES draft_revisions,
    document TEXT NOT NULL
  );
  CREATE TABLE parts (
    hash     BYTEA PRIMARY KEY,
    document BYTEA NOT NULL
  );
  CREATE TABLE playtests (
    room            TEXT NOT NULL UNIQUE REFERENCES rooms,
    revision        BIGINT NOT NULL UNIQUE REFERENCES draft_revisions,
    title           TEXT NOT NULL,
    published_at_ms BIGINT NOT NULL,
    rowid           BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY
  );
  CREATE TABLE room_settings (
    room          TEXT PRIMARY KEY REFERENCES rooms,
    name          TEXT NOT NULL,
    capacity      BIGINT NOT NULL,
    locked        BIGINT NOT NULL,
    created_at_ms BIGINT NOT NULL
  );
  CREATE TABLE invitations (
    room          TEXT NOT NULL REFERENCES rooms,
    id            TEXT NOT NULL,
    name          TEXT NOT NULL,
    code_hash     BYTEA NOT NULL,
    created_at_ms BIGINT NOT NULL,
    expires_at_ms BIGINT NOT NULL,
    PRIMARY KEY (room, id)
  );
  CREATE TABLE sanctions (
    room         TEXT NOT NULL REFERENCES rooms,
    player       BIGINT NOT NULL,
    name         TEXT NOT NULL,
    muted        BIGINT NOT NULL,
    banned       BIGINT NOT NULL,
    address_hash BYTEA NOT NULL,
    PRIMARY KEY (room, player)
  );
  CREATE TABLE creator_keys (
    id            TEXT PRIMARY KEY,
    name          TEXT NOT NULL,
    key_hash      BYTEA NOT NULL UNIQUE,
    created_at_ms BIGINT NOT NULL
  );
  CREATE TABLE previews (
    id            TEXT PRIMARY KEY,
    hash          BYTEA NOT NULL,
    expires_at_ms BIGINT NOT NULL,
    document      TEXT NOT NULL,
    rowid         BIGINT GENERATED ALWAYS AS IDENTITY
  );
  CREATE TABLE preview_parts (
    preview TEXT NOT NULL REFERENCES previews ON DELETE CASCADE,
    hash    BYTEA NOT NULL,
    PRIMARY KEY (preview, hash)
  );

  CREATE TABLE documents (
    archive TEXT NOT NULL,
    hash    BYTEA NOT NULL,
    packed  BYTEA NOT NULL,
    PRIMARY KEY (archive, hash)
  );
  CREATE TABLE assets (
    hash  BYTEA PRIMARY KEY,
    bytes BYTEA NOT NULL
  );
  CREATE TABLE cooked (
    source  BYTEA PRIMARY KEY,
    version BYTEA NOT NULL,
    bytes   BYTEA NOT NULL
  );
  CREATE TABLE secrets (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
  );

  CREATE TABLE servers (
    id         TEXT PRIMARY KEY,
    host       TEXT NOT NULL,
    port       BIGINT NOT NULL,
    expires_at TIMESTAMPTZ NOT NULL,
    travelers  BIGINT NOT NULL DEFAULT 0,
    leaving    BOOLEAN NOT NULL DEFAULT FALSE
  );
  CREATE TABLE holdings (
    room   TEXT PRIMARY KEY,
    server TEXT NOT NULL
  );
  CREATE INDEX ON holdings (server);
)",
                                  R"(
  CREATE INDEX players_by_token ON players (room, token_hash);
)",
                                  R"(
  ALTER TABLE invitations ADD COLUMN maker TEXT NOT NULL DEFAULT '';
  CREATE TABLE file_history (
    creator      TEXT NOT NULL,
    author       TEXT NOT NULL,
    folder       BYTEA NOT NULL,
    pull         TEXT NOT NULL,
    is_pull      BIGINT NOT NULL,
    earlier_pull TEXT NOT NULL,
    base         BYTEA NOT NULL,
    document     BYTEA NOT NULL,
    rowid        BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY
  );
  CREATE INDEX file_history_by_pull ON file_history (pull);
  CREATE TABLE model_files (
    hash  BYTEA NOT NULL,
    file  TEXT NOT NULL,
    name  TEXT NOT NULL,
    rowid BIGINT GENERATED ALWAYS AS IDENTITY,
    PRIMARY KEY (hash, file)
  );
  CREATE INDEX model_files_by_name ON model_files (name);
)",
                                  R"(
  CREATE TABLE room_state (
    room  TEXT NOT NULL REFERENCES rooms,
    key   BYTEA NOT NULL,
    value BYTEA NOT NULL,
    PRIMARY KEY (room, key)
  );
)",
                                  R"(
  ALTER TABLE draft_revisions ADD COLUMN world TEXT NOT NULL DEFAULT '',
    DROP CONSTRAINT draft_revisions_pkey CASCADE, ADD PRIMARY KEY (world, revision);
  ALTER TABLE draft_documents ADD COLUMN world TEXT NOT NULL DEFAULT '',
    DROP CONSTRAINT draft_documents_pkey, ADD PRIMARY KEY (world, revision),
    ADD FOREIGN KEY (world, revision) REFERENCES draft_revisions;
  ALTER TABLE playtests ADD COLUMN world TEXT NOT NULL DEFAULT '',
    DROP CONSTRAINT playtests_revision_key, ADD UNIQUE (world, revision),
    ADD FOREIGN KEY (world, revision) REFERENCES draft_revisions;
  ALTER TABLE model_files ADD COLUMN world TEXT NOT NULL DEFAULT '',
    DROP CONSTRAINT model_files_pkey, ADD PRIMARY KEY (world, hash, file);
)"};

// What both do next, in SQLite's words.
constexpr std::string_view kWorldsAndPlayers = R"(
  ALTER TABLE rooms ADD COLUMN world TEXT NOT NULL DEFAULT '';
  ALTER TABLE rooms ADD COLUMN is_public INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE room_settings ADD COLUMN needs_account INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE creator_keys ADD COLUMN world TEXT NOT NULL DEFAULT '';
  ALTER TABLE file_history ADD COLUMN world TEXT NOT NULL DEFAULT '';
  ALTER TABLE previews ADD COLUMN world TEXT NOT NULL DEFAULT '';
  CREATE INDEX rooms_by_world ON rooms (world);
  CREATE INDEX players_by_identity ON players (token_hash);
  CREATE TABLE worlds (
    key           TEXT PRIMARY KEY,
    id            TEXT NOT NULL UNIQUE,
    description   TEXT NOT NULL,
    listed        INTEGER NOT NULL,
    needs_account INTEGER NOT NULL,
    created_at_ms INTEGER NOT NULL
  ) STRICT;
  CREATE TABLE world_blobs (
    hash  BLOB NOT NULL,
    world TEXT NOT NULL,
    PRIMARY KEY (hash, world)
  ) STRICT;
  CREATE TABLE releases (
    world       TEXT NOT NULL REFERENCES worlds,
    number      INTEGER NOT NULL,
    revision    INTEGER NOT NULL,
    document    BLOB NOT NULL,
    content     BLOB NOT NULL,
    name        TEXT NOT NULL,
    title       TEXT NOT NULL,
    room        TEXT NOT NULL,
    author      TEXT NOT NULL,
    made_at_ms  INTEGER NOT NULL,
    is_rollback INTEGER NOT NULL,
    previous    INTEGER NOT NULL,
    PRIMARY KEY (world, number)
  ) STRICT;
  CREATE TABLE release_failures (
    room   TEXT PRIMARY KEY REFERENCES rooms,
    number INTEGER NOT NULL,
    reason TEXT NOT NULL
  ) STRICT;
  CREATE TABLE tokens (
    hash          BLOB PRIMARY KEY,
    identity      BLOB NOT NULL,
    created_at_ms INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX tokens_by_identity ON tokens (identity);
  CREATE TABLE progress (
    identity BLOB NOT NULL,
    world    TEXT NOT NULL,
    room     TEXT NOT NULL,
    player   INTEGER NOT NULL,
    held     INTEGER NOT NULL,
    wanted   INTEGER NOT NULL,
    PRIMARY KEY (identity, world)
  ) STRICT;
  CREATE INDEX progress_held ON progress (room, player) WHERE held = 1;
  CREATE TABLE progress_rows (
    identity BLOB NOT NULL,
    world    TEXT NOT NULL,
    key      BLOB NOT NULL,
    value    BLOB NOT NULL,
    PRIMARY KEY (identity, world, key)
  ) STRICT;
  CREATE TABLE boards (
    world   TEXT NOT NULL,
    board   TEXT NOT NULL,
    version INTEGER NOT NULL,
    scored_at_ms INTEGER NOT NULL,
    PRIMARY KEY (world, board)
  ) STRICT;
  CREATE TABLE scores (
    identity BLOB NOT NULL,
    world    TEXT NOT NULL,
    board    TEXT NOT NULL,
    standing INTEGER NOT NULL,
    at_ms    INTEGER NOT NULL,
    entry    BLOB NOT NULL,
    PRIMARY KEY (identity, world, board)
  ) STRICT;
  CREATE INDEX scores_by_standing ON scores (world, board, standing, at_ms);
  CREATE TABLE erasures (
    room     TEXT NOT NULL REFERENCES rooms,
    player   INTEGER NOT NULL,
    identity BLOB NOT NULL,
    PRIMARY KEY (room, player)
  ) STRICT;
  CREATE TABLE notices (
    room   TEXT NOT NULL,
    player INTEGER NOT NULL,
    reason TEXT NOT NULL
  ) STRICT;
  CREATE TABLE audit_log (
    at_ms   INTEGER NOT NULL,
    scope   TEXT NOT NULL,
    role    TEXT NOT NULL,
    who     TEXT NOT NULL,
    action  TEXT NOT NULL,
    subject TEXT NOT NULL,
    detail  TEXT NOT NULL /* rowid */
  ) STRICT;
)";

std::string for_postgres(std::string sql) {
  boost::replace_all(sql, " INTEGER", " BIGINT");
  boost::replace_all(sql, " BLOB", " BYTEA");
  boost::replace_all(sql, ") STRICT;", ");");
  boost::replace_all(sql, " /* rowid */", ", rowid BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY");
  return sql;
}

/// With `more` at the end of the last.
std::vector<std::string> with_ending(std::span<const char* const> scripts, std::string_view more) {
  std::vector<std::string> all(scripts.begin(), scripts.end());
  all.back() += more;
  return all;
}

constexpr auto kTables = std::to_array<Table>({
    {"rooms", "id, epoch, revision, document, content, shared", "1", 1, {{5, "world, is_public"}}},
    {"room_state", "room, key, value", "1", 4},
    {"players", "room, id, token_hash, document, journey"},
    {"draft_revisions", "revision, hash, saved_at_ms, author, note", "1", 1, {{5, "world"}}},
    {"draft_documents", "revision, document", "1", 1, {{5, "world"}}},
    {"parts", "hash, document"},
    {"playtests", "room, revision, title, published_at_ms", "rowid", 1, {{5, "world"}}},
    {"room_settings", "room, name, capacity, locked, created_at_ms", "1", 1, {{5, "needs_account"}}},
    {"invitations", "room, id, name, code_hash, created_at_ms, expires_at_ms", "1", 1, {{3, "maker"}}},
    {"sanctions", "room, player, name, muted, banned, address_hash"},
    {"creator_keys", "id, name, key_hash, created_at_ms", "1", 1, {{5, "world"}}},
    {"file_history",
     "creator, author, folder, pull, is_pull, earlier_pull, base, document",
     "rowid",
     3,
     {{5, "world"}}},
    {"model_files", "hash, file, name", "rowid", 3, {{5, "world"}}},
    {"worlds", "key, id, description, listed, needs_account, created_at_ms", "1", 5},
    {"world_blobs", "hash, world", "1", 5},
    {"releases",
     "world, number, revision, document, content, name, title, room, author, made_at_ms, is_rollback, previous", "1",
     5},
    {"release_failures", "room, number, reason", "1", 5},
    {"tokens", "hash, identity, created_at_ms", "1", 5},
    {"progress", "identity, world, room, player, held, wanted", "1", 5},
    {"progress_rows", "identity, world, key, value", "1", 5},
    {"boards", "world, board, version, scored_at_ms", "1", 5},
    {"scores", "identity, world, board, standing, at_ms, entry", "1", 5},
    {"erasures", "room, player, identity", "1", 5},
    {"notices", "room, player, reason", "1", 5},
    {"audit_log", "at_ms, scope, role, who, action, subject, detail", "rowid", 5},
});

}  // namespace

Migrations sqlite_migrations() {
  static const std::vector<std::string> all =
      with_ending(kSqlite, concat(kWorldsAndPlayers, kAccountTablesSql, kOversightTablesSql));
  return all;
}

Migrations postgres_migrations() {
  static const std::vector<std::string> all =
      with_ending(kPostgres, for_postgres(concat(kWorldsAndPlayers, kAccountTablesSql, kOversightTablesSql)));
  return all;
}

std::vector<Table> lasting_tables(size_t schema) {
  std::vector<Table> tables(kTables.begin(), kTables.end());
  if (schema >= 5) tables.insert(tables.end(), kAccountTables.begin(), kAccountTables.end());
  if (schema >= 5) tables.insert(tables.end(), kOversightTables.begin(), kOversightTables.end());
  std::erase_if(tables, [=](const Table& table) { return schema < table.first_schema; });
  for (Table& table : tables) {
    if (table.added && schema < table.added->schema) table.added.reset();
  }
  return tables;
}

std::vector<std::string_view> personal_tables() {
  std::vector<std::string_view> tables(kPersonalOversightTables.begin(), kPersonalOversightTables.end());
  tables.insert(tables.end(), kPersonalAccountTables.begin(), kPersonalAccountTables.end());
  return tables;
}

}  // namespace dw
