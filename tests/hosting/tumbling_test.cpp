#include "core/random.h"
#include "hosting/props/limits.h"
#include "prop_yard.h"
#include "simulation/motion/input.h"

namespace dw {
namespace {

using Tumbling = PropYard;

constexpr float kNear = 0.012F;

/// A level sheet, `size` metres square, of `cells` by `cells` pairs of triangles that face down.
Model sheet(float size, uint32_t cells) {
  Model model{.bounds = AABox(Vec3(-size / 2, 0, -size / 2), Vec3(size / 2, 0, size / 2))};
  const auto along = [&](uint32_t i) { return size * (static_cast<float>(i) / static_cast<float>(cells) - 0.5F); };
  for (uint32_t row = 0; row <= cells; ++row) {
    for (uint32_t column = 0; column <= cells; ++column) {
      const uint32_t here = row * (cells + 1) + column;
      const uint32_t below = here + cells + 1;
      model.collision_positions.emplace_back(along(column), 0, along(row));
      if (row == cells || column == cells) continue;
      model.collision_indices.insert(model.collision_indices.end(),
                                     {here, here + 1, below, here + 1, below + 1, below});
    }
  }
  return model;
}

constexpr std::string_view kSheetModel = R"("models": [{"id": "sheet", "file": "sheet"}])";
constexpr const char* kGround = R"({"id": "ground", "model": "sheet", "position": [0, 1, 0]},)";

TEST_F(Tumbling, AThrownCrateTurnsOverAndSleepsOnAFace) {
  build(prop("crate", "[0, 0.25, 0]"));
  launch("crate", {0, 1.5F, 0}, {6, 3, 0}, {0, 0, -9});
  run(10);
  EXPECT_FALSE(state_of("crate").asleep);
  EXPECT_EQ(state_of("crate").tick, tick);
  EXPECT_NEAR(state_of("crate").velocity.x, 6, 0.1);
  EXPECT_LT(pose_of("crate").rotation.RotateAxisY().GetY(), 0.5F);

  settle();
  EXPECT_TRUE(state_of("crate").asleep);
  EXPECT_EQ(state_of("crate").velocity, Float3(0, 0, 0));
  // It flew for 0.9 s.
  EXPECT_GT(x_of("crate"), 5);
  EXPECT_NEAR(height_of("crate"), 0.25, kNear);
}

TEST_F(Tumbling, EachRestsAtTheHeightOfItsOwnShape) {
  shelf.add_model("sheet", sheet(1, 1));
  const std::string leg = R"({"shape": "box", "scale": [0.1, 0.6, 0.1], "position": )";
  const std::vector<std::pair<std::string, float>> looks = {
      {R"("shape": "sphere", "scale": [0.4, 0.4, 0.4])", 0.2F},
      {R"("shape": "sphere", "scale": [1, 0.3, 1])", 0.15F},
      {R"("shape": "cylinder", "scale": [0.6, 0.2, 0.6])", 0.1F},
      {R"("shape": "cone", "scale": [1, 0.6, 1])", 0.3F},
      {R"("shape": "box", "scale": [-0.8, 0.1, 0.5])", 0.05F},
      {R"("model": "sheet")", 0.005F},
      {concat(R"("parts": [)", leg, "[-0.4, -0.3, -0.4]},", leg, "[0.4, -0.3, -0.4]},", leg, "[0, -0.3, 0.4]}]"), 0.6F},
  };
  std::string objects;
  for (size_t i = 0; i < looks.size(); ++i)
    objects += prop(concat(i), concat("[", 3 * i, ", 1, 0]"), "", looks[i].first);
  build(objects, kSheetModel);
  settle();
  for (size_t i = 0; i < looks.size(); ++i) EXPECT_NEAR(height_of(concat(i)), looks[i].second, kNear) << looks[i].first;
}

TEST_F(Tumbling, ABallFallsBetweenTheLegsOfAnArch) {
  build(prop("arch", "[0, 1, 0]", "", R"("parts": [{"shape": "box", "position": [-0.6, -0.5, 0], "scale": [0.2, 1, 1]},
                                                    {"shape": "box", "position": [0.6, -0.5, 0], "scale": [0.2, 1, 1]}])") +
        prop("ball", "[0, 3, 0]", "", R"("shape": "sphere", "scale": [0.4, 0.4, 0.4])"));
  settle();
  EXPECT_NEAR(height_of("ball"), 0.2, kNear);
}

TEST_F(Tumbling, FrictionBounceAndMassAreTheirOwn) {
  build(prop("icy", "[0, 0.25, 0]", R"("friction": 0.1)") + prop("rough", "[0, 0.25, 2]", R"("friction": 0.5)") +
        prop("rubber", "[0, 2.25, 4]", R"("bounce": 0.8)") + prop("clay", "[0, 2.25, 6]", R"("bounce": 0)") +
        prop("anvil", "[1, 0.25, 8]", R"("mass": 500)") + prop("carton", "[1, 0.25, 10]", R"("mass": 0.5)") +
        prop("a", "[0, 0.25, 8]") + prop("b", "[0, 0.25, 10]"));
  launch("icy", {0, 0.25F, 0}, {2, 0, 0});
  launch("rough", {0, 0.25F, 2}, {2, 0, 0});
  launch("a", {0, 0.25F, 8}, {6, 0, 0});
  launch("b", {0, 0.25F, 10}, {6, 0, 0});
  run(65);
  EXPECT_GT(height_of("rubber"), 1);
  EXPECT_NEAR(height_of("clay"), 0.25, kNear);
  settle();
  // v² / 2µg.
  EXPECT_NEAR(x_of("icy"), 2.04, 0.2);
  EXPECT_NEAR(x_of("rough"), 0.41, 0.05);
  EXPECT_NEAR(x_of("anvil"), 1, kNear);
  EXPECT_GT(x_of("carton"), 1.4);
}

TEST_F(Tumbling, AFastSmallPropDoesNotPassThroughAThinWallOrTheBackOfAMesh) {
  shelf.add_model("sheet", sheet(4, 4));
  const std::string pebble = R"("shape": "sphere", "scale": [0.06, 0.06, 0.06])";
  build(box("wall", "[3, 2, 0]", "[0.02, 4, 4]") + R"({"id": "awning", "model": "sheet", "position": [10, 2, 0]},)" +
            prop("a", "[0, 1, 0]", "", pebble) + prop("b", "[10, 9, 0]", "", pebble),
        kSheetModel);
  launch("a", {0, 1, 0}, {40, 0, 0});
  launch("b", {10.1F, 9, 0.2F}, {0, -40, 0});
  settle();
  EXPECT_LT(x_of("a"), 3);
  EXPECT_NEAR(height_of("b"), 2.03, kNear);
}

TEST_F(Tumbling, ACrateSlidesOverAMeshsSeams) {
  shelf.add_model("sheet", sheet(4, 32));
  build(kGround + prop("crate", "[0, 1.25, 0]", R"("friction": 0.2)"), kSheetModel);
  launch("crate", {-1, 1.25F, 0.1F}, {2.7F, 0, 0});
  settle();
  EXPECT_NEAR(x_of("crate"), 0.8, 0.2);
  EXPECT_GT(pose_of("crate").rotation.RotateAxisY().GetY(), 0.999F);
}

TEST_F(Tumbling, ACrateRestsOnAMeshTooFineToMeetWhole) {
  shelf.add_model("sheet", sheet(1, 100));
  build(kGround + prop("crate", "[0, 2, 0]"), kSheetModel);
  settle();
  EXPECT_NEAR(height_of("crate"), 1.25, kNear);
}

TEST_F(Tumbling, ABallRollsDownASlopeAndStopsOnTheLevel) {
  build(R"({"id": "ramp", "shape": "box", "position": [0, 0, 0], "rotation": [0, 0, -15], "scale": [8, 0.1, 4]},)" +
        prop("ball", "[-3, 1.2, 0]", "", R"("shape": "sphere", "scale": [0.4, 0.4, 0.4])"));
  run(12 * kTicksPerSecond);
  EXPECT_TRUE(state_of("ball").asleep);
  EXPECT_GT(x_of("ball"), 3);
}

TEST_F(Tumbling, ATravelerShovesACrateAheadButCannotShiftABoulder) {
  build(prop("crate", "[1, 0.25, 0]") + prop("boulder", "[1, 0.25, 5]", R"("mass": 400)"));
  settle();
  walk(0, 0, {Mobility().walk_speed, 0, 0});
  run(kTicksPerSecond);
  EXPECT_GT(x_of("crate"), shovers[0].center.GetX() + 0.3F);

  walk(0, 5, {Mobility().walk_speed, 0, 0});
  run(kTicksPerSecond);
  EXPECT_NEAR(x_of("boulder"), 1, kNear);
}

TEST_F(Tumbling, ATravelerDoesNotPressAPropThroughAWall) {
  build(box("wall", "[2, 1, 0]", "[0.05, 2, 9]") + prop("crate", "[1, 0.25, 0]", R"("mass": 0.1)"));
  walk(0, 0, {Mobility().run_speed, 0, 0});
  run(16);
  for (int i = 0; i < 120; ++i) {
    walk(1.6F, 0, {Mobility().run_speed, 0, 0});
    run(1);
  }
  shovers.clear();
  settle();
  EXPECT_LT(x_of("crate"), 1.75);
  EXPECT_NEAR(height_of("crate"), 0.25, kNear);
}

TEST_F(Tumbling, AsManyAsAPlaceHoldsFallInAPenAndAllSleep) {
  std::string objects = box("east", "[3, 9, 0]", "[1, 18, 7]") + box("west", "[-3, 9, 0]", "[1, 18, 7]") +
                        box("south", "[0, 9, 3]", "[7, 18, 1]") + box("north", "[0, 9, -3]", "[7, 18, 1]");
  const std::array shapes = {"box", "sphere", "cylinder", "cone"};
  for (size_t i = 0; i < kMaxPropsPerPlace; ++i) {
    objects += prop(concat(i), "[0, 0, 0]", "", concat(R"("scale": [0.4, 0.4, 0.4], "shape": ")", shapes[i % 4], '"'));
  }
  build(objects);
  Random random(7);
  for (size_t i = 0; i < kMaxPropsPerPlace; ++i) {
    const Vec3 cell(static_cast<float>(i % 8) - 3.5F, static_cast<float>(1 + (i >> 6)),
                    static_cast<float>(i >> 3 & 7) - 3.5F);
    launch(concat(i), cell * 0.6F, {random.between(-2, 2), 0, random.between(-2, 2)}, {random.between(-5, 5), 0, 3});
  }
  settle();
  for (size_t i = 0; i < kMaxPropsPerPlace; ++i) {
    EXPECT_TRUE(state_of(concat(i)).asleep);
    EXPECT_TRUE(AABox(Vec3(-2.5F, 0.05F, -2.5F), Vec3(2.5F, 2, 2.5F)).Contains(pose_of(concat(i)).position)) << i;
  }
}

TEST_F(Tumbling, HullsAreBuiltAFewATickWhileThePlaceWaits) {
  constexpr size_t kCones = 3 * props::kMaxHullsPerTick;
  std::string objects;
  for (size_t i = 0; i < kCones; ++i) objects += prop(concat(i), "[0, 0, 0]", "", R"("shape": "cone")");
  build(objects);
  for (size_t i = 0; i < kCones; ++i) launch(concat(i), {0, 2 * static_cast<float>(i + 1), 0}, Vec3::sZero());
  run(2);
  EXPECT_EQ(reports, 0);
  run(1);
  EXPECT_EQ(reports, kCones);
}

}  // namespace
}  // namespace dw
