#include "animation/clips/pose.h"

#include <algorithm>

#include "core/check.h"

namespace dw {
namespace {

/// The top three rows of four matrices: [column][row][lane].
using AffineLanes = std::array<std::array<JPH::Float4, 3>, 4>;

size_t lane_groups(size_t nodes) { return (nodes + kLanes - 1) / kLanes; }

QuatLanes product(const QuatLanes& a, const QuatLanes& b) {
  return {a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1], a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
          a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3], a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2]};
}

AffineLanes matrices_of(const TransformLanes& local) {
  const auto& [x, y, z, w] = local.rotation;
  const Vec4 x2 = x + x;
  const Vec4 y2 = y + y;
  const Vec4 z2 = z + z;
  const Vec4 one = Vec4::sOne();
  const std::array<VectorLanes, 3> axes{{{one - y * y2 - z * z2, x * y2 + w * z2, x * z2 - w * y2},
                                         {x * y2 - w * z2, one - x * x2 - z * z2, y * z2 + w * x2},
                                         {x * z2 + w * y2, y * z2 - w * x2, one - x * x2 - y * y2}}};
  AffineLanes matrices;
  for (size_t row = 0; row < 3; ++row) {
    for (size_t axis = 0; axis < 3; ++axis) (axes[axis][row] * local.scale[axis]).StoreFloat4(&matrices[axis][row]);
    local.translation[row].StoreFloat4(&matrices[3][row]);
  }
  return matrices;
}

}  // namespace

void TransformLanes::set(uint32_t lane, ChannelPath path, Vec4 value) {
  std::span<Vec4> components = rotation;
  if (path != ChannelPath::Rotation) components = path == ChannelPath::Translation ? translation : scale;
  for (uint32_t i = 0; i < components.size(); ++i) components[i][lane] = value[i];
}

std::vector<TransformLanes> rest_lanes(const Model& model) {
  std::vector<TransformLanes> local(lane_groups(model.nodes.size()));
  for (uint32_t node = 0; node < model.nodes.size(); ++node) {
    const Transform& rest = model.nodes[node].rest;
    TransformLanes& group = local[node / kLanes];
    group.set(node % kLanes, ChannelPath::Translation, Vec4(rest.translation));
    group.set(node % kLanes, ChannelPath::Rotation, rest.rotation.GetXYZW());
    group.set(node % kLanes, ChannelPath::Scale, Vec4(rest.scale));
  }
  return local;
}

void blend_poses(std::span<const TransformLanes> from, std::span<const TransformLanes> to, float weight,
                 std::span<TransformLanes> blended, std::span<const Vec4> mask) {
  DW_CHECK(from.size() == blended.size() && to.size() == blended.size());
  for (size_t group = 0; group < blended.size(); ++group) {
    const Vec4 weights = mask.empty() ? Vec4::sReplicate(weight) : mask[group] * weight;
    const TransformLanes& a = from[group];
    const TransformLanes& b = to[group];
    blended[group].rotation = nlerp(a.rotation, b.rotation, dot(a.rotation, b.rotation), weights);
    for (size_t axis = 0; axis < 3; ++axis) {
      blended[group].translation[axis] = lerp(a.translation[axis], b.translation[axis], weights);
      blended[group].scale[axis] = lerp(a.scale[axis], b.scale[axis], weights);
    }
  }
}

void add_pose(std::span<const TransformLanes> from, std::span<const TransformLanes> to, float weight,
              std::span<TransformLanes> pose, std::span<const Vec4> mask) {
  DW_CHECK(from.size() == pose.size() && to.size() == pose.size());
  for (size_t group = 0; group < pose.size(); ++group) {
    const Vec4 weights = mask.empty() ? Vec4::sReplicate(weight) : mask[group] * weight;
    const auto& [x, y, z, w] = from[group].rotation;
    const QuatLanes change = product({-x, -y, -z, w}, to[group].rotation);
    pose[group].rotation = product(pose[group].rotation, nlerp(TransformLanes().rotation, change, change[3], weights));
    for (size_t axis = 0; axis < 3; ++axis) {
      pose[group].translation[axis] += (to[group].translation[axis] - from[group].translation[axis]) * weights;
      pose[group].scale[axis] += (to[group].scale[axis] - from[group].scale[axis]) * weights;
    }
  }
}

void compose_hierarchy(const Model& model, std::span<const TransformLanes> local, const Mat44& root,
                       std::span<Mat44> world) {
  const std::span<const ModelNode> nodes = model.nodes;
  DW_CHECK(world.size() == nodes.size() && local.size() == lane_groups(nodes.size()));
  for (size_t first = 0; first < nodes.size(); first += kLanes) {
    const AffineLanes matrices = matrices_of(local[first / kLanes]);
    for (int lane = 0; lane < static_cast<int>(std::min<size_t>(kLanes, nodes.size() - first)); ++lane) {
      const int32_t parent = nodes[first + lane].parent;
      const Mat44& above = parent == kNone ? root : world[static_cast<size_t>(parent)];
      const auto column = [&](size_t index) {
        return turned(above, matrices[index][0][lane], matrices[index][1][lane], matrices[index][2][lane]);
      };
      world[first + lane] = Mat44(column(0), column(1), column(2), column(3) + above.GetColumn4(3));
    }
  }
}

}  // namespace dw
