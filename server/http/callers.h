#pragma once

#include "http/endpoints.h"
#include "storage/sql/worlds/creator_keys.h"

namespace dw {

/// Makes it the call's world, and for the routes of a development room, that its room.
void enter_world(const Endpoint& route, Call& call, HostedWorld& world);

/// Finds the call's world, and fails if the caller may not use the route there. `key` is the creator's that it bears,
/// which counts for nothing in another world. This may block.
Result<> check_caller(Site& site, const Endpoint& route, const std::optional<CreatorKey>& key, Call& call);

}  // namespace dw
