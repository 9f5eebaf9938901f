#include "presentation/palette.h"

#include <algorithm>

#include "core/check.h"
#include "presentation/pose.h"

namespace dw {

std::span<const Mat44> placements_of(const ModelMesh& mesh) {
  static const Mat44 kOnce = Mat44::sIdentity();
  if (mesh.instances.empty() || mesh.skin != kNone) return {&kOnce, 1};
  return mesh.instances;
}

std::vector<Mat44> rest_pose(const Model& model) {
  std::vector<Transform> local(model.nodes.size());
  std::ranges::transform(model.nodes, local.begin(), &ModelNode::rest);
  std::vector<Mat44> world(local.size());
  compose_hierarchy(model, local, Mat44::sIdentity(), world);
  return world;
}

PaletteLayout::PaletteLayout(const Model& model, std::span<const uint32_t> meshes) {
  std::vector<std::optional<uint32_t>> skin_offsets(model.skins.size());
  for (const uint32_t index : meshes) {
    const ModelMesh& mesh = model.meshes[index];
    const uint32_t source_node = model.nodes[mesh.node].source_index;
    triangle_count_ += mesh.triangles * static_cast<uint32_t>(placements_of(mesh).size());
    if (mesh.skin == kNone) {
      for (const Mat44& placement : placements_of(mesh)) {
        parts_.push_back({source_node, false, add_entry(mesh.node, placement, mesh.bounds)});
      }
      continue;
    }
    std::optional<uint32_t>& offset = skin_offsets[mesh.skin];
    if (!offset) {
      offset = static_cast<uint32_t>(entries_.size());
      for (const Joint& joint : model.skins[mesh.skin].joints) add_entry(joint.node, joint.inverse_bind, joint.bounds);
      joint_count_ += static_cast<uint32_t>(entries_.size()) - *offset;
    }
    parts_.push_back({source_node, true, *offset});
  }
}

uint32_t PaletteLayout::add_entry(uint32_t node, const Mat44& bind, const AABox& bounds) {
  entries_.push_back({bind, bounds.GetCenter(), bounds.GetExtent(), node, bounds.IsValid()});
  return static_cast<uint32_t>(entries_.size() - 1);
}

AABox PaletteLayout::write(std::span<const Mat44> world, std::span<Mat44> palette) const {
  DW_CHECK(palette.size() == entries_.size());
  AABox bounds;
  for (size_t index = 0; index < entries_.size(); ++index) {
    const Entry& entry = entries_[index];
    const Mat44 matrix = world[entry.node] * entry.bind;
    palette[index] = matrix;
    if (!entry.moves_vertices) continue;
    const Vec3 center = matrix * entry.center;
    const Vec3 extent = matrix.GetAxisX().Abs() * entry.extent.GetX() + matrix.GetAxisY().Abs() * entry.extent.GetY() +
                        matrix.GetAxisZ().Abs() * entry.extent.GetZ();
    bounds.Encapsulate(AABox(center - extent, center + extent));
  }
  return bounds;
}

}  // namespace dw
