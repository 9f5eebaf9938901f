#include <vector>

#include "core/text.h"
#include "storage/sql/schema/migrations.h"
#include "storage/sql/schema/shared_steps.h"

namespace dw {
namespace {

const std::vector<std::string> kMigrations = {
    R"(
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
    concat(R"(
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
)",
           kAddWorldsAndPlayers, kAddAccounts, kAddOversight, kAddAvatars, kAddSafety)};

}  // namespace

Migrations sqlite_migrations() { return kMigrations; }

}  // namespace dw
