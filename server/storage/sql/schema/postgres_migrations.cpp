#include <vector>

#include <boost/algorithm/string/replace.hpp>

#include "core/text.h"
#include "storage/sql/schema/migrations.h"
#include "storage/sql/schema/shared_steps.h"

namespace dw {
namespace {

std::string for_postgres(std::string sql) {
  boost::replace_all(sql, " INTEGER", " BIGINT");
  boost::replace_all(sql, " BLOB", " BYTEA");
  boost::replace_all(sql, ") STRICT;", ");");
  boost::replace_all(sql, " /* rowid */", ", rowid BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY");
  return sql;
}

// A `rowid` here stands in for SQLite's own, which counts insertions.
const std::vector<std::string> kMigrations = {
    R"(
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
    concat(R"(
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
)",
           for_postgres(concat(kAddWorldsAndPlayers, kAddAccounts, kAddOversight, kAddAvatars, kAddSafety)))};

}  // namespace

Migrations postgres_migrations() { return kMigrations; }

}  // namespace dw
