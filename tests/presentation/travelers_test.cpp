#include "import/asset_format.h"
#include "import/models/import.h"
#include "presentation/actors/shown_travelers.h"
#include "presentation/records.h"
#include "support/sample_models.h"
#include "theatre.h"

namespace dw {
namespace {

using Travelers = Theatre;

TEST_F(Travelers, GenerationsAreExactAndOnlyRise) {
  const auto other = must(shelf.content(yard(kFerry)));
  const LivePlace elsewhere(*other, *other->find_place("yard"));
  EXPECT_TRUE(presenter.frame(elsewhere, own, camera, 0).empty());
  generation = uint64_t{1} << 53;
  EXPECT_EQ(activate(yard()).generation(), 9'007'199'254'740'993U);
  EXPECT_EQ(draw().generation(), 9'007'199'254'740'993U);
  EXPECT_TRUE(presenter.frame(elsewhere, own, camera, 0).empty());
  EXPECT_EQ(presenter.active_scene(), scene_bytes);
  EXPECT_THAT(send(Motion{}), FailsWith(ErrorCode::Conflict, "baseline"));
  EXPECT_THAT(presenter.apply({.generation = generation - 1}, 0), FailsWith(ErrorCode::Conflict, "not active"));
  EXPECT_THAT(presenter.stage(generation, content, "yard"), FailsWith(ErrorCode::Conflict, "does not follow"));
  must(stage(yard(kFerry)));
  presenter.discard_staged();
  EXPECT_THAT(presenter.activate(generation), FailsWith(ErrorCode::Conflict, "not staged"));
  EXPECT_EQ(presenter.active_scene(), scene_bytes);
}

TEST_F(Travelers, OneInvalidActorRefusesTheWholeRecord) {
  open(yard());
  Actor extreme = actor_at(2, kMaxActorCoordinate, 0);
  extreme.motion.pose.yaw = -kPi;
  extreme.motion.pose.locomotion->speed = 8;
  extreme.profile = {std::string(kMaxNameBytes, 'a'), 255, {{"a", "b", "c", "d"}}};
  const std::pair<const char*, void (*)(Actor&)> faults[] = {
      {"position", [](Actor& actor) { actor.motion.pose.position.x += 1; }},
      {"position", [](Actor& actor) { actor.motion.pose.position.y = NAN; }},
      {"yaw", [](Actor& actor) { actor.motion.pose.yaw -= 0.001F; }},
      {"speed", [](Actor& actor) { actor.motion.pose.locomotion->speed = 8.001F; }},
      {"speed", [](Actor& actor) { actor.motion.pose.locomotion->speed = -0.001F; }},
      {"time", [](Actor& actor) { actor.motion.stamp.time = NAN; }},
      {"nobody", [](Actor& actor) { actor.motion.id = {}; }},
      {"listed twice", [](Actor& actor) { actor.motion.id = PlayerId{1}; }},
      {"name", [](Actor& actor) { actor.profile.name += 'a'; }},
      {"name", [](Actor& actor) { actor.profile.name = "a\nb"; }},
      {"twice", [](Actor& actor) { actor.profile.attachments->back() = "a"; }},
  };
  for (const auto& [cause, spoil] : faults) {
    Actor actor = extreme;
    spoil(actor);
    EXPECT_THAT(send(Delta{.actors = {actor_at(1, 0, 0), actor}}), FailsWith(ErrorCode::Invalid, cause));
  }
  EXPECT_EQ(draw().census()->actors(), 0U);
  EXPECT_TRUE(send(Delta{.actors = {extreme}}));
  extreme.profile.attachments->emplace_back("e");
  EXPECT_THAT(send(Delta{.actors = {extreme}}), FailsWith(ErrorCode::Limit, "5 attachments"));
}

TEST_F(Travelers, TheirCountIsBounded) {
  std::vector<Actor> actors;
  for (uint32_t id = 1; id <= kMaxActors; ++id) actors.push_back(actor_at(id, 0, -5));
  open(yard(), actors);
  actors.push_back(actor_at(9999, 0, 0));
  EXPECT_THAT(send(Baseline{.actors = actors}), FailsWith(ErrorCode::Limit, "2049 actors"));
  EXPECT_THAT(send(Delta{.actors = {actors.back()}}), FailsWith(ErrorCode::Limit, "2049 actors"));
  EXPECT_TRUE(send(Delta{.actors = {actors.back()}, .removed = {PlayerId{1}}}));
  EXPECT_EQ(moving().size(), 257U * 3);
}

TEST_F(Travelers, WalkStallResumeAndLeave) {
  open(yard("", column_rig()), {actor_at(1, 0, -10)});
  const auto counts = [&] {
    const view::Census& census = *draw().census();
    return std::tuple(census.rigged(), census.walking(), census.stalled(), census.samples(), census.palette_matrices());
  };
  draw();
  walk_until(1000);
  EXPECT_EQ(counts(), std::tuple(1, 1, 0, 8, 28));
  now = 1400;
  EXPECT_EQ(counts(), std::tuple(1, 0, 1, 8, 28));
  EXPECT_THAT(matrix_at(draw().palette(), 27).GetAxisY(), IsAt(Vec3::sAxisY()));
  walk_until(1800);
  EXPECT_EQ(counts(), std::tuple(1, 1, 0, 8, 28));
  must(send(Delta{.removed = {PlayerId{1}}}));
  EXPECT_EQ(counts(), std::tuple(0, 0, 0, 0, 14));
}

TEST_F(Travelers, AtTheEdgeOfACrowdGrowAndShrinkInsteadOfPopping) {
  std::vector<Actor> behind;
  for (uint32_t id = 2; id < kCrowdSize + 2; ++id) behind.push_back(actor_at(id, 0, 900));
  open(yard("", column_rig()), behind);
  // The own traveler's palette comes first.
  const auto size = [&] {
    const auto* palette = step().palette();
    return palette->size() > 14 * 16 ? matrix_at(palette, 14).GetAxisY().Length() : 0;
  };
  must(send(Delta{.actors = {actor_at(1, 0, -10)}}));
  for (int tick = 1; tick <= 20; ++tick) ASSERT_NEAR(size(), std::min(tick / 15.0, 1.0), 0.001) << tick;
  must(send(Delta{.removed = {PlayerId{1}}}));
  for (int tick = 1; tick <= 20; ++tick) ASSERT_NEAR(size(), std::max(1 - tick / 15.0, 0.0), 0.001) << tick;
}

TEST_F(Travelers, TheFrameRateDoesNotChangeThePose) {
  const auto palette_with_frames_every = [&](Millis interval) {
    const Millis start = now;
    open(yard("", column_rig()));
    Actor actor = actor_at(1, 0, -10);
    for (int time = 0; time <= 900; ++time, now = start + time) {
      actor.motion.stamp = {1, static_cast<uint64_t>(time), time - (time % 150 == 0 ? 0.0 : 20.0)};
      actor.motion.pose.locomotion = {time % 200 == 0 ? 0.2F : 3, time != 750};
      actor.motion.pose.position.x = static_cast<float>(time) / 500;
      if (time % 50 == 0) must(send(Delta{.actors = {actor}}));
      if (std::fmod(time, interval) == 0) draw();
    }
    return floats_of(draw().palette());
  };
  const std::vector<float> smooth = palette_with_frames_every(3);
  EXPECT_THAT(palette_with_frames_every(450), testing::Pointwise(testing::FloatNear(1e-4F), smooth));
}

TEST_F(Travelers, ASlowFrameStepsOnly100MsOfStride) {
  open(yard("", column_rig()), {actor_at(1, 0, -10)});
  own.pose.locomotion = Locomotion{2};
  const auto expect_phase = [&](size_t traveler, float phase) {
    const float lean = 0.75F / 14 * JPH::Sin(2 * kPi * phase);
    EXPECT_NEAR(matrix_at(draw().palette(), 14 * traveler).GetAxisY().GetZ(), -JPH::Sin(lean), 5e-4) << now;
  };
  draw();
  for (int frame = 1; frame <= 3; ++frame) {
    walk_until(frame == 1 ? 500 : now + 650);
    expect_phase(0, 0.1F * static_cast<float>(frame));
    expect_phase(1, 0.1F * static_cast<float>(frame));
  }
  now += 499;
  expect_phase(0, 0.799F);
  now += 60'000;
  expect_phase(1, 0);
}

TEST_F(Travelers, TheOwnOneIsShownAtOnceAndHoldsItsAirbornePose) {
  open(yard("", column_rig()));
  own = {.pose = {.position = {3, 2, 0}, .locomotion = Locomotion{0, false}}, .profile = {.name = "Me", .coat = 3}};
  draw();
  now += 60;
  const view::Frame& frame = draw();
  EXPECT_THAT(matrix_at(frame.palette(), 0).GetTranslation(), IsAt(Vec3(3, 1.24F, 0)));
  EXPECT_NEAR(matrix_at(frame.palette(), 0).GetAxisY().GetX(), 0.75 / 14, 1e-3);
  EXPECT_EQ(travelers_in(frame).at(0).tint(), 0x00FF00U);
  EXPECT_EQ(frame.census()->actors() + frame.nameplates()->size(), 0U);

  own.pose = {.platform = BodyKey{9}};
  EXPECT_THAT(matrix_at(draw().palette(), 0).GetTranslation(), IsAt(Vec3(3, 1.24F, 0)));
}

TEST_F(Travelers, ALiveEditIsNotSeen) {
  open(yard("", column_rig()), {actor_at(1, 0, -10)});
  const Actor actor = walk_until(400);
  const std::vector<float> before = floats_of(draw().palette());
  activate(yard(kFerry, column_rig()));
  EXPECT_EQ(floats_of(draw().palette()), before);
  must(send(Baseline{.actors = {actor}}));
  EXPECT_EQ(floats_of(draw().palette()), before);
  must(send(Baseline{}));
  EXPECT_EQ(draw().census()->samples(), 0U);
}

TEST_F(Travelers, ARiderStaysPutWhenAnEditRemovesItsPlatform) {
  open(yard(kFerry, column_rig()));
  Actor rider = actor_at(1, 1, 0);
  rider.motion.pose.platform = content->find_place("yard")->all<Platform>()[0].key;
  must(send(Delta{.actors = {rider}}));
  own.tick = 60;
  EXPECT_THAT(matrix_at(draw().palette(), 14).GetTranslation(), IsAt(Vec3(3.08F, 0, -10)));
  activate(yard("", column_rig()));
  EXPECT_THAT(matrix_at(draw().palette(), 14).GetTranslation(), IsAt(Vec3(3.08F, 0, -10)));
}

TEST_F(Travelers, OneOutOfViewIsKeptOnlyForItsShadowOrWhatItCarries) {
  const std::string pole = R"({"id": "pole", "node": "j0", "parts": [{"shape": "box", "scale": [1, 1, 30]}]})";
  const auto is_drawn = [&](std::string_view sun, const Actor& actor) {
    std::string world = yard("", column_rig(pole));
    world.insert(world.find("\"objects\""), concat(R"("environment": {"sun": {"direction": )", sun, "}},"));
    open(world);
    must(send(Delta{.actors = {actor}}));
    return draw().census()->palette_matrices() == 2 * 14;
  };
  Actor behind = actor_at(1, 0, 8);
  EXPECT_TRUE(is_drawn("[0, 0.2, 1]", behind));
  EXPECT_FALSE(is_drawn("[0, 0.2, -1]", behind));
  behind.profile.attachments = {"pole"};
  EXPECT_TRUE(is_drawn("[0, 0.2, -1]", behind));
}

TEST_F(Travelers, NameplatesAreForTheNearestInSight) {
  const std::string wall = R"({"id": "wall", "shape": "box", "position": [4, 2, -4], "scale": [4, 4, 0.2]},)";
  open(yard(wall), {actor_at(1, -2, -8), actor_at(2, 5, -8), actor_at(3, 0, 9), actor_at(4, 0, -26)});
  ASSERT_EQ(draw().nameplates()->size(), 1U);
  const view::Nameplate& plate = *draw().nameplates()->Get(0);
  EXPECT_EQ(std::tuple(plate.id(), plate.name()->str()), std::tuple(1U, "Ada"));
  EXPECT_NEAR(plate.x(), 0.41, 0.01);
  EXPECT_NEAR(plate.y(), 0.29, 0.02);

  Delta crowd;
  for (uint32_t id = 10; id < 40; ++id) crowd.actors.push_back(actor_at(id, 0, static_cast<float>(id) / 10 - 5));
  must(send(crowd));
  ASSERT_EQ(draw().nameplates()->size(), 16U);
  EXPECT_EQ(draw().nameplates()->Get(15)->id(), 24U);
}

struct Character {
  const char* file;
  const char* keys;
  uint32_t parts;
  uint32_t matrices;
};

TEST_F(Travelers, AnyCharacterWillDoThroughDataAlone) {
  DW_NEEDS_SAMPLE_MODELS();
  const Character characters[] = {
      {"kaykit/Knight.glb",
       R"("clips": {"idle": "Idle", "walk": "Walking_A"}, "scale": 0.65, "hide": ["handslot.l", "handslot.r"])", 8, 43},
      {"kenney/character.glb", R"("clips": {"idle": "idle", "walk": "walk", "airborne": "jump"})", 6, 6},
  };
  for (const auto& [file, keys, parts, matrices] : characters) {
    shelf.add_model("hero.glb", must(import_model(must(pack_file(AssetKind::Model, sample_model(file))))));
    const std::string hero =
        concat(R"("models": [{"id": "hero", "file": "hero.glb"}], "traveler": {"model": "hero", )", keys, "}");
    const view::Rig& rig = *open(yard("", hero), {actor_at(1, 0, -10)}).rigs()->Get(0);
    EXPECT_EQ(std::tuple(rig.parts()->size(), draw().census()->rig_matrices()), std::tuple(parts, matrices));

    walk_until(now + 400);
    const std::vector<float> before = floats_of(draw().palette());
    walk_until(now + 200);
    const view::Frame& frame = draw();
    ASSERT_EQ(frame.palette()->size(), 2 * matrices * 16);
    float swing = 0;
    for (uint32_t index = matrices; index < 2 * matrices; ++index) {
      const Mat44 matrix = matrix_at(frame.palette(), index);
      swing = std::max(swing, std::abs(matrix(2, 1) - before[16 * index + 6]));
      EXPECT_NEAR(matrix.GetTranslation().GetZ(), -10, 2.5);
    }
    EXPECT_GT(swing, 0.1) << file;
  }
}

TEST_F(Travelers, ANameplateIsWhereItsTravelerIsDrawnNotAtItsNewestSample) {
  open(yard("", column_rig()), {actor_at(1, 0, -10)});
  const Actor newest = walk_until(1000);
  const float drawn_x = matrix_at(draw().palette(), 14).GetTranslation().GetX();
  ASSERT_LT(drawn_x, newest.motion.pose.position.x - 0.1F);
  must(send(Delta{.actors = {actor_at(2, drawn_x, -10)}}));
  const auto* plates = draw().nameplates();
  ASSERT_EQ(plates->size(), 2U);
  EXPECT_NEAR(plates->Get(0)->x(), plates->Get(1)->x(), 1e-4);
}

}  // namespace
}  // namespace dw
