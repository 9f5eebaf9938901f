#pragma once

#include "content/content.h"
#include "content/groups.h"

namespace dw {

// Each reads a member that has the role. `index` is its place among the objects. A `Solid` is left for the caller.

/// The owner's `stops`, `speed` and `wait`.
Route read_route(const Field& owner);

Platform read_platform(const GroupMember& member, uint32_t index);
Door read_door(const GroupMember& member, uint32_t index);
Prop read_prop(const GroupMember& member, uint32_t index, const Object& object);
/// Also turns the object's looks to face -Z.
Npc read_npc(const GroupMember& member, uint32_t index, Object& object);
Trigger read_trigger(const GroupMember& member, uint32_t index);
Portal read_portal(const GroupMember& member, uint32_t index);

}  // namespace dw
