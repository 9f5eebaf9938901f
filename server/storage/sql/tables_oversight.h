#pragma once

#include <array>

#include "storage/sql/schema.h"

namespace dw {

/// A `day` is a day_number(), and a `world` is a world's key.
inline constexpr std::string_view kOversightTablesSql = R"(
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

/// Those that a backup keeps.
inline constexpr auto kOversightTables = std::to_array<Table>({
    {"bans", "identity, name, reason, made_by, made_at_ms, until_ms, room, address_hash"},
    {"moderators", "identity, since_ms"},
    {"visitors", "identity, world, first_day, session_began_ms, seen_ms"},
    {"play_days", "world, day, players, new_players, sessions, played_ms, returned, returned_in_week, script_errors"},
    {"session_lengths", "world, day, class, sessions"},
    {"script_errors", "world, day, script, line, message, times, last_at_ms"},
});
/// Those whose rows go with their `identity`. A ban stays, or deleting one's data would lift it.
inline constexpr auto kPersonalOversightTables = std::to_array<std::string_view>({"moderators", "visitors"});

}  // namespace dw
