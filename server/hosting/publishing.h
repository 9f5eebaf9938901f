#pragma once

#include "hosting/rooms.h"

namespace dw {

/// With the two standing rooms, this stays within kMaxRooms and the published archive's count.
inline constexpr size_t kMaxPlaytests = 1000;

/// Freezes saved revisions, each in a room of its own. Any thread may call it except a room's, since it may block.
class Publishing {
 public:
  /// Declares the rooms of the stored playtests, which open when they are first used.
  Publishing(Stores stores, Library& library, Rooms& rooms, RoomLimits limits);

  /// A revision that was published before gives the same playtest. ErrorCode::Limit if there is no room for another.
  Result<Playtest> publish(uint64_t revision);

 private:
  void declare(const Playtest& playtest);

  Stores stores_;
  Library& library_;
  Rooms& rooms_;
  RoomLimits limits_;
  std::mutex mutex_;
};

}  // namespace dw
