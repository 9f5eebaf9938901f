#include "animation/humanoid/skeleton.h"

#include "animation/clips/clip_sampler.h"
#include "animation/procedural/ik.h"
#include "core/text.h"

namespace dw {
namespace {

bool is_above(const Model& model, uint32_t ancestor, uint32_t node) {
  int32_t above = model.nodes[node].parent;
  while (above != kNone && std::cmp_not_equal(above, ancestor)) above = model.nodes[above].parent;
  return above != kNone;
}

/// A .vrma. Whatever its nodes rest in counts as a T-pose that faces +Z.
bool is_only_clips(const Model& model) { return model.anatomy.is_vrm && model.meshes.empty(); }

}  // namespace

Quat rotation_of(const Mat44& frame) {
  Vec3 scale;
  const Quat rotation = frame.Decompose(scale).GetQuaternion().Normalized();
  return rotation.IsNaN() ? Quat::sIdentity() : rotation;
}

Result<Humanoid> Humanoid::of(const Model& model, std::span<const int32_t> bones) {
  if (bones.empty()) return fail(ErrorCode::Invalid, "none of its nodes is named as a bone is");
  Humanoid made;
  std::ranges::copy(bones, made.nodes_.begin());
  made.frames_ = clip_pose(model, {}, 0);
  DW_TRY(made.check(model));

  const Vec3 left = made.position(bone(Bone::UpperLeg)) - made.position(bone(Bone::UpperLeg, Side::Right));
  const float quarters = std::round(JPH::ATan2(-left.GetZ(), left.GetX()) / (kPi / 2));
  if (!is_only_clips(model)) made.facing_ = yaw_rotation(quarters * kPi / 2);
  made.measure(model);
  if (!model.anatomy.is_vrm) made.straighten(model);
  return made;
}

Result<> Humanoid::check(const Model& model) const {
  const auto name = [](size_t index) { return quote(bone_names()[index]); };
  for (size_t index = 0; index < kBoneCount; ++index) {
    if (!has(index) && is_required_bone(index)) return fail(ErrorCode::Invalid, "it has no bone ", name(index));
  }
  for (size_t index = 1; index < kBoneCount; ++index) {
    size_t parent = parent_bone(index);
    // Arms hang from any part of the back.
    while (!has(parent) || parent == bone(Bone::Chest) || parent == bone(Bone::UpperChest))
      parent = parent_bone(parent);
    if (has(index) && !is_above(model, node(parent), node(index)))
      return fail(ErrorCode::Invalid, "its bone ", name(index), " is not inside ", name(parent));
  }
  for (const Side side : kBothSides) {
    for (const Bone end : {Bone::LowerLeg, Bone::Foot, Bone::LowerArm, Bone::Hand}) {
      const size_t index = bone(end, side);
      const float length = (position(index) - position(index - 1)).Length();
      if (!(length > kMinScale && length < kMaxModelExtent))
        return fail(ErrorCode::Invalid, "its bone ", name(index - 1), " has no length");
    }
  }
  // A fox has all the same bones.
  const Vec3 up = position(bone(Bone::Head)) - position(bone(Bone::UpperLeg));
  if (!is_only_clips(model) && !(up.GetY() > horizontal(up).Length()))
    return fail(ErrorCode::Invalid, "it does not stand upright");
  return {};
}

void Humanoid::measure(const Model& model) {
  const Vec3 knee = position(bone(Bone::LowerLeg));
  const Vec3 ankle = position(bone(Bone::Foot));
  leg_length_ = (knee - position(bone(Bone::UpperLeg))).Length() + (ankle - knee).Length();
  floor_ = std::min(model.bounds.IsValid() ? model.bounds.mMin.GetY() : 0, ankle.GetY());

  const Mat44 to_own = Mat44::sRotation(facing_.Conjugated());
  for (const Skin& skin : model.skins) {
    for (const Joint& joint : skin.joints) {
      if (!joint.bounds.IsValid() || (joint.node != node(bone(Bone::Hips)) && joint.node != node(bone(Bone::Spine))))
        continue;
      girth_ = std::max(girth_,
                        joint.bounds.Transformed(to_own * frames_[joint.node] * joint.inverse_bind).GetExtent().GetX());
    }
  }
}

/// From whatever it was modelled in, such as an A-pose. The feet stay level, and on the floor.
void Humanoid::straighten(const Model& model) {
  const std::vector<uint32_t> ends = subtree_ends(model);
  const auto turn = [&](size_t index, Quat by) { turn_nodes(frames_, node(index), ends[node(index)], by); };
  const auto aim = [&](size_t index, size_t next, Vec3 along) {
    turn(index, Quat::sFromTo(facing_ * (position(next) - position(index)), facing_ * along));
  };
  const float ankle_height = position(bone(Bone::Foot)).GetY();
  for (const Side side : kBothSides) {
    const Vec3 outward(side == Side::Left ? 1 : -1, 0, 0);
    aim(bone(Bone::UpperArm, side), bone(Bone::LowerArm, side), outward);
    aim(bone(Bone::LowerArm, side), bone(Bone::Hand, side), outward);
    if (const size_t middle = finger_bone(side, 2, 0); has(middle)) aim(bone(Bone::Hand, side), middle, outward);

    const size_t foot = bone(Bone::Foot, side);
    const Quat level = rotation_of(frames_[node(foot)]);
    aim(bone(Bone::UpperLeg, side), bone(Bone::LowerLeg, side), -Vec3::sAxisY());
    aim(bone(Bone::LowerLeg, side), foot, -Vec3::sAxisY());
    turn(foot, level * rotation_of(frames_[node(foot)]).Conjugated());
  }
  const uint32_t hips = node(bone(Bone::Hips));
  shift_nodes(std::span(frames_).subspan(hips, ends[hips] - hips),
              Vec3(0, ankle_height - position(bone(Bone::Foot)).GetY(), 0));
}

std::optional<size_t> Humanoid::bone_over(const Model& model, int32_t node) const {
  for (; node != kNone; node = model.nodes[node].parent) {
    const auto index = static_cast<size_t>(std::ranges::find(nodes_, node) - nodes_.begin());
    if (index < kBoneCount) return index;
  }
  return std::nullopt;
}

std::shared_ptr<const Skeleton> Skeleton::obtain(std::shared_ptr<const ModelAsset> asset, AssetCache& cache,
                                                 std::span<const int32_t> bones) {
  if (bones.empty()) bones = asset->model.anatomy.bones;
  // A cut has the key of its whole. What is cached holds the asset, so no other can come to have its address.
  const Digest key = sha256(concat("skeleton of ", std::bit_cast<uintptr_t>(asset.get()),
                                   hash_of_memory(std::vector(bones.begin(), bones.end())).hex()));
  return cache.obtain<Skeleton>(key, [&] {
    return std::make_shared<const Skeleton>(asset, Humanoid::of(asset->model, bones), subtree_ends(asset->model));
  });
}

std::optional<uint32_t> Skeleton::find_node(std::string_view name) const {
  const auto index = static_cast<size_t>(std::ranges::find(bone_names(), name) - bone_names().begin());
  if (humanoid && index < kBoneCount) return humanoid->has(index) ? std::optional(humanoid->node(index)) : std::nullopt;
  const auto found = std::ranges::find(model().nodes, name, &ModelNode::name);
  return found == model().nodes.end() ? std::nullopt : std::optional<uint32_t>(found - model().nodes.begin());
}

}  // namespace dw
