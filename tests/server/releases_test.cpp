#include "public_world.h"

namespace dw {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Releases : public PublicWorldTest {};
INSTANTIATE_TEST_SUITE_P(On, Releases, testing::Bool(), storage_name);

TEST_P(Releases, ReachEveryPublicRoomWhoeverObjectsAndNoOther) {
  start({"--unload-seconds", "1"});
  const std::string playtest = json_at(author("POST", "playtests", R"({"revision": 1})").text(), "/id");
  const std::string frozen = make_room(concat(R"({"world": ")", playtest, "\"}"));
  const std::string made = make_room();
  const std::string asleep = make_room();
  ScriptedPlayer silent = enter("default", open_session("default"));
  ScriptedPlayer refusing = enter(made, open_session(made));
  silent.act(Act{"earn"});
  save_edition({.name = "Spring", .objects = box("rock", "[0, 1, 0]", "4")});

  RealProgram releasing({"release", "--url", url, "--editor-key", kKey, "--json"});
  refusing.say(Prepared{refusing.await<Prepare>().operation, "no"});
  const Exit released = releasing.wait();
  ASSERT_THAT(released, Succeeds());
  const auto field = [&](const char* name) { return json_at(released.out, concat('/', name)); };
  EXPECT_EQ(concat(field("state"), ' ', field("name"), ' ', field("live"), ' ', field("asleep")), "live Spring 2 1");
  for (ScriptedPlayer* player : {&silent, &refusing}) {
    player->follow_head();
    EXPECT_EQ(player->load.offer.revision, 2U);
    player->act(Act{"earn"});
  }
  EXPECT_EQ(count(silent, "coin"), 2U);
  EXPECT_EQ(concat(revision_in(asleep), revision_in(playtest), revision_in(frozen), revision_in(make_room())), "2112");
  // A solo journey that was saved on the first still finds it.
  EXPECT_EQ(get(concat("/api/rooms/default/revisions/", at("revisions/1", "/hash"), "/world")).status, 200);
  EXPECT_EQ(at("audit", "/entries/1/subject"), "revision 2 (Spring)");
}

TEST_P(Releases, WhatWasEarnedSleepsThroughARollbackAndWakesWithTheNext) {
  start();
  const std::string token = open_session("default");
  save_edition({.name = "2", .has_gems = true});
  ASSERT_THAT(release(), Succeeds());
  enter("default", token).act(Act{"earn"});

  const Exit dry = release({"--revision", "1", "--dry-run"});
  EXPECT_THAT(dry, Succeeds());
  EXPECT_THAT(dry.out,
              AllOf(HasSubstr(R"(item "gem", for 1 player)"), HasSubstr(R"(player state "shine", for 1 player)")));
  EXPECT_THAT(dry.out, HasSubstr(R"(The script "game" changes.)"));
  EXPECT_EQ(json_at(release({"--dry-run", "--json"}).out, "/scripts"), "[]");
  EXPECT_EQ(revision_in("default"), "2");

  ASSERT_THAT(release({"--rollback"}), Succeeds());
  EXPECT_THAT(author("POST", "releases/rollback", R"({"from": 2})"), IsError(409, "conflict", "not the newest"));
  EXPECT_THAT(release({"--rollback"}), ExitsWithError("no earlier release"));
  {
    ScriptedPlayer ada = enter(make_room(), token);
    EXPECT_EQ(ada.load.offer.revision, 1U);
    ada.act(Act{"earn"});
  }
  ASSERT_THAT(release(), Succeeds());
  const ScriptedPlayer ada = enter("default", token);
  EXPECT_EQ(concat(count(ada, "coin"), count(ada, "gem"), state_of(ada, "default")), R"(21{"earned":2,"shine":1})");
}

TEST_P(Releases, OneRoomCanTryItFirst) {
  start();
  const std::string canary = make_room();
  save_edition({.name = "2"});
  EXPECT_THAT(release({"--room", "development"}), ExitsWithError("only to public rooms"));
  ASSERT_THAT(release({"--room", canary}), Succeeds());
  EXPECT_EQ(concat(revision_in(canary), revision_in("default"), revision_in(make_room()),
                   at("releases", "/current/revision")),
            "2111");
  ASSERT_THAT(release({"--rollback"}), Succeeds());
  EXPECT_EQ(revision_in(canary), "1");
  for (int twice = 0; twice < 2; ++twice) ASSERT_THAT(release(), Succeeds());
  EXPECT_EQ(concat(revision_in(canary), revision_in("default"), at("releases", "/current/number")), "224");
}

TEST_P(Releases, AMigrationThatWouldFailOnRealStateStopsIt) {
  start();
  const std::string token = open_session("default");
  enter("default", token).act(Act{"earn"});
  wait_until("she has left", [&] { return read("/api/worlds/test", "/players") == "0"; });
  save_edition({.script = "version: 2, migrate({ old }) { if (old.earned === 1) throw new Error('one is odd'); },"});
  EXPECT_THAT(release({"--dry-run"}).err, AllOf(HasSubstr("1 player: game.js"), HasSubstr("one is odd")));
  EXPECT_THAT(release(), ExitsWithError("--force"));

  save_edition({.script = "version: 2, migrate({ old }) { if (old.top === '1') throw new Error('not here'); },"});
  const std::string other = make_room();
  const Exit forced = release({"--force"});
  EXPECT_THAT(concat(forced.code, forced.err),
              AllOf(testing::StartsWith("1"), HasSubstr("default: game.js"), HasSubstr("not here")));
  EXPECT_EQ(concat(revision_in("default"), revision_in(other), at("releases", "/progress/state")), "13failed");

  save_edition(
      {.script = "version: 2, migrate({ old, state }) { if ('earned' in old) state.earned = old.earned * 10; },"});
  ASSERT_THAT(release(), Succeeds());
  ScriptedPlayer ada = enter("default", token);
  ada.act(Act{"look"});
  EXPECT_EQ(state_of(ada, "default"), R"({"earned":10})");
}

TEST_P(Releases, OneThatAKillCutsShortFinishes) {
  start();
  const std::string quick = make_room();
  const std::string token = open_session("default");
  std::ignore = revision_in(quick);
  ScriptedPlayer slow = enter("default", token);
  slow.act(Act{"earn"});
  save_edition({.name = "2"});
  RealProgram releasing({"release", "--url", url, "--editor-key", kKey});
  slow.await<Prepare>();
  wait_until("one room has it", [&] { return revision_in(quick) == "2"; });
  ASSERT_EQ(revision_in("default"), "1");
  start();
  EXPECT_THAT(releasing.wait(), Succeeds());
  EXPECT_EQ(revision_in("default"), "2");
  EXPECT_EQ(count(enter("default", token), "coin"), 1U);
}

TEST_F(TeamTest, AReleaseMendsAPublicRoomWhoseRevisionIsDamaged) {
  serve_editor();
  const std::string first = at("draft", "/hash");
  ASSERT_THAT(apply_in("one", thing("a")), Succeeds());
  server->stop(SIGTERM);
  folder.write(concat("data/published/revisions/", first, ".json.gz"), "damaged");
  serve_editor();
  EXPECT_EQ(get("/api/rooms/default/health").status, 503);
  EXPECT_THAT(darkwind({"release", "--url", url, "--editor-key", kKey}), Succeeds());
  EXPECT_EQ(read("/api/rooms/default/health", "/revision"), "2");
}

}  // namespace
}  // namespace dw
