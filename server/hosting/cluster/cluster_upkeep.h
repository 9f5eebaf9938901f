#pragma once

#include "authoring/draft_watch.h"
#include "hosting/rooms/rooms.h"
#include "hosting/worlds/worlds.h"

namespace dw {

/// What a server does unasked when it shares its database: it finds new holders for the rooms of a server that has
/// gone, opens those that come to it, lets go of those that it has unloaded, and hears of saves made elsewhere.
class ClusterUpkeep {
 public:
  ClusterUpkeep(Membership& membership, Rooms& rooms, Worlds& worlds);

 private:
  Result<> make_round();
  Result<> tend_own_rooms(const Lease& lease);

  Membership& membership_;
  Rooms& rooms_;
  Worlds& worlds_;
  /// At the last round, and in which lease.
  std::set<std::string> held_;
  std::string held_in_;
  Routine rounds_;
};

}  // namespace dw
