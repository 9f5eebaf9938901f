#pragma once

#include <map>

#include "core/ids.h"
#include "storage/sql/players/identities.h"
#include "storage/sql/sql.h"

namespace dw {

/// Identities::of_player() for many, in few statements. Those whom the room does not know are left out.
Result<std::map<PlayerId, Identity>> identify_players(Sql& sql, std::string_view room,
                                                      std::span<const PlayerId> players);

}  // namespace dw
