#include "animation/humanoid/retargeting.h"

#include "animation/clips/clip_sampler.h"
#include "core/profile.h"

namespace dw {
namespace {

/// Turns a HumanPose into the local rotation of one bone.
struct BoneFit {
  size_t bone = 0;
  std::optional<size_t> above;
  /// From the humanoid's own frame to that of the node's parent, and from the node's frame to the humanoid's own.
  Quat to_parent;
  Quat from_node;

  Quat rotation_in(const HumanPose& pose) const {
    const Quat turn = above ? pose.turns[*above].Conjugated() * pose.turns[bone] : pose.turns[bone];
    return (to_parent * turn * from_node).Normalized();
  }
};

/// So that a bone which never moves costs nothing to play.
void drop_still_keys(Channel& channel) {
  const auto is_first = [&](Vec4 value) { return value.IsClose(channel.values.front(), 1e-10F); };
  if (!std::ranges::all_of(channel.values, is_first)) return;
  channel.times.resize(1);
  channel.values.resize(1);
}

}  // namespace

Clip bake_clip(const Skeleton& target, float duration, float keys_per_second,
               const std::function<HumanPose(float)>& pose_at) {
  DW_ZONE();
  const Humanoid& body = *target.humanoid;
  const auto parent_of = [&](size_t index) { return target.model().nodes[body.node(index)].parent; };
  Clip clip{.duration = duration};
  std::vector<BoneFit> fits;
  for (size_t index = 0; index < kBoneCount; ++index) {
    if (!body.has(index)) continue;
    fits.push_back({index, body.bone_over(target.model(), parent_of(index)),
                    rotation_of(body.frame(parent_of(index))).Conjugated() * body.facing(),
                    body.facing().Conjugated() * rotation_of(body.bone_frame(index))});
    clip.channels.push_back({.node = body.node(index), .path = ChannelPath::Rotation});
  }
  const size_t hips = bone(Bone::Hips);
  Channel& travel = clip.channels.emplace_back(Channel{.node = body.node(hips), .path = ChannelPath::Translation});
  const Mat44 to_parent = body.frame(parent_of(hips)).Inversed() * Mat44::sRotation(body.facing());

  const auto steps = static_cast<size_t>(std::clamp<float>(std::round(duration * keys_per_second), 1, kMaxBakedKeys));
  std::vector<float> times;
  for (size_t step = 0; step <= steps; ++step) {
    const HumanPose pose =
        pose_at(times.emplace_back(duration * (static_cast<float>(step) / static_cast<float>(steps))));
    for (size_t i = 0; i < fits.size(); ++i) clip.channels[i].values.push_back(fits[i].rotation_in(pose).GetXYZW());
    travel.values.emplace_back(to_parent * (body.position(hips) + pose.hips * body.leg_length()), 0);
  }
  for (Channel& channel : clip.channels) {
    channel.times = times;
    drop_still_keys(channel);
  }
  return clip;
}

Clip retarget_clip(const Skeleton& source, const Clip& clip, const Skeleton& target) {
  const Humanoid& from = *source.humanoid;
  const Humanoid& to = *target.humanoid;
  const size_t hips = bone(Bone::Hips);
  float unit = from.leg_length();
  // VRM says that its animations scale with the height of the hips.
  if (source.model().anatomy.is_vrm && from.position(hips).GetY() > unit / 2)
    unit = from.position(hips).GetY() / (to.position(hips).GetY() - to.floor()) * to.leg_length();

  std::array<Quat, kBoneCount> from_rest;
  for (size_t index = 0; index < kBoneCount; ++index) {
    if (from.has(index)) from_rest[index] = rotation_of(from.bone_frame(index)).Conjugated() * from.facing();
  }
  ClipSampler sampler(source.model(), clip);
  std::vector<Mat44> frames(source.model().nodes.size());
  return bake_clip(target, clip.duration, kBakedKeysPerSecond, [&](float time) {
    compose_hierarchy(source.model(), sampler.sample(time), Mat44::sRotation(from.facing().Conjugated()), frames);
    HumanPose pose{(frames[from.node(hips)].GetTranslation() - from.position(hips)) / unit};
    for (size_t index = 0; index < kBoneCount; ++index) {
      pose.turns[index] =
          from.has(index) ? rotation_of(frames[from.node(index)]) * from_rest[index] : pose.turns[parent_bone(index)];
    }
    return pose;
  });
}

}  // namespace dw
