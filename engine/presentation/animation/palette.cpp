#include "presentation/animation/palette.h"

#include "animation/clips/clip_sampler.h"
#include "core/check.h"

namespace dw {

std::span<const Mat44> placements_of(const ModelMesh& mesh) {
  static const Mat44 kOnce = Mat44::sIdentity();
  if (mesh.instances.empty() || mesh.skin != kNone) return {&kOnce, 1};
  return mesh.instances;
}

std::vector<Mat44> rest_pose(const Model& model) { return clip_pose(model, {}, 0); }

PaletteLayout::PaletteLayout(const Model& model, std::span<const uint32_t> meshes) {
  std::vector<std::optional<uint32_t>> skin_offsets(model.skins.size());
  float morph_reach = 0;
  for (const uint32_t index : meshes) morph_reach = std::max(morph_reach, model.meshes[index].morph_reach);
  const auto grown = [&](AABox bounds) {
    if (bounds.IsValid()) bounds.ExpandBy(Vec3::sReplicate(morph_reach));
    return bounds;
  };
  for (const uint32_t index : meshes) {
    const ModelMesh& mesh = model.meshes[index];
    triangle_count_ += mesh.triangles * static_cast<uint32_t>(placements_of(mesh).size());
    if (mesh.skin == kNone) {
      for (const Mat44& placement : placements_of(mesh)) {
        parts_.push_back(
            {mesh.geometry, false, add_entry(mesh.node, placement, grown(mesh.bounds)), kNone, index, &mesh.targets});
      }
      continue;
    }
    std::optional<uint32_t>& offset = skin_offsets[mesh.skin];
    if (!offset) {
      offset = static_cast<uint32_t>(entries_.size());
      for (const Joint& joint : model.skins[mesh.skin].joints)
        add_entry(joint.node, joint.inverse_bind, grown(joint.bounds));
      joint_count_ += static_cast<uint32_t>(entries_.size()) - *offset;
    }
    parts_.push_back({mesh.geometry, true, *offset, kNone, index, &mesh.targets});
  }
  const Part* before = nullptr;
  for (Part& part : parts_) {
    const size_t weights = model.meshes[part.mesh].weights.size();
    if (weights == 0) continue;
    // A mesh's instances share them.
    const bool is_shared = before && before->mesh == part.mesh;
    part.weights = is_shared ? before->weights : static_cast<int32_t>(size());
    if (!is_shared) weight_matrices_ += (weights + 15) / 16;
    before = &part;
  }
}

uint32_t PaletteLayout::add_entry(uint32_t node, const Mat44& bind, const AABox& bounds) {
  Entry& entry = entries_.emplace_back(Entry{.center = to_float3(bounds.GetCenter()),
                                             .extent = to_float3(bounds.GetExtent()),
                                             .node = node,
                                             .moves_vertices = bounds.IsValid()});
  for (uint32_t column = 0; column < 4; ++column) entry.bind[column] = to_float3(bind.GetColumn3(column));
  return static_cast<uint32_t>(entries_.size() - 1);
}

AABox PaletteLayout::write(std::span<const Mat44> world, std::span<Mat44> palette) const {
  DW_CHECK(palette.size() == size());
  const auto times = [](const Mat44& matrix, const Float3& vector) {
    return turned(matrix, vector.x, vector.y, vector.z);
  };
  Vec4 least = Vec4::sReplicate(FLT_MAX);
  Vec4 most = -least;
  for (size_t index = 0; index < entries_.size(); ++index) {
    const Entry& entry = entries_[index];
    const Mat44& node = world[entry.node];
    const Mat44 matrix(times(node, entry.bind[0]), times(node, entry.bind[1]), times(node, entry.bind[2]),
                       times(node, entry.bind[3]) + node.GetColumn4(3));
    palette[index] = matrix;
    if (!entry.moves_vertices) continue;
    const Vec4 center = times(matrix, entry.center) + matrix.GetColumn4(3);
    const Vec4 extent = matrix.GetColumn4(0).Abs() * entry.extent.x + matrix.GetColumn4(1).Abs() * entry.extent.y +
                        matrix.GetColumn4(2).Abs() * entry.extent.z;
    least = Vec4::sMin(least, center - extent);
    most = Vec4::sMax(most, center + extent);
  }
  return {Vec3(least), Vec3(most)};
}

}  // namespace dw
