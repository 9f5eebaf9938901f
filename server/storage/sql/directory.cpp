#include "storage/sql/directory.h"

#include "storage/sql/notices.h"
#include "storage/sql/players/progress_store.h"

namespace dw {
namespace {

constexpr std::string_view kSelectEntry =
    "SELECT id, rooms.revision, document, content, coalesce(name, ''), coalesce(capacity, 0), coalesce(locked, 0), "
    "coalesce(created_at_ms, 0), coalesce(playtests.revision, 0), coalesce(needs_account, 0), rooms.world, is_public, "
    "coalesce(allows_voice, 1) FROM rooms "
    "LEFT JOIN room_settings ON room_settings.room = id LEFT JOIN playtests ON playtests.room = id ";

RoomEntry read_entry(const SqlRow& row) {
  return {.id = row.text(0),
          .head = {row.number(1), row.digest(2), row.digest(3)},
          .options = {row.text(4), static_cast<uint32_t>(row.number(5)), row.number(6) != 0, row.number(9) != 0,
                      row.number(12) != 0},
          .created_at_ms = row.time(7),
          .is_playtest = row.number(8) != 0,
          .belonging = {row.text(10), row.number(11) != 0}};
}

Invitation read_invitation(const SqlRow& row) {
  return {row.text(0), row.text(1), row.digest(2), row.time(3), row.time(4), row.text(5)};
}

Sanction read_sanction(const SqlRow& row) {
  return {static_cast<PlayerId>(row.number(0)), row.text(1), row.number(2) != 0, row.number(3) != 0, row.digest(4)};
}

}  // namespace

std::string RoomEntry::label() const {
  constexpr size_t kDigits = 10;
  if (is_playtest) return room_of_world(concat("playtest-", head.revision), belonging.world);
  return is_made() ? "room-" + sha256(id).hex().substr(0, kDigits) : id;
}

std::string_view RoomEntry::kind() const {
  if (is_playtest) return "playtest";
  if (is_made()) return "made";
  if (is_overflow_room(id)) return "overflow";
  return is_default_room(id) ? kDefaultRoom : kDevelopmentRoom;
}

Result<bool> takes_only_accounts(Sql& sql, std::string_view room) {
  return sql.finds(
      "SELECT 1 FROM room_settings WHERE room = ?1 AND needs_account = 1 UNION ALL "
      "SELECT 1 FROM rooms JOIN worlds ON key = world WHERE rooms.id = ?1 AND is_public = 1 AND needs_account = 1",
      {room});
}

Result<> Directory::add(const RoomEntry& room) {
  return sql_.transact([&]() -> Result<> {
    if (DW_TRY(count()) >= kMaxRooms) return fail(ErrorCode::Limit, "a site has at most ", kMaxRooms, " rooms");
    DW_TRY(ledger_.create_room(room.id, room.head, room.belonging));
    return store_options(room.id, room.options, room.created_at_ms);
  });
}

Result<RoomEntry> Directory::find(std::string_view room) {
  const std::optional<RoomEntry> entry = DW_TRY(sql_.first(concat(kSelectEntry, "WHERE id = ?"), {room}, read_entry));
  if (!entry) return unknown_room(room);
  return *entry;
}

Result<std::vector<RoomEntry>> Directory::list(const WorldKey& world, size_t limit, size_t offset) {
  return sql_.rows(
      concat(kSelectEntry,
             "WHERE rooms.world = ? ORDER BY coalesce(published_at_ms, nullif(created_at_ms, 0)) DESC NULLS FIRST, ",
             "id LIMIT ? OFFSET ?"),
      {world, uint64_t{limit}, uint64_t{offset}}, read_entry);
}

Result<uint64_t> Directory::count(const std::optional<WorldKey>& world) {
  return *DW_TRY(sql_.first("SELECT count(*) FROM rooms WHERE ? = 0 OR world = ?",
                            {sql_flag(world.has_value()), world.value_or("")}, number_column));
}

Result<std::vector<RoomEntry>> Directory::list_public(const WorldKey& world) {
  return sql_.rows(concat(kSelectEntry, "WHERE rooms.world = ? AND is_public = 1 ORDER BY id"), {world}, read_entry);
}

Result<> Directory::set_options(std::string_view room, const RoomOptions& options) {
  return sql_.transact([&]() -> Result<> {
    DW_TRY(store_options(room, options, 0));
    if (!is_default_room(room)) return {};
    for (const RoomEntry& other : DW_TRY(list_public(DW_TRY(find(room)).belonging.world))) {
      if (!is_overflow_room(other.id)) continue;
      RoomOptions followed = options;
      followed.name = other.options.name;
      DW_TRY(store_options(other.id, followed, 0));
      DW_TRY(Notices(sql_).post(other.id));
    }
    return {};
  });
}

Result<> Directory::store_options(std::string_view room, const RoomOptions& options, int64_t created_at_ms) {
  return sql_.run(
      "INSERT INTO room_settings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) "
      "ON CONFLICT (room) DO UPDATE SET name = ?2, capacity = ?3, locked = ?4, needs_account = ?6, allows_voice = ?7",
      {room, options.name, uint64_t{options.capacity}, sql_flag(options.locked), sql_time(created_at_ms),
       sql_flag(options.needs_account), sql_flag(options.allows_voice)});
}

Result<> Directory::remove(std::string_view room) {
  return sql_.transact([&]() -> Result<> {
    // Waits for a commit that is under way, and fences the next.
    DW_TRY(ProgressStore(sql_).take_back(room));
    for (const char* table : {"room_state", "players", "room_settings", "invitations", "sanctions", "playtests",
                              "erasures", "release_failures"}) {
      DW_TRY(sql_.run(concat("DELETE FROM ", table, " WHERE room = ?"), {room}));
    }
    return sql_.run("DELETE FROM rooms WHERE id = ?", {room});
  });
}

Result<> Directory::invite(std::string_view room, const Invitation& invitation) {
  return sql_.transact([&]() -> Result<> {
    const SqlValue now = sql_time(invitation.created_at_ms);
    DW_TRY(sql_.run("DELETE FROM invitations WHERE room = ? AND expires_at_ms <= ?", {room, now}));
    if (DW_TRY(invitations(room, 0)).size() >= kMaxInvitations) {
      return fail(ErrorCode::Limit, "a room has at most ", kMaxInvitations, " invitations; revoke one first");
    }
    return sql_.run("INSERT INTO invitations VALUES (?, ?, ?, ?, ?, ?, ?)",
                    {room, invitation.id, invitation.name, invitation.code_hash, now,
                     sql_time(invitation.expires_at_ms), invitation.maker});
  });
}

Result<std::vector<Invitation>> Directory::invitations(std::string_view room, int64_t now_ms) {
  return sql_.rows(
      "SELECT id, name, code_hash, created_at_ms, expires_at_ms, maker FROM invitations "
      "WHERE room = ? AND expires_at_ms > ? ORDER BY created_at_ms DESC, id",
      {room, sql_time(now_ms)}, read_invitation);
}

Result<> Directory::revoke(std::string_view room, std::string_view invitation) {
  if (DW_TRY(sql_.write("DELETE FROM invitations WHERE room = ? AND id = ? RETURNING 1", {room, invitation})))
    return {};
  return fail(ErrorCode::NotFound, "the room has no invitation ", quote(invitation));
}

Result<> Directory::sanction(std::string_view room, const Sanction& sanction) {
  const auto player = static_cast<uint64_t>(sanction.player);
  return sql_.transact([&]() -> Result<> {
    DW_TRY(sql_.run("DELETE FROM sanctions WHERE room = ? AND player = ?", {room, player}));
    if (!sanction.muted && !sanction.banned) return {};
    if (DW_TRY(sanctions(room)).size() >= kMaxSanctions) {
      return fail(ErrorCode::Limit, "a room mutes or bans at most ", kMaxSanctions, " players; lock it instead");
    }
    return sql_.run(
        "INSERT INTO sanctions VALUES (?, ?, ?, ?, ?, ?)",
        {room, player, sanction.name, sql_flag(sanction.muted), sql_flag(sanction.banned), sanction.address_hash});
  });
}

Result<std::vector<Sanction>> Directory::sanctions(std::string_view room) {
  return sql_.rows("SELECT player, name, muted, banned, address_hash FROM sanctions WHERE room = ? ORDER BY player",
                   {room}, read_sanction);
}

Result<std::vector<std::string>> Directory::rooms_that_ban(const Digest& identity) {
  return sql_.rows(
      "SELECT players.room FROM players JOIN sanctions ON sanctions.room = players.room AND player = id "
      "WHERE token_hash = ? AND banned = 1",
      {identity}, text_column);
}

}  // namespace dw
