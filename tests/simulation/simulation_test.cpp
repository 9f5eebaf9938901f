#include "simulation/rules/belongings.h"
#include "yard.h"

namespace dw {
namespace {

using testing::ElementsAre;

TEST_F(Yard, NewcomersStandAtRestAndApart) {
  Simulation simulation = with_ada();
  simulation.enter(kBo, {});
  EXPECT_GT((Vec3(simulation.find_player(kBo)->traveler.motor.position) - where(simulation)).Length(), 1);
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
  const Digest before = state_hash(original);

  Simulation fork = must(forked(original, content(concat(kFerryUnderSpawn, box("far", "[30, 0, 0]", "1")))));
  EXPECT_EQ(ada(fork), ada(original));
  EXPECT_EQ(fork.tick(), original.tick());
  play(fork, {}, 60);
  EXPECT_EQ(state_hash(original), before);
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
  Simulation simulation(
      content(R"({"id": "tower", "shape": "cylinder", "position": [10, 4, 0], "scale": [4, 10, 4]})"));
  simulation.enter(kAda, {.whereabouts = Whereabouts{.place = "yard", .position = {10.5F, 0.77F, 0}}});
  EXPECT_NEAR(horizontal(where(simulation) - Vec3(10, 0, 0)).Length(), 2.5, 0.3);
}

TEST_F(Yard, OnlyAnotherIdIsRefused) {
  const auto world = content();
  Content other = *world;
  other.release = "other";
  EXPECT_TRUE(check_compatible(*world, other));
  other.id = "other";
  EXPECT_THAT(check_compatible(*world, other), FailsWith(ErrorCode::Incompatible, "cannot change"));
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

/// Ada has every item.
Simulation with_everything(Simulation simulation) {
  transact(simulation, [&](Transaction& change) {
    for (const Item& item : simulation.content()->items) must(take_item(change, item, kAda));
  });
  return simulation;
}

TEST_F(Yard, CarryingReplacesWithinASlotAndStopsAtFourSlots) {
  Simulation simulation = with_everything(with_ada(equipment("a") + equipment("b") + equipment("c", "2") +
                                                   equipment("d", "3") + equipment("e", "4") + equipment("f", "5")));
  put(simulation, kBo, 1, 1);
  for (const char* id : {"a", "b", "c", "d", "e"}) must(act(simulation, Equip{id}));
  EXPECT_THAT(attachments_of(*simulation.content(), simulation.state(), kAda), ElementsAre("b", "c", "d", "e"));
  EXPECT_EQ(holder_of(simulation.state(), "a"), kAda);

  const State before = simulation.state();
  EXPECT_THAT(act(simulation, Equip{"f"}), FailsWith(ErrorCode::Limit, "at most 4"));
  EXPECT_THAT(act(simulation, Equip{"a"}, kBo), FailsWith(ErrorCode::Invalid, "do not have"));
  EXPECT_EQ(simulation.state(), before);
}

TEST_F(Yard, WhoeverLosesTheirLastItemLeavesNoLoadoutBehind) {
  Simulation simulation = with_everything(with_ada(equipment("lamp")));
  must(act(simulation, Equip{"lamp"}));
  transact(simulation, [](Transaction& change) { release_item(change, "lamp", true); });
  EXPECT_THAT(simulation.state().all<Loadout>(), testing::IsEmpty());
}

TEST_F(Yard, TwoItemsWithOneAttachmentCannotBeCarriedTogether) {
  Simulation simulation =
      with_everything(with_ada(equipment("a") + R"({"id": "b", "position": [0, 1, 0], "pickup": {"name": "b",
      "equipment": {"slot": "belt", "attachment": "a", "name": "b"}}})"));
  must(act(simulation, Equip{"a"}));
  const State before = simulation.state();
  EXPECT_THAT(act(simulation, Equip{"b"}), FailsWith(ErrorCode::Invalid, "share an attachment"));
  EXPECT_EQ(simulation.state(), before);
}

TEST_F(Yard, OfTwoThatAnEditPutsInOneSlotTheLaterIsCarriedUntilThatIsUndone) {
  Simulation simulation = with_everything(with_ada(equipment("lamp") + equipment("hat", "head")));
  for (const char* id : {"lamp", "hat"}) must(act(simulation, Equip{id}));
  const auto carried = [](const Simulation& in) { return attachments_of(*in.content(), in.state(), kAda); };
  const Simulation edited = must(forked(simulation, content(equipment("lamp") + equipment("hat"))));
  EXPECT_THAT(carried(edited), ElementsAre("hat"));
  EXPECT_THAT(carried(must(forked(edited, simulation.content()))), ElementsAre("lamp", "hat"));
}

TEST_F(Yard, StowingAgainstAnEarlierLoadoutIsRefused) {
  Simulation simulation = with_everything(with_ada(equipment("lamp")));
  const Action stow = Equip{"lamp", false};
  const RowRevision seen = target_revision(simulation.state(), kAda, stow);
  must(act(simulation, Equip{"lamp", true}));
  Transaction change = simulation.begin();
  EXPECT_THAT(perform(change, context(simulation), stow, seen), FailsWith(ErrorCode::Conflict, "has just changed"));
  EXPECT_TRUE(is_carried(*simulation.content(), change.state(), kAda, "lamp"));
}

}  // namespace
}  // namespace dw
