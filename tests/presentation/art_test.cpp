#include "presentation/effects/particle_list.h"
#include "presentation/scene/planning/scene_cost.h"
#include "support/cooked_art.h"
#include "theatre.h"

namespace dw {
namespace {

class Art : public Theatre {
 protected:
  Art() {
    for (const char* name : {"calm", "wild", "crunch"})
      shelf.add_cooked(name, cooked_sound(static_cast<float>(40 + *name + name[1])));
  }

  /// `keys` are the place's.
  const view::Scene& show(std::string_view objects, std::string_view keys = "", std::string_view lists = "") {
    std::string world = yard(objects, concat(listing("sounds", {"calm", "wild", "crunch"}), lists));
    return open(world.insert(world.find("\"objects\""), keys));
  }

  std::span<const view::Particle> particles() {
    const flatbuffers::Vector<float>* floats = draw().particles();
    if (!floats) return {};
    return {reinterpret_cast<const view::Particle*>(floats->data()), floats->size() / 16};
  }
};

TEST_F(Art, APhoneGetsTheLargestTexturesHalvedUntilAllFitItsBudget) {
  std::vector<std::string> names;
  std::string posters;
  for (int index = 0; index < 13; ++index) {
    const std::string& name = names.emplace_back(concat("image", index));
    const uint32_t side = index == 0 ? 256 : 4096;
    shelf.add_cooked(name, cooked_image(name, side, side));
    posters += concat(R"({"id": "a)", name, R"(", "poster": {"image": ")", name, R"("}}, {"id": "b)", name,
                      R"(", "shape": "box", "material": {"map": ")", name, R"("}},)");
  }
  const view::Scene& scene = show(posters, "", listing("images", names));
  ASSERT_EQ(scene.textures()->size(), 13U);
  std::array<uint64_t, 2> bytes{};
  std::multiset<uint32_t> on_phone;
  for (const view::Texture* texture : *scene.textures()) {
    on_phone.insert(texture->versions()->Get(0)->width());
    for (const uint32_t tier : {0, 1})
      bytes[tier] +=
          uint64_t{texture->versions()->Get(tier)->width()} * texture->versions()->Get(tier)->height() * 16 / 3;
  }
  EXPECT_EQ(std::tuple(on_phone.count(256), on_phone.count(1024), on_phone.count(2048)), std::tuple(1U, 9U, 3U));
  EXPECT_LE(bytes[0], 128U << 20);
  EXPECT_LE(bytes[1], 1024U << 20);

  const SceneCost cost = measure_cost(*content, *presenter.active_plan(), DeviceTier::Phone);
  EXPECT_EQ(std::pair(cost.texture_memory, cost.reduced_textures), std::pair(bytes[0], 12U));
}

TEST_F(Art, ThousandsOfNodesThatShareAMeshAreOneBatch) {
  Model many = prop_model();
  for (uint32_t node = 1; node < 5000; ++node) {
    many.nodes.push_back({concat(node), node + 7, kNone, {.translation = Vec3(static_cast<float>(node) / 100, 0, 0)}});
    many.meshes.push_back(many.meshes[0]);
    many.meshes.back().node = node;
  }
  shelf.add_model("many", many);
  const view::Scene& scene = show(R"({"id": "field", "model": "many"})", "", listing("models", {"many"}));
  EXPECT_EQ(scene.batches()->size(), 4U) << "after a figure's three, one of which the floor shares";
  EXPECT_EQ(presenter.active_plan()->fixed.set->instances.size(), 5001U);
}

TEST_F(Art, FireRisesFromItsEmitterAndRainFalls) {
  for (const std::string_view preset : {"fire", "rain"}) {
    show(concat(R"({"id": "source", "position": [0, 3, -8], "particles": {"preset": ")", preset, R"("}})"));
    ASSERT_GT(particles().size(), 20U) << preset;
    for (const view::Particle& particle : particles())
      EXPECT_GT((particle.position().y() - 3) * (preset == "fire" ? 1 : -1), -0.1) << preset;
  }
}

TEST_F(Art, HoweverManyEmittersThereAreAFrameHasALimit) {
  std::string clouds;
  for (int index = 0; index < 100; ++index)
    clouds +=
        concat(R"({"id": "c)", index, R"(", "position": [0, 9, )", -index, R"(], "particles": {"preset": "rain"}},)");
  show(clouds);
  EXPECT_THAT(particles().size(), testing::AllOf(testing::Gt(kMaxFrameParticles / 2), testing::Le(kMaxFrameParticles)));
}

TEST_F(Art, ABurstComesAtOnceAndEnds) {
  show("");
  must(presenter.show_burst(R"({"burst": "sparks", "count": 17, "seconds": 1})", Vec3(0, 1, -5), now));
  step(6);
  EXPECT_EQ(particles().size(), 17U);
  step(60);
  EXPECT_EQ(particles().size(), 0U);
}

TEST_F(Art, ASpotLightIsDarkOutsideItsCone) {
  show(R"({"id": "spot", "position": [0, 3, -5], "rotation": [90, 0, 0], "light": {"cone": 60, "softness": 0.5}})");
  const view::Light& light = *draw().lights()->Get(0);
  const Vec3 axis = from_view(light.axis());
  EXPECT_THAT(axis.Normalized(), IsAt(Vec3(0, 0, -1)));
  const auto share_at = [&](float degrees) {
    return std::cos(JPH::DegreesToRadians(degrees)) * axis.Length() + light.cone_offset();
  };
  EXPECT_NEAR(share_at(30), 0, 1e-3);
  EXPECT_NEAR(share_at(15), 1, 1e-3);
}

TEST_F(Art, AModelsOwnLightShinesWhereItsNodeIsUnlessPutOut) {
  Model lamp = prop_model();
  lamp.lights = {{.color = 0x00FF00, .intensity = 8}};
  shelf.add_model("lamp", lamp);
  show(R"({"id": "lit", "model": "lamp", "position": [2, 0, -5], "lightScale": 0.5},
      {"id": "out", "model": "lamp", "position": [0, 0, -5], "lightScale": 0})",
       "", listing("models", {"lamp"}));
  ASSERT_EQ(draw().lights()->size(), 1U);
  const view::Light& light = *draw().lights()->Get(0);
  EXPECT_THAT(from_view(light.position()), IsAt(Vec3(2, 1, -5)));
  EXPECT_THAT(from_view(light.light()), IsAt(Vec3(0, 4, 0)));
}

TEST_F(Art, TextIsInAFrameOnlyWhileItCanBeSeen) {
  EXPECT_FALSE(show("").has_text());
  EXPECT_TRUE(show(R"({"id": "before", "position": [0, 1, -5], "text": {"content": "שלום\n你好", "size": 0.5}},
      {"id": "behind", "position": [0, 1, 40], "text": {"content": "Unseen"}})")
                  .has_text());
  ASSERT_EQ(draw().signs()->size(), 1U);
  EXPECT_EQ(draw().signs()->Get(0)->words()->str(), "שלום\n你好");
  EXPECT_THAT(matrix_at(draw().signs()->Get(0)->matrix(), 0) * Vec3::sAxisX(), IsAt(Vec3(0.5F, 1, -5)));
}

TEST_F(Art, TheMusicIsThatOfTheSmallestZoneAroundThePlayer) {
  show(R"({"id": "arena", "position": [20, 0, 0], "music": {"sound": "wild", "size": [20, 9, 20]}},
      {"id": "hush", "position": [20, 0, 0], "music": {"size": [2, 9, 2]}})",
       R"("music": {"sound": "calm"},)");
  const auto music_at = [&](float x) { return own.pose.position.x = x, listen().music().sound; };
  EXPECT_THAT((std::array{music_at(0), music_at(15), music_at(20)}), testing::ElementsAre("calm", "wild", ""));
}

TEST_F(Art, FootstepsAreThoseOfWhatIsUnderfoot) {
  show(
      R"({"id": "pier", "footsteps": "wood"}, {"id": "plank", "parent": "pier", "shape": "box", "position": [10, 0, 0], "scale": [4, 0.2, 4]},
      {"id": "land", "position": [30, 0.1, 0], "terrain": {"size": [10, 1, 10], "layers": [{"id": "grit", "footsteps": "crunch"}]}})",
      R"("footsteps": "stone",)");
  const auto step_at = [&](float x, float y) {
    own.pose = {.position = {x, y + kFeetOffset, 0}, .locomotion = Locomotion{.speed = 4}};
    step();
    for (int tick = 0; tick < 120; ++tick) {
      step();
      if (!presenter.soundscape()->footsteps().empty())
        return std::string(presenter.soundscape()->footsteps()[0].surface);
    }
    return std::string("no step");
  };
  EXPECT_THAT((std::array{step_at(0, 0), step_at(10, 0.1F), step_at(30, 0.1F)}),
              testing::ElementsAre("stone", "wood", "crunch"));
}

TEST_F(Art, ALargeTerrainIsDrawnFineOnlyNearby) {
  const view::Terrain& terrain = *show(R"({"id": "land", "terrain": {"size": [1024, 9, 1024], "cells": 1024}})",
                                       R"("environment": {"fog": {"near": 500, "far": 900}},)")
                                      .terrains()
                                      ->Get(0);
  std::vector<Drawn> patches = drawn_in(draw());
  std::erase_if(patches, [&](const Drawn& each) { return each.source < presenter.active_plan()->batches.size(); });
  EXPECT_LT(2 * patches.size() * terrain.patch_cells() * terrain.patch_cells(), 2U * 1024 * 1024 / 10);
  std::set<float> strides;
  for (const Drawn& patch : patches) strides.insert(patch.extra.GetW());
  EXPECT_THAT(strides, testing::IsSupersetOf({1, 2, 4}));
}

}  // namespace
}  // namespace dw
