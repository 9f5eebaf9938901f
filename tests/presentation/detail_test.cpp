#include "core/random.h"
#include "presentation/scene/drawing/culling.h"
#include "support/streets.h"
#include "theatre.h"

namespace dw {
namespace {

constexpr uint32_t kTriangles[] = {2000, 600, 100, 20};

/// A ball of a metre's radius, with levels.
Model boulder() {
  const AABox bounds(Vec3::sZero(), 0.577F);
  return {.nodes = {{.name = "boulder"}},
          .meshes = {{.triangles = kTriangles[0],
                      .draws = 1,
                      .bounds = bounds,
                      .levels = {{kTriangles[1], 0.01F}, {kTriangles[2], 0.05F}, {kTriangles[3], 0.3F}}}},
          .bounds = bounds};
}

class Detailing : public Theatre {
 protected:
  Detailing() { shelf.add_model("boulder.glb", boulder()); }

  static constexpr std::string_view kModels = R"("models": [{"id": "boulder", "file": "boulder.glb"}])";

  static std::string boulder_at(std::string_view id, std::string_view position) {
    return concat(R"({"id": ")", id, R"(", "model": "boulder", "collision": "none", "position": )", position, "},");
  }

  void look(Vec3 from, Vec3 at) { camera.fixed_camera = {from, at}; }

  bool is_boulder(uint32_t source) {
    const ScenePlan& plan = *presenter.active_plan();
    return source < plan.batches.size() &&
           verified<view::Scene>(scene_bytes).batches()->Get(source)->shape() == view::Shape::Model;
  }

  std::vector<Drawn> boulders_in(const view::Frame& frame, uint32_t pass = 0) {
    std::vector<Drawn> drawn = drawn_in(frame, pass);
    std::erase_if(drawn, [&](const Drawn& each) { return !is_boulder(each.source); });
    return drawn;
  }

  uint32_t triangles_of_boulders(const view::Frame& frame) {
    uint32_t triangles = 0;
    for (const view::Draw* draw : *frame.draws())
      triangles += is_boulder(draw->source()) ? draw->count() * kTriangles[draw->level()] : 0;
    return triangles;
  }
};

TEST_F(Detailing, WhatIsOutOfViewIsDrawnOnlyWhereItsShadowCouldBeSeen) {
  std::string world = yard(
      boulder_at("ahead", "[0, 1, -10]") + boulder_at("sunward", "[0, 9, 8]") + boulder_at("behind", "[0, 1, 400]"),
      kModels);
  open(world.insert(world.find("\"objects\""), R"("environment": {"sun": {"direction": [0, 1, 2]}},)"));
  look({0, 2, 0}, {0, 1, -8});
  const view::Frame& frame = draw();
  ASSERT_EQ(boulders_in(frame).size(), 1U);
  EXPECT_THAT(boulders_in(frame)[0].matrix.GetTranslation(), IsAt(Vec3(0, 1, -10)));
  ASSERT_EQ(frame.cascades()->size(), 3 * 16U);
  std::vector<std::vector<float>> by_cascade;
  for (uint32_t cascade = 0; cascade < 3; ++cascade) {
    std::vector<float> depths;
    for (const Drawn& caster : boulders_in(frame, 1 + cascade))
      depths.push_back(
          std::round((matrix_at(frame.cascades(), cascade).Inversed() * caster.matrix).GetTranslation().GetZ()));
    by_cascade.push_back(depths);
  }
  // The nearest cascade has all of both, so no other needs them.
  EXPECT_THAT(by_cascade,
              testing::ElementsAre(testing::UnorderedElementsAre(-10, 8), testing::IsEmpty(), testing::IsEmpty()));
}

TEST(Culling, NeverDropsWhatIsSeenOrShadesWhatIsSeen) {
  Random random(5);
  const auto point = [&](float most) {
    return Vec3(random.between(-most, most), random.between(-most, most), random.between(-most, most));
  };
  int dropped = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    const CameraView view =
        free_camera({.position = point(5), .focus = point(5), .aspect = random.between(0.5F, 2)}, 200);
    const Vec3 sun = point(1).Normalized();
    const Culler culler(view, sun, kDetails[2]);
    const Vec3 seen = view.position +
                      random.between(1, 190) * (view.forward + view.right * (view.half_width * random.between(-1, 1)) +
                                                view.up * (view.half_height * random.between(-1, 1)));
    const auto passes_of_one_at = [&](Vec3 touched) {
      const float radius = random.between(0.1F, 9);
      const Vec3 center = touched + point(1).Normalized() * (0.99F * radius);
      return culler.passes_of(Vec4(center, radius), kAllPasses) & culler.passes_of(AABox(center, radius));
    };
    ASSERT_TRUE(passes_of_one_at(seen) & kViewPass) << trial;
    const Vec3 caster = seen + sun * random.between(0, 70);
    for (size_t index = 0; index < culler.cascades().size(); ++index) {
      const Cascade& cascade = culler.cascades()[index];
      const Vec3 in_map = cascade.projection * seen;
      const float aside = std::hypot(in_map.GetX(), in_map.GetY());
      if (aside < 1 && in_map.GetZ() < 1 && (cascade.projection * caster).GetZ() > 0)
        ASSERT_TRUE(passes_of_one_at(caster) & 2 << index) << trial;
      // The shader goes on to the next only from the edge of this one.
      if (aside < 0.85F && in_map.GetZ() < 1) break;
    }
    dropped += passes_of_one_at(point(200)) == 0 ? 1 : 0;
  }
  EXPECT_GT(dropped, 2000);
}

TEST_F(Detailing, LevelsGetCoarserWithDistanceAndStrayAtMostAPixel) {
  open(yard(boulder_at("one", "[0, 1, 0]"), kModels));
  std::set<uint32_t> levels;
  for (float distance = 3; distance < 400; distance *= 1.2F) {
    presenter.set_display({Quality::High, 400});
    look({0, 1, distance}, {0, 1, 0});
    for (const Drawn& drawn : boulders_in(draw())) {
      EXPECT_TRUE(levels.empty() || drawn.level >= *levels.rbegin());
      levels.insert(drawn.level);
      const float pixels_in_a_metre = 200 / std::tan(JPH::DegreesToRadians(kCameraFovDegrees / 2)) / distance;
      EXPECT_LE(drawn.level == 0 ? 0 : boulder().meshes[0].levels[drawn.level - 1].error * pixels_in_a_metre, 1);
    }
  }
  EXPECT_THAT(levels, testing::ElementsAre(0, 1, 2, 3));
}

TEST_F(Detailing, EachQualityKeepsToItsTrianglesAndStillDrawsAllThatIsNear) {
  open(bare_yard(streets(100, 100, R"("model": "boulder", "collision": "none", "scale": 3)"), kModels));
  look({0, 20, 40}, {0, 0, 0});
  for (const Quality quality : {Quality::Low, Quality::Medium, Quality::High}) {
    presenter.set_display({quality, 2160});
    const view::Frame& frame = draw();
    const uint32_t budget = kDetails[std::to_underlying(quality)].triangles;
    EXPECT_THAT(triangles_of_boulders(frame), testing::AllOf(testing::Le(budget), testing::Gt(budget / 2)));
    EXPECT_LE(frame.draws()->size(), 24U);
    const auto is_by_the_focus = [](const Drawn& each) { return each.matrix.GetTranslation().Length() < 10; };
    EXPECT_EQ(std::ranges::count_if(boulders_in(frame), is_by_the_focus), 12);
  }
}

TEST_F(Detailing, SceneryShrinksAwayAtTheEndOfItsReachAndNeverPops) {
  open(bare_yard(streets(10, 100) + R"({"id": "far", "model": "boulder", "position": [0, 5, -200], "scale": 5},)",
                 kModels));
  presenter.set_display({Quality::Low, 1080});
  float before = 0;
  for (float z = 0; z > -100; z -= 0.25F) {
    look({0, 5, z}, {0, 5, z - 9});
    const std::vector<Drawn> drawn = boulders_in(draw());
    const float size = drawn.empty() ? 0 : drawn[0].matrix.GetAxisX().Length() / 5;
    ASSERT_NEAR(size, before, 0.05) << z;
    before = size;
  }
  EXPECT_FLOAT_EQ(before, 1);
}

}  // namespace
}  // namespace dw
