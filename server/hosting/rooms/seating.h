#pragma once

#include "hosting/rooms/rooms.h"
#include "storage/sql/players/identities.h"

namespace dw {

/// One place in this many is left for friends who come by a link to the room.
inline constexpr uint32_t kPlacesPerSparePlace = 8;

/// The id of the room that a player is to join who has come by the link to `home`. For a default room, that is the
/// player's last if it is still loaded, or else the oldest that has space, or else a new one. This may block.
Result<std::string> find_seat(const Stores& stores, const Rooms& rooms, std::string_view home,
                              const std::optional<Identity>& identity);

/// By room, of the public ones that are loaded on any server.
Result<std::map<std::string, uint64_t>> count_players(const Stores& stores, const Rooms& rooms);

}  // namespace dw
