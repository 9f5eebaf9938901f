#include "components/terrain/terrain.h"

#include "fixtures.h"
#include "physics/geometry.h"
#include "support/cooked_art.h"

namespace dw {
namespace {

class Terrains : public Yard {
 protected:
  Terrains() { shelf.add_cooked("ramp", cooked_ramp()); }

  static std::string with(std::string_view keys) {
    return world(thing("land", concat(R"("terrain": {"size": [40, 10, 40], "cells": 40, )", keys, "}")),
                 listing("heightmaps", {"ramp"}));
  }

  const Landscape& land(std::string_view keys) { return *build(with(keys)).all<Terrain>().front().landscape; }
};

TEST_F(Terrains, AHeightmapSpansItsSize) {
  const HeightField& field = land(R"("heightmap": "ramp")").relief.field();
  for (const float x : {-20.F, -3.3F, 10.F, 20.F}) EXPECT_NEAR(field.height_at(Vec3(x, 0, 7)), (x + 20) / 4, 1e-3);
}

TEST_F(Terrains, LayersGoByHeightSlopeAndPaint) {
  const Relief& relief = land(R"("heightmap": "ramp", "layers": [{"id": "grass"}, {"id": "snow", "minHeight": 8},
      {"id": "rock", "minSlope": 45}, {"id": "path"}], "strokes": [
      {"tool": "raise", "radius": 4, "strength": 12, "path": [[-10, 0, -10]]},
      {"tool": "paint", "layer": "path", "radius": 3, "path": [[-15, 0, 10], [18, 0, 10]]},
      {"tool": "erase", "radius": 3, "path": [[0, 0, 10]]}])")
                             .relief;
  const auto layer_at = [&](float x, float z) { return relief.main_layer_at(Vec3(x, 0, z)); };
  EXPECT_THAT((std::array{layer_at(0, 0), layer_at(18, 0), layer_at(-12, -10), layer_at(16, 10), layer_at(0, 10)}),
              testing::ElementsAre(0, 1, 2, 3, 0));
}

TEST_F(Terrains, StrokesRaiseLowerSmoothAndFlattenOnlyWhatTheyPass) {
  const auto height = [&](std::string_view more, float x) {
    return land(concat(R"("strokes": [{"tool": "raise", "radius": 4, "strength": 3, "path": [[0, 0, 0]]},)", more, "]"))
        .relief.field()
        .height_at(Vec3(x, 0, 0));
  };
  EXPECT_NEAR(height("", 0), 3, 1e-3);
  EXPECT_EQ(height("", 5), 0);
  EXPECT_NEAR(height(R"({"tool": "lower", "strength": 5, "path": [[0, 0, 0]]})", 0), -2, 1e-3);
  EXPECT_LT(height(R"({"tool": "smooth", "radius": 8, "path": [[0, 0, 0]]})", 0), 2.5);
  EXPECT_NEAR(height(R"({"tool": "flatten", "radius": 8, "path": [[-9, 1, 0], [9, 7, 0]]})", 0), 1, 1e-3);
}

TEST_F(Terrains, PlantsStandOnTheirLayerAndStayPutWhenOtherGroundIsSculpted) {
  constexpr std::string_view kWood = R"("heightmap": "ramp", "layers": [{"id": "low"}, {"id": "high", "minHeight": 5}],
      "plants": [{"model": "figure", "layer": "high", "density": 25}],)";
  const Landscape& wood = land(kWood);
  EXPECT_NEAR(static_cast<double>(wood.plants.size()), 200, 30);
  for (const Plant& plant : wood.plants) {
    EXPECT_GT(plant.position.x, -3);
    EXPECT_NEAR(plant.position.y, (plant.position.x + 20) / 4 - 0.03 * plant.scale, 1e-3) << "it is sunk a little";
  }
  const Landscape& dug = land(concat(kWood, R"("strokes": [{"tool": "lower", "path": [[-14, 0, 0]]}])"));
  EXPECT_TRUE(std::ranges::equal(wood.plants, dug.plants, {}, &Plant::position, &Plant::position));
}

TEST_F(Terrains, AClientMakesTheSameLandAsTheServer) {
  const CompiledWorld compiled = must(shelf.compile(with(R"("heightmap": "ramp", "plants": [{"shape": "cone"}],
      "strokes": [{"tool": "raise", "path": [[1.234, 0, 5], [9, 0, -3]]}])")));
  ContentCache cache;
  const auto content = load(compiled, cache);
  const Landscape& theirs = *content->find_place("yard")->all<Terrain>().front().landscape;
  const Landscape& ours = *compiled.content->find_place("yard")->all<Terrain>().front().landscape;
  EXPECT_NE(&theirs, &ours);
  EXPECT_EQ(theirs.relief.field().heights, ours.relief.field().heights);
  EXPECT_EQ(theirs.plants.size(), ours.plants.size());
}

TEST_F(Terrains, WhatIsTooMuchOrUnknownIsRefused) {
  EXPECT_THAT(shelf.compile(with(R"("plants": [{"shape": "cone", "layer": "lava"}])")),
              FailsWith(ErrorCode::Invalid, "plants[0].layer"));
  EXPECT_THAT(shelf.compile(with(R"("strokes": [{"tool": "paint", "path": [[0, 0, 0]]}])")),
              FailsWith(ErrorCode::Invalid, "layer"));
  expect_fault(thing("land", R"("terrain": {"size": [900, 9, 900], "plants": [{"shape": "cone", "density": 900}]})"),
               "too dense");
}

}  // namespace
}  // namespace dw
