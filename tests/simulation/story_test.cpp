#include "core/limits.h"
#include "yard.h"

namespace dw {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::string_view kNames = R"("flags": ["lit", "rung"], "items": [{"id": "coin", "name": "coin"}])";

/// JSON for an object above the spawn with one interaction, "use", which has these further keys.
std::string usable(std::string_view id, std::string_view keys) {
  return concat(R"({"id": ")", id, R"(", "position": [0, 1, 0], "interactions": [{"id": "use", "prompt": ")", id,
                R"(", )", keys, "}]},");
}

TEST_F(Yard, ThePromptIsForTheNearestThingInReachWithSomethingToOffer) {
  Simulation simulation = with_ada(R"(
      {"id": "sign", "position": [0, 1, -3], "dialogue": {"pages": ["Hello"]}},
      {"id": "key", "position": [0, 1, -4], "pickup": {"name": "key"}},
      {"id": "mute", "position": [0, 1, -3.9], "interactions": [
        {"id": "a", "prompt": "Never", "conditions": [{"flag": "lit"}]}]})",
                                   kNames);
  for (const auto& [z, expected] : {std::pair{-0.9F, ""}, {-1.1F, "Read"}, {-3.4F, "Read"}, {-3.8F, "Take key"}}) {
    put(simulation, kAda, 0, z);
    EXPECT_EQ(prompt(simulation), expected) << z;
  }
  must(act(simulation, Take{"key"}));
  EXPECT_EQ(prompt(simulation), "Read");
}

TEST_F(Yard, AnObjectOffersItsFirstInteractionWhoseConditionsHoldAndTheRoomAcceptsNoOther) {
  Simulation simulation = with_ada(R"({"id": "lamp", "position": [0, 1, 0], "interactions": [
      {"id": "on", "prompt": "Light", "conditions": [{"flag": "lit", "is": false}], "effects": [{"flag": "lit"}]},
      {"id": "off", "prompt": "Snuff", "conditions": [{"flag": "lit"}], "effects": [{"flag": "lit", "to": false}]}]})",
                                   kNames);
  EXPECT_EQ(prompt(simulation), "Light");
  EXPECT_THAT(act(simulation, Use{"lamp", "off"}), FailsWith(ErrorCode::Conflict, "cannot be done"));
  must(act(simulation, Use{"lamp", "on"}));
  EXPECT_EQ(prompt(simulation), "Snuff");

  put(simulation, kAda, 0, 3);
  EXPECT_THAT(act(simulation, Use{"lamp", "off"}), FailsWith(ErrorCode::Invalid, "out of reach"));
  EXPECT_TRUE(is_set(simulation.state(), "lit"));
}

TEST_F(Yard, ItemConditionsAreOfTheTravelerWhoAsks) {
  Simulation simulation = with_ada(equipment("lamp") + usable("Own", R"("conditions": [{"item": "lamp"}])") +
                                   usable("Shine", R"("conditions": [{"carried": "lamp"}])"));
  put(simulation, kBo, 0, 1);
  must(act(simulation, Take{"lamp"}));
  EXPECT_TRUE(act(simulation, Use{"Own", "use"}));
  EXPECT_FALSE(act(simulation, Use{"Shine", "use"}));
  must(act(simulation, Equip{"lamp", true}));
  EXPECT_TRUE(act(simulation, Use{"Shine", "use"}));
  EXPECT_EQ(prompt(simulation, kBo), "");
}

TEST_F(Yard, AnItemIsGivenOnceUsedUpAndRestored) {
  Simulation simulation = with_ada(usable("give", R"("effects": [{"give": "coin"}])") +
                                       usable("pay", R"("effects": [{"consume": "coin"}])") +
                                       usable("refund", R"("effects": [{"restore": "coin"}])"),
                                   kNames);
  put(simulation, kBo, 0, 1);
  must(act(simulation, Use{"give", "use"}));
  EXPECT_FALSE(act(simulation, Use{"give", "use"}, kBo));
  must(act(simulation, Use{"pay", "use"}, kBo));
  EXPECT_EQ(holder_of(simulation.state(), "coin"), kAda);

  must(act(simulation, Use{"pay", "use"}));
  EXPECT_EQ(holder_of(simulation.state(), "coin"), PlayerId{});
  EXPECT_FALSE(act(simulation, Use{"give", "use"}));
  must(act(simulation, Use{"refund", "use"}));
  must(act(simulation, Use{"give", "use"}, kBo));
  EXPECT_EQ(holder_of(simulation.state(), "coin"), kBo);
}

TEST_F(Yard, OnceMeansOnceForTheWholeRoom) {
  Simulation simulation = with_ada(usable("bell", R"("once": true, "effects": [{"say": "Dong"}])"));
  put(simulation, kBo, 0, 1);
  must(act(simulation, Use{"bell", "use"}));
  EXPECT_EQ(prompt(simulation, kBo), "");
  EXPECT_FALSE(act(simulation, Use{"bell", "use"}, kBo));
  EXPECT_THAT(said, ElementsAre("Dong"));
}

TEST_F(Yard, DelayedEffectsRunOnTheirTickInOrderAndAreJudgedThen) {
  Simulation simulation = with_ada(usable("bell", R"("effects": [
      {"say": "last", "delay": 2}, {"flag": "rung", "delay": 1},
      {"say": "rung", "delay": 1, "conditions": [{"flag": "rung"}]},
      {"say": "never", "delay": 1, "conditions": [{"flag": "rung", "is": false}]}, {"say": "first"}])"),
                                   kNames);
  must(act(simulation, Use{"bell", "use"}));
  play(simulation, {}, 59);
  EXPECT_THAT(said, ElementsAre("first"));
  play(simulation, {}, 1);
  EXPECT_THAT(said, ElementsAre("first", "rung"));

  Simulation later = reopened(simulation);
  play(later, {}, 60);
  EXPECT_THAT(said, ElementsAre("first", "rung", "last"));
  EXPECT_THAT(later.state().all<Scheduled>(), IsEmpty());
}

TEST_F(Yard, AFullSchedulerRefusesAWholeInteraction) {
  Simulation simulation =
      with_ada(usable("bell", R"("effects": [{"flag": "rung", "to": "toggle"}, {"say": "a", "delay": 9}])"), kNames);
  for (size_t i = 0; i < kMaxScheduled; ++i) must(act(simulation, Use{"bell", "use"}));
  const State before = simulation.state();
  EXPECT_THAT(act(simulation, Use{"bell", "use"}), FailsWith(ErrorCode::Limit, "too much"));
  EXPECT_EQ(simulation.state(), before);
}

TEST_F(Yard, ATriggerRunsForEachWhoEntersAndIsEmptiedByTheLastWhoLeaves) {
  Simulation simulation = with_ada(R"({"id": "plate", "position": [0, 0, -5], "trigger": {"size": [2, 1, 2],
      "effects": [{"say": "in"}], "emptied": [{"say": "empty"}]}})");
  play(simulation, Input::toward(0, 1), 100);
  put(simulation, kBo, 0.5F, -5);
  play(simulation, {}, 30);
  EXPECT_THAT(said, ElementsAre("in", "in"));
  play(simulation, Input::toward(0, 1), 100);
  EXPECT_THAT(said, ElementsAre("in", "in"));

  simulation.leave(kBo);
  play(simulation, {}, 10);
  EXPECT_THAT(said, ElementsAre("in", "in", "empty"));
}

TEST_F(Yard, ATriggerWaitsForItsConditionsAndOnceHoldsForTwoInOneTick) {
  Simulation simulation = with_ada(usable("lamp", R"("effects": [{"flag": "lit"}])") + R"(
      {"id": "dark", "position": [0, 1, 0], "trigger": {"size": [6, 2, 6], "once": true,
        "conditions": [{"flag": "lit"}], "effects": [{"say": "Ah"}]}})",
                                   kNames);
  put(simulation, kBo, 1, 1);
  play(simulation, {}, 5);
  EXPECT_THAT(said, IsEmpty());
  must(act(simulation, Use{"lamp", "use"}));
  play(simulation, {}, 5);
  EXPECT_THAT(said, ElementsAre("Ah"));
}

TEST_F(Yard, AThinTriggerIsNotMissedAtARun) {
  Simulation simulation = with_ada(
      R"({"id": "wire", "position": [0, 0.5, -9], "trigger": {"size": [9, 0.01, 0.01], "effects": [{"say": "Ping"}]}})");
  play(simulation, {.throttle = Input::kFullThrottle, .run = true}, 150);
  EXPECT_THAT(said, ElementsAre("Ping"));
}

TEST_F(Yard, AnNpcStopsWhileAnyoneTalksToItAndThenWalksOn) {
  Simulation simulation = with_ada(R"({"id": "keeper", "position": [1, 0, 0], "dialogue": {"pages": ["Evening."]},
      "npc": {"name": "Keeper", "stops": [[0, 0, 0], [20, 0, 0]], "speed": 1, "wait": 0}})");
  const auto moves = [&] {
    play(simulation, {}, 10);
    const Vec3 before = position_of(simulation, "keeper");
    play(simulation, {}, 5);
    return position_of(simulation, "keeper") != before;
  };
  put(simulation, kAda, 0, 0);
  put(simulation, kBo, 2, 1);
  EXPECT_TRUE(moves());
  EXPECT_EQ(prompt(simulation), "Talk to Keeper");

  const Action talk = find_offers(simulation.state(), context(simulation)).main->action;
  must(act(simulation, talk, kBo));
  EXPECT_FALSE(moves());
  must(act(simulation, talk));
  EXPECT_FALSE(moves());
  EXPECT_EQ(live(simulation).npcs()[0].track.listener, kBo);
  must(act(simulation, EndConversation{}, kBo));
  EXPECT_FALSE(moves());
  EXPECT_EQ(live(simulation).npcs()[0].track.listener, kAda);

  play(simulation, Input::toward(kPi / 2, 1), 90);
  EXPECT_THAT(simulation.state().all<Conversation>(), IsEmpty());
  EXPECT_TRUE(moves());
}

}  // namespace
}  // namespace dw
