// Scripts through the real program: its routes, its commands, and kill -9.

#include "scripted_player.h"
#include "support/real_services.h"
#include "team.h"

namespace dw {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kCounter = R"(import { script } from 'darkwind';
import { STEP } from './rules.ts';

export default script({
  props: { worth: 1 },
  roomState: { rung: 0 },
  playerState: { coins: 0 },
  on: {
    action({ self, player }) {
      player.state.coins += STEP * self.props.worth;
      self.after('ring', 1);
      console.log('<b>hush-hush</b>', player.name);
    },
    timer({ room }) { room.state.rung += 1; },
  },
});
)";

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  return std::string(text).replace(text.find(from), from.size(), to);
}

std::string counting_world(std::string_view extra = "") {
  return yard(
      "\n"
      R"({"id": "game", "script": {"id": "counter",)"
      "\n"
      R"("props": {"worth": 2}}},)",
      concat(R"("actions": [{"id": "go"}], "scripts": [{"id": "counter", "file": "scripts/counter.ts"}],)", extra));
}

class Scripting : public TeamTest {
 protected:
  Scripting() { write_game(""), write_game("one/"); }

  void write_game(const std::string& clone) const {
    folder.write(clone + "world.json", counting_world());
    folder.write(clone + "scripts/counter.ts", kCounter);
    folder.write(clone + "scripts/rules.ts", "export const STEP: number = 1;\n");
  }

  std::string state(std::string_view pointer) const { return at("rooms/development/state", pointer); }
  Exit on_file(const char* command) const { return darkwind({command, folder / "world.json"}); }

  void expect_all_to_outlast_a_kill(const Words& arguments) {
    const auto start = [&] {
      server.emplace(arguments);
      address = server->await_address("Apply:");
      wait_until("the room is open", [&] { return get("/api/development/health").status == 200; });
    };
    start();
    const std::string token = open_session("development");
    ScriptedPlayer before(address.port, token);
    Intent go = before.intend(Act{"go"});
    before.act(go);
    server->stop(SIGKILL);
    start();
    ScriptedPlayer after(address.port, token);
    go.epoch = after.load.epoch;
    after.act(go);
    wait_until("the timer rings", [&] { return state("/room/rung") != "0"; });
    server->stop(SIGKILL);
    start();
    const ScriptedPlayer last(address.port, token);
    EXPECT_EQ(state(""), R"({"objects":{"game":{}},"players":{"1":{"coins":2}},"room":{"rung":1}})");
  }

  Words editor_arguments(Words more) const {
    more.insert(more.end(), {"--editor", "--editor-key", kKey, "--start-development"});
    return serve_arguments(more);
  }
};

TEST_F(Scripting, WhatWasAcknowledgedAndItsTimerOutlastAKill) { expect_all_to_outlast_a_kill(editor_arguments({})); }

TEST_F(Scripting, TheSameOnPostgres) {
  expect_all_to_outlast_a_kill(editor_arguments({"--database", RealPostgres::shared().create_database()}));
}

TEST_F(Scripting, OnlyCreatorsSeeTheLogTheStateAndTheSource) {
  serve_editor();
  ScriptedPlayer(address.port, open_session("development")).act(Act{"go"});
  EXPECT_EQ(at("rooms/development/log", "/lines/0/message"), "<b>hush-hush</b> Ada");
  EXPECT_EQ(at("rooms/development/log", "/lines/0/script") + at("rooms/development/log", "/lines/0/line"), "counter12");
  EXPECT_EQ(at("rooms/development/log?after=1", "/lines"), "[]");
  for (const char* route : {"log", "state"})
    EXPECT_EQ(get(concat("/api/authoring/rooms/development/", route)).status, 401);

  const std::string manifest(get("/api/rooms/default/content/manifest").text());
  const std::string revision = concat("/api/rooms/default/revisions/", json_at(manifest, "/hash"), "/content");
  for (const char* query : {"?scripts", "?script=counter"})
    EXPECT_THAT(get(revision + query), IsError(403, "forbidden", "cannot be played alone"));
  const std::string source = sha256(kCounter).hex();
  EXPECT_THAT(manifest, Not(HasSubstr(source)));
  EXPECT_EQ(get("/api/content/" + source).status, 404);
  EXPECT_EQ(author("GET", "assets/" + source).text(), kCounter);
}

TEST_F(Scripting, AWorldThatOffersSoloPlayGivesItsScriptsOut) {
  folder.write("world.json", counting_world(R"("solo": true)"));
  serve({});
  const std::string hash = read("/api/rooms/default/content/manifest", "/hash");
  EXPECT_THAT(get(concat("/api/rooms/default/revisions/", hash, "/content?scripts")).text(), HasSubstr("hush-hush"));
}

TEST_F(Scripting, CheckNamesTheFileAndLineOfEachFault) {
  folder.write("scripts/rules.ts", "\n\nexport const STEP: = 1;\n");
  EXPECT_THAT(on_file("check"), ExitsWithError("scripts/rules.ts:3: SyntaxError"));
  write_game("");
  folder.write("world.json", replaced(counting_world(), "worth", "wroth"));
  EXPECT_THAT(on_file("check"), AllOf(ExitsWithError("wroth"), ExitsWithError("world.json:3")));
}

TEST_F(Scripting, AScriptIsTheSameHoweverItsLinesEnd) {
  const auto hash = [&] { return json_at(darkwind({"check", folder / "world.json", "--json"}).out, "/hash"); };
  const std::string clean = hash();
  folder.write("scripts/rules.ts",
               "\xEF\xBB\xBF"
               "export const STEP: number = 1;\r\n");
  EXPECT_EQ(hash(), clean);
  folder.write("scripts/rules.ts", "export const STEP: number = 1;\r");
  EXPECT_EQ(hash(), clean);
}

TEST_F(Scripting, EditsToDifferentLinesMergeAndAChoiceSettlesOnlyTheLinesThatClash) {
  serve_editor();
  ASSERT_THAT(run("pull", "one"), Succeeds());
  ASSERT_THAT(run("pull", "two"), Succeeds());
  EXPECT_EQ(folder.read("two/scripts/counter.ts"), kCounter);
  EXPECT_THAT(folder.read("two/darkwind.d.ts"), HasSubstr("declare module 'darkwind'"));
  const auto edit = [&](const std::string& clone, std::string_view from, std::string_view to) {
    const std::string file = clone + "/scripts/counter.ts";
    folder.write(file, replaced(folder.read(file), from, to));
  };
  edit("one", "worth: 1", "worth: 7");
  ASSERT_THAT(run("apply", "one"), Succeeds());
  edit("two", "'ring', 1", "'ring', 9");
  ASSERT_THAT(run("apply", "two"), Succeeds());
  for (const char* clone : {"one", "two"}) {
    ASSERT_THAT(run("pull", clone), Succeeds());
    EXPECT_THAT(folder.read(concat(clone, "/scripts/counter.ts")),
                AllOf(HasSubstr("worth: 7"), HasSubstr("'ring', 9")));
  }

  edit("one", "worth: 7", "worth: 3");
  edit("one", "rung += 1", "rung += 5");
  ASSERT_THAT(run("apply", "one"), Succeeds());
  edit("two", "worth: 7", "worth: 4");
  EXPECT_THAT(run("apply", "two").err, HasSubstr("counter"));
  EXPECT_THAT(run("pull", "two").code, Not(0));
  EXPECT_THAT(folder.read("two/scripts/counter.ts"), HasSubstr("worth: 4"));
  ASSERT_THAT(run("apply", "two", {"--prefer", "file"}), Succeeds());
  ASSERT_THAT(run("pull", "one"), Succeeds());
  EXPECT_THAT(folder.read("one/scripts/counter.ts"), AllOf(HasSubstr("worth: 4"), HasSubstr("rung += 5")));
}

TEST_F(Scripting, WatchFollowsWhatAScriptImportsAndOutlastsASyntaxError) {
  serve_editor();
  RealProgram watcher({"apply", folder / "one/world.json", "--url", url, "--editor-key", kKey, "--watch"});
  watcher.await_output("Watching");
  const std::string first = development("/active/hash");
  folder.write("one/scripts/rules.ts", "export const STEP = ;\n");
  wait_until("it reports the fault", [&] { return watcher.err().contains("scripts/rules.ts:1"); });
  folder.write("one/scripts/rules.ts", "export const STEP = 10;\n");
  wait_until("it is live", [&] { return development("/active/hash") != first; });
  ScriptedPlayer ada(address.port, open_session("development"));
  ada.act(Act{"go"});
  EXPECT_EQ(state("/players/1/coins"), "20");
}

TEST_F(Scripting, TestReportsEachTestWithTheLineThatFailed) {
  EXPECT_THAT(on_file("test").err, HasSubstr("there is no test"));
  folder.write("tests/a.test.ts", R"(import { expect, test } from 'darkwind/test';
test('counts', (game) => {
  const [ada, bo] = [game.join('Ada'), game.join('Bo')];
  ada.walkTo([20, 0, 5]);
  ada.act('go');
  game.wait(600);
  expect([ada.state.coins, bo.state.coins, game.state.rung, Math.round(ada.position[0])]).toEqual([2, 0, 1, 20]);
});
test('starts afresh', (game) => expect(game.state.rung).toBe(1));
test('cannot fly', (game) => game.join().walkTo([0, 30, 0]));
)");
  const Exit ran = darkwind({"test", folder / "world.json", "--json"});
  EXPECT_EQ(ran.code, 1);
  EXPECT_EQ(json_at(ran.out, "/passed") + ' ' + json_at(ran.out, "/failed"), "1 2");
  EXPECT_EQ(json_at(ran.out, "/tests/1/error"),
            R"({"file":"tests/a.test.ts","line":9,"message":"expected 0 to be 1"})");
  EXPECT_THAT(json_at(ran.out, "/tests/2/error/message"), HasSubstr("there is no way there on foot"));

  folder.write("scripts/rules.ts", "export const STEP = Number.NaN;\n");
  EXPECT_THAT(darkwind({"test", folder / "world.json", "--only", "counts"}).out,
              HasSubstr("a script failed: scripts/counter.ts:10"));
}

TEST_F(Scripting, EachTemplateBeginsAGameThatPassesItsTests) {
  for (const char* name : {"dungeon", "hangout", "race"}) {
    ASSERT_THAT(darkwind({"new", folder / name, "--template", name}), Succeeds());
    EXPECT_THAT(darkwind({"test", folder / name / "world.json"}), Succeeds());
  }
}

}  // namespace
}  // namespace dw
