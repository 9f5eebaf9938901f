// New code, and crashes, under players.

#include "game.h"

namespace dw {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Live = ScriptTest;

const ScriptedWorld kGold{
    {{"main", script(R"(state: { uses: 0 }, roomState: { gold: 0 }, playerState: { gold: 0 }, on: {
    action({ self, room, player }) { self.state.uses++; room.state.gold += 2; player.state.gold += 2; } })")}}};

/// Its `migrate` begins with `first`, on the third line.
ScriptedWorld silver(std::string_view first = "") {
  return {
      {{"main", script(concat(R"(version: 2, state: { uses: 0 }, roomState: { silver: 0 }, playerState: { silver: 0 },
      migrate({ scope, from, old, state }) {
        )",
                              first, R"(
        if (scope === 'object') state.uses += 100 * from; else state.silver += old.gold * 10;
      },
      on: { join({ player }) { console.log('join', player.state.silver); } })"))}}};
}

TEST_F(Live, NewCodeTakesOverStateAndTimersAndStartDoesNotRunAgain) {
  const auto world = [](std::string_view keys, std::string_view beat) {
    return ScriptedWorld{
        {{"main", script(concat("state: {", keys, "}, on: { ",
                                "start({ self }) { console.log('start'); self.every('beat', 1); },",
                                "revised() { console.log('revised'); },", "timer({ self }) { ", beat, " } }"))}}};
  };
  open(world("ones: 0", "self.state.ones += 1;"));
  site->run(2000);
  apply(world("tens: 5", "self.state.tens += 10;"));
  site->run(1000);
  EXPECT_EQ(state("/objects/game"), R"({"tens":15})");
  apply(world("ones: 0, tens: 7", ""));
  EXPECT_EQ(state("/objects/game"), R"({"ones":2,"tens":15})");
  EXPECT_THAT(log(), ElementsAre("start", "revised", "revised"));
}

TEST_F(Live, MigrateRunsInTheRevisionsOwnCommitAndForTheAbsentWhenTheyReturn) {
  SimulatedPlayer& ada = open(kGold);
  SimulatedPlayer& bo = join("Bo");
  act(ada);
  act(bo);
  act(bo);
  bo.quit();
  site->run(300);
  must(site->propose(silver().text(site->shelf)));
  site->run_until([&] { return site->ledger.head.revision == 2; });
  site->crash();
  site->run(8000);
  EXPECT_EQ(state(""), R"({"objects":{"game":{"uses":103}},"players":{"1":{"silver":20}},"room":{"silver":60}})");
  join("Bo", {}, bo.token);
  EXPECT_THAT(log(), ElementsAre("join 20", "join 40"));
}

TEST_F(Live, AMigrateThatFailsRejectsTheApplyByNameAndChangesNothing) {
  SimulatedPlayer& ada = open(kGold);
  act(ada);
  const std::string before = state("");
  for (const char* failure : {"if (scope === 'player') throw new Error('no bank');", "while (scope === 'room') {}"}) {
    const Operation operation = apply(silver(failure));
    EXPECT_EQ(operation.state, OperationState::Rejected);
    EXPECT_EQ(operation.obstacle, Obstacle::Script);
    EXPECT_THAT(operation.reason, AllOf(HasSubstr("scripts/main.ts:3"), HasSubstr("migrate of the script \"main\"")));
    EXPECT_EQ(state(""), before);
  }
  act(ada);
  EXPECT_EQ(state("/players/1/gold"), "4");
}

TEST_F(Live, ARollbackWakesTheOldKeysAndGoingForwardAgainMigratesNothingTwice) {
  act(open(kGold));
  apply(silver());
  apply(kGold);
  EXPECT_EQ(state("/players/1"), R"({"gold":2})");
  apply(silver());
  EXPECT_EQ(state("/players/1"), R"({"silver":20})");
}

TEST_F(Live, APlayerWhoCannotBeMigratedIsTurnedAwayAndLosesNothing) {
  SimulatedPlayer& ada = open(kGold);
  act(ada);
  ada.quit();
  site->run(300);
  ASSERT_EQ(apply(silver("if (scope === 'player') throw 'no bank';")).state, OperationState::Live);
  SimulatedPlayer& refused = site->start_player({.token = ada.token});
  site->run(2000);
  EXPECT_TRUE(refused.status().stranded);
  apply(silver());
  join("Ada", {}, ada.token);
  EXPECT_EQ(state("/players/1/silver"), "20");
}

TEST_F(Live, AWorldThatLosesItsScriptsKeepsTheirStateForTheirReturn) {
  SimulatedPlayer& ada = open(on_action("room.state.n++; room.hud.set('n', { counter: room.state.n });"));
  act(ada);
  ASSERT_EQ(site->apply(yard()).state, OperationState::Live);
  site->run(300);
  EXPECT_THAT(ada.status().hud, IsEmpty());
  apply({{{"main", on_action("")}}});
  EXPECT_EQ(state("/room/n"), "1");
}

TEST_F(Live, ACrashAtAnyMomentLosesNoTimerAndRunsNothingTwice) {
  for (Millis moment = 0; moment < 120; moment += 4) {
    SCOPED_TRACE(moment);
    SimulatedPlayer& ada = open(on_action("player.state.n++; self.after('soon', 0.05); self.after('late', 5);",
                                          "timer({ room, name }) { room.state.n += name === 'soon' ? 1 : 10; }"));
    site->commit_ms = 20;
    act(ada, "go", moment);
    site->crash(100);
    site->run(12'000);
    EXPECT_EQ(state("/players/1/n") + ' ' + state("/room/n"), "1 11");
  }
}

TEST_F(Live, AHandlerWhoseCommitFailsIsRunAgainAndTakesEffectOnce) {
  SimulatedPlayer& ada =
      open(on_action("self.after('t', 1);", "timer({ room }) { room.state.n++; room.say('Dong'); }"));
  act(ada, "go", 900);
  site->fault = SimulatedSite::Fault{};
  site->run(5000);
  EXPECT_FALSE(site->fault);
  EXPECT_EQ(state("/room/n"), "1");
  EXPECT_THAT(news_of(ada, News::Kind::Told), ElementsAre("Dong"));
}

}  // namespace
}  // namespace dw
