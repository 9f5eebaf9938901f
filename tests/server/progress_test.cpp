#include "cli/remote/location.h"
#include "public_world.h"

namespace dw {
namespace {

using testing::HasSubstr;

class Progress : public PublicWorldTest {};
INSTANTIATE_TEST_SUITE_P(On, Progress, testing::Bool(), storage_name);

TEST_P(Progress, FollowsThePlayerToEachPublicRoomAndNoOther) {
  start({"--start-development"});
  const std::string token = open_session("default");
  const std::string other = make_room();
  std::ignore = open_session(other);
  ScriptedPlayer first = enter("default", token);
  first.act(Act{"earn"});

  ScriptedPlayer second = enter(other, token);
  EXPECT_THAT(await_close(first), HasSubstr("another tab"));
  second.act(Act{"earn"});
  EXPECT_EQ(concat(count(second, "coin"), state_of(second, other)), R"(2{"earned":2})");

  ScriptedPlayer testing = enter("development", token);
  testing.act(Act{"earn"});
  EXPECT_EQ(count(testing, "coin"), 1U);
  second.act(Act{"look"});
  EXPECT_EQ(count(enter("default", token), "coin"), 2U);
}

TEST_P(Progress, IsFetchedFromARoomThatAKillLeftHoldingIt) {
  start();
  const std::string other = make_room();
  const std::string token = open_session(other);
  ScriptedPlayer before = enter(other, token);
  before.act(Act{"earn"});
  start();
  EXPECT_EQ(count(enter("default", token), "coin"), 1U);
}

TEST_P(Progress, ATradeOutlastsAKillAndFollowsBothToAnotherRoom) {
  start();
  const std::string other = make_room();
  const std::array tokens{open_session("default"), open_session("default")};
  ScriptedPlayer giver = enter("default", tokens[0]);
  ScriptedPlayer taker = enter("default", tokens[1]);
  const auto trade_of = [](ScriptedPlayer& who) {
    who.act(Act{"look"});
    return *who.state.find<Trade>(of_player(who.player));
  };
  for (int coin = 0; coin < 3; ++coin) giver.act(Act{"earn"});
  giver.act(InviteToTrade{taker.player});
  const uint64_t trade = trade_of(taker).id;
  taker.act(AcceptTrade{trade});
  giver.act(OfferInTrade{trade, "coin", 2});
  for (ScriptedPlayer* who : {&giver, &taker}) who->act(ConfirmTrade{trade, trade_of(*who).terms, true});

  start();
  EXPECT_EQ(count(enter(other, tokens[0]), "coin"), 1U);
  EXPECT_EQ(count(enter(other, tokens[1]), "coin"), 2U);
}

TEST_P(Progress, OutlastsItsRoomAndABackup) {
  start();
  const std::string other = make_room();
  const std::string token = open_session(other);
  ScriptedPlayer before = enter(other, token);
  before.act(Act{"earn"});
  ASSERT_EQ(author("DELETE", "rooms/" + other).status, 200);
  save_edition({.name = "2"});
  ASSERT_THAT(release(), Succeeds());
  ASSERT_EQ(author("POST", "worlds", R"({"id": "second"})").status, 200);

  const auto on_site = [&](Words words) { return words.append_range(site_flags()), darkwind(words); };
  ASSERT_THAT(on_site({"prune"}), Succeeds());
  ASSERT_THAT(on_site({"backup", folder / "backup"}), Succeeds());
  server.reset();
  std::filesystem::remove_all(folder / "data");
  if (GetParam()) database = RealPostgres::shared().create_database();
  ASSERT_THAT(on_site({"restore", folder / "backup"}), Succeeds());
  start();
  EXPECT_EQ(concat(at("releases", "/current/name"), at("releases", "/rollback/name"), revision_in("default-second")),
            "211");
  ScriptedPlayer after = enter("default", token);
  after.act(Act{"look"});
  EXPECT_EQ(count(after, "coin"), 1U);
}

TEST_P(Progress, ALeaderboardSpansTheWorld) {
  start();
  const std::string other = make_room();
  ScriptedPlayer ada = enter("default", open_session("default"));
  ScriptedPlayer bo = enter(other, open_session(other));
  for (ScriptedPlayer* player : {&ada, &ada, &bo, &ada}) player->act(Act{"earn"});
  for (const auto& [player, room] : {std::pair{&ada, "default"}, {&bo, other.c_str()}}) {
    wait_until("it has both",
               [&] { return player->act(Act{"look"}), at(concat("rooms/", room, "/state"), "/room/top") == "3,1"; });
  }
}

TEST_P(Progress, ABrowsersTokensOfSeveralRoomsBecomeOnePlayer) {
  start();
  const std::string other = make_room();
  const std::string here = open_session("default");
  std::ignore = open_session(other);
  const std::string there = open_session(other);
  enter("default", here).act(Act{"earn"});

  const HttpResponse joined = resume(other, concat(here, ',', there));
  EXPECT_EQ(json_at(joined.text(), "/token") + json_at(joined.text(), "/player"), there + "2");
  for (const std::string& token : {here, there}) {
    const ScriptedPlayer ada = enter(other, token);
    EXPECT_EQ(concat(std::to_underlying(ada.player), count(ada, "coin")), "21");
  }
  // One that has progress of its own stays a player of its own.
  const std::string third = make_room();
  const std::string rich = open_session(third);
  enter(third, rich).act(Act{"earn"});
  EXPECT_EQ(json_at(resume(third, concat(here, ',', rich)).text(), "/token"), rich);
  EXPECT_EQ(json_at(resume(third, concat(here, ',', rich), "&join=0").text(), "/player"), "2");
}

TEST_P(Progress, DeletingItLeavesNothingInAnyRoom) {
  start({"--start-development"});
  const std::string token = open_session("default");
  enter("development", token).act(Act{"earn"});
  ScriptedPlayer ada = enter("default", token);
  ada.act(Act{"earn"});
  const Headers as_ada = {{std::string(kTokenHeader), token}};
  EXPECT_THAT(get("/api/me/export", as_ada).text(),
              HasSubstr(R"("test":{"items":{"coin":1},"scores":{"rich":1},"state":{"earned":1}})"));
  ASSERT_EQ(post("/api/me/delete", as_ada).status, 200);
  EXPECT_THAT(await_close(ada), HasSubstr("deleted"));

  const auto holds = [&](const char* query, std::string_view text) {
    const Location site{folder / "data", database};
    const auto has_text = [&](const SqlRow& row) { return row.text(0).contains(text); };
    return std::ranges::contains(must(must(site.look_at())->sql().rows(query, {}, has_text)), true);
  };
  wait_until("the rooms have forgotten her", [&] { return !holds("SELECT room FROM erasures", ""); });
  for (const char* query : {"SELECT value FROM room_state", "SELECT journey FROM players"})
    EXPECT_FALSE(holds(query, "Ada")) << query;
  for (const char* query :
       {"SELECT world FROM progress_rows", "SELECT world FROM progress", "SELECT world FROM scores"})
    EXPECT_FALSE(holds(query, "")) << query;
  EXPECT_EQ(json_at(resume("default", token).text(), "/player"), "2");
}

class ProgressOnServers : public PublicWorldTest {};
INSTANTIATE_TEST_SUITE_P(On, ProgressOnServers, testing::Values(true), storage_name);

TEST_P(ProgressOnServers, CrossesToAnotherServerAlsoWhenItsOwnHasDied) {
  start();
  const std::string token = open_session("default");
  ScriptedPlayer first = enter("default", token);
  first.act(Act{"earn"});
  const ServerAddress first_address = std::exchange(address, {.port = reserve_port()});
  RealProgram second_server(
      serve_arguments({"--database", database, "--lease-seconds", "2", "--editor", "--editor-key", kKey}));
  const ServerAddress second_address = second_server.await_address("Play:");
  address = first_address;
  const std::string other = make_room();
  ScriptedPlayer second = enter(other, token);
  const auto servers = connect_to(database)->rows("SELECT DISTINCT server FROM holdings", {}, text_column);
  ASSERT_EQ(must(servers).size(), 2U);
  EXPECT_THAT(await_close(first), HasSubstr("another tab"));
  second.act(Act{"earn"});

  save_edition({.name = "2"});
  ASSERT_THAT(release(), Succeeds());
  ScriptedPlayer third = enter("default", token);
  third.act(Act{"earn"});
  server->stop(SIGKILL);
  address = second_address;
  const ScriptedPlayer last = enter(other, token);
  EXPECT_EQ(concat(count(last, "coin"), last.load.offer.revision), "32");
}

}  // namespace
}  // namespace dw
