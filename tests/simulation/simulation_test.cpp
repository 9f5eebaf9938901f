#include "yard.h"

namespace dw {
namespace {

using testing::ElementsAre;

TEST_F(Yard, NewcomersStandAtRestAndApart) {
  Simulation simulation = with_ada();
  simulation.enter(kBo, {});
  EXPECT_GT((Vec3(simulation.find_visitor(kBo)->traveler.motor.position) - where(simulation)).Length(), 1);
  simulation.advance_tick();
  EXPECT_FALSE(simulation.step(kAda, {}, simulation.tick()));
  EXPECT_TRUE(ada(simulation).motor.grounded);
}

TEST_F(Yard, ATravelerTurnsToWhereItWalksAndKeepsItsYawNormalized) {
  Simulation simulation = with_ada();
  for (int turn = 1; turn <= 40; ++turn) {
    play(simulation, Input::toward(static_cast<float>(turn) * 2, 0.3F), 12);
    ASSERT_NEAR(ada(simulation).yaw, normalize_angle(static_cast<float>(turn) * 2), 0.002);
  }
}

TEST_F(Yard, AFallEndsAtTheSpawn) {
  Simulation simulation = with_ada();
  while (ada(simulation).motor.grounded) play(simulation, Input::toward(0, 1), 1);
  play(simulation, {}, 400);
  EXPECT_TRUE(where(simulation).IsClose(Vec3(0, kFeetOffset, 0), 0.001F));
}

TEST_F(Yard, AForkKeepsEveryBitOfATravelerAndLeavesTheOriginalAlone) {
  Simulation original = with_ada(kFerryUnderSpawn);
  play(original, {}, 200);
  play(original, {.throttle = 9, .jump = true}, 5);
  const Digest before = original.state_hash();

  Simulation fork = must(forked(original, content(concat(kFerryUnderSpawn, box("far", "[30, 0, 0]", "1")))));
  EXPECT_EQ(ada(fork), ada(original));
  EXPECT_EQ(fork.tick(), original.tick());
  play(fork, {}, 60);
  EXPECT_EQ(original.state_hash(), before);
  play(original, {}, 60);
  EXPECT_EQ(ada(fork), ada(original));
}

TEST_F(Yard, ARiderWhosePlatformIsRemovedFallsFromWhereItWas) {
  Simulation riding = with_ada(kFerryUnderSpawn);
  play(riding, {}, 360);
  Simulation fork = must(forked(riding, content()));
  EXPECT_EQ(where(fork), where(riding));
  play(fork, {}, 60);
  EXPECT_NEAR(where(fork).GetY(), kFeetOffset, 0.02);
  EXPECT_GT(where(fork).GetX(), 6);
}

TEST_F(Yard, NewCollisionMayNeitherTouchNorSwallowATraveler) {
  const Simulation simulation = with_ada();
  for (const char* shape : {"box", "sphere", "cylinder", "cone"}) {
    for (const char* scale : {"2.2", "20"}) {
      const std::string rock =
          concat(R"({"id": "rock", "shape": ")", shape, R"(", "position": [0, 1, 0], "scale": )", scale, "}");
      EXPECT_THAT(forked(simulation, content(rock)), FailsWith(ErrorCode::Conflict, R"("rock" would overlap)")) << rock;
    }
  }
}

TEST_F(Yard, AModelledRoomMayBeBuiltAroundATravelerButASolidOfTheSameShapeMayNot) {
  Model solid{.nodes = {{.name = "octahedron"}},
              .bounds = AABox(Vec3::sReplicate(-9), Vec3::sReplicate(9)),
              .collision_positions = {{9, 0, 0}, {0, 0, -9}, {-9, 0, 0}, {0, 0, 9}, {0, 9, 0}, {0, -9, 0}}};
  for (uint32_t i = 0; i < 4; ++i) {
    solid.collision_indices.insert(solid.collision_indices.end(), {i, (i + 1) % 4, 4, (i + 1) % 4, i, 5});
  }
  Model room = solid;
  std::ranges::reverse(room.collision_indices);
  Model two_sided = solid;
  two_sided.collision_indices.append_range(room.collision_indices);

  const Simulation simulation = with_ada();
  const auto fork_with = [&](const Model& model, std::string_view scale) {
    shelf.add_model("shell.glb", model);
    return forked(simulation,
                  must(shelf.content(
                      yard(concat(R"({"id": "shell", "model": "shell", "position": [0, 0, 0], "scale": )", scale, "}"),
                           R"("models": [{"id": "shell", "file": "shell.glb"}])"))));
  };
  for (const char* scale : {"1", "[-1, 1, 1]"}) {
    EXPECT_TRUE(fork_with(room, scale));
    EXPECT_TRUE(fork_with(two_sided, scale));
    EXPECT_THAT(fork_with(solid, scale), FailsWith(ErrorCode::Conflict, "would overlap"));
  }
}

TEST_F(Yard, ASavedSpotInsideARoundSolidMovesOutOfIt) {
  Simulation simulation = must(Simulation::open(
      content(R"({"id": "tower", "shape": "cylinder", "position": [10, 4, 0], "scale": [4, 10, 4]})"), {}));
  simulation.enter(kAda, {.whereabouts = Whereabouts{.place = "yard", .position = {10.5F, 0.77F, 0}}});
  EXPECT_NEAR(horizontal(where(simulation) - Vec3(10, 0, 0)).Length(), 2.5, 0.3);
}

TEST_F(Yard, WhatHasNoMigrationIsRefusedWithTheRule) {
  Simulation simulation = with_ada(equipment("lamp") + equipment("hat", "head"));
  Belongings belongings;
  for (const Item& item : simulation.content()->items) {
    must(belongings.take(item, kAda));
    must(belongings.equip(*simulation.content(), item, kAda, true));
  }
  simulation.accept({.belongings = belongings});

  EXPECT_THAT(forked(simulation, content(equipment("lamp"))),
              FailsWith(ErrorCode::Incompatible, R"("hat" cannot be removed while someone holds it)"));
  EXPECT_THAT(forked(simulation, content(equipment("lamp") + equipment("hat"))),
              FailsWith(ErrorCode::Incompatible, "share a slot"));
  for (const auto field : {&Content::id, &Content::release, &Content::entry}) {
    Content other = *simulation.content();
    other.*field = "other";
    EXPECT_THAT(simulation.check_compatible(other), FailsWith(ErrorCode::Incompatible, "cannot change"));
  }
  Content emptied = *simulation.content();
  emptied.places.clear();
  EXPECT_THAT(simulation.check_compatible(emptied), FailsWith(ErrorCode::Incompatible, R"(while "Ada" is in it)"));
}

TEST_F(Yard, ARiderResumesOnItsPlatformWhereverThatIsNow) {
  Simulation simulation = with_ada(kFerryUnderSpawn);
  const Journey journey{.whereabouts = whereabouts_of(live(simulation), ada(simulation))};
  const Float3 seat = ada(simulation).motor.position;
  play(simulation, {}, 360);
  simulation.leave(kAda);
  simulation.enter(kAda, must(decode_journey(encode_journey(journey))));
  EXPECT_LT((Vec3(ada(simulation).motor.position) - Vec3(seat)).Length(), 0.001);
  EXPECT_GT(where(simulation).GetX(), 6);
}

TEST_F(Yard, CarryingReplacesWithinASlotAndStopsAtFourSlots) {
  const auto world = content(equipment("a") + equipment("b") + equipment("c", "2") + equipment("d", "3") +
                             equipment("e", "4") + equipment("f", "5"));
  Belongings belongings;
  const auto carry = [&](const char* id, PlayerId player = kAda) {
    return belongings.equip(*world, *world->find_item(id), player, true);
  };
  for (const Item& item : world->items) must(belongings.take(item, kAda));
  for (const char* id : {"a", "b", "c", "d", "e"}) must(carry(id));
  EXPECT_THAT(belongings.attachments_of(*world, kAda), ElementsAre("b", "c", "d", "e"));
  EXPECT_EQ(belongings.owner_of("a"), kAda);

  const Belongings before = belongings;
  EXPECT_THAT(carry("f"), FailsWith(ErrorCode::Limit, "at most 4"));
  EXPECT_THAT(carry("a", kBo), FailsWith(ErrorCode::Invalid, "do not have"));
  EXPECT_EQ(belongings, before);
}

TEST_F(Yard, WhoeverLosesTheirLastItemLeavesNoLoadoutBehind) {
  const auto world = content(equipment("lamp"));
  Belongings belongings;
  must(belongings.take(world->items[0], kAda));
  must(belongings.equip(*world, world->items[0], kAda, true));
  belongings.release("lamp", true);
  EXPECT_THAT(belongings.loadouts, testing::IsEmpty());
}

TEST_F(Yard, TwoItemsWithOneAttachmentCannotBeCarriedTogether) {
  const auto world = content(equipment("a") + R"({"id": "b", "position": [0, 1, 0], "pickup": {"name": "b",
      "equipment": {"slot": "belt", "attachment": "a", "name": "b"}}})");
  Belongings belongings;
  for (const Item& item : world->items) must(belongings.take(item, kAda));
  must(belongings.equip(*world, *world->find_item("a"), kAda, true));
  const Belongings before = belongings;
  EXPECT_THAT(belongings.equip(*world, *world->find_item("b"), kAda, true),
              FailsWith(ErrorCode::Invalid, "share an attachment"));
  EXPECT_EQ(belongings, before);
}

TEST_F(Yard, StowingAgainstAnEarlierLoadoutIsRefused) {
  Simulation simulation = with_ada(equipment("lamp"));
  must(act(simulation, Take{"lamp"}));
  const Action stow = Equip{"lamp", false};
  const EntityRevision seen = target_revision(simulation.story(), kAda, stow);
  must(act(simulation, Equip{"lamp", true}));
  Story story = simulation.story();
  EXPECT_THAT(perform(story, simulation.tick(), agent(simulation), stow, seen),
              FailsWith(ErrorCode::Conflict, "has just changed"));
  EXPECT_TRUE(story.belongings.is_equipped(kAda, "lamp"));
}

TEST(Saves, RoundTripAndRefuseDamage) {
  const SharedState state{
      .tick = uint64_t{1} << 40,
      .story = {.belongings = {3, {{"lamp", kAda, 1}, {"map", PlayerId{}, 3}}, {{kAda, {"lamp"}, 2}}}}};
  const Journey journey{"Zoë", 2, Whereabouts{"yard", {1, 2, 3}, 0.5F, BodyKey{9}, {4, 5, 6}}, {IntentId{~0ULL}}};
  EXPECT_EQ(must(decode_shared_state(encode_shared_state(state))), state);
  EXPECT_EQ(must(decode_journey(encode_journey(journey))), journey);
  EXPECT_EQ(must(decode_journey(encode_journey({}))), Journey());

  EXPECT_THAT(decode_journey(encode_shared_state(state)), FailsWith(ErrorCode::Corrupt, "damaged"));
  EXPECT_THAT(decode_shared_state(encode_shared_state({.tick = UINT64_MAX})),
              FailsWith(ErrorCode::Corrupt, "impossible"));
  EXPECT_THAT(decode_shared_state({}), FailsWith(ErrorCode::Corrupt, "damaged"));
  EXPECT_THAT(decode_journey(encode_journey({.whereabouts = Whereabouts{.yaw = NAN}})),
              FailsWith(ErrorCode::Corrupt, "not a number"));
}

}  // namespace
}  // namespace dw
