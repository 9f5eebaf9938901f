#pragma once

#include <atomic>
#include <future>

#include "authoring/previews.h"
#include "hosting/cluster/cluster_upkeep.h"
#include "hosting/rooms/room_access.h"
#include "hosting/rooms/room_upkeep.h"
#include "hosting/worlds/worlds.h"

namespace dw {

/// Everything that a server runs, apart from its port: the worlds, their compiled revisions and the rooms.
class Site {
 public:
  /// `membership` is null for a server that has its storage to itself.
  Site(const Stores& stores, RoomLimits limits, ImporterSettings importer, Membership* membership);

  /// Whether it has been seeded.
  Result<bool> is_seeded() const { return DW_TRY(stores_.ledger.find_head(kDefaultRoom)).has_value(); }
  /// Once it is seeded, and before anything below.
  Result<> open();

  /// Begins to open those that are this server's alone, and waits a moment for them. A large world goes on opening.
  void open_standing_rooms();

  /// Whoever waits on a room then gives up.
  void begin_stopping() { is_stopping_ = true; }
  bool is_stopping() const { return is_stopping_; }

  /// Fails while this server should be sent no players. This may block.
  Result<> check_ready();

  /// The site's, as Storage::stores().
  const Stores& stores() const { return stores_; }
  Library& library() { return library_; }
  Membership* membership() { return membership_; }
  Rooms& rooms() { return rooms_; }
  RoomAccess& room_access() { return room_access_; }
  Previews& previews() { return previews_; }
  Worlds& worlds() { return worlds_; }

 private:
  // Each uses those above it.
  Stores stores_;
  Membership* membership_;
  Library library_;
  Rooms rooms_;
  RoomAccess room_access_{stores_, rooms_};
  Previews previews_{stores_.previews, library_};
  Worlds worlds_{stores_, library_, rooms_};
  std::optional<RoomUpkeep> room_upkeep_;
  std::optional<ClusterUpkeep> cluster_upkeep_;
  std::vector<std::future<void>> openings_;
  std::atomic<bool> is_stopping_ = false;
};

}  // namespace dw
