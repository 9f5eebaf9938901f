#pragma once

#include "content/object_frame.h"
#include "content/read_pieces.h"

namespace dw {

enum class Role : uint8_t { Platform, Door, Pickup, Prop, Npc, Trigger, Portal, None };

/// Of any role but None.
std::string_view key_of(Role role);
inline bool is_body(Role role) { return role == Role::Platform || role == Role::Door; }

/// An object's definition, and where its groups put it. Indices are into the place's objects.
struct GroupMember {
  std::string id;
  Field field;
  Role role = Role::None;
  ObjectFrame frame;
  bool visible = true;
  /// The nearest ancestor that is a platform, a door or animated.
  std::optional<uint32_t> carrier;
  /// The platform or door that it is, or is inside.
  std::optional<uint32_t> body;
  Pose pose_in_body;
};

/// As though it were in no group.
GroupMember read_member(const Field& field);

/// A place's `objects`, sorted by id.
std::vector<GroupMember> read_members(const Field& list);

}  // namespace dw
