// What handlers hear of, and what they do to items, flags, words and the HUD.

#include "game.h"
#include "protocol/wire.h"

namespace dw {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Optional;

using Rules = ScriptTest;

std::vector<std::string> ids_of(const std::vector<ShownWidget>& hud) {
  return hud | std::views::transform(&ShownWidget::id) | std::ranges::to<std::vector>();
}

TEST_F(Rules, HandlersComeInOrderAndLeaveIsNeverOwedForGood) {
  std::string handlers;
  for (const char* name : {"start", "join", "quit", "enter", "leave"})
    handlers += concat(name, "({ player }) { console.log('", name, "', player?.name ?? ''); },");
  SimulatedPlayer& ada = open({{{"main", script("")}, {"plate", script("on: {" + handlers + "}")}},
                               R"({"id": "plate", "position": [0, 1, 0], "trigger": {"size": [3, 3, 3]},
                                   "script": {"id": "plate"}},)"});
  EXPECT_THAT(log(), ElementsAre("start ", "join Ada", "enter Ada"));
  SimulatedPlayer& bo = join("Bo");
  EXPECT_THAT(log(), ElementsAre("join Bo", "enter Bo"));
  ada.client.walk_to(0, -6);
  site->run(3000);
  EXPECT_THAT(log(), ElementsAre("leave Ada"));
  bo.quit();
  site->run(300);
  EXPECT_THAT(log(), ElementsAre("leave Bo", "quit Bo"));
  site->crash();
  site->run(8000);
  EXPECT_THAT(log(), ElementsAre("quit Ada", "join Ada"));
}

TEST_F(Rules, UseRunsAfterAnInteractionsEffectsWithTheObjectsOwnPropsAndState) {
  SimulatedPlayer& ada =
      open({{{"main", script("")}, {"bell", script(R"(props: { worth: 1, tone: 'low' }, state: { rung: 0 }, on: {
          use({ self, room, interaction }) {
            self.state.rung += self.props.worth;
            console.log(interaction, self.props.tone, room.flag('rung'));
          } })")}},
            R"({"id": "bell", "position": [0, 1, 0], "script": {"id": "bell", "props": {"worth": 5}},
           "interactions": [{"id": "ring", "prompt": "Ring", "effects": [{"flag": "rung"}]}]},
          {"id": "far", "position": [30, 1, 0], "script": {"id": "bell"}},)",
            "",
            R"("flags": ["rung"])"});
  EXPECT_THAT(ada.status().prompt, Optional(std::string("Ring")));
  ada.client.interact();
  ada.client.act(Use{"far", ""});
  site->run(300);
  EXPECT_THAT(log(), ElementsAre("ring low true"));
  EXPECT_EQ(state("/objects"), R"({"bell":{"rung":5},"far":{"rung":0},"game":{}})");
  EXPECT_THAT(ada.status().notice.text, HasSubstr("out of reach"));
}

TEST_F(Rules, ScriptsDoWhatEffectsAndConditionsDo) {
  SimulatedPlayer& ada = open({{{"main", on_action(R"(
          room.setFlag('lit');
          room.object('gate').open = true;
          room.object('lift').running = false;
          console.log(player.give('lamp'), player.give('lamp'), player.carries('lamp'));
          player.equip('lamp');
          console.log(player.carries('lamp'), room.object('gate').open, room.object('lift').running);
          player.say('Yours');
          room.say('Ours');
          player.sound('bell');)")}},
                               equipment("lamp") + R"({"id": "gate", "shape": "box", "position": [9, 1, 0], "door": {}},
          {"id": "lift", "shape": "box", "position": [-9, 1, 0], "platform": {"stops": [[0, 0, 0], [0, 4, 0]]}},)",
                               "",
                               R"("flags": ["lit"])"});
  SimulatedPlayer& bo = join("Bo");
  act(ada);
  EXPECT_THAT(log(), ElementsAre("true false false", "true true false"));
  EXPECT_TRUE(is_set(bo.client.state(), "lit"));
  EXPECT_THAT(ada.status().satchel, ElementsAre(Field(&SatchelItem::carried, true)));
  EXPECT_THAT(news_of(ada, News::Kind::Told), ElementsAre("Yours", "Ours"));
  EXPECT_THAT(news_of(bo, News::Kind::Told), ElementsAre("Ours"));
}

TEST_F(Rules, StacksAreEachPlayersOwnAndEffectsAndConditionsCountThem) {
  SimulatedPlayer& ada = open(
      {{{"main", on_action("player.give('coin', 4); console.log(player.take('coin', 50), player.count('coin'));")}},
       R"({"id": "stall", "position": [0, 1, 0], "interactions": [{"id": "buy", "prompt": "Buy",
           "conditions": [{"item": "coin", "count": 5}], "effects": [{"consume": "coin", "count": 5}]}]},)",
       "",
       R"("items": [{"id": "coin", "name": "coin", "stackable": true}])"});
  SimulatedPlayer& bo = join("Bo");
  act(ada);
  EXPECT_EQ(ada.status().prompt, std::nullopt);
  act(ada);
  act(bo);
  ada.client.interact();
  site->run(300);
  EXPECT_THAT(log(), ElementsAre("false 4", "false 8", "false 4"));
  EXPECT_THAT(ada.status().satchel, ElementsAre(Field(&SatchelItem::count, 3U)));
  EXPECT_THAT(bo.status().satchel, ElementsAre(Field(&SatchelItem::count, 4U)));
}

TEST_F(Rules, AClientIsSentNeitherCodeNorStateNorAnothersHud) {
  SimulatedPlayer& ada = open(on_action(R"(
      room.state.any = 'secret-' + 'state';
      player.hud.set('own', { text: 'secret-hud' });
      room.hud.set('all', { text: 'public-hud' });)"));
  SimulatedPlayer& bo = site->start_player({.name = "Bo"});
  std::string heard;
  bo.tap_down = [&](ByteView message) { heard += as_text(message); };
  site->run(1000);
  act(ada);
  bo.cut();
  site->run(3000);
  EXPECT_THAT(heard, AllOf(HasSubstr("public-hud"), testing::Not(HasSubstr("secret"))));
  EXPECT_THAT(bo.downloads, ElementsAre(HasSubstr("/revisions/"), HasSubstr("/content/"), HasSubstr("/content/"),
                                        HasSubstr("/health")));
  EXPECT_THAT(ids_of(ada.status().hud), ElementsAre("own", "all"));
}

TEST_F(Rules, ClocksRunOnTheClientAndAWidgetCanRunOut) {
  SimulatedPlayer& ada = open(on_action(R"(
      room.hud.set('left', { countdown: 10 });
      room.hud.set('gone', { stopwatch: 60 });
      player.hud.set('flash', { text: 'Go', seconds: 2 });)"));
  act(ada);
  EXPECT_THAT(ids_of(ada.status().hud), ElementsAre("left", "gone", "flash"));
  const RowRevision revision = site->stored_state().revision();
  site->run(3200);
  EXPECT_THAT(ada.status().hud,
              ElementsAre(Field(&Widget::value, 7), Field(&Widget::value, testing::DoubleNear(63.5, 0.11))));
  EXPECT_EQ(site->stored_state().revision(), revision);
}

TEST_F(Rules, OnlyAButtonThatIsShownAndEnabledCanBePressed) {
  SimulatedPlayer& ada =
      open(on_action("player.hud.set('shop', { panel: 'Shop', buttons: ['axe', { id: 'bow', disabled: true }] });",
                     "button({ player, panel, button }) { console.log(player.name, panel, button); }"));
  SimulatedPlayer& bo = join("Bo");
  act(ada);
  bo.client.act(Press{"shop", "axe"});
  for (const char* button : {"bow", "cap", "axe", "", "axe"}) {
    ada.client.act(Press{"shop", button});
    site->run(200);
  }
  EXPECT_THAT(log(), ElementsAre("Ada shop axe"));
  EXPECT_THAT(ada.status().hud, IsEmpty());
}

TEST_F(Rules, ADoubleClickAnswersOneDialogue) {
  SimulatedPlayer& ada = open(on_action("player.ask({ id: 'first', text: 'Well?', choices: ['yes', 'no'] });",
                                        R"(choice({ player, dialogue, choice }) {
                                          console.log(dialogue, choice);
                                          player.ask({ id: 'second', text: 'Sure?', choices: ['yes', 'no'] });
                                        })"));
  act(ada);
  ada.client.act(Press{"", "yes"});
  ada.client.act(Press{"", "no"});
  site->run(500);
  EXPECT_THAT(log(), ElementsAre("first yes"));
  EXPECT_THAT(ada.status().hud, ElementsAre(Field(&Widget::text, "Sure?")));
}

TEST_F(Rules, ActionsDoNotPileUpBehindASlowLine) {
  SimulatedPlayer& ada = open({{{"main", on_action("console.log(name);")}}}, {.least = 200});
  for (int press = 0; press < 40; ++press) act(ada, press % 2 == 0 ? "go" : "other", 4);
  site->run(5000);
  EXPECT_THAT(log(), ElementsAre("go", "other"));
  EXPECT_EQ(ada.status().notice.count, 0U);
}

TEST_F(Rules, TeamsAndALeaderboardThatOutlastsItsPlayers) {
  SimulatedPlayer& ada = open(on_action(R"(
      const board = room.leaderboard('laps', { best: 'lowest' });
      player.team = player.name === 'Ada' ? 'red' : 'blue';
      if (name === 'go') return console.log([9, 7, 8].map((time) => board.submit(player, time - player.id)));
      console.log(board.top().map((one) => `${one.rank} ${one.name} ${one.score}`), board.of(player)?.rank);
      console.log(room.players({ team: 'red' }).map((one) => one.name));)"));
  SimulatedPlayer& bo = join("Bo");
  act(ada);
  act(bo);
  EXPECT_THAT(log(), ElementsAre("[true,true,false]", "[true,true,false]"));
  EXPECT_EQ(ada.client.state().find<Badge>(of_player(bo.status().player))->team, "blue");
  bo.quit();
  site->crash();
  site->run(8000);
  act(ada, "other");
  EXPECT_THAT(log(), ElementsAre(R"(["1 Bo 5","2 Ada 6"] 2)", R"(["Ada"])"));
}

TEST_F(Rules, ASpawnedObjectHasItsOwnScriptAndTakesItsStateAndTimersWithIt) {
  SimulatedPlayer& ada = open({{{"main", on_action(R"(
          if (name === 'other') return room.objects({ template: 'imp' })[0].remove();
          room.spawn('imp', [3, 0, 4], { yaw: 90, props: { rank: 2 } }).send('hello', { to: 'you' });)")},
                                {"imp", script(R"(props: { rank: 1 }, state: { age: 0 }, on: {
          start({ self }) { self.every('age', 1); console.log('start', self.props.rank, self.position, self.yaw); },
          message({ name, data, from }) { console.log(name, data.to, from.id); },
          timer({ self }) { self.state.age++; } })")}},
                               "",
                               R"({"id": "imp", "shape": "box", "script": {"id": "imp"}})"});
  const size_t values = site->stored_state().all<ScriptValue>().size();
  act(ada);
  EXPECT_THAT(log(), ElementsAre("start 2 [3,0,4] 90", "hello you game"));
  site->run(2000);
  EXPECT_THAT(state("/objects"), HasSubstr(R"({"age":2})"));
  act(ada, "other");
  EXPECT_EQ(site->stored_state().all<ScriptValue>().size(), values);
  EXPECT_THAT(site->stored_state().all<ScriptTimer>(), IsEmpty());
}

TEST_F(Rules, WhatIsHiddenFromOnePlayerIsOfferedOnlyToOthers) {
  SimulatedPlayer& ada = open(
      {{{"main", script("")}, {"coin", script(R"(prompt: 'Take', on: { use({ self, player }) {
              console.log(player.name); self.hide(player); self.setLook({ prompt: 'Take it too' }); } })")}},
       R"({"id": "coin", "shape": "sphere", "position": [0, 2.2, -0.5], "scale": 0.2, "script": {"id": "coin"}},)"});
  SimulatedPlayer& bo = join("Bo");
  EXPECT_THAT(ada.status().prompt, Optional(std::string("Take")));
  for (int press = 0; press < 2; ++press) {
    ada.client.act(Use{"coin", ""});
    site->run(200);
  }
  EXPECT_THAT(log(), ElementsAre("Ada"));
  EXPECT_EQ(ada.status().prompt, std::nullopt);
  EXPECT_THAT(bo.status().prompt, Optional(std::string("Take it too")));
}

}  // namespace
}  // namespace dw
