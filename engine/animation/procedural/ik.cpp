#include "animation/procedural/ik.h"

namespace dw {

std::vector<uint32_t> subtree_ends(const Model& model) {
  std::vector<uint32_t> ends(model.nodes.size());
  for (auto node = static_cast<uint32_t>(ends.size()); node-- > 0;) {
    ends[node] = std::max(ends[node], node + 1);
    if (const int32_t parent = model.nodes[node].parent; parent != kNone)
      ends[parent] = std::max(ends[parent], ends[node]);
  }
  return ends;
}

void turn_nodes(std::span<Mat44> world, uint32_t root, uint32_t end, Quat turn) {
  const Mat44 rotation = Mat44::sRotation(turn);
  const Vec4 pivot = world[root].GetColumn4(3);
  const auto times = [&](Vec4 vector) {
    return rotation.GetColumn4(0) * vector.SplatX() + rotation.GetColumn4(1) * vector.SplatY() +
           rotation.GetColumn4(2) * vector.SplatZ();
  };
  for (Mat44& frame : world.subspan(root, end - root)) {
    frame = Mat44(times(frame.GetColumn4(0)), times(frame.GetColumn4(1)), times(frame.GetColumn4(2)),
                  times(frame.GetColumn4(3) - pivot) + pivot);
  }
}

LimbTurns solve_limb(Vec3 root, Vec3 middle, Vec3 end, Vec3 target, Vec3 bend) {
  const float upper = (middle - root).Length();
  const float lower = (end - middle).Length();
  const Vec3 along = (target - root).NormalizedOr(-Vec3::sAxisY());
  const float distance = std::min(std::max((target - root).Length(), std::abs(upper - lower)), upper + lower);
  if (!(distance > 0)) return {Quat::sIdentity(), Quat::sIdentity()};

  // By the law of cosines: how far along the way the middle joint lies, and how far to its side.
  const float ahead = (upper * upper - lower * lower + distance * distance) / (2 * distance);
  const float aside = std::sqrt(std::max(upper * upper - ahead * ahead, 0.0F));
  const Vec3 to_middle = along * ahead + (bend - along * bend.Dot(along)).NormalizedOr(Vec3::sZero()) * aside;
  const Quat first = Quat::sFromTo(middle - root, to_middle);
  return {first, Quat::sFromTo(first * (end - middle), along * distance - to_middle)};
}

}  // namespace dw
