#include "assets/model.h"
#include "support/results.h"

namespace dw {
namespace {

const Vec4 kTurn = Quat::sRotation(Vec3(1, 2, 3).Normalized(), 1).GetXYZW();

Model small_model() {
  const AABox box(Vec3(-1, -2, -3), Vec3(4, 5, 6));
  const Channel turning{.node = 1, .path = ChannelPath::Rotation, .times = {0, 2}, .values = {kTurn, -kTurn}};
  return {.nodes = {{.name = "Root"}, {.name = "Arm", .source_index = 7, .parent = 0, .rest = {Vec3(1, 2, 3)}}},
          .meshes = {{.node = 1, .skin = 0, .triangles = 1, .draws = 2, .bounds = box}},
          .skins = {{{{.node = 1, .inverse_bind = Mat44::sTranslation(Vec3(7, 8, 9)), .bounds = box}, {}}}},
          .clips = {{.duration = 2, .channels = {turning}}, {.name = ""}},
          .materials = {"Oak"},
          .bounds = box,
          .collision_positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
          .collision_indices = {0, 1, 2}};
}

TEST(CookedModel, ComesBackAsItWas) {
  const Model model = small_model();
  const Model decoded = must(decode_model(encode_model(model)));
  EXPECT_EQ(decoded.nodes.at(1).source_index, 7U);
  EXPECT_EQ(decoded.nodes.at(1).rest.matrix(), model.nodes[1].rest.matrix());
  EXPECT_EQ(decoded.meshes.at(0).draws, 2U);
  EXPECT_EQ(decoded.meshes.at(0).bounds, model.bounds);
  EXPECT_EQ(decoded.skins.at(0).joints.at(0).inverse_bind, model.skins[0].joints[0].inverse_bind);
  EXPECT_FALSE(decoded.skins.at(0).joints.at(1).bounds.IsValid());
  EXPECT_EQ(decoded.clips.at(0).name, std::nullopt);
  EXPECT_EQ(decoded.clips.at(1).name, "");
  EXPECT_LT((decoded.clips.at(0).channels.at(0).values.at(1) + kTurn).Length(), 1.0F / 32'767);
  EXPECT_EQ(decoded.materials, model.materials);
  EXPECT_EQ(decoded.collision_positions, model.collision_positions);
  EXPECT_EQ(decoded.collision_indices, model.collision_indices);
}

TEST(CookedModel, KeepsIndicesThatNeedMoreThanSixteenBits) {
  Model model = small_model();
  model.collision_positions.resize(65'537, {0, 0, 0});
  model.collision_indices[2] = 65'536;
  EXPECT_EQ(must(decode_model(encode_model(model))).collision_indices, model.collision_indices);
}

TEST(CookedModel, DecodingRefusesEveryBrokenPromise) {
  const std::pair<void (*)(Model&), const char*> faults[] = {
      {[](Model& m) { m.nodes[1].parent = 1; }, "parent"},
      {[](Model& m) { m.nodes[1].parent = -2; }, "parent"},
      {[](Model& m) { m.nodes[0].name = "\xFF"; }, "UTF-8"},
      {[](Model& m) { m.nodes[0].rest.scale.SetY(INFINITY); }, "not finite"},
      {[](Model& m) { m.nodes[0].rest.rotation = Quat::sZero(); }, "unit length"},
      {[](Model& m) { m.meshes[0].node = 2; }, "mesh's node"},
      {[](Model& m) { m.meshes[0].skin = 1; }, "mesh's skin"},
      {[](Model& m) { m.meshes[0].instances = {Mat44::sNaN()}; }, "instance"},
      {[](Model& m) { m.skins[0].joints[0].node = 2; }, "joint's node"},
      {[](Model& m) { m.skins[0].joints[0].bounds.mMax.SetX(NAN); }, "joint's bounds"},
      {[](Model& m) { m.clips[0].duration = 1; }, "outside the clip"},
      {[](Model& m) { m.clips[0].channels[0].node = 2; }, "channel's node"},
      {[](Model& m) { m.clips[0].channels[0].times = {2, 1}; }, "out of order"},
      {[](Model& m) { m.clips[0].channels[0].times.clear(); }, "no keys"},
      {[](Model& m) { m.clips[0].channels[0].values.pop_back(); }, "outside the model"},
      {[](Model& m) { m.collision_positions[0].z = 1e30F; }, "vertex is out of range"},
      {[](Model& m) { m.collision_positions[0].z = NAN; }, "not a cooked model"},
      {[](Model& m) { m.collision_indices[0] = 3; }, "vertex does not exist"},
      {[](Model& m) { m.collision_indices.pop_back(); }, "incomplete"},
  };
  for (const auto& [spoil, message] : faults) {
    Model model = small_model();
    spoil(model);
    EXPECT_THAT(decode_model(encode_model(model)), FailsWith(ErrorCode::Invalid, message));
  }
  EXPECT_THAT(decode_model({}), FailsWith(ErrorCode::Invalid, "not a cooked model"));
}

TEST(CookedModel, SharedKeysAreStoredOnceButCountEveryTime) {
  Model model = small_model();
  const Channel still{.times = std::vector<float>(2000), .values = std::vector(2000, Vec4::sZero())};
  model.clips[0].channels.assign(kMaxModelKeys / 2000 + 1, still);
  const Bytes cooked = encode_model(model);
  EXPECT_LT(cooked.size(), 50'000U);
  EXPECT_THAT(decode_model(cooked), FailsWith(ErrorCode::Limit, "larger than a model may be"));
}

}  // namespace
}  // namespace dw
