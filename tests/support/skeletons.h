#pragma once

#include "assets/model.h"

namespace dw {

/// One second of swinging every node about `axis`, by up to `radians`, in 31 keys.
inline Clip swing_clip(std::string name, uint32_t nodes, Vec3 axis, float radians) {
  Clip clip{.name = std::move(name), .duration = 1};
  for (uint32_t node = 0; node < nodes; ++node) {
    Channel channel{.node = node, .path = ChannelPath::Rotation};
    for (int key = 0; key <= 30; ++key) {
      channel.times.push_back(static_cast<float>(key) / 30);
      channel.values.push_back(Quat::sRotation(axis, radians * JPH::Sin(2 * kPi * channel.times.back())).GetXYZW());
    }
    clip.channels.push_back(std::move(channel));
  }
  return clip;
}

/// A column 1.5 m tall: a chain of nodes "j0", "j1" and so on, one skin, and one mesh of two draws. Its clips are
/// "idle", which stands still, "walk" and "fall".
inline Model column_model(uint32_t joints) {
  const float length = 1.5F / static_cast<float>(joints);
  Model model{.skins = {{}}, .materials = {"coat"}, .bounds = AABox(Vec3(-0.2F, 0, -0.2F), Vec3(0.2F, 1.5F, 0.2F))};
  for (uint32_t node = 0; node < joints; ++node) {
    const float height = length * static_cast<float>(node);
    const Transform rest{.translation = Vec3(0, node == 0 ? 0 : length, 0)};
    model.nodes.push_back({concat("j", node), node, static_cast<int32_t>(node) - 1, rest});
    model.skins[0].joints.push_back({node, Mat44::sTranslation(Vec3(0, -height, 0)),
                                     AABox(Vec3(-0.2F, height, -0.2F), Vec3(0.2F, height + length, 0.2F))});
  }
  model.meshes.push_back({.skin = 0, .triangles = 100, .draws = 2, .bounds = model.bounds});
  model.clips = {swing_clip("idle", joints, Vec3::sAxisX(), 0), swing_clip("walk", joints, Vec3::sAxisX(), length / 2),
                 swing_clip("fall", joints, Vec3::sAxisZ(), length / 2)};
  return model;
}

}  // namespace dw
