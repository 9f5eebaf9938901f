#include "presentation/pose.h"

#include "core/random.h"
#include "presentation/palette.h"
#include "theatre.h"

namespace dw {
namespace {

Transform sample(const Channel& channel, float time) {
  Transform local;
  sample_clip(prop_model(), {.channels = {channel}}, time, {&local, 1});
  return local;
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

    Transform blended = from;
    blend_poses({&blended, 1}, {&to, 1}, 0.5F);
    ASSERT_TRUE(blended.rotation.IsClose(from.rotation.SLERP(to.rotation, 0.5F), 1e-8F));
  }
}

TEST(Palette, MeshesShareTheirSkinAndBoundsHoldEveryBlendedVertex) {
  Model model = column_model(5);
  model.meshes.push_back(model.meshes[0]);
  model.meshes.push_back({.node = 4, .bounds = AABox(Vec3(1, 0, 0), 0.1F)});
  model.meshes.push_back({.node = 4, .bounds = AABox(Vec3(500, 0, 0), 0.1F)});
  const PaletteLayout layout(model, std::array<uint32_t, 3>{0, 1, 2});
  ASSERT_EQ(layout.size(), 6U);

  std::vector<Transform> local(5);
  std::vector<Mat44> world(5);
  std::vector<Mat44> palette(6);
  for (int step = 0; step < 20; ++step) {
    sample_clip(model, swing_clip("", 5, Vec3::sAxisZ(), 1), static_cast<float>(step) / 20, local);
    compose_hierarchy(model, local, Mat44::sScale(Vec3(-2, 1, 1)), world);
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

}  // namespace
}  // namespace dw
