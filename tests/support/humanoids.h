#pragma once

#include "assets/model.h"
#include "core/text.h"

namespace dw {

/// A skinned figure in a T-pose that faces +Z, 1.7 m tall at a `size` of 1, with no clips. It has 65 joints: all 52
/// bones, under their own names, and the tips of its head, toes and fingers.
inline Model humanoid_model(float size = 1) {
  const AABox bounds(Vec3(-0.9F, 0, -0.15F) * size, Vec3(0.9F, 1.7F, 0.2F) * size);
  Model model{.skins = {{}}, .materials = {"coat"}, .bounds = bounds};
  model.anatomy.bones.assign(kBoneCount, kNone);
  std::vector<Vec3> places;
  const auto add = [&](int32_t parent, std::optional<size_t> which, Vec3 offset) {
    const auto node = static_cast<uint32_t>(model.nodes.size());
    places.push_back((parent == kNone ? Vec3::sZero() : places[parent]) + offset * size);
    model.nodes.push_back({which ? std::string(bone_names()[*which]) : concat("tip", node),
                           node,
                           parent,
                           {.translation = offset * size}});
    model.skins[0].joints.push_back({node, Mat44::sTranslation(-places.back()), AABox(places.back(), 0.1F * size)});
    if (which) model.anatomy.bones[*which] = static_cast<int32_t>(node);
    return static_cast<int32_t>(node);
  };
  using enum Bone;
  const int32_t hips = add(kNone, bone(Hips), {0, 0.95F, 0});
  int32_t chest = hips;
  for (const Bone each : {Spine, Chest, UpperChest}) chest = add(chest, bone(each), {0, 0.12F, 0});
  add(add(add(chest, bone(Neck), {0, 0.13F, 0}), bone(Head), {0, 0.07F, 0}), {}, {0, 0.19F, 0});
  for (const Side side : kBothSides) {
    const Vec3 out(side == Side::Left ? 1 : -1, 0, 0);
    int32_t hand = add(chest, bone(Shoulder, side), out * 0.05F + Vec3(0, 0.08F, 0));
    for (const auto& [each, length] : {std::pair(UpperArm, 0.13F), {LowerArm, 0.28F}, {Hand, 0.26F}})
      hand = add(hand, bone(each, side), out * length);
    for (size_t finger = 0; finger < kFingers; ++finger) {
      int32_t tip =
          add(hand, finger_bone(side, finger, 0), out * 0.08F + Vec3(0, 0, 0.04F - 0.02F * static_cast<float>(finger)));
      for (const size_t joint : {1, 2}) tip = add(tip, finger_bone(side, finger, joint), out * 0.03F);
      add(tip, {}, out * 0.02F);
    }
  }
  for (const Side side : kBothSides) {
    int32_t foot = add(hips, bone(UpperLeg, side), {side == Side::Left ? 0.09F : -0.09F, -0.05F, 0});
    for (const Bone each : {LowerLeg, Foot}) foot = add(foot, bone(each, side), {0, -0.41F, 0});
    add(add(foot, bone(Toes, side), {0, -0.06F, 0.12F}), {}, {0, 0, 0.06F});
  }
  model.meshes.push_back({.skin = 0, .triangles = 100, .draws = 1, .bounds = bounds});
  return model;
}

}  // namespace dw
