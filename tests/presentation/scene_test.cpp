#include "core/random.h"
#include "presentation/camera.h"
#include "presentation/scene/budgets.h"
#include "theatre.h"

namespace dw {
namespace {

using Scenes = Theatre;

std::string repeated(size_t count, std::string_view keys) {
  std::string objects;
  for (size_t index = 0; index < count; ++index) {
    objects += concat(R"({"id": "o)", index, R"(", "position": [0, 1, -)", index, "], ", keys, "},");
  }
  return objects;
}

TEST_F(Scenes, BatchByShapeSurfaceAndMirroringButNotByColour) {
  const view::Scene& scene = open(yard(repeated(3, R"("shape": "box")") + R"(
    {"id": "p", "shape": "box", "position": [0, 0, 0], "scale": [-1, 1, 1]},
    {"id": "s", "shape": "box", "position": [0, 0, 0], "material": {"roughness": 0.1}},
    {"id": "q", "shape": "box", "position": [0, 0, 0], "material": {"color": "#102030"}},
    {"id": "r", "shape": "cone", "position": [0, 0, 0], "visible": false, "light": {}},)"));
  ASSERT_EQ(scene.batches()->size(), 5U) << "a figure's cone, sphere and box come first";
  EXPECT_TRUE(scene.batches()->Get(3)->mirrored());
  EXPECT_EQ(scene.batches()->Get(4)->surface()->roughness(), 0.1F);
  std::multiset<Color> boxes;
  for (const Drawn& each : drawn_in(draw())) {
    if (each.source == 2) boxes.insert(each.tint());
  }
  EXPECT_THAT(boxes, testing::ElementsAre(0x102030, 0xB8B2A7, 0xB8B2A7, 0xB8B2A7, 0xB8B2A7));
  EXPECT_EQ(draw().lights()->size(), 0U);
}

TEST_F(Scenes, ModelsStandAtRestWithTheirInstancesAndSkins) {
  Model prop = prop_model();
  prop.meshes[0].instances = {Mat44::sIdentity(), Mat44::sTranslation(Vec3(2, 0, 0))};
  shelf.add_model("prop.glb", prop);
  const view::Scene& scene = open(yard(R"({"id": "a", "model": "prop", "position": [5, 0, 0], "scale": 2},
    {"id": "b", "model": "column", "position": [1, 0, -5]},)",
                                       column_rig()));
  const view::Batch& batch = *scene.batches()->Get(1);
  EXPECT_EQ(batch.node(), 7U);
  EXPECT_EQ(scene.models()->Get(batch.model())->asset()->str(), sha256(encode_model(prop)).hex());
  EXPECT_THAT(presenter.active_plan()->fixed.set->instances.at(1).matrix.GetTranslation(), IsAt(Vec3(9, 2, 0)));
  ASSERT_EQ(scene.rigs()->size(), 2U);
  EXPECT_THAT(matrix_at(draw().palette(), 13).GetTranslation(), IsAt(Vec3(1, 0, -5)));
}

TEST_F(Scenes, TheCatalogKeepsTheRigAndItsAttachmentsWithNobodyInView) {
  const std::string shield = R"({"id": "shield", "node": "j1", "parts": [{"model": "prop", "scale": [-1, 1, 1]}]})";
  const view::Scene& scene = open(yard("", column_rig(shield)));
  EXPECT_EQ(scene.models()->size(), 2U);
  EXPECT_TRUE(scene.batches()->Get(0)->mirrored());

  Content broken = *content;
  broken.rig->meshes = {1};
  EXPECT_THAT(presenter.stage(9, std::make_shared<Content>(broken), "yard"), FailsWith(ErrorCode::NotFound, "mesh 1"));
}

TEST_F(Scenes, APickupShowsItsAttachmentUntilItIsHidden) {
  open(yard(R"({"id": "item", "position": [1, 1, -3],
    "pickup": {"name": "Lamp", "equipment": {"slot": "hand", "attachment": "lamp", "name": "Lamp"}}},)",
            column_rig()));
  EXPECT_TRUE(moving().at(0).matrix.IsClose(Mat44::sTranslation(Vec3(1, 1, -3)) * Mat44::sScale(0.5F), 1e-9F));
  EXPECT_FLOAT_EQ(draw().lights()->Get(0)->position().y(), 1.5F);
  must(send(Delta{.hidden_objects = {{"zebra", "item", "apple"}}}));
  must(send(Delta{}));
  EXPECT_EQ(moving().size() + draw().lights()->size(), 0U);
}

TEST_F(Scenes, PlatformsAreDrawnBetweenTicks) {
  open(yard(kFerry, column_rig()));
  own.tick = 59;
  own.blend = 1;
  EXPECT_THAT(moving().at(0).matrix.GetTranslation(), IsAt(Vec3(2.08F, 0, -10)));
}

TEST_F(Scenes, SkinsAndOneTravelerShare4096MatricesAndOthersHaveTheirOwn) {
  shelf.add_model("column.glb", column_model(64));
  const auto with_statues = [](size_t count) { return yard(repeated(count, R"("model": "column")"), column_rig()); };
  open(with_statues(61), {actor_at(1, 0, -9), actor_at(2, 0, -3), actor_at(3, 0, -6)});
  EXPECT_EQ(travelers_in(draw()).size(), 4U);
  EXPECT_EQ(draw().census()->palette_matrices(), 4096U + 64);
  EXPECT_THAT(matrix_at(draw().palette(), 4096).GetTranslation(), IsAt(Vec3(0, 0, -9)));

  EXPECT_TRUE(stage(with_statues(63)));
  EXPECT_THAT(stage(with_statues(64)), FailsWith(ErrorCode::Limit, "4096 palette matrices and a traveler 64"));
  EXPECT_THAT(check_budgets(*content), FailsWith(ErrorCode::Limit, "yard"));
  EXPECT_EQ(presenter.active_scene(), scene_bytes);
}

class Loadouts : public Theatre {
 protected:
  Loadouts() {
    Model heavy = prop_model();
    heavy.meshes[0].draws = 3;
    shelf.add_model("prop.glb", heavy);
  }

  /// Attachment N has `parts[N]` parts, of three draws each. An offer is an item with a slot and an attachment.
  static std::string world(std::vector<size_t> parts, const std::vector<std::pair<char, int>>& offers) {
    std::string attachments;
    for (size_t index = 0; index < parts.size(); ++index) {
      attachments += concat(R"({"id": ")", index, R"(", "node": "j0", "parts": [)");
      for (size_t part = 0; part < parts[index]; ++part) attachments += R"({"model": "prop"},)";
      attachments += "]},";
    }
    std::string items;
    for (const auto& [slot, attachment] : offers) {
      items += concat(R"({"id": ")", slot, attachment, R"(", "position": [0, 0, 90], "pickup": {"name": "x", )",
                      R"("equipment": {"name": "x", "slot": ")", slot, R"(", "attachment": ")", attachment, "\"}}},");
    }
    return yard(items, column_rig(attachments));
  }
  Result<> check(const std::string& text) { return check_budgets(*must(shelf.content(text))); }
};

TEST_F(Loadouts, TheHeaviestLegalOneMustFit64Instances) {
  EXPECT_TRUE(check(world({12, 9}, {{'a', 0}, {'b', 1}})));
  EXPECT_TRUE(check(world({12, 12}, {{'a', 0}, {'a', 1}})));
  EXPECT_TRUE(check(world({12}, {{'a', 0}, {'b', 0}})));
  EXPECT_TRUE(check(world({6, 5, 5, 5, 5}, {{'a', 0}, {'b', 1}, {'c', 2}, {'d', 3}, {'e', 4}})));
  EXPECT_THAT(check(world({12, 12}, {{'a', 0}, {'b', 0}, {'a', 1}})),
              FailsWith(ErrorCode::Limit, "equipment takes 72"));
}

TEST_F(Loadouts, AnIllegalOneIsCutToTheBudget) {
  Actor actor = actor_at(1, 0, -5);
  actor.profile.attachments = {"0", "1", "2"};
  open(world({12, 12, 9}, {}), {actor});
  EXPECT_EQ(moving().size(), 21U);
}

TEST_F(Scenes, EachSceneLimitHoldsAtItsBoundary) {
  const auto check = [&](size_t count, const std::function<void(Object&, size_t)>& fill) {
    Content world = *must(shelf.content(yard("", column_rig(""))));
    auto place = std::make_shared<Place>();
    place->objects.resize(count);
    for (size_t index = 0; index < count; ++index) fill(place->objects[index], index);
    world.places[0].place = place;
    return check_budgets(world);
  };
  const auto expect_limit = [&](size_t count, const char* cause, const std::function<void(Object&, size_t)>& fill) {
    EXPECT_TRUE(check(count, fill)) << cause;
    EXPECT_THAT(check(count + 1, fill), FailsWith(ErrorCode::Limit, cause));
  };
  auto heavy = std::make_shared<ModelAsset>();
  heavy->model = prop_model();
  heavy->model.meshes[0].triangles = kMaxSceneTriangles / 10;
  expect_limit(10, "triangles",
               [&](Object& object, size_t) { object.pieces = {{Shape::Model, heavy, {}, Mat44::sIdentity()}}; });
  expect_limit(kMaxSceneInstances, "instances", [](Object& object, size_t) { object.pieces.resize(1); });
  expect_limit(kMaxSceneLights, "lights", [](Object& object, size_t) { object.light.emplace(); });
  expect_limit(kMaxSceneSounds, "sounds", [](Object& object, size_t) { object.sound.emplace(); });
  expect_limit(kMaxSceneBatches, "materials", [](Object& object, size_t index) {
    object.pieces = {{.material = {.emissive = static_cast<Color>(index)}}};
  });
}

class Cameras : public Theatre {
 protected:
  Vec3 position() { return from_view(draw().camera()->position()); }
};

TEST_F(Cameras, AWallPullsItInAtOnceAndItEasesOut) {
  open(yard(R"({"id": "wall", "shape": "box", "position": [2, 2, 2.5], "scale": [2, 4, 1]},)"));
  camera.pitch = 0;
  EXPECT_NEAR(position().GetZ(), 4.5, 1e-3);
  own.pose.position.x = 2;
  EXPECT_NEAR(position().GetZ(), 2 - kCameraRadius, 0.01);
  EXPECT_EQ(moving().size(), 3U);
  own.pose.position.x = 0;
  now += 16;
  EXPECT_LT(position().GetZ(), 2);
  now += 3000;
  EXPECT_NEAR(position().GetZ(), 4.5, 1e-3);
}

TEST_F(Cameras, ItCranesUpRatherThanHideTheTravelerIndoors) {
  open(yard(box("roof", "[0, 2.9, 0]", "[9, 1, 9]") + box("back", "[0, 1, 1.5]", "[9, 4, 1]") +
            box("side", "[1.5, 1, 0]", "[1, 4, 9]")));
  Random random(3);
  for (int frame = 0; frame < 2000; ++frame, now += 16) {
    const auto near_the_wall = [&] { return random.one_in(2) ? 0.71F : random.between(-1, 0.71F); };
    own.pose.position = {near_the_wall(), kFeetOffset, near_the_wall()};
    camera = {random.between(-4, 4), random.between(-2, 2), random.between(0, 6)};
    ASSERT_EQ(moving().size(), 3U) << frame;
  }

  own.pose.position = {-3, kFeetOffset, 0.71F};
  camera = {};
  now += 5000;
  EXPECT_GT(position().GetY(), 2.1);
  EXPECT_NEAR(listen().listener().forward.z, -1, 1e-5);
  camera.yaw = kPi;
  now += 5000;
  EXPECT_NEAR(position().GetZ(), 0.71F - 0.72F / std::tan(camera.pitch), 0.1);
}

TEST_F(Cameras, OnlyACrawlSpaceHidesTheTraveler) {
  open(yard(box("roof", "[0, 2.1, 0]", "[9, 1, 9]") + box("back", "[0, 1, 1.5]", "[9, 4, 1]")));
  own.pose.position.z = 0.71F;
  EXPECT_EQ(moving().size(), 0U);
}

TEST_F(Cameras, AFreeOnePassesThroughWallsAndShowsNoTraveler) {
  activate(yard(kFerry));
  const auto look = [&](const FreeView& view) -> const view::Frame& {
    return verified<view::Frame>(presenter.frame(*live, view, now));
  };
  const view::Frame& frame = look({.position = Vec3(0, -3, 0), .focus = Vec3(0, 0, -10), .tick = 60});
  EXPECT_THAT(from_view(frame.camera()->position()), IsAt(Vec3(0, -3, 0)));
  EXPECT_THAT(from_view(frame.camera()->focus()), IsAt(Vec3(0, 0, -10)));
  ASSERT_EQ(moving_in(frame).size(), 1U);
  EXPECT_THAT(moving_in(frame).at(0).matrix.GetTranslation(), IsAt(Vec3(2.08F, 0, -10)));

  EXPECT_EQ(moving_in(look({.position = Vec3(0, 900, -10), .focus = Vec3(0, 0, -10)})).size(), 1U);
  EXPECT_THAT(from_view(look({.position = Vec3::sNaN()}).camera()->focus()), IsAt(Vec3(0, 0, -1)));
}

TEST_F(Cameras, AFixedOneStaysPutAndShowsTheTraveler) {
  open(yard("", column_rig()));
  camera.fixed_camera = {Vec3(3, 2, 4), Vec3(0, 1, 0)};
  own.pose.position.x += 1;
  EXPECT_THAT(position(), IsAt(Vec3(3, 2, 4)));
  EXPECT_THAT(from_view(draw().camera()->focus()), IsAt(Vec3(0, 1, 0)));
  EXPECT_EQ(draw().census()->palette_matrices(), 14U);
}

TEST_F(Cameras, AFixedClockStopsAnimationsButNotPlatforms) {
  const auto mill = R"({"id": "mill", "shape": "cone", "position": [0, 2, -9], "animation": {"spin": [0, 90, 0]}},)";
  open(yard(mill, R"("models": [{"id": "column", "file": "column.glb"}],
    "traveler": {"model": "column", "clips": {"idle": "walk", "walk": "walk"}})"));
  const auto posed = [&] { return std::pair(floats_of(draw().instances()), floats_of(draw().palette())); };
  camera.fixed_seconds = 0.25;
  const auto first = posed();
  EXPECT_EQ(step(20).seconds(), 0.25);
  EXPECT_EQ(posed(), first);
  camera.fixed_seconds = 0.5;
  EXPECT_NE(posed().first, first.first);
  EXPECT_NE(posed().second, first.second);

  open(yard(kFerry, column_rig()));
  own.tick = 60;
  EXPECT_THAT(position_of_instance(0), IsAt(Vec3(2.08F, 0, -10)));
}

TEST_F(Cameras, APlatformIsAWallWhereItIsDrawn) {
  open(yard(R"({"id": "lift", "shape": "box", "position": [-20, 2, 2.5], "scale": [2, 4, 1],
    "platform": {"stops": [[0, 0, 0], [20, 0, 0]], "speed": 4, "wait": 0}},)"));
  EXPECT_GT(position().GetZ(), 4);
  own.tick = 300;
  EXPECT_LT(position().GetZ(), 2);
}

TEST_F(Cameras, ItRisesSmoothlyOverAStepAndClampsItsRequest) {
  open(yard());
  const float before = position().GetY();
  own.pose.position.y += 0.3F;
  now += 16;
  EXPECT_NEAR(position().GetY(), before, 0.05);
  now += 2000;
  EXPECT_NEAR(position().GetY(), before + 0.3, 1e-3);

  camera = {.yaw = NAN, .pitch = 9, .distance = INFINITY, .aspect = 0};
  now += 9000;
  EXPECT_THAT(position() - Vec3(0, 1.06F + kCameraPivotHeight, 0),
              IsAt(Vec3(0, JPH::Sin(kMaxCameraPitch), JPH::Cos(kMaxCameraPitch)) * kMaxCameraDistance));
}

TEST_F(Cameras, TheNearPlaneStaysInsideALowRoom) {
  open(yard(R"({"id": "roof", "shape": "box", "position": [0, 2.1, 0], "scale": [9, 1, 9]},
    {"id": "wall", "shape": "box", "position": [0, 1, 1.5], "scale": [9, 4, 1]},)"));
  Random random(5);
  for (int frame = 0; frame < 2000; ++frame, now += 16) {
    own.pose.position = {random.between(-1, 1), kFeetOffset, random.between(0, 0.72F)};
    camera = {random.between(-4, 4), random.between(-2, 2), random.between(0, 3), random.between(0.3F, 8)};
    const float reach = draw().camera()->near() * Vec3(0.521F * camera.aspect, 0.521F, 1).Length();
    const Vec3 eye = position();
    ASSERT_GT(std::min({eye.GetY(), 1.6F - eye.GetY(), 1 - eye.GetZ()}), reach) << frame;
  }
}

}  // namespace
}  // namespace dw
