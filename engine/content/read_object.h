#pragma once

#include "content/colliders.h"
#include "content/groups.h"

namespace dw {

/// How an object or a template looks and sounds.
Object read_object(const GroupMember& member, const Assets& assets);

Solidity read_solidity(const GroupMember& member);

/// A clip of the member's `model`, if the field is there.
std::optional<uint32_t> read_own_clip(const Field& field, const GroupMember& member, const Object& object);

}  // namespace dw
