#include "presentation/scene/budgets.h"
#include "theatre.h"

namespace dw {
namespace {

using testing::ElementsAre;

/// Travelers are rigged, so every moving instance is an object's.
class Objects : public Theatre {
 protected:
  const view::Scene& show(std::string_view objects, std::string_view templates = "") {
    return open(with_templates(yard(objects, column_rig("")), templates));
  }

  void steer(const Track& track) {
    Upheaval upheaval;
    live->update(track, upheaval);
  }

  Vec3 light_position() { return from_view(draw().lights()->Get(0)->position()); }
};

constexpr std::string_view kDoor = R"({"id": "door", "shape": "box", "position": [0, 1, -5], "scale": [2, 2, 0.1],
  "door": {"hinge": [-1, 0, 0], "seconds": 1}},)";

Track opening_at(Tick tick) { return {"door", {{0, 0, 0}, {tick, 0, 1}, {tick + 60, 60, 0}}}; }

TEST_F(Objects, ADoorSwingsWithWhatHangsOnIt) {
  movement.tracks = {opening_at(10)};
  show(concat(kDoor, R"({"id": "a knob", "parent": "door", "position": [0.5, 0, 0], "light": {}},)"));
  EXPECT_THAT(position_of_instance(0), IsAt(Vec3(0, 1, -5)));
  step(70);
  EXPECT_THAT(position_of_instance(0), IsAt(Vec3(-1, 1, -6)));
  EXPECT_THAT(light_position(), IsAt(Vec3(-1, 1, -7)));
}

TEST_F(Objects, ScriptsRecolourLabelAndHideAnObjectForAllOrForOnePlayer) {
  const auto put = [&](PlayerId player, RowValue value) {
    put_row(rows, {player, "urn"}, std::move(value));
    play();
    live->dress(rows, own.id);
  };
  shelf.add_script("urn.js", "{}");
  open(yard(
      R"({"id": "urn", "shape": "box", "position": [1, 1, -5], "material": {"color": "#102030"}, "dynamic": true},)",
      column_rig("") + R"(, "scripts": [{"id": "urn", "file": "urn.js"}])"));
  EXPECT_EQ(moving().at(0).tint(), 0x102030U);
  put({}, Look{.color = 0xFF0000, .label = "Urn", .bar = 0.5F});
  put(own.id, Look{.label = "Your urn"});
  put(PlayerId{7}, Showing{false});
  EXPECT_EQ(moving().at(0).tint(), 0xFF0000U);
  ASSERT_EQ(draw().nameplates()->size(), 1U);
  EXPECT_EQ(draw().nameplates()->Get(0)->label()->str(), "Your urn");
  EXPECT_EQ(draw().nameplates()->Get(0)->bar(), 0.5F);
  put(own.id, Showing{false});
  EXPECT_EQ(moving().size() + draw().nameplates()->size(), 0U);
}

TEST_F(Objects, ADoorThatOpenedBeforeTheNewsCameCatchesUpSmoothly) {
  show(kDoor);
  step(40);
  steer(opening_at(20));
  EXPECT_THAT(position_of_instance(0), IsAt(Vec3(0, 1, -5)));
  // It is 0.4 m behind, and on time would move up to 0.04 m a tick.
  EXPECT_LT(longest_move_of_instance(0, 120), 0.08);
  EXPECT_THAT(position_of_instance(0), IsAt(Vec3(-1, 1, -6)));
}

TEST_F(Objects, ABlockedPlatformSettlesWhereItStopped) {
  show(kFerry);
  step(66);
  steer(Track{"ferry", {{0, 0, 1}, {60, 60, 0}}, true});
  EXPECT_LT(longest_move_of_instance(0, 120), 0.07);
  EXPECT_THAT(position_of_instance(0), IsAt(Vec3(2.08F, 0, -10)));
}

TEST_F(Objects, AClosedDoorStopsTheCamera) {
  own.pose.position.z = -7;
  camera.pitch = 0;
  show(kDoor);
  EXPECT_LT(draw().camera()->position().z(), -5);
  steer(opening_at(0));
  EXPECT_GT(step(200).camera()->position().z(), -3);
}

TEST_F(Objects, AnimationsCombineAndCarryDescendantsOnTheRoomsClock) {
  show(R"({"id": "mill", "position": [0, 2, -9], "animation": {"spin": [0, 90, 0], "bob": [0, 0.5, 0], "period": 4}},
    {"id": "arm", "parent": "mill", "position": [2, 0, 0], "animation": {"sway": [0, 0, 90], "period": 4}},
    {"id": "a tip", "parent": "arm", "shape": "box", "position": [1, 0, 0], "light": {}},)");
  EXPECT_THAT(position_of_instance(0), IsAt(Vec3(3, 2, -9)));
  now += 12'345;
  constexpr Tick kTenYears = Tick{kTicksPerSecond} * 86'400 * 3650;
  for (const Tick tick : {Tick{60}, Tick{60 + 240 * 100}}) {
    own.tick = tick;
    EXPECT_THAT(position_of_instance(0), IsAt(Vec3(0, 3.5F, -11)));
    EXPECT_THAT(light_position(), IsAt(Vec3(0, 3.5F, -11)));
  }
  own.tick = kTenYears;
  EXPECT_THAT(longest_move_of_instance(0, 240), testing::AllOf(testing::Gt(0.05), testing::Lt(0.1)));
}

TEST_F(Objects, WhatRidesABobbingPlatformBobsWithIt) {
  show(R"({"id": "boat", "position": [0, 0, -10], "animation": {"bob": [0, 0.25, 0], "period": 4},
      "platform": {"stops": [[0, 0, 0], [20, 0, 0]], "speed": 4, "wait": 0}},
    {"id": "chest", "parent": "boat", "shape": "box", "position": [1, 0, 0], "pickup": {"name": "chest"}},
    {"id": "pilot", "parent": "boat", "shape": "cone", "position": [0, 1, 0], "npc": {"name": "Pilot"}},)");
  own.tick = 60;
  EXPECT_THAT(position_of_instance(0), IsAt(Vec3(3.08F, 0.25F, -10)));
  EXPECT_THAT(position_of_instance(1), IsAt(Vec3(2.08F, 1.25F, -10)));
}

TEST_F(Objects, AClipMovesSkinsThroughThePaletteAndRigidMeshesWithoutIt) {
  Model vane = prop_model();
  vane.clips = {swing_clip("wave", 1, Vec3::sAxisZ(), 1)};
  shelf.add_model("prop.glb", vane);
  show(R"({"id": "a", "model": "column", "position": [2, 0, -8], "animation": {"clip": "fall"}},
    {"id": "b", "model": "prop", "position": [0, 0, -8], "animation": {"clip": "wave", "speed": 0.5}},)");
  own.tick = 15;
  EXPECT_NEAR(matrix_at(draw().palette(), 0).GetAxisX().GetY(), 0.75 / 14, 1e-3);
  own.tick = 30;
  EXPECT_NEAR(moving().at(0).matrix.GetAxisX().GetY(), std::sin(1), 1e-2);
  EXPECT_THAT(position_of_instance(0), IsAt(Vec3(0, 1, -8)));
  EXPECT_EQ(draw().census()->palette_matrices(), 28U);
}

TEST_F(Objects, WhatIsSpawnedIsDrawnUpToItsTemplatesLimit) {
  show("", R"({"id": "ball", "shape": "sphere", "prop": {"name": "ball"}, "limit": 3},
    {"id": "raft", "shape": "box", "light": {}, "limit": 2,
     "platform": {"stops": [[0, 0, 0], [2, 0, 0]], "speed": 2, "wait": 0}})");
  EXPECT_EQ(moving().size(), 0U);

  put_row(rows, of_object("ball\t1"), Spawned{"ball", {1, 1, -4}});
  for (const char* id : {"raft\t2", "raft\t3", "raft\t4"})
    put_row(rows, of_object(id), Spawned{"raft", {0, 0, -9}, 0, 100});
  play();
  own.tick = 130;
  EXPECT_EQ(moving().size(), 3U);
  EXPECT_THAT(position_of_instance(2), IsAt(Vec3(1, 1, -4)));
  EXPECT_THAT(position_of_instance(0), IsAt(Vec3(1, 0, -9)));
  EXPECT_THAT(light_position(), IsAt(Vec3(1, 0, -9)));

  rows = {};
  play();
  EXPECT_EQ(moving().size(), 0U);
}

TEST_F(Objects, ARiderOfASpawnedPlatformIsShownFromTheFirstFrameAndThroughAnEdit) {
  put_row(rows, of_object("raft\t1"), Spawned{"raft", {0, 0, -9}});
  const auto raft = R"({"id": "raft", "shape": "box", "platform": {"stops": [[0, 0, 0], [2, 0, 0]], "wait": 0}})";
  show("", raft);
  Actor rider = actor_at(1, 0, 0);
  rider.motion.pose.platform = body_key("raft\t1");
  must(send(Baseline{.actors = {rider}}));
  EXPECT_THAT(matrix_at(draw().palette(), 14).GetTranslation(), IsAt(Vec3(0, 0, -9)));

  activate(with_templates(yard(kDoor, column_rig("")), raft));
  EXPECT_THAT(matrix_at(step(120).palette(), 14).GetTranslation(), IsAt(Vec3(2, 0, -9)));
}

TEST_F(Objects, RipplesMakeASurfaceOfTheirOwnAndTheFrameTellsTheTime) {
  const view::Scene& scene =
      show(R"({"id": "pond", "shape": "box", "position": [0, 0, 0], "material": {"ripples": 0.5}},)");
  EXPECT_EQ(scene.batches()->Get(1)->surface()->ripples(), 0.5F);
  own.tick = 89;
  own.blend = 1;
  EXPECT_EQ(draw().seconds(), 1.5);
}

TEST_F(Objects, BudgetsCountNpcsAndAllThatCanBeSpawned) {
  const auto check = [&](std::string_view objects, std::string_view keys, int limit) {
    const std::string source = concat(R"({"id": "thing", "limit": )", limit, ", ", keys, "}");
    return check_budgets(*must(shelf.content(with_templates(yard(objects, column_rig("")), source))));
  };
  shelf.add_model("column.glb", column_model(64));
  const auto dancer = R"("model": "column", "animation": {"clip": "walk"})";
  const auto npc = R"({"id": "guard", "model": "column", "position": [0, 0, 0],
    "npc": {"name": "Guard", "clips": {"idle": "idle"}}},)";
  EXPECT_TRUE(check(npc, dancer, 62));
  EXPECT_THAT(check(npc, dancer, 63), FailsWith(ErrorCode::Limit, "4096 palette matrices"));

  Model heavy = prop_model();
  heavy.nodes.resize(kMaxAnimatedNodes / 64, heavy.nodes[0]);
  heavy.clips = {swing_clip("wave", 1, Vec3::sAxisZ(), 1)};
  heavy.meshes[0].triangles = kMaxSceneTriangles / 100;
  shelf.add_model("prop.glb", heavy);
  EXPECT_TRUE(check("", R"("model": "prop")", 100));
  EXPECT_THAT(check("", R"("model": "prop")", 101), FailsWith(ErrorCode::Limit, "triangles"));
  const auto waving = R"("model": "prop", "animation": {"clip": "wave"})";
  EXPECT_TRUE(check("", waving, 64));
  EXPECT_THAT(check("", waving, 65), FailsWith(ErrorCode::Limit, "nodes in models that play clips"));
}

class Npcs : public Objects {
 protected:
  /// He waits for a second at each end, and walks 4 m of +X in 2 s.
  static constexpr std::string_view kGuard = R"({"id": "guard", "model": "column", "position": [0, 0, -8], "npc":
    {"name": "Guard", "stops": [[0, 0, 0], [4, 0, 0]], "speed": 2, "wait": 1, "stride": 2, "yaw": 0,
     "clips": {"idle": "idle", "walk": "walk"}}},)";

  Npcs() { show(kGuard); }

  Mat44 root() { return matrix_at(draw().palette(), 0); }
  float yaw() { return yaw_toward(root().GetAxisX().Cross(-Vec3::sAxisY())); }
  float lean() { return root().GetAxisZ().GetY(); }
};

TEST_F(Npcs, IdleWhileTheyWaitAndWalkInStepWithTheGround) {
  step(50);
  EXPECT_NEAR(lean(), 0, 1e-6);
  step(25);
  EXPECT_THAT(root().GetTranslation(), IsAt(Vec3(0.5F, 0, -8)));
  EXPECT_NEAR(lean(), -0.75 / 14, 1e-3);
  step(30);
  EXPECT_NEAR(lean(), 0.75 / 14, 1e-3);
}

TEST_F(Npcs, TurnSmoothlyAtTheEndOfTheWay) {
  step(235);
  EXPECT_NEAR(yaw(), -kPi / 2, 1e-3);
  for (int tick = 0; tick < 90; ++tick) {
    const float before = yaw();
    step();
    ASSERT_LT(std::abs(normalize_angle(yaw() - before)), 0.42F);
  }
  EXPECT_NEAR(yaw(), kPi / 2, 1e-3);
}

TEST_F(Npcs, StopWithoutAJumpAndFaceTheirListenerEvenThroughAnEdit) {
  step(130);
  const Vec3 before = root().GetTranslation();
  movement.tracks = {{.id = "guard", .spans = {{0, 0, 1}, {120, 120, 0}}, .listener = own.id}};
  play();
  EXPECT_THAT(root().GetTranslation(), IsAt(before));
  step(90);
  EXPECT_THAT(root().GetTranslation(), IsAt(Vec3(2, 0, -8)));
  EXPECT_NEAR(yaw(), yaw_toward(Vec3(-2, 0, 8)), 1e-3);
  EXPECT_NEAR(lean(), 0, 1e-6);

  must(send(Delta{.actors = {actor_at(1, 2, -90)}}));
  movement.tracks[0].listener = PlayerId{1};
  play();
  step(3);
  const auto facing = [&] { return matrix_at(draw().palette(), 0).GetAxisZ(); };
  const Vec3 halfway = facing();
  activate(yard(concat(kGuard, box("crate", "[9, 0, 9]", "1")), column_rig("")));
  EXPECT_THAT(facing(), IsAt(halfway));
  step(90);
  EXPECT_THAT(facing(), IsAt(Vec3::sAxisZ()));
}

TEST_F(Npcs, HaveANameplateThatIsNotAPlayers) {
  must(send(Delta{.actors = {actor_at(1, 0, -12)}}));
  const auto& plates = *draw().nameplates();
  ASSERT_EQ(plates.size(), 2U);
  EXPECT_EQ(std::pair(plates[0]->name()->str(), plates[0]->npc()), std::pair(std::string("Guard"), true));
  EXPECT_EQ(std::pair(plates[1]->name()->str(), plates[1]->npc()), std::pair(std::string("Ada"), false));
  EXPECT_NEAR(plates[0]->y(), plates[1]->y(), 0.05);
}

using Sounds = Objects;

TEST_F(Sounds, TheNearestLoopsInRangeFollowTheirObjectsAndKeepTheirIds) {
  std::string objects = concat(kFerry, R"({"id": "far", "position": [0, 0, 40], "sound": {"kind": "wind"}},
    {"id": "engine", "parent": "ferry", "position": [0, 0, 0], "sound": {"kind": "fire", "volume": 0.25, "range": 30}},)");
  show(objects);
  own.tick = 60;
  ASSERT_EQ(listen().loops().size(), 1U);
  const Soundscape::Loop engine = listen().loops()[0];
  EXPECT_EQ(std::tuple(engine.sound->kind, engine.sound->volume, engine.sound->range), std::tuple("fire", 0.25F, 30.F));
  EXPECT_THAT(Vec3(engine.position), IsAt(Vec3(2.08F, 0, -10)));

  const auto add_hum = [&](int x) {
    objects += concat(R"({"id": "a)", x, R"(", "position": [)", x, R"(, 0, 4], "sound": {"kind": "hum"}},)");
    show(objects);
  };
  for (int x = 9; x > 2; --x) add_hum(x);
  EXPECT_EQ(listen().loops()[7].id, engine.id);
  add_hum(2);
  ASSERT_EQ(listen().loops().size(), kMaxLoops);
  EXPECT_EQ(std::pair(listen().loops()[0].position.x, listen().loops()[7].position.x), std::pair(2.F, 9.F));
}

TEST_F(Sounds, TheListenerIsAtTheCameraAndLevel) {
  show("");
  camera.yaw = kPi / 2;
  const view::Frame& frame = draw();
  EXPECT_THAT(Vec3(presenter.soundscape()->listener().position), IsAt(from_view(frame.camera()->position())));
  EXPECT_THAT(Vec3(presenter.soundscape()->listener().forward), IsAt(-Vec3::sAxisX()));
}

TEST_F(Sounds, FeetComeDownTwiceAStrideAndOnLanding) {
  show(R"({"id": "guard", "position": [0, 0, 9], "npc": {"name": "Guard", "stops": [[0, 0, 0], [9, 0, 0]],
    "wait": 0, "speed": 1, "stride": 2}},)");
  std::array<int, 3> counts{};
  const auto count = [&](Locomotion locomotion, int ticks) {
    counts = {};
    own.pose.locomotion = locomotion;
    while (ticks-- > 0) {
      step();
      for (const auto& foot : presenter.soundscape()->footsteps()) ++counts[foot.is_landing ? 1 : foot.is_own ? 0 : 2];
    }
    return counts;
  };
  EXPECT_THAT(count({2, true}, 130), ElementsAre(4, 0, 2));
  EXPECT_THAT(count({2, false}, 40), ElementsAre(0, 0, 0));
  own.pose.position.z = -40;
  EXPECT_THAT(count({0, true}, 130), ElementsAre(0, 1, 0));
}

}  // namespace
}  // namespace dw
