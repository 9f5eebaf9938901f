// Art in a running room: from scripts, and changed under the players.

#include "game.h"
#include "support/cooked_art.h"

namespace dw {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using ScriptedArt = ScriptTest;

TEST_F(ScriptedArt, EachCopyOfAPrefabHasItsOwnStateAndKeepsItThroughAnEditOfThePrefab) {
  const auto world = [](int worth) {
    return ScriptedWorld{
        {{"main", script("")},
         {"till", script("props: { worth: 0 }, state: { sum: 0, sign: '' }, on: { action({ self }) {"
                         "self.state.sum += self.props.worth; self.state.sign = self.part('sign').id; } }")}},
        R"({"id": "a", "prefab": "stall"},
           {"id": "b", "prefab": "stall", "overrides": {"till": {"script": {"props": {"worth": 100}}}}})",
        "",
        concat(
            R"("prefabs": [{"id": "stall", "objects": [{"id": "sign"}, {"id": "till", "script": {"id": "till", "props": {"worth": )",
            worth, "}}}]}]")};
  };
  SimulatedPlayer& ada = open(world(1));
  act(ada);
  EXPECT_EQ(apply(world(10)).state, OperationState::Live);
  act(ada, "other");
  EXPECT_EQ(state("/objects/a~1till"), R"({"sign":"a/sign","sum":11})");
  EXPECT_EQ(state("/objects/b~1till"), R"({"sign":"b/sign","sum":200})");
}

TEST_F(ScriptedArt, WhatAScriptAsksWronglyOfArtIsNamedInTheLog) {
  const std::pair<const char*, const char*> mistakes[] = {
      {"room.burst('confetti', [0, 0, 0])", "confetti"},
      {"room.burst('fire', [0, 0, 0], { count: 1e6 })", "count"},
      {"room.sound('dong')", "dong"},
      {"self.part('lid')", "lid"},
      {"self.setLook({ text: 'Open' })", "text"},
      {"self.setLook({ image: 'night' })", "poster"},
  };
  for (const auto& [call, word] : mistakes) {
    act(open(on_action(call)));
    EXPECT_THAT(log(), ElementsAre(HasSubstr(word))) << call;
  }
}

TEST_F(ScriptedArt, APlayerWhomRaisedGroundWouldBuryIsAnObstacleOrIsLifted) {
  const auto world = [](std::string_view strokes) {
    return ScriptedWorld{
        {{"main", on_action("room.state.any = Math.round(player.position[1])")}},
        concat(R"({"id": "land", "position": [0, -0.1, 0], "terrain": {"size": [30, 5, 30], "strokes": [)", strokes,
               "]}}")};
  };
  SimulatedPlayer& ada = open(world(""));
  const std::string hill =
      world(R"({"tool": "raise", "radius": 12, "strength": 4, "path": [[0, 0, 0]]})").text(site->shelf);
  EXPECT_THAT(site->apply(hill).reason, HasSubstr("\"land\""));
  EXPECT_EQ(site->apply(hill, {.move_aside = true}).state, OperationState::Live);
  site->run(1000);
  act(ada);
  EXPECT_EQ(state("/room/any"), "4");
}

}  // namespace
}  // namespace dw
