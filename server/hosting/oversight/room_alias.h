#pragma once

#include "storage/sql/sql.h"

namespace dw {

/// What a moderator calls a room. A private room's id is the way into it, and cannot be worked out from this.
std::string room_alias(std::string_view room);

/// The id of the room with that alias, or ErrorCode::NotFound. What is no alias is given back as it is.
Result<std::string> resolve_room_alias(Sql& sql, std::string_view alias);

}  // namespace dw
