#pragma once

#include "storage/postgres/postgres.h"
#include "storage/stores.h"

namespace dw {

/// One lease of one process. After a lapse, the process joins again under a new id.
struct Server {
  /// Known only through the database, so it also proves that a request was relayed by a server.
  std::string id;
  /// Where the others reach it. Numeric.
  std::string host;
  uint16_t port = 0;
};

/// Which server holds which room. A server's one lease, on the database's clock, covers all of its rooms; once it has
/// run out it is never renewed, and they are anyone's to take.
class Leases {
 public:
  Leases(Postgres& database, Ledger& ledger) : database_(database), ledger_(ledger) {}

  Result<> join(const Server& server, Millis lease_ms);
  /// False if the lease has run out.
  Result<bool> renew(std::string_view server, Millis lease_ms, uint64_t travelers);
  /// It is given no more rooms.
  Result<> begin_leaving(std::string_view server);
  Result<> leave(std::string_view server);
  Result<std::vector<Server>> live_servers();
  /// Those that have gone unrenewed for so long, of a lease of that length.
  Result<std::vector<Server>> overdue_servers(Millis silence_ms, Millis lease_ms);
  /// As Postgres::own_address().
  Result<std::string> own_address() { return database_.own_address(); }

  /// The room's holder. One that has none goes to the server with the fewest rooms and travelers.
  Result<Server> place(std::string_view room);
  /// Ledger::claim_room(), in one transaction with checking that the room is free or this server's.
  Result<StoredRoom> claim(std::string_view room, std::string_view server);
  Result<> release(std::string_view room, std::string_view server);

  Result<std::vector<std::string>> rooms_of(std::string_view server);
  /// By any server that is alive.
  Result<std::vector<std::string>> held_rooms();
  /// Rooms whose holder's lease has run out.
  Result<std::vector<std::string>> orphans(size_t limit);

 private:
  Result<std::optional<Server>> find_holder(std::string_view room);
  Result<> assign(std::string_view room, std::string_view server);

  Postgres& database_;
  Ledger& ledger_;
};

}  // namespace dw
