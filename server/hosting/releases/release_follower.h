#pragma once

#include "hosting/rooms/hosted_room.h"
#include "storage/sql/worlds/release_store.h"

namespace dw {

/// Between attempts that failed for want of storage.
inline constexpr Millis kReleaseRetryMs = 1000;

/// Brings this server's public rooms onto the release that is due in each. Any thread may call it except a room's,
/// but only one at a time for a room.
class ReleaseFollower {
 public:
  ReleaseFollower(const Stores& stores, Library& library) : stores_(stores), library_(library) {}

  /// Takes the next step, and says whether there is none left: the room runs it, or cannot. This may compile a world,
  /// but does not wait for the room's players.
  Result<bool> advance(HostedRoom& room);
  /// That release, compiled.
  Result<Revision> open(const Release& release);

 private:
  struct Attempt {
    uint64_t release = 0;
    uint64_t operation = 0;
    Millis made_at = 0;
  };

  Attempt last_attempt(const std::string& room);

  Stores stores_;
  Library& library_;
  std::mutex mutex_;
  std::map<std::string, Attempt> attempts_;
};

/// Whatever the engine has compiled them to.
inline bool is_same_revision(const RoomHead& one, const RoomHead& other) {
  return one.revision == other.revision && one.document == other.document;
}

}  // namespace dw
