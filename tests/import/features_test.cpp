#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "gltf_builder.h"
#include "support/worlds.h"

namespace dw {
namespace {

using testing::ElementsAre;

const Vec3 kOrigin = Vec3::sZero();

/// The Z of each collision triangle's unit normal.
std::vector<float> facings(const Model& model) {
  std::vector<float> facings;
  const auto corner = [&](size_t i) { return Vec3(model.collision_positions[model.collision_indices[i]]); };
  for (size_t i = 0; i < model.collision_indices.size(); i += 3) {
    facings.push_back((corner(i + 1) - corner(i)).Cross(corner(i + 2) - corner(i)).Normalized().GetZ());
  }
  return facings;
}

GltfBuilder square(std::string_view mode, const std::vector<uint8_t>& indices) {
  GltfBuilder file;
  file.primitive("/attributes/POSITION", file.floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 9, 9, 9}));
  return file.primitive("/mode", mode).primitive("/indices", file.accessor("SCALAR", indices));
}

TEST(Geometry, ListsStripsAndFansFaceOneWayAndShareVertices) {
  for (const auto& file : {square("4", {0, 1, 2, 2, 1, 3}), square("5", {0, 1, 2, 3}), square("6", {0, 1, 3, 2})}) {
    const Model model = must(file.import());
    EXPECT_THAT(facings(model), ElementsAre(1, 1));
    EXPECT_EQ(model.collision_positions.size(), 4U);
    EXPECT_THAT(model.bounds, Spans(kOrigin, Vec3(1, 1, 0)));  // Without the unused vertex.
  }
}

TEST(Geometry, PointsAndLinesHaveBoundsButNoTriangles) {
  for (const char* mode : {"0", "1", "2", "3"}) {
    const Model model = must(square(mode, {0, 1, 2, 4}).import());
    EXPECT_THAT(model.bounds, Spans(kOrigin, Vec3(9, 9, 9)));
    EXPECT_EQ(model.meshes.at(0).triangles, 0U);
    EXPECT_TRUE(model.collision_indices.empty());
  }
}

TEST(Geometry, DegenerateTrianglesCountButDoNotCollide) {
  const Model model = must(square("4", {0, 1, 2, 3, 3, 1}).import());
  EXPECT_EQ(model.meshes.at(0).triangles, 2U);
  EXPECT_THAT(facings(model), ElementsAre(1));
}

TEST(Geometry, MorphTargetsCountAtTheWeightsOfTheNodeOrElseOfTheMesh) {
  GltfBuilder file;
  file.primitive("/targets/0/POSITION", file.floats("VEC3", {0, 0, 0, 4, 0, 0, 0, 0, 0}));
  file.primitive("/targets/1/POSITION", file.floats("VEC3", {0, 0, 0, 0, 0, 0, 0, 2, 0}));
  EXPECT_THAT(must(file.import()).bounds, Spans(kOrigin, Vec3(1, 1, 0)));
  EXPECT_THAT(must(file.set("/meshes/0/weights", "[0.5, 0]").import()).bounds, Spans(kOrigin, Vec3(3, 1, 0)));

  file.set("/nodes/1", R"({"mesh": 0, "weights": [-0.125, 1]})").set("/scenes/0/nodes", "[0, 1]");
  const Model model = must(file.import());
  EXPECT_THAT(model.meshes.at(0).bounds, Spans(kOrigin, Vec3(3, 1, 0)));
  EXPECT_THAT(model.meshes.at(1).bounds, Spans(kOrigin, Vec3(0.5, 3, 0)));
  EXPECT_THAT(model.collision_positions, testing::IsSupersetOf({Float3(3, 0, 0), Float3(0, 3, 0)}));
  EXPECT_THAT(must(import_model(file.glb(), Morphs::Ignored)).bounds, Spans(kOrigin, Vec3(1, 1, 0)));

  file.set("/accessors/1/count", "2");
  EXPECT_THAT(file.import(), FailsWith(ErrorCode::Invalid, "targets[0].POSITION: the morph target and the positions"));
}

TEST(Accessors, QuantizedPositionsAreScaledOnlyWhenNormalized) {
  const auto bounds = []<class Number>(const std::vector<Number>& numbers, bool normalized) {
    GltfBuilder file;
    return must(file.primitive("/attributes/POSITION", file.accessor("VEC3", numbers, normalized)).import()).bounds;
  };
  EXPECT_THAT(bounds(std::vector<int8_t>{-128, 0, 0, 127, 0, 0, 0, 127, 0}, true),
              Spans(Vec3(-1, 0, 0), Vec3(1, 1, 0)));
  EXPECT_THAT(bounds(std::vector<uint16_t>{0, 0, 0, 65535, 0, 0, 0, 13107, 0}, true), Spans(kOrigin, Vec3(1, 0.2F, 0)));
  EXPECT_THAT(bounds(std::vector<int16_t>{-300, 0, 0, 7, 0, 0, 0, 5, 0}, false),
              Spans(Vec3(-300, 0, 0), Vec3(7, 5, 0)));
}

TEST(Accessors, InterleavedElementsMayEndBeforeTheirLastStride) {
  GltfBuilder file;
  file.set("/accessors/0/bufferView", file.view(raw<float>({99, 0, 0, 0, 99, 99, 2, 0, 0, 99, 99, 0, 3, 0})));
  file.set("/accessors/0/byteOffset", "4").set("/bufferViews/1/byteStride", "20");
  EXPECT_THAT(must(file.import()).bounds, Spans(kOrigin, Vec3(2, 3, 0)));
}

TEST(Accessors, SparseValuesReplaceZeroesWhenThereIsNoView) {
  GltfBuilder file;
  file.root.at("accessors").at(0).as_object().erase("bufferView");
  file.set("/accessors/0/sparse", R"({"count": 2, "indices": {"componentType": 5121}})");
  file.set("/accessors/0/sparse/values/bufferView", file.view(raw<float>({4, 0, 0, 0, 5, 0})));
  file.set("/accessors/0/sparse/indices/bufferView", file.view(Bytes{1, 2}));
  EXPECT_THAT(must(file.import()).bounds, Spans(kOrigin, Vec3(4, 5, 0)));

  file.set("/accessors/0/sparse/indices/bufferView", file.view(Bytes{1, 3}));
  EXPECT_THAT(file.import(), FailsWith(ErrorCode::Invalid, "sparse index is out of range"));
}

TEST(Nodes, FiveNodesShareAMeshAndTheMirroredOneStaysOutwardFacing) {
  GltfBuilder file;
  file.set("/nodes", R"([{"mesh": 0, "children": [4, 3, 2, 1]}, {"mesh": 0, "scale": [-2, 1, 1]},
      {"mesh": 0, "translation": [0, 0, 1]}, {"mesh": 0, "translation": [0, 0, 2]},
      {"mesh": 0, "translation": [0, 0, 3], "name": "Top"}])");
  const Model model = must(file.import());
  EXPECT_THAT(facings(model), ElementsAre(1, 1, 1, 1, 1));
  EXPECT_THAT(model.bounds, Spans(Vec3(-2, 0, 0), Vec3(1, 1, 3)));
  EXPECT_EQ(model.nodes.at(1).name, "Top");
  EXPECT_EQ(model.nodes.at(1).source_index, 4U);
  EXPECT_EQ(model.nodes.at(2).name, "#3");
}

TEST(Nodes, FiveNodesThatShareAMeshAreEachSolidInAWorld) {
  GltfBuilder file;
  file.primitive("/attributes/POSITION", file.floats("VEC3", {0, 0, 0, 0, 0, 2, 2, 0, 0}));
  file.set("/nodes", R"([{"mesh": 0, "translation": [0, 1, 0]}, {"mesh": 0, "translation": [5, 2, 0]},
      {"mesh": 0, "translation": [11, 3, 0], "scale": [-1, 1, 1]},
      {"mesh": 0, "translation": [15, 4, 0]}, {"mesh": 0, "translation": [20, 5, 0]}])");
  WorldShelf shelf;
  shelf.add_model("steps.glb", must(file.set("/scenes/0/nodes", "[0, 1, 2, 3, 4]").import()));
  const auto content = must(shelf.content(yard(R"({"id": "steps", "model": "steps", "position": [0, 0, 0]},)",
                                               R"("models": [{"id": "steps", "file": "steps.glb"}])")));
  const auto ground_at = [&](float x) {
    const CollisionScene scene{.fixed = content->find_place("yard")->collision.get()};
    return cast_capsule(scene, {0.5F, 0.3F}, Vec3(x, 10, 0.5F), Vec3(0, -20, 0)).value().point.GetY();
  };
  for (const float height : {1.0F, 2.0F, 3.0F, 4.0F, 5.0F}) EXPECT_NEAR(ground_at(5 * height - 4.5F), height, 0.01);
  EXPECT_NEAR(ground_at(11.6F), 0, 0.01) << "where the third would be, were it not mirrored";
}

TEST(Nodes, MatricesSurviveDecompositionWhenMirroredOrFlat) {
  const Quat turn = Quat::sRotation(Vec3(1, 2, 3).Normalized(), 2.5F);
  for (const Vec3 scale : {Vec3(1, 2, 3), Vec3(1, -2, 3), Vec3(-1, -1, -1), Vec3(2, 0, 1), Vec3(0, 0, 2), kOrigin}) {
    const Mat44 matrix = Transform{Vec3(4, 5, 6), turn, scale}.matrix();
    GltfBuilder file;
    for (uint32_t i = 0; i < 16; ++i) file.set("/nodes/0/matrix/-", concat(matrix(i % 4, i / 4)));
    EXPECT_TRUE(must(file.import()).nodes.at(0).rest.matrix().IsClose(matrix, 1e-8F)) << scale;
  }
}

TEST(Nodes, OnlyTheDefaultSceneCounts) {
  GltfBuilder file;
  file.set("/nodes/1", R"({"mesh": 0, "translation": [5, 0, 0]})").set("/scenes/1/nodes", "[1]").set("/scene", "1");
  const Model model = must(file.import());
  EXPECT_EQ(model.nodes.size(), 1U);
  EXPECT_THAT(model.bounds, Spans(Vec3(5, 0, 0), Vec3(6, 1, 0)));
}

TEST(Nodes, InstancesSitBelowTheirNode) {
  GltfBuilder file;
  const std::string attributes = "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/";
  file.set(attributes + "TRANSLATION", file.floats("VEC3", {0, 0, 0, 0, 0, 3}));
  file.set(attributes + "ROTATION", file.accessor<int16_t>("VEC4", {0, 0, 0, 32767, 0, 0, 32767, 0}, true));
  const Model model = must(file.set("/nodes/0/scale", "[2, 2, 2]").import());
  EXPECT_EQ(model.meshes.at(0).instances.size(), 2U);
  EXPECT_THAT(facings(model), ElementsAre(1, 1));
  EXPECT_THAT(model.bounds, Spans(Vec3(-2, -2, 0), Vec3(2, 2, 6)));
}

TEST(Skins, JointsAlonePlaceTheMeshEvenFromOutsideTheSceneWithoutInverseBinds) {
  GltfBuilder file;
  file.set("/nodes", R"([{"mesh": 0, "skin": 0, "translation": [50, 0, 0]},
      {"children": [2, 3]}, {"translation": [0, 0, 2]}, {}])");
  file.set("/skins/0/joints", "[1, 2, 3]");
  file.primitive("/attributes/JOINTS_0", file.accessor<uint8_t>("VEC4", {0, 9, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0}));
  file.primitive("/attributes/WEIGHTS_0", file.floats("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0}));
  const Model model = must(file.import());
  const std::vector<Joint>& joints = model.skins.at(0).joints;
  EXPECT_THAT(model.bounds, Spans(kOrigin, Vec3(1, 1, 1)));
  EXPECT_EQ(joints.at(1).inverse_bind, Mat44::sIdentity());
  EXPECT_THAT(joints.at(0).bounds, Spans(kOrigin, Vec3(1, 1, 0)));
  EXPECT_THAT(joints.at(1).bounds, Spans(Vec3(0, 1, 0), Vec3(0, 1, 0)));
  EXPECT_FALSE(joints.at(2).bounds.IsValid());

  EXPECT_THAT(file.set("/skins/0/joints", "[1]").import(), FailsWith(ErrorCode::Invalid, "more joints than this skin"));
}

TEST(Clips, MorphWeightsCountOnlyTowardTheDuration) {
  GltfBuilder file;
  file.set("/animations/0/channels", R"([{"sampler": 0, "target": {"node": 0, "path": "weights"}},
      {"sampler": 1, "target": {"node": 0, "path": "scale"}}])");
  file.set("/animations/0/samplers/0/input", file.floats("SCALAR", {1, 7}));
  file.set("/animations/0/samplers/0/output", file.floats("SCALAR", {0, 1}));
  file.set("/animations/0/samplers/1/input", file.floats("SCALAR", {0, 2}));
  file.set("/animations/0/samplers/1/output", file.floats("VEC3", {1, 1, 1, 2, 2, 2}));
  const Clip clip = must(file.import()).clips.at(0);
  EXPECT_EQ(clip.duration, 7);
  ASSERT_EQ(clip.channels.size(), 1U);
  EXPECT_THAT(clip.channels[0].times, ElementsAre(0, 2));

  file.set("/animations/0/samplers/1/interpolation", R"("CUBICSPLINE")");
  EXPECT_THAT(file.import(), FailsWith(ErrorCode::Invalid, "expected 6 values for 2 key times"));
  file.set("/animations/0/samplers/0/input", file.floats("SCALAR", {7, 1}));
  EXPECT_THAT(file.import(), FailsWith(ErrorCode::Invalid, "samplers[0].input: key times must"));
}

TEST(Compression, KhrMeshoptDecodesFiltersInPlaceOfItsFallback) {
  const std::vector<float> positions{0, 0, 0, 2.5, 0, 0, 0, 4, 0};
  Bytes filtered(36);
  meshopt_encodeFilterExp(filtered.data(), 3, 12, 16, positions.data(), meshopt_EncodeExpSeparate);
  Bytes stream(meshopt_encodeVertexBufferBound(3, 12));
  stream.resize(meshopt_encodeVertexBuffer(stream.data(), stream.size(), filtered.data(), 3, 12));

  GltfBuilder file;
  const std::string extension = "/bufferViews/0/extensions/KHR_meshopt_compression";
  file.view(stream);
  file.set("/buffers/1", R"({"byteLength": 36, "extensions": {"KHR_meshopt_compression": {"fallback": true}}})");
  file.set("/bufferViews/0/buffer", "1").set("/extensionsRequired", R"(["KHR_meshopt_compression"])");
  file.set(extension, R"({"buffer": 0, "byteOffset": 36, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES",
      "filter": "EXPONENTIAL"})");
  file.set(extension + "/byteLength", concat(stream.size()));
  EXPECT_THAT(must(file.import()).bounds, Spans(kOrigin, Vec3(2.5, 4, 0)));

  EXPECT_THAT(file.set(extension + "/filter", R"("QUATERNION")").import(), FailsWith(ErrorCode::Invalid, "filter"));
  EXPECT_THAT(file.set(extension + "/count", "4000000000").import(), FailsWith(ErrorCode::Limit, "decoded data"));
}

/// The usual triangle, all on joint 1, as Draco.
Bytes skinned_draco_triangle(draco::MeshEncoderMethod method) {
  draco::TriangleSoupMeshBuilder soup;
  soup.Start(1);
  const float positions[3][3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  const uint8_t joints[] = {1, 0, 0, 0};
  const uint8_t weights[] = {255, 0, 0, 0};
  const draco::FaceIndex face(0);
  soup.SetAttributeValuesForFace(soup.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32), face,
                                 positions[0], positions[1], positions[2]);
  for (const uint8_t* value : {joints, weights}) {
    const int id = soup.AddAttribute(draco::GeometryAttribute::GENERIC, 4, draco::DT_UINT8);
    soup.SetAttributeValuesForFace(id, face, value, value, value);
  }
  const std::unique_ptr<draco::Mesh> mesh = soup.Finalize();
  auto metadata = std::make_unique<draco::GeometryMetadata>();
  metadata->AddEntryString("name", "triangle");
  mesh->AddMetadata(std::move(metadata));

  draco::Encoder encoder;
  encoder.SetEncodingMethod(method);
  draco::EncoderBuffer stream;
  EXPECT_TRUE(encoder.EncodeMeshToBuffer(*mesh, &stream).ok());
  return to_bytes(as_bytes({stream.data(), stream.size()}));
}

TEST(Compression, DracoCarriesJointsAndWeights) {
  for (const auto method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
    GltfBuilder file;
    file.set("/accessors", R"([{"type": "VEC3", "componentType": 5126, "count": 3},
        {"type": "VEC4", "componentType": 5121, "count": 3},
        {"type": "VEC4", "componentType": 5121, "count": 3, "normalized": true}])");
    const std::string extension = "/extensions/KHR_draco_mesh_compression";
    for (const std::string& owner : {std::string(), extension}) {
      file.primitive(owner + "/attributes", R"({"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2})");
    }
    file.primitive(extension + "/bufferView", file.view(skinned_draco_triangle(method)));
    file.set("/nodes", R"([{"mesh": 0, "skin": 0}, {}, {"translation": [0, 0, 2]}])").set("/skins/0/joints", "[1, 2]");
    const Model model = must(file.import());
    EXPECT_THAT(model.bounds, Spans(Vec3(0, 0, 2), Vec3(1, 1, 2)));
    EXPECT_THAT(facings(model), ElementsAre(1));

    // A sequential stream that claims 2^28 - 1 faces.
    const Bytes boast{'D', 'R', 'A', 'C', 'O', 2, 2, 1, 0, 0, 0, 0xFF, 0xFF, 0xFF, 0x7F, 3};
    file.primitive(extension + "/bufferView", file.view(boast));
    EXPECT_THAT(file.import(), FailsWith(ErrorCode::Limit, "triangles"));
  }
}

}  // namespace
}  // namespace dw
