#pragma once

#include "content/reading/read_object.h"

namespace dw {

/// An object's definition, and where its groups put it. Indices are into the place's objects.
struct GroupMember : ObjectHeader {
  Field field;
  ObjectFrame frame;
  /// The nearest ancestor that is a platform, a door, animated or dynamic.
  std::optional<uint32_t> carrier{};
  /// One of the first three is around it.
  bool is_in_motion = false;
  bool can_appear = is_dynamic;
  /// The platform or door that it is, or is inside.
  std::optional<uint32_t> body{};
  Pose pose_in_body{};

  /// As though it were in no group.
  static GroupMember read(const Field& field, const ObjectReader& reader);
};

/// Some objects of a list, with all of their ancestors among them, sorted by id.
std::vector<GroupMember> read_members(std::span<const Field> objects, const Field& list);

}  // namespace dw
