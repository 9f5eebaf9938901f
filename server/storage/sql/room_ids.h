#pragma once

#include <string>

#include "core/text.h"

namespace dw {

// The ids of the rooms that every world has. All other ids are secrets, in hexadecimal.

/// The first world's.
inline constexpr std::string_view kDefaultRoom = "default";
inline constexpr std::string_view kDevelopmentRoom = "development";
inline constexpr std::string_view kOverflowPrefix = "public-";

inline std::string room_of_world(std::string_view room, std::string_view world) {
  return concat(room, world.empty() ? "" : "-", world);
}

inline std::string default_room_of(std::string_view world) { return room_of_world(kDefaultRoom, world); }
inline std::string development_room_of(std::string_view world) { return room_of_world(kDevelopmentRoom, world); }
/// The default room is the first, so these count from 2.
inline std::string overflow_room_of(std::string_view world, size_t number) {
  return room_of_world(concat(kOverflowPrefix, number), world);
}

inline bool is_default_room(std::string_view room) { return room.starts_with(kDefaultRoom); }
inline bool is_development_room(std::string_view room) { return room.starts_with(kDevelopmentRoom); }
/// Of a development room, which need not have been started.
inline std::string_view world_of_development_room(std::string_view room) {
  return room.substr(std::min(room.size(), kDevelopmentRoom.size() + 1));
}
inline bool is_overflow_room(std::string_view room) { return room.starts_with(kOverflowPrefix); }

}  // namespace dw
