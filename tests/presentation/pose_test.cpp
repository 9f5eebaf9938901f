#include "animation/clips/clip_sampler.h"
#include "core/random.h"
#include "presentation/animation/palette.h"
#include "theatre.h"

namespace dw {
namespace {

Transform node_of(std::span<const TransformLanes> pose, uint32_t node) {
  const auto& [translation, rotation, scale] = pose[node / kLanes];
  const uint32_t lane = node % kLanes;
  return {Vec3(translation[0][lane], translation[1][lane], translation[2][lane]),
          Quat(rotation[0][lane], rotation[1][lane], rotation[2][lane], rotation[3][lane]),
          Vec3(scale[0][lane], scale[1][lane], scale[2][lane])};
}

Transform sample(const Channel& channel, float time, const Model& model = prop_model()) {
  const Clip clip{.channels = {channel}};
  return node_of(ClipSampler(model, clip).sample(time), channel.node);
}

Vec4 along_x(float x) { return {x, 0, 0, 0}; }

TEST(Pose, ClipsHoldTheirEndsAndFindUnevenKeys) {
  Channel channel{.times = {1, 1.5F, 1.5F, 9}, .values = {along_x(1), along_x(2), along_x(4), along_x(19)}};
  for (const auto& [time, x] : {std::pair(0.0F, 1), {1, 1}, {1.5F, 4}, {2, 5}, {9, 19}, {50, 19}}) {
    EXPECT_THAT(sample(channel, time).translation, IsAt(Vec3(static_cast<float>(x), 0, 0)));
  }
  channel.interpolation = Interpolation::Step;
  EXPECT_EQ(sample(channel, 8.9F).translation.GetX(), 4);
}

TEST(Pose, ASplineScalesItsTangentsByTheInterval) {
  // The curve is x = t³.
  const Channel channel{.interpolation = Interpolation::CubicSpline,
                        .times = {1, 3},
                        .values = {along_x(99), along_x(1), along_x(3), along_x(27), along_x(27), along_x(99)}};
  for (const float time : {1.0F, 1.5F, 2.0F, 3.0F}) {
    EXPECT_NEAR(sample(channel, time).translation.GetX(), time * time * time, 1e-4);
  }
}

TEST(Pose, RotationsFollowSlerpAndBlendsStayNormalized) {
  Random random(3);
  const auto any_rotation = [&] {
    return Quat::sEulerAngles(Vec3{random.between(-4, 4), random.between(-4, 4), random.between(-4, 4)});
  };
  for (int trial = 0; trial < 500; ++trial) {
    const Transform from{.rotation = any_rotation()};
    const Transform to{.rotation = any_rotation()};
    const float weight = random.between(0, 1);
    const Channel channel{
        .path = ChannelPath::Rotation, .times = {0, 1}, .values = {from.rotation.GetXYZW(), to.rotation.GetXYZW()}};
    ASSERT_TRUE(sample(channel, weight).rotation.IsClose(from.rotation.SLERP(to.rotation, weight), 0.25e-6F));
    ASSERT_THAT(sample(channel, weight).translation, IsAt(Vec3::sAxisY()));

    std::array<TransformLanes, 1> first, second;
    first[0].set(2, ChannelPath::Rotation, from.rotation.GetXYZW());
    second[0].set(2, ChannelPath::Rotation, to.rotation.GetXYZW());
    blend_poses(first, second, 0.5F, first);
    ASSERT_TRUE(node_of(first, 2).rotation.IsClose(from.rotation.SLERP(to.rotation, 0.5F), 1e-8F));
  }
}

Channel any_channel(Random& random, uint32_t node, ChannelPath path) {
  Channel channel{.node = node, .path = path, .interpolation = static_cast<Interpolation>(random.below(3))};
  // Few enough choices that some channels share their times.
  channel.times = {0.25F * static_cast<float>(random.below(2))};
  for (uint32_t more = random.below(3); more > 0; --more) channel.times.push_back(channel.times.back() + 0.4F);
  while (channel.values.size() < channel.times.size() * channel.values_per_key()) {
    const Vec3 vector{random.between(0.5F, 1.2F), random.between(-1, 1), random.between(-1, 1)};
    channel.values.push_back(path == ChannelPath::Rotation ? Quat::sEulerAngles(3 * vector).GetXYZW()
                                                           : Vec4(vector, 0));
  }
  return channel;
}

TEST(Pose, NodesSampledTogetherMoveAsEachChannelAloneWouldMoveThem) {
  Random random(4);
  for (int trial = 0; trial < 100; ++trial) {
    Model model = column_model(1 + random.below(11));
    Clip clip;
    for (uint32_t node = 0; node < model.nodes.size(); ++node) {
      model.nodes[node].parent = static_cast<int32_t>(random.below(node + 1)) - 1;
      for (const ChannelPath path : {ChannelPath::Scale, ChannelPath::Rotation, ChannelPath::Translation}) {
        if (random.one_in(2)) clip.channels.push_back(any_channel(random, node, path));
      }
    }
    const float time = random.between(0, 1.2F);
    ClipSampler sampler(model, clip);
    sampler.sample(random.between(0, 1.2F));
    std::vector<Mat44> world(model.nodes.size());
    compose_hierarchy(model, sampler.sample(time), Mat44::sIdentity(), world);

    for (uint32_t node = 0; node < model.nodes.size(); ++node) {
      Transform local = model.nodes[node].rest;
      for (const Channel& channel : clip.channels) {
        if (channel.node != node) continue;
        const Transform alone = sample(channel, time, model);
        if (channel.path == ChannelPath::Translation) local.translation = alone.translation;
        if (channel.path == ChannelPath::Rotation) local.rotation = alone.rotation;
        if (channel.path == ChannelPath::Scale) local.scale = alone.scale;
      }
      const int32_t parent = model.nodes[node].parent;
      ASSERT_TRUE(world[node].IsClose((parent == kNone ? Mat44::sIdentity() : world[parent]) * local.matrix(), 1e-9F));
    }
  }
}

TEST(Palette, MeshesShareTheirSkinAndBoundsHoldEveryBlendedVertex) {
  Model model = column_model(5);
  model.meshes.push_back(model.meshes[0]);
  model.meshes.push_back({.node = 4, .bounds = AABox(Vec3(1, 0, 0), 0.1F)});
  model.meshes.push_back({.node = 4, .bounds = AABox(Vec3(500, 0, 0), 0.1F)});
  const PaletteLayout layout(model, std::array<uint32_t, 3>{0, 1, 2});
  ASSERT_EQ(layout.size(), 6U);

  const Clip swing = swing_clip("", 5, Vec3::sAxisZ(), 1);
  ClipSampler sampler(model, swing);
  std::vector<Mat44> world(5);
  std::vector<Mat44> palette(6);
  for (int step = 0; step < 20; ++step) {
    compose_hierarchy(model, sampler.sample(static_cast<float>(step) / 20), Mat44::sScale(Vec3(-2, 1, 1)), world);
    AABox bounds = layout.write(world, palette);
    bounds.ExpandBy(Vec3::sReplicate(1e-5F));
    EXPECT_LT(bounds.GetExtent().Length(), 5);
    EXPECT_TRUE(bounds.Contains(palette[5] * Vec3(1.1F, 0.1F, 0.1F)));
    for (size_t joint = 1; joint < 5; ++joint) {
      const Vec3 vertex(0.2F, 0.3F * static_cast<float>(joint), -0.2F);
      EXPECT_TRUE(bounds.Contains(0.3F * (palette[joint - 1] * vertex) + 0.7F * (palette[joint] * vertex)));
    }
  }
}

TEST(Pose, TranslationsAndScalesBlendLinearly) {
  const std::array<TransformLanes, 1> from;
  std::array<TransformLanes, 1> to;
  to[0].set(1, ChannelPath::Translation, Vec4(4, 8, -4, 0));
  to[0].set(1, ChannelPath::Scale, Vec4(5, 1, 3, 0));
  std::array<TransformLanes, 1> mixed;
  blend_poses(from, to, 0.25F, mixed);
  EXPECT_THAT(node_of(mixed, 1).translation, IsAt(Vec3(1, 2, -1)));
  EXPECT_THAT(node_of(mixed, 1).scale, IsAt(Vec3(2, 1, 1.5F)));
}

}  // namespace
}  // namespace dw
