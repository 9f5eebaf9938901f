#pragma once

#include "authoring/library.h"
#include "storage/sql/directory.h"

namespace dw {

inline constexpr size_t kMaxPlaytests = 1000;

/// Freezes saved revisions, and makes rooms of them. Any thread may call it except a room's, since it may block.
class Publishing {
 public:
  Publishing(const Stores& stores, Library& library) : stores_(stores), library_(library) {}

  /// A revision that was published before gives the same playtest. ErrorCode::Limit if there is no room for another.
  Result<Playtest> publish(uint64_t revision);
  /// A room with its own story and players, that is public if the room `like` is, and otherwise
  /// frozen on the same revision.
  Result<RoomEntry> make_room(std::string_view like, const RoomOptions& options);

 private:
  Stores stores_;
  Library& library_;
};

}  // namespace dw
