// What travelers carry, beyond the loadout budgets of scene_test.cpp.

#include "core/color.h"
#include "presentation/scene/budgets.h"
#include "theatre.h"

namespace dw {
namespace {

/// A model in the hand. Its one mesh is a metre above its origin.
constexpr std::string_view kWand = R"({"id": "wand", "node": "j13", "position": [0.3, 0, 0], "scale": 0.5,
  "parts": [{"model": "prop", "position": [0, 0, 1]}]})";

class Attachments : public Theatre {
 protected:
  static Actor bearer(uint32_t id, std::string attachment, float z = -10) {
    Actor actor = actor_at(id, 0, z);
    actor.profile.attachments = {std::move(attachment)};
    return actor;
  }

  /// Of the last joint of the frame's nth traveler.
  static Mat44 socket_in(const view::Frame& frame, size_t traveler) {
    return matrix_at(frame.palette(), 14 * traveler + 13) * Mat44::sTranslation(Vec3(0, 1.5F * 13 / 14, 0));
  }
};

TEST_F(Attachments, AStationaryActorTakesAndStowsItWithNoNewSample) {
  Actor actor = actor_at(1, 0, -10);
  open(yard("", column_rig()), {actor});
  now = 5000;
  const std::vector<float> pose = floats_of(draw().palette());
  must(send(Delta{.actors = {bearer(1, "lamp")}}));
  EXPECT_EQ(moving().size(), 1U);
  EXPECT_EQ(draw().census()->samples(), 1U);
  EXPECT_EQ(floats_of(draw().palette()), pose);

  must(send(Delta{.actors = {actor}}));
  EXPECT_EQ(moving().size() + draw().lights()->size(), 0U);
}

TEST_F(Attachments, MotionKeepsItAndItsPartsAndLightFollowTheAnimatedSocket) {
  open(yard("", column_rig()), {bearer(1, "lamp")});
  walk_until(400);
  const view::Frame& frame = draw();
  const Mat44 socket = socket_in(frame, 1);
  EXPECT_LT(socket.GetAxisY().GetY(), 0.9);
  EXPECT_THAT(moving_in(frame).at(0).matrix.GetTranslation(), IsAt(socket * Vec3(0.3F, 0, 0)));
  ASSERT_EQ(frame.lights()->size(), 1U);
  EXPECT_THAT(from_view(frame.lights()->Get(0)->position()), IsAt(socket * Vec3(0.3F, 0.5F, 0)));
  EXPECT_THAT(from_view(frame.lights()->Get(0)->light()), IsAt(to_linear(0xFFAA00) * 10));
}

TEST_F(Attachments, AnImportedModelFollowsTheSocketAndTakesNoPalette) {
  const view::Scene& scene = open(yard("", column_rig(kWand)), {bearer(1, "wand")});
  ASSERT_EQ(scene.batches()->size(), 2U);
  EXPECT_EQ(scene.batches()->Get(0)->shape(), view::Shape::Model);
  EXPECT_EQ(scene.batches()->Get(0)->node(), 7U);

  walk_until(400);
  const view::Frame& frame = draw();
  EXPECT_THAT(moving_in(frame).at(0).matrix.GetTranslation(), IsAt(socket_in(frame, 1) * Vec3(0.3F, 0.5F, 0.5F)));
  EXPECT_EQ(frame.census()->palette_matrices(), 2U * 14);
}

TEST_F(Attachments, OnesOwnIsShownAtOnce) {
  open(yard("", column_rig()));
  own.profile.attachments = {"lamp"};
  const view::Frame& frame = draw();
  EXPECT_THAT(moving_in(frame).at(0).matrix.GetTranslation(), IsAt(socket_in(frame, 0) * Vec3(0.3F, 0, 0)));
  EXPECT_EQ(frame.lights()->size(), 1U);
}

TEST_F(Attachments, ItGoesWithItsActorAndAnUnknownOneIsIgnored) {
  open(yard("", column_rig()), {bearer(1, "lamp"), bearer(2, "unknown")});
  EXPECT_EQ(draw().census()->attachments(), 1U);
  must(send(Delta{.removed = {PlayerId{1}}}));
  EXPECT_EQ(moving().size() + draw().lights()->size(), 0U);
  must(send(Delta{.actors = {actor_at(1, 0, -10)}}));
  EXPECT_EQ(draw().census()->attachments(), 0U);
}

TEST_F(Attachments, AFrameHasAFullCrowdOfBearersAndTheNearestLights) {
  std::vector<Actor> crowd;
  for (uint32_t id = 1; id <= 300; ++id) crowd.push_back(bearer(id, "lamp", -5 - 0.1F * static_cast<float>(id)));
  open(yard("", column_rig()), crowd);
  presenter.set_display({Quality::Low});
  own.profile.attachments = {"lamp"};
  const view::Frame& frame = draw();
  EXPECT_EQ(moving_in(frame).size(), kMaxShownTravelers);
  ASSERT_EQ(frame.lights()->size(), 32U);
  for (const view::Light* light : *frame.lights()) EXPECT_GT(light->position().z(), -8.15F);
}

TEST_F(Attachments, AFaultyAttachmentIsRefusedWithItsPath) {
  const auto fault = [&](std::string_view keys) {
    return shelf.compile(yard("", column_rig(concat(kLamp, R"(, {"node": "j0", )", keys, "}"))));
  };
  std::string thirteen_parts;
  for (int part = 0; part < 13; ++part) thirteen_parts += R"({"shape": "box"},)";
  const std::pair<std::string, const char*> faults[] = {
      {R"("id": "lamp", "parts": [])", "id: \"lamp\" is used twice"},
      {R"("id": "a", "scale": 0, "parts": [])", "scale"},
      {R"("id": "a", "parts": [{"shape": "box", "position": [0, 1]}])", "parts[0].position"},
      {R"("id": "a", "parts": [{"shape": "box", "material": {"opacity": 2}}])", "parts[0].material.opacity"},
      {R"("id": "a", "parts": [{"model": "sword"}])", "parts[0].model: unknown model"},
      {R"("id": "a", "parts": [], "light": {"range": -1})", "light.range"},
      {concat(R"("id": "a", "parts": [)", thirteen_parts, "]"), "parts: has 13 entries; the limit is 12"},
  };
  for (const auto& [keys, cause] : faults) {
    EXPECT_THAT(fault(keys), FailsWith(ErrorCode::Invalid, concat("traveler.attachments[1].", cause)));
  }
}

TEST_F(Attachments, AModelOverTheBudgetIsNeverInstalled) {
  const std::string world = yard(equipment("wand"), column_rig(kWand));
  const auto weigh = [&](uint32_t draws) {
    Model wand = prop_model();
    wand.meshes[0].draws = draws;
    shelf.add_model("prop.glb", wand);
  };
  weigh(64);
  open(world, {bearer(1, "wand")});
  const std::vector<float> before = floats_of(draw().instances());

  weigh(65);
  EXPECT_THAT(stage(world), FailsWith(ErrorCode::Limit, "its heaviest equipment takes 65"));
  EXPECT_FALSE(presenter.activate(generation));
  EXPECT_EQ(floats_of(draw().instances()), before);
}

TEST_F(Attachments, ARigHolds64AndNoMore) {
  std::string all;
  for (int i = 0; i < 64; ++i) all += concat(R"({"id": "a)", i, R"(", "node": "j0", "parts": [{"shape": "box"}]},)");
  open(yard("", column_rig(all)), {bearer(1, "a63")});
  EXPECT_EQ(draw().census()->attachments(), 1U);
  EXPECT_THAT(shelf.compile(yard("", column_rig(concat(all, kLamp)))),
              FailsWith(ErrorCode::Invalid, "attachments: has 65 entries; the limit is 64"));
}

}  // namespace
}  // namespace dw
