#include "content/reading/groups.h"

#include <algorithm>

#include "core/limits.h"

namespace dw {
namespace {

/// False also for a matrix that is not finite.
bool stretches_at_most(const Mat44& matrix, float limit) {
  return matrix.GetAxisX().Length() <= limit && matrix.GetAxisY().Length() <= limit &&
         matrix.GetAxisZ().Length() <= limit;
}

void check_extent(const GroupMember& member) {
  if (member.frame.pose.position.Abs().ReduceMax() > kMaxCoordinate) {
    member.field["position"].reject(concat("its groups put it more than ", double{kMaxCoordinate}, " m out"));
  }
  const Mat44 stretch = member.frame.stretch();
  if (!stretches_at_most(stretch, kMaxCoordinate) || !stretches_at_most(stretch.Inversed3x3(), 1 / kMinScale)) {
    member.field["scale"].reject(
        concat("with its groups' scale, must be from ", double{kMinScale}, " to ", double{kMaxCoordinate}));
  }
}

void put_inside(GroupMember& member, const GroupMember& parent, uint32_t parent_index) {
  const Field named = member.field["parent"];
  if (parent.is(Role::Ghost)) {
    named.reject(concat(quote(parent.id), " cannot be a parent, because of its role, ", quote(parent.role->key)));
  }
  member.can_appear |= member.visible && parent.can_appear;
  member.visible = member.visible && parent.visible;
  if (member.footsteps.empty()) member.footsteps = parent.footsteps;
  const bool moves = parent.is(Role::Body) || parent.field["animation"];
  member.is_in_motion = moves || parent.is_in_motion;
  if (!member.role || member.role->can_be_carried) {
    member.carrier = moves || parent.is_dynamic ? parent_index : parent.carrier;
  } else if (member.is_in_motion) {
    named.reject(concat("a ", member.role->key, " cannot be inside a platform, a door or something animated"));
  }

  member.frame = parent.frame.child({member.frame.pose.position, member.frame.pose.rotation, member.frame.scale});
  if (parent.body) {
    member.body = parent.body;
    member.pose_in_body = parent.pose_in_body * member.frame.pose;
  }
  member.frame.pose = parent.frame.pose * member.frame.pose;
  member.frame.pose.rotation = member.frame.pose.rotation.Normalized();
  check_extent(member);
}

using Parents = std::vector<std::optional<uint32_t>>;

Parents read_parents(const std::vector<GroupMember>& members) {
  Parents parents(members.size());
  for (size_t i = 0; i < members.size(); ++i) {
    if (!members[i].parent) continue;
    const GroupMember* parent = look_up(members[i].field["parent"], "object in this place", members);
    if (parent) parents[i] = static_cast<uint32_t>(parent - members.data());
  }
  return parents;
}

/// How many ancestors each has, up to one too many.
std::vector<size_t> count_ancestors(const std::vector<GroupMember>& members, const Parents& parents) {
  std::vector<size_t> depths(members.size());
  for (size_t i = 0; i < members.size(); ++i) {
    for (auto above = parents[i]; above && depths[i] <= kMaxGroupDepth; above = parents[*above], ++depths[i]) {
      if (*above == i) members[i].field["parent"].reject(concat("puts ", quote(members[i].id), " inside itself"));
    }
  }
  return depths;
}

void resolve_groups(std::vector<GroupMember>& members, const Field& list) {
  const Parents parents = read_parents(members);
  const std::vector<size_t> depths = count_ancestors(members, parents);
  if (const auto deep = std::ranges::find(depths, kMaxGroupDepth + 1); deep != depths.end()) {
    members[deep - depths.begin()].field["parent"].reject(concat("groups nest at most ", kMaxGroupDepth, " deep"));
  }
  for (size_t depth = 1; depth <= kMaxGroupDepth; ++depth) {
    for (size_t i = 0; i < members.size() && list.ok(); ++i) {
      if (depths[i] == depth) put_inside(members[i], members[*parents[i]], *parents[i]);
    }
  }
}

}  // namespace

GroupMember GroupMember::read(const Field& field, const ObjectReader& reader) {
  ObjectHeader header = reader.read_header(field);
  const Transform& placed = header.transform;
  const ObjectFrame frame{.pose = {placed.translation, placed.rotation}, .scale = placed.scale};
  return {std::move(header), field, frame};
}

std::vector<GroupMember> read_members(std::span<const Field> objects, const Field& list) {
  // Sorted first, since a member is large to move.
  std::vector<std::pair<std::string_view, Field>> named;
  named.reserve(objects.size());
  for (const Field& field : objects) {
    const Field id = field["id"];
    named.emplace_back(id && id.value().is_string() ? std::string_view(id.value().get_string()) : "", field);
  }
  std::ranges::stable_sort(named, {}, &std::pair<std::string_view, Field>::first);

  std::vector<GroupMember> members;
  members.reserve(named.size());
  for (const auto& [id, field] : named) {
    if (!members.empty() && members.back().id == id) field["id"].reject(concat(quote(id), " is used twice"));
    GroupMember& member = members.emplace_back(GroupMember::read(field, ObjectReader::for_objects()));
    if (member.is(Role::Body)) member.body = static_cast<uint32_t>(members.size() - 1);
  }
  resolve_groups(members, list);
  return members;
}

}  // namespace dw
