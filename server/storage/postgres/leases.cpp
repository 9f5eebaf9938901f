#include "storage/postgres/leases.h"

namespace dw {
namespace {

constexpr std::string_view kIsLive = "expires_at > clock_timestamp()";
/// From now, by the first value.
constexpr std::string_view kExpiry = "clock_timestamp() + ?1 * interval '1 millisecond'";

Server read_server(const SqlRow& row) { return {row.text(0), row.text(1), static_cast<uint16_t>(row.number(2))}; }

std::string lock_of(std::string_view room) { return concat("room ", room); }

}  // namespace

Result<> Leases::join(const Server& server, Millis lease_ms) {
  return database_.transact([&]() -> Result<> {
    DW_TRY(database_.run(concat("DELETE FROM servers WHERE NOT ", kIsLive)));
    return database_.run(concat("INSERT INTO servers VALUES (?2, ?3, ?4, ", kExpiry, ')'),
                         {static_cast<uint64_t>(lease_ms), server.id, server.host, uint64_t{server.port}});
  });
}

Result<bool> Leases::renew(std::string_view server, Millis lease_ms, uint64_t travelers) {
  // One statement, so that a server that is paused holds no lock on its row.
  return database_.finds(concat("UPDATE servers SET expires_at = ", kExpiry, ", travelers = ?2 WHERE id = ?3 AND ",
                                kIsLive, " RETURNING 1"),
                         {static_cast<uint64_t>(lease_ms), travelers, server});
}

Result<> Leases::begin_leaving(std::string_view server) {
  return database_.run("UPDATE servers SET leaving = TRUE WHERE id = ?", {server});
}

Result<> Leases::leave(std::string_view server) { return database_.run("DELETE FROM servers WHERE id = ?", {server}); }

Result<std::vector<Server>> Leases::live_servers() {
  return database_.rows(concat("SELECT id, host, port FROM servers WHERE ", kIsLive), {}, read_server);
}

Result<std::vector<Server>> Leases::overdue_servers(Millis silence_ms, Millis lease_ms) {
  return database_.rows(concat("SELECT id, host, port FROM servers WHERE ", kIsLive, " AND expires_at < ", kExpiry),
                        {static_cast<uint64_t>(lease_ms - silence_ms)}, read_server);
}

Result<Server> Leases::place(std::string_view room) {
  std::optional<Server> holder = DW_TRY(find_holder(room));
  if (holder) return *holder;
  DW_TRY(database_.transact([&]() -> Result<> {
    DW_TRY(database_.lock(lock_of(room)));
    if ((holder = DW_TRY(find_holder(room)))) return {};
    holder = DW_TRY(database_.first(concat("SELECT id, host, port FROM servers WHERE NOT leaving AND ", kIsLive,
                                           " ORDER BY travelers + (SELECT count(*) FROM holdings WHERE server = id), id"
                                           " LIMIT 1"),
                                    {}, read_server));
    if (!holder) return fail(ErrorCode::Unavailable, "no server can take the room just now");
    return assign(room, holder->id);
  }));
  return *holder;
}

Result<StoredRoom> Leases::claim(std::string_view room, std::string_view server) {
  StoredRoom stored;
  DW_TRY(database_.transact([&]() -> Result<> {
    DW_TRY(database_.lock(lock_of(room)));
    if (!DW_TRY(find_holder(room))) DW_TRY(assign(room, server));
    const std::optional<Server> holder = DW_TRY(find_holder(room));
    if (!holder || holder->id != server) return fail(ErrorCode::Unavailable, "the room is moving to another server");
    stored = DW_TRY(ledger_.claim_room(room));
    return {};
  }));
  return stored;
}

Result<> Leases::release(std::string_view room, std::string_view server) {
  return database_.run("DELETE FROM holdings WHERE room = ? AND server = ?", {room, server});
}

Result<std::vector<std::string>> Leases::rooms_of(std::string_view server) {
  return database_.rows("SELECT room FROM holdings WHERE server = ?", {server}, text_column);
}

Result<std::vector<std::string>> Leases::held_rooms() {
  return database_.rows(concat("SELECT room FROM holdings JOIN servers ON server = id WHERE ", kIsLive), {},
                        text_column);
}

Result<std::vector<std::string>> Leases::orphans(size_t limit) {
  return database_.rows(concat("SELECT room FROM holdings WHERE server NOT IN (SELECT id FROM servers WHERE ", kIsLive,
                               ") ORDER BY random() LIMIT ?"),
                        {uint64_t{limit}}, text_column);
}

Result<std::optional<Server>> Leases::find_holder(std::string_view room) {
  return database_.first(
      concat("SELECT id, host, port FROM holdings JOIN servers ON server = id WHERE room = ? AND ", kIsLive), {room},
      read_server);
}

Result<> Leases::assign(std::string_view room, std::string_view server) {
  return database_.run("INSERT INTO holdings VALUES (?1, ?2) ON CONFLICT (room) DO UPDATE SET server = ?2",
                       {room, server});
}

}  // namespace dw
