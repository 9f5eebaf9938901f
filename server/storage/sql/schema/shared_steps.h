#pragma once

#include <string_view>

// Parts of migrations that are the same for both databases, in SQLite's words.

namespace dw {

inline constexpr std::string_view kAddWorldsAndPlayers = R"(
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

/// An empty password_hash, linking or proof_hash is none.
inline constexpr std::string_view kAddAccounts = R"(
  CREATE TABLE accounts (
    identity      BLOB PRIMARY KEY,
    name          TEXT NOT NULL,
    name_key      TEXT NOT NULL,
    tag           TEXT NOT NULL,
    password_hash BLOB NOT NULL,
    created_at_ms INTEGER NOT NULL,
    UNIQUE (name_key, tag)
  ) STRICT;
  CREATE INDEX accounts_by_password ON accounts (name_key, password_hash);
  CREATE TABLE account_salt (
    id   INTEGER PRIMARY KEY,
    salt TEXT NOT NULL
  ) STRICT;
  CREATE TABLE recovery_codes (
    code_hash BLOB PRIMARY KEY,
    identity  BLOB NOT NULL REFERENCES accounts
  ) STRICT;
  CREATE INDEX recovery_codes_by_identity ON recovery_codes (identity);
  CREATE TABLE provider_links (
    identity BLOB PRIMARY KEY REFERENCES accounts,
    issuer   TEXT NOT NULL,
    subject  TEXT NOT NULL,
    UNIQUE (issuer, subject)
  ) STRICT;
  CREATE TABLE known_addresses (
    identity     BLOB NOT NULL REFERENCES accounts,
    address_hash BLOB NOT NULL,
    at_ms        INTEGER NOT NULL,
    PRIMARY KEY (identity, address_hash)
  ) STRICT;
  CREATE TABLE try_counts (
    subject  BLOB PRIMARY KEY,
    tries    INTEGER NOT NULL,
    until_ms INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX try_counts_by_time ON try_counts (until_ms);
  CREATE TABLE provider_attempts (
    attempt_hash BLOB PRIMARY KEY,
    state_hash   BLOB NOT NULL UNIQUE,
    nonce        TEXT NOT NULL,
    verifier     TEXT NOT NULL,
    redirect_url TEXT NOT NULL,
    linking      BLOB NOT NULL,
    until_ms     INTEGER NOT NULL,
    returned     INTEGER NOT NULL,
    subject      TEXT NOT NULL,
    name         TEXT NOT NULL,
    proof_hash   BLOB NOT NULL
  ) STRICT;
  CREATE INDEX provider_attempts_by_time ON provider_attempts (until_ms);
)";

/// A `day` is a day_number(), and a `world` is a world's key.
inline constexpr std::string_view kAddOversight = R"(
  CREATE TABLE bans (
    identity     BLOB PRIMARY KEY,
    name         TEXT NOT NULL,
    reason       TEXT NOT NULL,
    made_by      TEXT NOT NULL,
    made_at_ms   INTEGER NOT NULL,
    until_ms     INTEGER NOT NULL,
    room         TEXT NOT NULL,
    address_hash BLOB NOT NULL
  ) STRICT;
  CREATE TABLE moderators (
    identity BLOB PRIMARY KEY,
    since_ms INTEGER NOT NULL
  ) STRICT;
  CREATE TABLE visitors (
    identity         BLOB NOT NULL,
    world            TEXT NOT NULL,
    first_day        INTEGER NOT NULL,
    session_began_ms INTEGER NOT NULL,
    seen_ms          INTEGER NOT NULL,
    PRIMARY KEY (identity, world)
  ) STRICT;
  CREATE TABLE play_days (
    world            TEXT NOT NULL,
    day              INTEGER NOT NULL,
    players          INTEGER NOT NULL,
    new_players      INTEGER NOT NULL,
    sessions         INTEGER NOT NULL,
    played_ms        INTEGER NOT NULL,
    returned         INTEGER NOT NULL,
    returned_in_week INTEGER NOT NULL,
    script_errors    INTEGER NOT NULL,
    PRIMARY KEY (world, day)
  ) STRICT;
  CREATE TABLE session_lengths (
    world    TEXT NOT NULL,
    day      INTEGER NOT NULL,
    class    INTEGER NOT NULL,
    sessions INTEGER NOT NULL,
    PRIMARY KEY (world, day, class)
  ) STRICT;
  CREATE TABLE script_errors (
    world      TEXT NOT NULL,
    day        INTEGER NOT NULL,
    script     TEXT NOT NULL,
    line       INTEGER NOT NULL,
    message    TEXT NOT NULL,
    times      INTEGER NOT NULL,
    last_at_ms INTEGER NOT NULL,
    PRIMARY KEY (world, day, script, line, message)
  ) STRICT;
)";

/// `bytes` counts its parts too.
inline constexpr std::string_view kAddAvatars = R"(
  CREATE TABLE avatars (
    identity BLOB NOT NULL,
    world    TEXT NOT NULL,
    hash     BLOB NOT NULL,
    bytes    INTEGER NOT NULL,
    importer BLOB NOT NULL,
    cooked   BLOB NOT NULL,
    file     BLOB NOT NULL,
    PRIMARY KEY (identity, world)
  ) STRICT;
  CREATE INDEX avatars_by_hash ON avatars (hash);
  CREATE TABLE avatar_parts (
    identity BLOB NOT NULL,
    world    TEXT NOT NULL,
    hash     BLOB NOT NULL,
    data     BLOB NOT NULL,
    PRIMARY KEY (identity, world, hash)
  ) STRICT;
  CREATE INDEX avatar_parts_by_hash ON avatar_parts (hash);
  CREATE TABLE removed_avatars (
    hash  BLOB PRIMARY KEY,
    at_ms INTEGER NOT NULL
  ) STRICT;
)";

/// A block that no longer `holds` stays until its rooms have heard. A report's `identity` is its reporter's.
inline constexpr std::string_view kAddSafety = R"(
  ALTER TABLE room_settings ADD COLUMN allows_voice INTEGER NOT NULL DEFAULT 1;
  CREATE TABLE blocks (
    identity      BLOB NOT NULL,
    blocked       BLOB NOT NULL,
    name          TEXT NOT NULL,
    holds         INTEGER NOT NULL,
    changed_at_ms INTEGER NOT NULL,
    PRIMARY KEY (identity, blocked)
  ) STRICT;
  CREATE INDEX blocks_by_blocked ON blocks (blocked);
  CREATE INDEX blocks_by_time ON blocks (changed_at_ms);
  CREATE TABLE reports (
    id         BLOB PRIMARY KEY,
    identity   BLOB NOT NULL,
    reporter   TEXT NOT NULL,
    room       TEXT NOT NULL,
    player     INTEGER NOT NULL,
    name       TEXT NOT NULL,
    reason     TEXT NOT NULL,
    note       TEXT NOT NULL,
    chat       TEXT NOT NULL,
    made_at_ms INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX reports_by_identity ON reports (identity);
  CREATE INDEX reports_by_time ON reports (made_at_ms);
)";

}  // namespace dw
