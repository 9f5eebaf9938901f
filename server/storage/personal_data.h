#pragma once

#include "reflect/json.h"
#include "storage/sql/players/identities.h"

namespace dw {

/// `{journeys, progress}`: what the worlds keep of a player, for that player to read.
Result<json::object> export_play(const Stores& stores, const Identity& identity);

}  // namespace dw
