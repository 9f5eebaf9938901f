#include "game.h"
#include "scripting/limits.h"

namespace dw {
namespace {

using testing::_;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

using Sandbox = ScriptTest;

TEST_F(Sandbox, AHandlerThatFailsChangesNothingAndIsLoggedWithItsLine) {
  constexpr std::pair<std::string_view, std::string_view> kFailures[] = {
      {"throw new Error('no luck');", "no luck"},
      {"(null as any).x;", "TypeError"},
      {"for (;;) {}", "out of fuel"},
      {"for (;;) { try { for (;;) {} } catch {} }", "out of fuel"},
      {"const deep = (): number => deep() + 1; deep();", "stack"},
      {"const all = []; for (;;) all.push(new ArrayBuffer(1 << 20));", "out of memory"},
      {"'x'.repeat(1 << 28);", "out of memory"},
      {"Array.prototype.reverse.call({ length: 2 ** 27 });", "out of fuel"},
      {"/(a+)+$/.test('a'.repeat(40) + 'b');", "out of fuel"},
      {"(7n ** 300000n).toString();", "out of fuel"},
      {"for (;;) room.players();", "out of fuel"},
      {"room.object('nothing');", "no object \"nothing\""},
      {"room.state.typo = 1;", "\"typo\" is not declared in roomState"},
      {"room.state.any = player;", "which is not JSON; keep its id"},
      {"room.state.n = 0 / 0;", "NaN"},
      {"for (let i = 0; ; i++) self.after('t' + i, 1);", "limited to 32 timers"},
      {"for (;;) room.spawn('bit', [0, 0, 0]);", "limited to 64 spawns"},
      {"for (let i = 0; ; i++) room.hud.set('w' + i, { text: '' });", "limited to 32 widgets"},
  };
  for (const auto& [code, cause] : kFailures) {
    SCOPED_TRACE(code);
    const std::string body =
        concat("room.state.n += 1; player.say('half'); self.after('t', 9);\nif (name === 'go') { ", code, " }");
    SimulatedPlayer& ada = open({{{"main", on_action(body)}}, "", R"({"id": "bit", "shape": "box"})"});
    const State before = site->stored_state();
    act(ada);
    EXPECT_EQ(site->stored_state().list(), before.list());
    EXPECT_THAT(news_of(ada, News::Kind::Told), IsEmpty());
    EXPECT_THAT(site->script_lines,
                ElementsAre(AllOf(Field(&ScriptLine::message, HasSubstr(cause)), Field(&ScriptLine::script, "main"),
                                  Field(&ScriptLine::line, 2U))));
    act(ada, "other");
    EXPECT_EQ(state("/room/n"), "1");
  }
}

TEST_F(Sandbox, ALoopThatNeverEndsIsNamedByItsOwnLineAndOthersRunAsWritten) {
  for (const char* loop :
       {"while (true) {}", "for (;;) {}", "for (let i = 0; ; i++) {}", "for (let i = 0; i >= 0; i++) {}",
        "while (n) n = n;", "if (n) up: while (n) continue up;"}) {
    act(open(on_action(concat("let n = room.time;\n\n// while (n)\n", loop, "\nconsole.log(n);"))));
    EXPECT_THAT(site->script_lines, ElementsAre(Field(&ScriptLine::line, 4U))) << loop;
  }
  act(open(on_action(R"(
      const odd = { while(n: number) { return n; }, do: 1 }, seen = [];
      let n = 0;
      do { while (`${{ n }.n})` < '2') seen.push(n++); } while (n++ < 3);
      for (; n < 6; ) seen.push(odd.while(n++), 'while (');
      console.log(seen, odd.do);)")));
  EXPECT_THAT(log(), ElementsAre(R"([0,1,4,"while (",5,"while ("] 1)"));
}

TEST_F(Sandbox, AValuePastItsLimitIsRefusedByName) {
  act(open(on_action("room.state.n = 1; room.state.any = 'x'.repeat(17000);")));
  EXPECT_THAT(log(), ElementsAre(HasSubstr("the state's any has 17002 bytes; one key is limited to 16384")));
  EXPECT_EQ(state("/room"), R"({"any":null,"n":0})");
}

TEST_F(Sandbox, ThereIsNoWayOutAndNoRealClock) {
  SimulatedPlayer& ada = open(on_action(R"(
      const names = ['fetch', 'process', 'std', 'os', 'setTimeout', 'WeakRef', 'FinalizationRegistry', 'WebAssembly'];
      console.log(names.filter((one) => one in globalThis));
      console.log(Math.abs(Date.now() - room.time * 1000) < 1, new Date(0).toISOString(), new Date(0).getHours());)"));
  site->run(5000);
  act(ada);
  EXPECT_THAT(log(), ElementsAre("[]", "true 1970-01-01T00:00:00.000Z 0"));
}

TEST_F(Sandbox, NothingButDeclaredStateOutlastsAHandler) {
  SimulatedPlayer& ada = open("let calls = 0;" + on_action(R"(
      console.log(++calls, 'mark' in globalThis, 'mark' in [], ++room.state.n);
      (globalThis as any).mark = (Array.prototype as any).mark = 1;)"));
  act(ada);
  act(ada);
  EXPECT_THAT(log(), ElementsAre("1 false false 1", "1 false false 2"));
}

TEST_F(Sandbox, RandomNumbersDifferFromCallToCallAndCoverTheirRange) {
  SimulatedPlayer& ada = open(on_action(R"(
      console.log(Math.random());
      room.state.any = [...new Set(Array.from({ length: 60 }, () => room.random(1, 3)))].sort();)"));
  act(ada);
  act(ada);
  const std::vector<std::string> drawn = log();
  ASSERT_THAT(drawn, SizeIs(2));
  EXPECT_NE(drawn[0], drawn[1]);
  EXPECT_EQ(state("/room/any"), "[1,2,3]");
}

TEST_F(Sandbox, AScriptThatKeepsFailingIsPausedUntilItIsEditedThroughARestartToo) {
  const auto world = [](std::string_view tick) {
    return ScriptedWorld{
        {{"main", script(concat("roomState: { n: 0 }, on: { start({ self }) { self.every('t', 0.1); },",
                                "timer({ room }) { ", tick, " } }"))}}};
  };
  SimulatedPlayer& ada = open(world("throw 'broken';"));
  site->run(2000);
  const std::vector<std::string> lines = log();
  ASSERT_THAT(lines, SizeIs(kMaxFailuresInARow + 1));
  EXPECT_THAT(lines.back(), HasSubstr("paused until it is edited"));

  site->crash();
  site->run_until([&] { return ada.is_playing(); });
  ScriptedWorld unrelated = world("throw 'broken';");
  unrelated.objects = box("rock", "[9, 0, 9]", "1");
  ASSERT_EQ(apply(unrelated).state, OperationState::Live);
  EXPECT_THAT(log(), IsEmpty());
  apply(world("room.state.n = 1;"));
  EXPECT_EQ(state("/room/n"), "1");
}

TEST_F(Sandbox, WhatATickHasNoFuelForRunsLaterOnceAndInOrder) {
  std::string objects;
  for (int i = 100; i < 400; ++i) objects += concat(R"({"id": "o)", i, R"(", "script": {"id": "one"}},)");
  SimulatedPlayer& ada = open({{{"main", on_action("room.send('count');")},
                                {"one", script(R"(roomState: { n: 0, last: '' }, on: { message({ self, room }) {
                                    if (self.id <= room.state.last) throw 'out of order';
                                    room.state.last = self.id; room.state.n++; } })")}},
                               objects});
  site->run(1000);
  act(ada, "go", 0);
  site->run_until([&] { return state("/room/n") != "0"; });
  EXPECT_LT(std::stoi(state("/room/n")), 300);
  site->crash();
  site->run(10'000);
  EXPECT_EQ(state("/room/n"), "300");
  EXPECT_THAT(log(), IsEmpty());
}

TEST_F(Sandbox, MessagesThatAnswerEachOtherComeToAnEnd) {
  act(open(on_action("self.send('ping');", "message({ self, room }) { room.state.n++; self.send('ping'); }")));
  EXPECT_EQ(state("/room/n"), concat(kMaxMessageDepth - 1));
  EXPECT_THAT(log(), ElementsAre(HasSubstr("messages have answered messages")));
}

TEST(Linking, AFaultNamesItsFileAndLine) {
  const std::pair<std::string, std::string_view> faults[] = {
      {"\n\nconst x: number = ;", "scripts/main.ts:3: SyntaxError"},
      {"\nlet x; let x;", "scripts/main.ts:2: SyntaxError"},
      {"\nimport { x } from './gone.ts'; x();", "scripts/main.ts:2: cannot import \"./gone.ts\""},
      {"import fs from 'node:fs'; fs.x;", "scripts/main.ts:1: cannot import \"node:fs\""},
      {"import { x } from './rules';\nx();", "scripts/rules.ts:2: TypeError"},
      {script("on: { entered() {} }"), "scripts/main.ts:1: \"on\" has the unknown key \"entered\""},
      {script("on: { async start() {} }"), "start cannot be async"},
      {script("state: { when: new Date() }"), "state.when is a Date"},
      {"\nfor (;;) {}", "scripts/main.ts:2: it ran out of fuel"},
      {"export const x = 1;", "export default script"},
  };
  for (const auto& [source, message] : faults) {
    const ScriptedWorld world{{{"main", source}, {"rules", "export const x = () =>\n(0 as any)();"}}};
    EXPECT_THAT(world.compile(), FailsWith(ErrorCode::Invalid, message)) << source;
  }
}

TEST(Linking, TheLargestScriptIsReadAndOneThatIsTooDeepIsRefused) {
  std::string source;
  for (int i = 0; source.size() < kMaxScriptBytes - 200; ++i)
    source += concat("export const f", i, " = (a: number): number[] => [a].map((b) => b + ", i, ");\n");
  EXPECT_TRUE((ScriptedWorld{{{"main", source + script("")}}}.compile()));
  EXPECT_THAT((ScriptedWorld{{{"main", std::string(100'000, '(')}}}.compile()),
              FailsWith(ErrorCode::Invalid, "scripts/main.ts"));
}

TEST(Linking, PropsAreThoseThatTheScriptDeclaresOfTheirTypes) {
  const auto compile = [](std::string_view props) {
    return ScriptedWorld{{{"main", script("props: { worth: 1 }")}},
                         concat(R"({"id": "coin", "script": {"id": "main", "props": )", props, "}},")}
        .compile();
  };
  EXPECT_TRUE(compile(R"({"worth": 2.5})"));
  EXPECT_THAT(compile(R"({"wroth": 2})"), FailsWith(ErrorCode::Invalid, "wroth"));
  EXPECT_THAT(compile(R"({"worth": "2"})"), FailsWith(ErrorCode::Invalid, "expected a number"));
}

TEST(Linking, ScriptsMustAgreeOnASharedDefault) {
  const ScriptedWorld world{{{"main", script("roomState: { n: 1 }")}, {"other", script("roomState: { n: 2 }")}}};
  EXPECT_THAT(world.compile(), FailsWith(ErrorCode::Invalid, "starts as 2 here, but as 1 in scripts/main.ts"));
}

}  // namespace
}  // namespace dw
