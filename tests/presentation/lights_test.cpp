#include "core/random.h"
#include "presentation/effects/light_list.h"
#include "theatre.h"

namespace dw {
namespace {

class Lights : public testing::Test {
 protected:
  Lights() {
    for (int index = 0; index < 1500; ++index)
      lamps.push_back({.offset = point(120), .intensity = 1, .range = random.between(2, 14)});
  }

  Vec3 point(float most) { return {random.between(-most, most), random.between(0, 6), random.between(-most, most)}; }

  void light(Vec3 position, Vec3 focus, uint32_t limit, LightFades* fades = nullptr) {
    view = free_camera({.position = position, .focus = focus}, 300);
    const Culler culler(view, Vec3::sAxisY(), kDetails[0]);
    list.clear(view, culler, limit);
    for (const Light& lamp : lamps) list.add(lamp);
    list.finish(fades);
  }

  /// By where each stands. They are white.
  std::map<std::pair<float, float>, float> strengths() const {
    std::map<std::pair<float, float>, float> found;
    for (const view::Light& each : list.lights()) found[{each.position().x(), each.position().z()}] = each.light().x();
    return found;
  }

  Random random{3};
  std::vector<Light> lamps;
  CameraView view;
  LightList list;
};

TEST_F(Lights, SoManyAreLitAndTheNearerOnesFully) {
  for (const uint32_t limit : {32U, 256U}) {
    light({0, 30, 100}, {0, 0, 40}, limit);
    ASSERT_EQ(list.lights().size(), limit);
    EXPECT_GE(std::ranges::count(strengths() | std::views::values, 1.0F), limit / 2);
  }
  lamps.resize(20);
  light({0, 30, 100}, {0, 0, 40}, 32);
  EXPECT_THAT(strengths(), testing::Each(testing::Pair(testing::_, 1)));
}

TEST_F(Lights, NonePopsAsATravelerRunsAndTurnsAndAllSettleOnceItStands) {
  for (const uint32_t limit : {32U, 256U}) {
    LightFades fades;
    std::map<std::pair<float, float>, float> before;
    size_t joined = 0;
    for (int frame = 0; frame < 660; ++frame) {
      const auto time = static_cast<float>(std::min(frame, 600)) / 60;
      const Vec3 focus(0, 1, 60 - 5 * time);
      const Vec3 position = focus + yaw_rotation(1.5F * time) * Vec3(0, 2, 5);
      const Culler earlier(view, Vec3::sAxisY(), kDetails[0]);
      fades.begin(frame * kTickMs);
      light(position, focus, limit, &fades);
      ASSERT_LE(list.lights().size(), limit);
      const auto lit = strengths();
      auto now = lit;
      const Culler culler(view, Vec3::sAxisY(), kDetails[0]);
      for (const Light& lamp : lamps) {
        const std::pair where(lamp.offset.GetX(), lamp.offset.GetZ());
        if (frame == 0 ||
            std::max(culler.distance_outside(lamp.offset), earlier.distance_outside(lamp.offset)) > lamp.range)
          continue;
        ASSERT_NEAR(now[where], before[where], 0.05) << limit << " in frame " << frame;
        joined += before[where] == 0 && now[where] > 0 ? 1 : 0;
      }
      before = lit;
    }
    EXPECT_GT(joined, limit / 4);
    light(view.position, view.focus, limit);
    EXPECT_EQ(before, strengths());
  }
}

TEST_F(Lights, AClusterListsEveryLightThatReachesItAndFewOthers) {
  size_t reaching = 0;
  size_t listed = 0;
  for (int trial = 0; trial < 40; ++trial) {
    light(point(60), point(60), 256);
    for (int sample = 0; sample < 200; ++sample) {
      const Vec3 seen =
          view.position +
          random.between(0.1F, 60) * (view.forward + view.right * (view.half_width * random.between(-0.99F, 0.99F)) +
                                      view.up * (view.half_height * random.between(-0.99F, 0.99F)));
      const Vec3 in_grid = list.grid() * seen;
      const std::array masks{static_cast<uint32_t>(in_grid.GetX() / in_grid.GetZ()),
                             LightList::kColumns + static_cast<uint32_t>(in_grid.GetY() / in_grid.GetZ()),
                             LightList::kColumns + LightList::kRows +
                                 static_cast<uint32_t>(LightList::kSlicesPerOctave * std::log2(1 + in_grid.GetZ()))};
      for (uint32_t index = 0; index < list.lights().size(); ++index) {
        const bool is_listed = std::ranges::all_of(masks, [&](uint32_t mask) {
          return (list.masks()[mask * LightList::kMaskWords + index / 32] >> index % 32 & 1) != 0;
        });
        const view::Light& lamp = list.lights()[index];
        const bool reaches = (from_view(lamp.position()) - seen).Length() < lamp.range();
        ASSERT_TRUE(is_listed || !reaches) << trial;
        reaching += reaches ? 1 : 0;
        listed += is_listed ? 1 : 0;
      }
    }
  }
  EXPECT_GT(reaching, 5000U);
  EXPECT_LT(listed, 5 * reaching);
}

}  // namespace
}  // namespace dw
