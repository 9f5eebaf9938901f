#include "busy_yard.h"

namespace dw {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Plans = BusyYard;
using Revising = BusyYard;

TEST_F(Plans, PreparingTouchesNothingAndListsWhatTheEditDoes) {
  const Simulation simulation =
      with_ada(box("stays", "[9, 0, 0]", "1") + box("moves", "[9, 0, 2]", "1") + box("goes", "[9, 0, 4]", "1"));
  const Digest before = state_hash(simulation);
  const RevisionPlan plan = RevisionPlan::prepare(
      simulation,
      content(box("stays", "[9, 0, 0]", "1") + box("moves", "[8, 0, 2]", "1") + box("comes", "[9, 0, 4]", "1")));
  EXPECT_THAT(plan.changes()->created, ElementsAre("comes"));
  EXPECT_THAT(plan.changes()->updated, ElementsAre("moves"));
  EXPECT_THAT(plan.changes()->removed, ElementsAre("goes"));
  EXPECT_EQ(state_hash(simulation), before);
}

TEST_F(Plans, ForgedForeignReusedAndOrphanedOnesFail) {
  auto simulation = std::make_optional(with_ada());
  const auto next = content(box("far", "[9, 0, 0]", "1"));
  const RevisionPlan plan = RevisionPlan::prepare(*simulation, next);
  EXPECT_THAT(RevisionPlan().fork(*simulation), FailsWith(ErrorCode::Invalid, "not this simulation's"));
  EXPECT_THAT(plan.fork(Simulation(*simulation)), FailsWith(ErrorCode::Invalid, "not this simulation's"));

  EXPECT_TRUE(RevisionPlan(plan).fork(*simulation));
  EXPECT_THAT(plan.fork(*simulation), FailsWith(ErrorCode::Invalid, "has been used"));

  const RevisionPlan orphan = RevisionPlan::prepare(*simulation, next);
  // Another takes the very address of the one that is disposed of.
  simulation.emplace(with_ada());
  EXPECT_THAT(orphan.fork(*simulation), FailsWith(ErrorCode::Invalid, "not this simulation's"));
}

TEST_F(Plans, AForkJudgesTheStateOfItsOwnTickAndAFailureUsesNothingUp) {
  Simulation simulation = with_ada(equipment("lamp"));
  const RevisionPlan wall =
      RevisionPlan::prepare(simulation, content(equipment("lamp") + box("wall", "[9, 1, 0]", "2")));
  must(act(simulation, Take{"lamp"}));
  put(simulation, kAda, 9, 0);
  const Digest before = state_hash(simulation);
  EXPECT_THAT(wall.fork(simulation), FailsWith(ErrorCode::Conflict, "would overlap"));
  EXPECT_EQ(state_hash(simulation), before);

  put(simulation, kAda, 0, 0);
  EXPECT_TRUE(wall.fork(simulation));
}

TEST_F(Revising, AllStateSurvivesAnUnrelatedEditAndPlaysOnTheSame) {
  Simulation original = in_full_swing();
  std::set<size_t> kinds;
  for (const Row& row : original.state().list()) kinds.insert(row.value.index());
  ASSERT_EQ(kinds.size(), RowValue(Forfeit{}).index()) << "all that come before a forfeit and scripts' rows";
  Simulation fork = must(forked(original, must(shelf.content(busy_text(box("far", "[40, 0, 40]", "1"))))));
  for (uint64_t round = 1; round <= 10; ++round) {
    ASSERT_EQ(fork.saved(), original.saved()) << round;
    for (const PlayerId player : {kAda, kBo}) {
      ASSERT_EQ(fork.find_player(player)->traveler, original.find_player(player)->traveler);
    }
    play_at_random(original, round, 8);
    play_at_random(fork, round, 8);
  }
}

TEST_F(Revising, APurelyVisualEditKeepsTheVeryCollisionThatWasRunning) {
  const Simulation original = in_full_swing();
  const Simulation fork =
      must(forked(original, edited(R"("id": "floor",)", R"("id": "floor", "material": {"color": "#ff0000"},)")));
  EXPECT_NE(&live(fork).place(), &live(original).place());
  EXPECT_EQ(live(fork).place().collision, live(original).place().collision);
  EXPECT_EQ(ada(fork), ada(original));
}

TEST_F(Revising, APlatformWithANewRouteKeepsItsShareOfTheLegAndItsRiders) {
  const Simulation original = in_full_swing();
  const Simulation fork = must(forked(original, edited("[6, 0.2, 0]", "[12, 0.2, 0]")));
  ASSERT_GT(position_of(original, "ferry").GetX(), 1);
  EXPECT_NEAR(position_of(fork, "ferry").GetX(), 2 * position_of(original, "ferry").GetX(), 0.1);
  ASSERT_NE(original.find_player(kBo)->traveler.motor.support, BodyKey{});
  EXPECT_EQ(fork.find_player(kBo)->traveler, original.find_player(kBo)->traveler);
}

TEST_F(Revising, ANewPlatformBeginsAtItsFirstStopWhateverTheRoomsAge) {
  Simulation original = with_ada();
  play(original, {}, 200);
  Simulation fork = must(forked(original, content(R"({"id": "raft", "shape": "box", "position": [9, 0, 0],
      "platform": {"stops": [[0, 0, 0], [4, 0, 0]], "speed": 2, "wait": 1}})")));
  play(fork, {}, 60);
  EXPECT_EQ(position_of(fork, "raft").GetX(), 9);
  play(fork, {}, 120);
  EXPECT_EQ(position_of(fork, "raft").GetX(), 13);
}

TEST_F(Revising, ADoorKeepsHowFarOpenItIs) {
  const Simulation original = in_full_swing();
  const float height = position_of(original, "gate").GetY();
  ASSERT_NEAR(height, 2, 0.5);
  Simulation fork = must(forked(original, edited(R"("slide": [0, 2, 0])", R"("slide": [0, 2, 0], "seconds": 6)")));
  EXPECT_NEAR(position_of(fork, "gate").GetY(), height, 0.01);
  play(fork, {}, 360);
  EXPECT_EQ(position_of(fork, "gate").GetY(), 3);
}

TEST_F(Revising, AnNpcGoesOnListeningUnderNewLooksAndARemovedOneEndsItsConversations) {
  Simulation restyled =
      must(forked(in_full_swing(), edited(R"("id": "keeper",)", R"("id": "keeper", "shape": "cone",)")));
  const Vec3 stood = position_of(restyled, "keeper");
  play(restyled, {}, 60);
  EXPECT_EQ(position_of(restyled, "keeper"), stood);

  Simulation replaced = must(forked(in_full_swing(), edited(R"("id": "keeper")", R"("id": "warden")")));
  play(replaced, {}, 1);
  EXPECT_THAT(replaced.state().all<Conversation>(), IsEmpty());
}

TEST_F(Revising, APropStaysWhereItWasLeftUnlessTheEditMovesIt) {
  Simulation original = in_full_swing();
  put(original, kAda, 9, -9);
  must(act(original, HandleProp{"crate", HandleProp::Move::SetDown}));
  EXPECT_EQ(prop_position(must(forked(original, edited(R"("name": "crate")", R"("name": "case")"))), "crate"),
            prop_position(original, "crate"));
  EXPECT_EQ(prop_position(must(forked(original, edited("[0, 0.25, -2]", "[5, 0.25, -2]"))), "crate"),
            Vec3(5, 0.25F, -2));
}

TEST_F(Revising, RemovingThingsAndUndoingThatLosesNoProgress) {
  const std::string objects = R"(
      {"id": "gate", "shape": "box", "position": [2, 1, 0], "door": {}},
      {"id": "altar", "position": [0, 1, 0], "interactions": [{"id": "pray", "prompt": "Pray", "once": true,
       "effects": [{"flag": "lit"}, {"door": "gate"}, {"give": "coin"}, {"consume": "coin"}]}]})";
  const auto whole = content(objects, R"("flags": ["lit"], "items": [{"id": "coin", "name": "coin"}])");
  Simulation original = with_ada(whole);
  put(original, kAda, 1, 0);
  must(act(original, Use{"altar", "pray"}));

  const Simulation undone = must(forked(must(forked(original, content())), whole));
  EXPECT_EQ(undone.state(), original.state());
  EXPECT_EQ(prompt(undone), "Close door");
}

TEST_F(Revising, AJourneyComesBackPastATemplateThatChangedBeforeItWasSpawned) {
  const auto with_template = [&](std::string_view block) {
    return must(shelf.content(yard_with_templates(
        R"({"id": "lever", "position": [0, 1, 0], "interactions": [{"id": "pull", "prompt": "Pull",
            "effects": [{"spawn": "block", "position": [5, 1, 0]}]}]})",
        block)));
  };
  Simulation present = with_ada(with_template(R"({"id": "block", "shape": "box", "prop": {"name": "block"}})"));
  must(act(present, Use{"lever", "pull"}));
  const Journey away{.whereabouts = Whereabouts{.place = "yard", .position = {-3, kFeetOffset + 0.01F, 0}}};
  EXPECT_EQ(migrate(present, away, with_template(R"({"id": "block", "shape": "box"})")).value().position.x, -3);
}

TEST_F(Revising, ADelayedEffectOnSomethingRemovedDoesNothing) {
  Simulation original = with_ada(must(shelf.content(yard_with_templates(
      R"({"id": "gate", "shape": "box", "position": [9, 1, 0], "door": {}},
         {"id": "lever", "position": [0, 1, 0], "interactions": [{"id": "pull", "prompt": "Pull", "effects": [
          {"door": "gate", "delay": 1}, {"flag": "lit", "delay": 1}, {"give": "coin", "delay": 1},
          {"spawn": "block", "position": [5, 0, 0], "delay": 1}]}]})",
      R"({"id": "block", "shape": "box"})", R"("flags": ["lit"], "items": [{"id": "coin", "name": "coin"}])"))));
  must(act(original, Use{"lever", "pull"}));
  Simulation fork = must(forked(original, content(box("gate", "[9, 1, 0]", "1"))));
  play(fork, {}, 61);
  EXPECT_EQ(fork.state().size(), 0U);
}

TEST_F(Revising, ANewTriggerCountsWhoeverIsInItButANewPortalTakesNobody) {
  Simulation fork = must(forked(with_ada(), content(R"(
      {"id": "plate", "position": [0, 1, 0], "trigger": {"size": [5, 2, 5], "effects": [{"flag": "lit"}]}},
      {"id": "hole", "position": [0, 1, 0], "portal": {"place": "yard", "size": [5, 2, 5], "position": [9, 0, 0]}})",
                                                    R"("flags": ["lit"])")));
  play(fork, {}, 5);
  EXPECT_TRUE(is_set(fork.state(), "lit"));
  EXPECT_FALSE(fork.find_player(kAda)->crossing);
}

TEST_F(Revising, AHeldPropThatIsRemovedIsLetGoAndWakesWhereItWasPutDown) {
  Simulation original = in_full_swing();
  put(original, kAda, 20, 0);
  Simulation without = must(forked(original, edited(R"("id": "crate")", R"("id": "case")")));
  play(without, {}, 1);
  EXPECT_EQ(prop_held_by(without.state(), kAda), nullptr);

  Simulation back = must(forked(reopened(without), original.content()));
  EXPECT_TRUE(prop_position(back, "crate").IsClose(Vec3(20, 0.25F, -0.63F), 0.001F));
  put(back, kAda, 20, 0);
  EXPECT_EQ(prompt(back), "Pick up crate");
}

TEST_F(Revising, APropThatAnEditMovedGoesBackToWhereItWasLeftWithTheRollback) {
  Simulation original = in_full_swing();
  put(original, kAda, 9, -9);
  must(act(original, HandleProp{"crate", HandleProp::Move::SetDown}));
  const Simulation moved = must(forked(original, edited("[0, 0.25, -2]", "[5, 0.25, -2]")));
  EXPECT_EQ(prop_position(reopened(moved), "crate"), Vec3(5, 0.25F, -2));
  EXPECT_EQ(prop_position(must(forked(moved, original.content())), "crate"), prop_position(original, "crate"));
}

TEST_F(Revising, WhatWasSpawnedFollowsItsTemplateAndLiesDormantWithoutIt) {
  const auto world = [&](std::string_view templates) {
    return must(shelf.content(yard_with_templates("", templates)));
  };
  SavedState saved;
  for (const char* id : {"rock\t9", "rock\t10"})
    put_row(saved.state, of_object(id), Spawned{.source = "rock", .place = "yard"});
  const Simulation original(world(R"({"id": "rock", "shape": "box"})"), saved);

  const Simulation removed = must(forked(original, world("")));
  EXPECT_THAT(live(removed).bodies(), IsEmpty());
  const Simulation limited = must(forked(removed, world(R"({"id": "rock", "shape": "box", "limit": 1})")));
  EXPECT_THAT(live(limited).bodies(), ElementsAre(testing::Field(&Body::id, "rock\t10")));
  const Simulation loose = must(forked(limited, world(R"({"id": "rock", "shape": "box", "prop": {"name": "rock"}})")));
  EXPECT_EQ(live(loose).props().size(), 2U);
  EXPECT_EQ(live(must(forked(loose, original.content()))).bodies().size(), 2U);
}

TEST_F(Revising, MovingAsideMovesOnlyWhoIsInTheWayAndOnlyAsFarAsNeeded) {
  Simulation original = with_ada();
  put(original, kAda, 0.7F, 0);
  put(original, kBo, 5, 0);
  const Simulation fork = must(forked(original, content(box("tower", "[0, 5, 0]", "[2, 10, 2]")), Overlaps::MoveAside));
  EXPECT_FALSE(find_penetration(live(fork), ada(fork)));
  EXPECT_TRUE(ada(fork).motor.grounded);
  EXPECT_LT((where(fork) - where(original)).Length(), 1.1);
  EXPECT_EQ(fork.find_player(kBo)->traveler, original.find_player(kBo)->traveler);
}

}  // namespace
}  // namespace dw
