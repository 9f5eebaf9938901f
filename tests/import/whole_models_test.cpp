// All that a model holds is drawn, or else named in a warning.

#include "gltf_builder.h"
#include "import/asset_format.h"
#include "support/repository.h"
#include "support/sample_models.h"
#include "support/scratch_folder.h"

namespace dw {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

ImportedModel import_file(const std::filesystem::path& file) {
  return must(import_whole_model(must(pack_file(AssetKind::Model, file)), Age::New));
}

class WholeModels : public testing::Test {
 protected:
  Result<ImportedModel> import() const { return import_whole_model(file.glb(), Age::New); }

  void add_clip(size_t index, std::string_view name, std::string_view path, const std::string& values) {
    const std::string clip = concat("/animations/", index);
    file.set(clip, concat(R"({"name": ")", name, R"(", "channels": [{"sampler": 0, "target": {"node": 0, "path": ")",
                          path, R"("}}]})"));
    file.set(clip + "/samplers/0/input", file.floats("SCALAR", {0, 1})).set(clip + "/samplers/0/output", values);
  }

  GltfBuilder file;
  const Bytes turf = must(read_asset_file(in_repository("games/engine-zoo/images/turf.png"), "turf"));
};

TEST_F(WholeModels, LightsAndMorphClipsAreKept) {
  file.set("/extensionsUsed", R"(["KHR_lights_punctual"])");
  file.set("/extensions/KHR_lights_punctual/lights",
           R"([{"type": "spot", "intensity": 7, "color": [1, 0, 0], "spot": {}}])");
  file.set("/nodes/0/extensions/KHR_lights_punctual/light", "0");
  file.primitive("/targets/0/POSITION", file.floats("VEC3", {0, 0, 2, 0, 0, 0, 0, 0, 0}));
  add_clip(0, "bulge", "weights", file.floats("SCALAR", {0, 1}));

  const ImportedModel read = must(import());
  EXPECT_THAT(read.warnings, IsEmpty());
  const Model model = must(decode_model(encode_model(read.model)));
  const ModelLight& light = model.lights.at(0);
  EXPECT_EQ(std::tuple(light.kind, light.color, light.intensity), std::tuple(ModelLight::Kind::Spot, 0xFF0000U, 7.F));
  EXPECT_THAT(model.clips.at(0).morphs.at(0).weights, testing::ElementsAre(0, 1));
  EXPECT_GE(model.meshes.at(0).morph_reach, 2);
}

TEST_F(WholeModels, WhatIsNotUsedIsNamed) {
  for (const size_t index : {0, 1}) add_clip(index, "Action", "translation", file.floats("VEC3", {0, 0, 0, 0, 1, 0}));
  file.set("/cameras/0", R"({"name": "Hero shot", "type": "perspective", "perspective": {"yfov": 1, "znear": 1}})");
  file.set("/scenes/1", R"({"name": "Outtakes"})").set("/materials/0/name", R"("Spare")");
  file.set("/extensionsUsed", R"(["ACME_fur"])").set("/nodes/0/extras/health", "3").set("/nodes/0/name", R"("Ogre")");
  file.primitive("/attributes/_WIND", "0");
  const Warnings warnings = must(import()).warnings;
  for (const char* name : {"Action", "Hero shot", "Outtakes", "Spare", "ACME_fur", "Ogre", "_WIND"})
    EXPECT_THAT(warnings, Contains(HasSubstr(quote(name))));
}

TEST_F(WholeModels, ATextureThatIsCutShortIsRefusedUnlessItWasStoredBefore) {
  const auto paint = [&](ByteView image) {
    file.set("/images/0", concat(R"({"name": "lawn", "mimeType": "image/png", "bufferView": )", file.view(image), '}'));
  };
  file.set("/textures/0/source", "0")
      .set("/materials/0/pbrMetallicRoughness/baseColorTexture/index", "0")
      .primitive("/material", "0");
  file.primitive("/attributes/TEXCOORD_0", file.floats("VEC2", {0, 0, 1, 0, 0, 1}));
  paint(turf);
  const ImportedModel whole = must(import());
  EXPECT_EQ(whole.made.derived.at(whole.model.textures.at(0).versions.at(0).file.hash), turf);
  EXPECT_LT(whole.model.drawn.value().bytes, turf.size() / 10);

  paint(ByteView(turf).first(40));
  EXPECT_THAT(import().error().message, AllOf(HasSubstr("\"lawn\""), HasSubstr("cut short")));
  EXPECT_EQ(must(import_whole_model(file.glb(), Age::Stored)).model.textures.size(), 1U);
}

TEST_F(WholeModels, FilesAreFoundAnywhereInTheWorldsFolderHoweverTheyAreSpelled) {
  const ScratchFolder folder;
  folder.write("world.json", "{}");
  folder.write("Data/Sail.BIN", as_text(file.binary));
  for (const char* uri : {R"("../Data/Sail.BIN")", R"("../data/sail.bin")"}) {
    file.set("/buffers/0/uri", uri);
    EXPECT_EQ(import_file(folder.write("models/m.gltf", canonical_json(file.root))).model.collision_indices.size(), 3U);
  }
}

TEST_F(WholeModels, AnObjNamesTheTextureThatItLacks) {
  const ScratchFolder folder;
  folder.write("sail.mtl", "newmtl cloth\nKd 1 0 0\nmap_Kd C:\\Users\\artist\\Weave.png\n");
  const auto obj =
      folder.write("sail.obj", "mtllib sail.mtl\nv 0 0 0\nv 2 0 0\nv 0 2 0\nvt 0 0\nusemtl cloth\nf 1/1 2/1 3/1\n");
  EXPECT_THAT(import_file(obj).warnings, Contains(HasSubstr("Weave.png")));

  folder.write("maps/weave.png", as_text(turf));
  const ImportedModel found = import_file(obj);
  EXPECT_THAT(found.warnings, IsEmpty());
  EXPECT_EQ(found.model.textures.size(), 1U);
  EXPECT_THAT(found.model.bounds, Spans(Vec3::sZero(), Vec3(2, 2, 0)));
}

TEST(RealModels, AnFbxComesInMetresAndUprightWithItsClip) {
  DW_NEEDS_SAMPLE_MODELS();
  const Model model = import_file(sample_art("fbx/maya_kenney_character_7700_binary.fbx")).model;
  EXPECT_NEAR(model.bounds.mMin.GetY(), 0, 0.05);
  EXPECT_THAT(model.bounds.mMax.GetY(), AllOf(testing::Gt(1), testing::Lt(4)));
  EXPECT_NEAR(model.clips.at(0).duration, 0.667, 0.001);
  EXPECT_FALSE(model.clips[0].channels.empty());
}

TEST(RealModels, TheirTexturesLightsAndMorphsAreAllThere) {
  DW_NEEDS_SAMPLE_MODELS();
  const ImportedModel lamp = import_file(sample_art("ktx2/AnisotropyBarnLamp/AnisotropyBarnLamp.gltf"));
  EXPECT_EQ(lamp.model.textures.size(), 4U);
  for (const Texture& texture : lamp.model.textures) {
    EXPECT_EQ(texture.versions.front().format, TextureFormat::Ktx2);
    EXPECT_EQ(texture.versions.back().width, 128U);
  }
  EXPECT_EQ(import_file(sample_art("lights/IridescenceSuzanne.glb")).model.lights.size(), 1U);
  const ImportedModel morphing = import_file(sample_art("morph/MorphStressTest.glb"));
  EXPECT_THAT(morphing.warnings, IsEmpty());
  EXPECT_EQ(morphing.model.meshes.at(0).weights.size(), 8U);
  for (const Clip& clip : morphing.model.clips) EXPECT_EQ(clip.morphs.size(), 1U);
}

}  // namespace
}  // namespace dw
