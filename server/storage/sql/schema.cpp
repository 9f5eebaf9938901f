#include "storage/sql/schema.h"

#include <array>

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
)"};

constexpr auto kTables = std::to_array<Table>({
    {"rooms", "id, epoch, revision, document, content, shared"},
    {.name = "room_state", .columns = "room, key, value", .first_schema = 4},
    {"players", "room, id, token_hash, document, journey"},
    {"draft_revisions", "revision, hash, saved_at_ms, author, note"},
    {"draft_documents", "revision, document"},
    {"parts", "hash, document"},
    {"playtests", "room, revision, title, published_at_ms", "rowid"},
    {"room_settings", "room, name, capacity, locked, created_at_ms"},
    {.name = "invitations", .columns = "room, id, name, code_hash, created_at_ms, expires_at_ms", .last_schema = 2},
    {.name = "invitations",
     .columns = "room, id, name, code_hash, created_at_ms, expires_at_ms, maker",
     .first_schema = 3},
    {"sanctions", "room, player, name, muted, banned, address_hash"},
    {"creator_keys", "id, name, key_hash, created_at_ms"},
    {"file_history", "creator, author, folder, pull, is_pull, earlier_pull, base, document", "rowid", 3},
    {"model_files", "hash, file, name", "rowid", 3},
});

}  // namespace

Migrations sqlite_migrations() { return kSqlite; }
Migrations postgres_migrations() { return kPostgres; }

std::vector<Table> lasting_tables(size_t schema) {
  std::vector<Table> tables(kTables.begin(), kTables.end());
  std::erase_if(tables, [=](const Table& table) { return schema < table.first_schema || schema > table.last_schema; });
  return tables;
}

}  // namespace dw
