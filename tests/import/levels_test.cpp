#include "gltf_builder.h"
#include "import/asset_format.h"
#include "support/sample_models.h"

namespace dw {
namespace {

/// A square metre of hills, of 8,192 triangles.
GltfBuilder hills() {
  constexpr uint16_t kSide = 65;
  std::vector<float> positions;
  std::vector<uint16_t> indices;
  for (uint16_t at = 0; at < kSide * kSide; ++at) {
    const auto [row, column] = std::div(at, kSide);
    const float x = static_cast<float>(column) / (kSide - 1);
    const float z = static_cast<float>(row) / (kSide - 1);
    positions.append_range(std::array{x, 0.1F * std::sin(9 * x) * std::sin(9 * z), z});
    if (row == 0 || column == 0) continue;
    for (const int back : {0, int{kSide}, 1, 1, int{kSide}, kSide + 1})
      indices.push_back(static_cast<uint16_t>(at - back));
  }
  GltfBuilder file;
  file.primitive("/attributes/POSITION", file.floats("VEC3", positions))
      .primitive("/indices", file.accessor("SCALAR", indices));
  return file;
}

void expect_ever_coarser(const ModelMesh& mesh) {
  MeshLevel before{mesh.triangles};
  for (const MeshLevel& level : mesh.levels) {
    EXPECT_LT(level.triangles, before.triangles);
    EXPECT_GE(level.error, before.error);
    before = level;
  }
}

TEST(Levels, AMeshGetsCoarserFormsInTheFileThatIsDrawnAndKeepsItsCollision) {
  for (const Age age : {Age::New, Age::Stored}) {
    const ImportedModel read = must(import_whole_model(hills().glb(), age));
    const Model model = must(decode_model(encode_model(read.model)));
    const ModelMesh& mesh = model.meshes.at(0);
    ASSERT_GE(mesh.levels.size(), 3U);
    expect_ever_coarser(mesh);
    EXPECT_LT(mesh.levels.front().error, 0.01);
    EXPECT_LT(mesh.levels.back().triangles, 82U);
    EXPECT_EQ(model.collision_indices.size(), 3 * 8192U);

    ASSERT_EQ(read.made.derived.size(), 1U);
    const Bytes& drawn = read.made.derived.begin()->second;
    EXPECT_EQ(must(import_model(drawn)).meshes.at(0).triangles, 8192U);
    std::string counts;
    for (const MeshLevel& level : mesh.levels) counts += concat(counts.empty() ? "" : ",", 3 * level.triangles);
    EXPECT_THAT(std::string(as_text(drawn)), testing::HasSubstr(concat(R"("counts":[)", counts, ']')));
  }
}

TEST(Levels, WhatMorphsOrIsSmallGetsNone) {
  GltfBuilder morphing = hills();
  morphing.primitive("/targets/0/POSITION", "1");
  for (const GltfBuilder& file : {morphing, GltfBuilder()})
    EXPECT_THAT(must(import_whole_model(file.glb(), Age::New)).model.meshes.at(0).levels, testing::IsEmpty());
}

TEST(Levels, RealModelsGetThemRiggedOrCompressed) {
  DW_NEEDS_SAMPLE_MODELS();
  for (const char* name :
       {"kaykit/Knight.glb", "kaykit/wall.gltf.glb", "derived/Fox-meshopt.glb", "derived/stairs-meshopt.glb"}) {
    SCOPED_TRACE(name);
    const Model model = must(import_whole_model(must(pack_file(AssetKind::Model, sample_model(name))), Age::New)).model;
    uint32_t finest = 0;
    uint32_t coarsest = 0;
    for (const ModelMesh& mesh : model.meshes) {
      expect_ever_coarser(mesh);
      finest += mesh.triangles;
      coarsest += mesh.levels.empty() ? mesh.triangles : mesh.levels.back().triangles;
    }
    EXPECT_LT(coarsest, finest / 4);
  }
}

}  // namespace
}  // namespace dw
