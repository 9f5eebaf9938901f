#include <algorithm>
#include <bit>
#include <cmath>

#include "assets/model.h"
#include "core/limits.h"

namespace dw {
namespace {

/// In squared length. Keys that were quantized to bytes pass.
constexpr float kUnitRotationTolerance = 0.02F;

bool finite(Vec3 vector) { return is_finite(to_float3(vector)); }
bool finite(Vec4 vector) { return finite(Vec3(vector)) && std::isfinite(vector.GetW()); }
bool finite(const Mat44& matrix) {
  return std::ranges::all_of(std::array{0U, 1U, 2U, 3U}, [&](uint32_t i) { return finite(matrix.GetColumn4(i)); });
}

bool in_reach(Vec3 point) { return finite(point) && point.Abs().ReduceMax() <= kMaxModelExtent; }
bool in_reach(const AABox& box) {
  return box == AABox() || (box.IsValid() && in_reach(box.mMin) && in_reach(box.mMax));
}
bool is_unit(Vec4 rotation) { return rotation.IsNormalized(kUnitRotationTolerance); }
bool is_name(std::string_view name) { return name.size() <= kMaxNameBytes && is_utf8(name); }
bool is_none_or_below(int32_t index, size_t count) { return index == kNone || static_cast<uint32_t>(index) < count; }

Result<> require(bool condition, std::string_view fault) {
  if (!condition) return fail(ErrorCode::Invalid, fault);
  return {};
}

Result<> at_most(uint64_t count, size_t limit, std::string_view things) {
  if (count > limit) return fail(ErrorCode::Limit, "the model has more than ", limit, " ", things);
  return {};
}

Result<> check_nodes(const Model& model) {
  for (size_t i = 0; i < model.nodes.size(); ++i) {
    const ModelNode& node = model.nodes[i];
    DW_TRY(require(is_name(node.name), "a node's name is too long or is not UTF-8"));
    DW_TRY(require(node.source_index < kMaxModelNodes, "a node's source index is out of range"));
    DW_TRY(require(is_none_or_below(node.parent, i), "a node's parent does not come before it"));
    DW_TRY(require(finite(node.rest.translation) && finite(node.rest.scale), "a node's transform is not finite"));
    DW_TRY(require(is_unit(node.rest.rotation.GetXYZW()), "a node's rotation is not of unit length"));
  }
  return at_most(model.nodes.size(), kMaxModelNodes, "nodes");
}

Result<> check_meshes(const Model& model) {
  uint64_t triangles = 0;
  uint64_t draws = 0;
  uint64_t instances = 0;
  uint64_t collision_triangles = 0;
  for (const ModelMesh& mesh : model.meshes) {
    DW_TRY(require(mesh.node < model.nodes.size(), "a mesh's node does not exist"));
    DW_TRY(require(is_none_or_below(mesh.skin, model.skins.size()), "a mesh's skin does not exist"));
    DW_TRY(require(in_reach(mesh.bounds), "a mesh's bounds are out of range"));
    for (const Mat44& instance : mesh.instances) DW_TRY(require(finite(instance), "an instance is not finite"));
    DW_TRY(require(mesh.geometry < kMaxModelNodes, "a mesh's geometry is out of range"));
    DW_TRY(at_most(mesh.weights.size(), kMaxMorphTargets, "morph targets"));
    DW_TRY(require(mesh.morph_reach >= 0 && mesh.morph_reach <= kMaxModelExtent, "a morph is out of range"));
    DW_TRY(at_most(mesh.levels.size(), kMaxMeshLevels, "levels of detail"));
    for (const MeshLevel& level : mesh.levels) {
      DW_TRY(require(level.triangles <= mesh.triangles && level.error >= 0 && std::isfinite(level.error),
                     "a level of detail is out of range"));
    }
    collision_triangles += mesh.collision_triangles;
    triangles += uint64_t{mesh.triangles} * mesh.copies();
    draws += mesh.draws;
    instances += mesh.instances.size();
  }
  DW_TRY(require(3 * collision_triangles <= model.collision_indices.size(), "a mesh's triangles do not exist"));
  DW_TRY(at_most(triangles, kMaxModelTriangles, "triangles"));
  DW_TRY(at_most(draws, kMaxModelDraws, "draws"));
  return at_most(instances, kMaxModelInstances, "instances");
}

Result<> check_skins(const Model& model) {
  uint64_t joints = 0;
  for (const Skin& skin : model.skins) {
    DW_TRY(require(!skin.joints.empty(), "a skin has no joints"));
    for (const Joint& joint : skin.joints) {
      DW_TRY(require(joint.node < model.nodes.size(), "a joint's node does not exist"));
      DW_TRY(require(finite(joint.inverse_bind), "an inverse bind matrix is not finite"));
      DW_TRY(require(in_reach(joint.bounds), "a joint's bounds are out of range"));
    }
    joints += skin.joints.size();
  }
  return at_most(joints, kMaxModelJoints, "joints");
}

Result<> check_times(std::span<const float> times, float duration) {
  DW_TRY(require(!times.empty(), "a channel has no keys"));
  float earlier = 0;
  for (const float time : times) {
    DW_TRY(require(time >= earlier && time <= duration, "a channel's times are out of order or outside the clip"));
    earlier = time;
  }
  return {};
}

Result<> check_morph(const Model& model, const MorphChannel& morph, float duration) {
  DW_TRY(require(morph.mesh < model.meshes.size(), "a channel's mesh does not exist"));
  const size_t each =
      model.meshes[morph.mesh].weights.size() * (morph.interpolation == Interpolation::CubicSpline ? 3 : 1);
  DW_TRY(require(each > 0 && morph.weights.size() == each * morph.times.size(),
                 "a channel's weights do not match its times"));
  return check_times(morph.times, duration);
}

Result<> check_channel(const Channel& channel, float duration) {
  DW_TRY(require(channel.path <= ChannelPath::Scale, "a channel's path is unknown"));
  DW_TRY(require(channel.interpolation <= Interpolation::CubicSpline, "a channel's interpolation is unknown"));
  DW_TRY(check_times(channel.times, duration));
  const size_t stride = channel.values_per_key();
  DW_TRY(require(channel.values.size() == channel.times.size() * stride, "a channel's values do not match its times"));

  for (size_t i = 0; i < channel.values.size(); ++i) {
    const bool is_rotation = channel.path == ChannelPath::Rotation && i % stride == stride / 2;
    DW_TRY(require(finite(channel.values[i]), "a key is not finite"));
    DW_TRY(require(!is_rotation || is_unit(channel.values[i]), "a rotation key is not of unit length"));
  }
  return {};
}

Result<> check_clips(const Model& model) {
  uint64_t channels = 0;
  uint64_t keys = 0;
  for (const Clip& clip : model.clips) {
    DW_TRY(require(!clip.name || is_name(*clip.name), "a clip's name is too long or is not UTF-8"));
    DW_TRY(require(std::isfinite(clip.duration) && clip.duration >= 0, "a clip's duration is out of range"));
    for (const Channel& channel : clip.channels) {
      DW_TRY(require(channel.node < model.nodes.size(), "a channel's node does not exist"));
      DW_TRY(check_channel(channel, clip.duration));
      keys += channel.times.size();
    }
    for (const MorphChannel& morph : clip.morphs) DW_TRY(check_morph(model, morph, clip.duration));
    channels += clip.channels.size() + clip.morphs.size();
  }
  DW_TRY(at_most(model.clips.size(), kMaxModelClips, "clips"));
  DW_TRY(at_most(channels, kMaxModelChannels, "animation channels"));
  return at_most(keys, kMaxModelKeys, "animation keys");
}

Result<> check_anatomy(const Model& model) {
  const auto& [bones, is_vrm, blink, springs, colliders, mouth] = model.anatomy;
  const auto is_node = [&](int32_t node) { return is_none_or_below(node, model.nodes.size()); };
  DW_TRY(require(bones.empty() || (bones.size() == kBoneCount && std::ranges::all_of(bones, is_node)),
                 "a bone's node does not exist"));
  for (const std::vector<MorphBind>* expression : {&blink, &mouth}) {
    for (const MorphBind& bind : *expression) {
      DW_TRY(require(bind.mesh < model.meshes.size() && bind.weight < model.meshes[bind.mesh].weights.size(),
                     "an expression's morph target does not exist"));
    }
    DW_TRY(at_most(expression->size(), kMaxMorphTargets, "morph targets in an expression"));
  }
  for (const SpringJoint& joint : springs) {
    DW_TRY(require(joint.node < model.nodes.size() && is_node(joint.center), "a spring's node does not exist"));
    DW_TRY(require(std::cmp_less_equal(std::bit_width(joint.colliders), colliders.size()),
                   "a spring's collider does not exist"));
  }
  for (const SpringCollider& collider : colliders)
    DW_TRY(require(collider.node < model.nodes.size(), "a collider's node does not exist"));
  DW_TRY(at_most(colliders.size(), kMaxSpringColliders, "spring colliders"));
  return at_most(springs.size(), kMaxSpringJoints, "spring joints");
}

Result<> check_collision(const Model& model) {
  const auto is_position = [](const Float3& position) { return in_reach(Vec3(position)); };
  const auto is_index = [&](uint32_t index) { return index < model.collision_positions.size(); };
  DW_TRY(require(in_reach(model.bounds), "the bounds are out of range"));
  DW_TRY(require(std::ranges::all_of(model.collision_positions, is_position), "a vertex is out of range"));
  DW_TRY(require(model.collision_indices.size() % 3 == 0, "the last collision triangle is incomplete"));
  DW_TRY(require(std::ranges::all_of(model.collision_indices, is_index), "a collision vertex does not exist"));
  DW_TRY(at_most(model.collision_positions.size(), 3 * kMaxModelTriangles, "collision vertices"));
  return at_most(model.collision_indices.size() / 3, kMaxModelTriangles, "triangles");
}

}  // namespace

Result<> check_model(const Model& model) {
  DW_TRY(check_nodes(model));
  DW_TRY(check_meshes(model));
  DW_TRY(check_skins(model));
  DW_TRY(check_clips(model));
  DW_TRY(check_collision(model));
  DW_TRY(check_anatomy(model));
  for (const ModelLight& light : model.lights)
    DW_TRY(require(light.node < model.nodes.size(), "a light's node does not exist"));
  DW_TRY(at_most(model.lights.size(), kMaxModelLights, "lights"));
  DW_TRY(require(std::ranges::all_of(model.materials, is_name), "a material's name is too long or is not UTF-8"));
  return at_most(model.materials.size(), kMaxModelMaterials, "materials");
}

}  // namespace dw
