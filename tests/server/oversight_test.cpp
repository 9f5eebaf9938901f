// Moderators, bans from the whole site, the audit log and the players' figures.

#include "base/wall_clock.h"
#include "cluster.h"
#include "scripted_player.h"

namespace dw {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr const char* kSchool = "203.0.113.7";

/// Its one script fails whenever a player acts.
constexpr std::string_view kFaultyScript = R"(import { script } from 'darkwind';
export default script({ on: { action() {
  throw new Error('the <lever> is stuck');
} } });
)";

class Overseeing : public ClusterTest {
 protected:
  static std::string body_of(std::string_view name) {
    return concat(R"({"name": ")", name, R"(", "password": "a long walk home"})");
  }

  /// Gives the account's token.
  std::string register_as(std::string_view name) const {
    return json_at(send({"POST", "/api/me/register", {}, body_of(name)}).text(), "/token");
  }

  HttpResponse name_moderator(std::string_view name) const {
    return author("POST", "moderators", concat(R"({"name": ")", name, "\"}"));
  }

  void appoint_mo() {
    mo = register_as("Mo");
    ASSERT_EQ(name_moderator("mo").status, 200);
  }

  HttpResponse as(const std::string& token, std::string method, std::string target, std::string body = {}) const {
    return send({std::move(method), std::move(target), {{"darkwind-token", token}}, std::move(body)});
  }

  HttpResponse moderate(std::string method, const std::string& route, std::string body = {}) const {
    return as(mo, std::move(method), "/api/moderation/" + route, std::move(body));
  }

  /// As a moderator's page finds it.
  std::string route_of(std::string_view label) const {
    std::string route;
    wait_until("the room is listed", [&] {
      const json::value listed = must(parse_json(moderate("GET", "rooms").text()));
      for (const json::value& room : listed.at("rooms").get_array()) {
        if (room.at("label").get_string() == label)
          route = concat("rooms/", std::string_view(room.at("id").get_string()));
      }
      return !route.empty();
    });
    return route;
  }

  HttpResponse knock(const std::string& room, const std::string& token, const char* client = "203.0.113.99") const {
    return post("/api/rooms/" + room + "/session?resume=1", from(client, {{"darkwind-token", token}}));
  }

  std::string turned_away(const std::string& room, const std::string& token) const {
    const RawSocket socket(address.port);
    socket.upgrade("/room/" + room);
    socket.write_frame(Opcode::Binary, as_text(encode_message(ScriptedPlayer::hello_from(token))));
    return socket.read_close();
  }

  /// "role action" of each, newest first.
  static Words actions_in(const HttpResponse& page) {
    Words actions;
    const json::value parsed = must(parse_json(page.text()));
    for (const json::value& entry : parsed.at("entries").get_array())
      actions.push_back(concat(std::string_view(entry.at("role").get_string()), ' ',
                               std::string_view(entry.at("action").get_string())));
    return actions;
  }

  /// Over two days, since a test may run at midnight.
  uint64_t total(std::string_view figure, const std::string& route = "analytics") const {
    const std::string report(author("GET", route + "?days=2").text());
    return std::stoull(json_at(report, concat("/days/0/", figure))) +
           std::stoull(json_at(report, concat("/days/1/", figure)));
  }

  void write_faulty_world() const {
    folder.write("lever.ts", kFaultyScript);
    folder.write("world.json", yard(R"({"id": "lever", "script": {"id": "lever"}},)",
                                    R"("actions": [{"id": "go"}], "scripts": [{"id": "lever", "file": "lever.ts"}],)"));
  }

  void pull_lever(const std::string& room, const std::string& token) const {
    ScriptedPlayer player(address.port, token, room);
    player.say(player.intend(Act{"go"}));
    player.await<Receipt>();
  }

  void serve_at(Words location) {
    if (location.front() == "--data-dir") location.clear();
    location.insert(location.end(), {"--editor", "--editor-key", kKey, "--start-development"});
    serve(location);
  }

  Words in_folder() const { return {"--data-dir", folder / "data"}; }
  static Words in_database() { return {"--database", RealPostgres::shared().create_database()}; }

  std::string mo;
};

class OverseeingOn : public Overseeing, public testing::WithParamInterface<const char*> {
 protected:
  OverseeingOn() {
    write_faulty_world();
    serve_at(location);
    appoint_mo();
  }

  const bool is_shared = GetParam() == std::string_view("postgres");
  const Words location = is_shared ? in_database() : in_folder();
};

INSTANTIATE_TEST_SUITE_P(Each, OverseeingOn, testing::Values("folder", "postgres"),
                         [](const auto& chosen) { return std::string(chosen.param); });

TEST_P(OverseeingOn, OnlyTheOwnerNamesModeratorsAndTheyCanDoNothingElse) {
  const std::string bo = register_as("Bo");
  const std::string creator = "Bearer " + json_at(author("POST", "keys", R"({"name": "Cy"})").text(), "/key");
  EXPECT_THAT(name_moderator("Mo"), IsError(409, "conflict", "a moderator already"));
  EXPECT_THAT(name_moderator("Nobody"), IsError(404, "not_found", "Nobody"));
  EXPECT_EQ(send({"POST", "/api/authoring/moderators", {{"authorization", creator}}, R"({"name": "Bo"})"}).status, 403);
  for (const char* route : {"moderators", "audit", "analytics", "draft", "rooms"})
    EXPECT_EQ(as(mo, "GET", concat("/api/authoring/", route)).status, 401) << route;

  for (const char* route : {"/api/moderation/bans", "/api/moderation/rooms", "/api/moderation/rooms/default"}) {
    EXPECT_THAT(get(route), IsError(403, "forbidden", "takes a moderator"));
    EXPECT_THAT(as(bo, "GET", route), IsError(403, "forbidden", "takes a moderator"));
    EXPECT_THAT(get(route, {{"authorization", creator}}), IsError(403, "forbidden", "takes a moderator"));
    EXPECT_EQ(get(route, {{"darkwind-token", mo}, {"origin", "https://elsewhere.example"}}).status, 403);
    EXPECT_EQ(get(route, {{"authorization", concat("Bearer ", kKey)}}).status, 200);
    EXPECT_EQ(as(mo, "GET", route).status, 200);
  }

  EXPECT_THAT(at("moderators", "/moderators/0/name"), StartsWith("Mo#"));
  const std::string dismissal = "moderators/" + at("moderators", "/moderators/0/id");
  EXPECT_EQ(author("DELETE", dismissal).status, 200);
  EXPECT_THAT(author("DELETE", dismissal), IsError(404, "not_found", "no such moderator"));
  EXPECT_THAT(moderate("GET", "bans"), IsError(403, "forbidden", "takes a moderator"));
}

TEST_P(OverseeingOn, AModeratorKeepsOrderInAPrivateRoomWithoutLearningTheWayInOrNeedingTheEditor) {
  const std::string made(author("POST", "rooms", R"({"name": "Class 4b"})").text());
  const std::string room = json_at(made, "/id");
  server->stop(SIGTERM);
  serve(is_shared ? location : Words{});
  const std::string token = open_session(room);
  const ScriptedPlayer ada(address.port, token, room);
  const std::string route = route_of(json_at(made, "/label"));

  std::string seen;
  const auto ask = [&](const char* method, const std::string& asked, const char* body = "") {
    const HttpResponse answer = moderate(method, asked, body);
    EXPECT_EQ(answer.status, 200) << answer.text();
    seen += answer.text();
    return std::string(answer.text());
  };
  EXPECT_THAT(ask("GET", "rooms"), HasSubstr("Class 4b"));
  ask("PATCH", route + "/players/1", R"({"muted": true})");
  ada.say(Chat{"unheard"});
  EXPECT_THAT(ada.await<ChatRefused>().reason, HasSubstr("muted"));
  EXPECT_EQ(json_at(ask("GET", route), "/players"),
            R"([{"avatar":null,"ban":null,"id":1,"moderator":false,"muted":true,"name":"Ada","present":true}])");
  ask("PATCH", route + "/players/1", R"({"muted": false})");
  ask("POST", route + "/players/1/kick");
  EXPECT_EQ(ada.read_close(), "4004 a moderator has sent you away");
  EXPECT_EQ(ScriptedPlayer(address.port, token, room).player, PlayerId{1});
  const std::string ban = json_at(ask("POST", route + "/players/1/ban"), "/id");
  EXPECT_EQ(json_at(ask("GET", route), "/players/0/ban"), ban);
  ask("GET", "bans");
  seen += moderate("POST", route + "/players/2/kick").text();
  EXPECT_EQ(post("/api/" + route + "/session").status, 404);

  serve_at(location);
  const HttpResponse log = author("GET", "audit");
  EXPECT_THAT(seen + std::string(log.text()), Not(HasSubstr(room)));
  EXPECT_THAT(actions_in(log), ElementsAre("moderator player.ban", "moderator player.kick", "moderator player.unmute",
                                           "moderator player.mute", "owner room.create", "owner moderator.add"));
  EXPECT_THAT(json_at(log.text(), "/entries/0/who"), StartsWith("Mo#"));
}

TEST_P(OverseeingOn, ABanReachesEveryRoomAndNewcomersFromTheAddressUntilItIsLifted) {
  const std::string token = json_at(knock("default", "", kSchool).text(), "/token");
  const std::string classmate = json_at(knock("default", "", kSchool).text(), "/token");
  const std::string playtest = json_at(author("POST", "playtests", R"({"revision": 1})").text(), "/id");
  ASSERT_EQ(json_at(knock(playtest, token).text(), "/token"), token);
  const ScriptedPlayer here(address.port, token, "default", concat("X-Forwarded-For: ", kSchool, "\r\n"));
  const ScriptedPlayer there(address.port, token, playtest);

  const std::string ban(
      moderate("POST", route_of("default") + "/players/1/ban", R"({"hours": 2, "reason": "<rude>"})").text());
  EXPECT_EQ(std::stoll(json_at(ban, "/until")) - std::stoll(json_at(ban, "/madeAt")), 7'200'000);
  const auto is_told = AllOf(StartsWith("4004 you are banned from this site until 2"), EndsWith(" UTC: <rude>"));
  EXPECT_THAT(here.read_close(), is_told);
  EXPECT_THAT(there.read_close(), is_told);
  EXPECT_THAT(turned_away("default", token), is_told);

  server->stop(SIGTERM);
  serve_at(location);
  EXPECT_EQ(json_at(moderate("GET", "bans").text(), "/bans/0"), json_at(ban, ""));
  EXPECT_THAT(turned_away(playtest, token), is_told);
  EXPECT_THAT(knock("default", token), IsError(403, "forbidden", "UTC: <rude>"));
  const HttpResponse newcomer = knock(playtest, "", kSchool);
  EXPECT_THAT(newcomer, IsError(403, "forbidden", "someone at your address is banned"));
  EXPECT_THAT(newcomer.text(), Not(HasSubstr("rude")));
  EXPECT_THAT(send({"POST", "/api/me/register", from(kSchool), body_of("Ada")}), IsError(403, "forbidden", "banned"));
  EXPECT_EQ(knock(playtest, classmate, kSchool).status, 200);
  EXPECT_EQ(knock("default", "").status, 200);

  EXPECT_EQ(moderate("DELETE", "bans/" + json_at(ban, "/id")).status, 200);
  EXPECT_THAT(moderate("DELETE", "bans/" + json_at(ban, "/id")), IsError(404, "not_found", "was lifted"));
  EXPECT_EQ(ScriptedPlayer(address.port, token, "default").player, PlayerId{1});
  EXPECT_EQ(knock(playtest, "", kSchool).status, 200);
  EXPECT_THAT(at("audit", "/entries/1/detail"), AllOf(StartsWith("in default, until "), EndsWith(": <rude>")));
}

TEST_P(OverseeingOn, ABanOutlastsMakingAnAccountAndDeletingIt) {
  const std::string token = json_at(knock("default", "", kSchool).text(), "/token");
  EXPECT_EQ(json_at(moderate("POST", "rooms/default/players/1/ban").text(), "/until"), "null");
  ASSERT_EQ(as(token, "POST", "/api/me/register", body_of("Ada")).status, 200);
  const std::string other_device = json_at(send({"POST", "/api/me/sign-in", {}, body_of("Ada")}).text(), "/token");
  EXPECT_THAT(knock("default", other_device), IsError(403, "forbidden", "for good"));
  EXPECT_THAT(name_moderator("Ada"), IsError(409, "conflict", "lift the ban first"));

  EXPECT_EQ(as(token, "GET", "/api/me/export").status, 200);
  ASSERT_EQ(as(token, "POST", "/api/me/delete", R"({"password": "a long walk home"})").status, 200);
  EXPECT_THAT(knock("default", token, kSchool), IsError(403, "forbidden", "your address is banned"));
  EXPECT_THAT(moderate("POST", "rooms/default/players/1/ban"), IsError(404, "not_found", "deleted"));
}

TEST_F(Overseeing, BadRequestsNameTheirCauseAndChangeNothing) {
  serve_editor();
  appoint_mo();
  ASSERT_EQ(knock("default", mo).status, 200);
  const ScriptedPlayer colleague(address.port, mo, "default");
  open_session("default");
  EXPECT_EQ(json_at(moderate("GET", "rooms/default").text(), "/players/0/moderator"), "true");
  EXPECT_THAT(moderate("POST", "rooms/default/players/1/ban"),
              IsError(403, "forbidden", "a moderator cannot be banned"));
  for (const char* hours : {"0", "-1", "1.5", "\"2\"", "87841"}) {
    EXPECT_THAT(moderate("POST", "rooms/default/players/2/ban", concat(R"({"hours": )", hours, '}')),
                IsError(422, "invalid", "hours: expected a whole number from 1 to 87840"));
  }
  for (const std::string& reason : {std::string("two\\nlines"), std::string(201, 'a')}) {
    EXPECT_THAT(moderate("POST", "rooms/default/players/2/ban", concat(R"({"reason": ")", reason, "\"}")),
                IsError(422, "invalid", "reason: expected one line"));
  }
  EXPECT_THAT(moderate("POST", "rooms/default/players/2/ban", R"({"hour": 1})"),
              IsError(422, "invalid", "unknown key"));
  EXPECT_THAT(moderate("PATCH", "rooms/default/players/2", R"({"muted": 1})"),
              IsError(422, "invalid", "true or false"));
  EXPECT_THAT(moderate("PATCH", "rooms/default/players/2", R"({"muted": true, "banned": false})"),
              IsError(422, "invalid", "unknown key"));
  EXPECT_THAT(moderate("POST", "rooms/default/players/4294967298/ban"), IsError(404, "not_found", "no player"));
  EXPECT_THAT(moderate("GET", "rooms/alias-0123"), IsError(404, "not_found", "no such room"));
  for (const char* query : {"analytics?days=0", "analytics?days=401", "audit?before=x"})
    EXPECT_THAT(author("GET", query), IsError(422, "invalid", "expected a whole number"));
  EXPECT_THAT(actions_in(author("GET", "audit")), ElementsAre("owner moderator.add"));
  EXPECT_EQ(json_at(moderate("GET", "bans").text(), "/bans"), "[]");
}

TEST_P(OverseeingOn, TheAuditLogComesInPagesAndACreatorSeesOnlyTheirWorlds) {
  ASSERT_EQ(author("POST", "worlds", R"({"id": "mill"})").status, 200);
  const Headers creator = {
      {"authorization", "Bearer " + json_at(author("POST", "worlds/mill/keys", R"({"name": "Cy"})").text(), "/key")}};
  open_session("default"), open_session("default-mill");
  for (int i = 0; i < 100; ++i) moderate("POST", "rooms/default/players/1/kick");
  moderate("POST", "rooms/default-mill/players/1/kick");

  const HttpResponse first = author("GET", "audit");
  EXPECT_EQ(actions_in(first).size(), 100U);
  EXPECT_EQ(json_at(first.text(), "/entries/0/world"), "mill");
  const HttpResponse second = author("GET", "audit?before=" + json_at(first.text(), "/next"));
  EXPECT_THAT(actions_in(second),
              ElementsAre("moderator player.kick", "owner key.issue", "owner world.create", "owner moderator.add"));
  EXPECT_EQ(json_at(second.text(), "/entries/3/world") + json_at(second.text(), "/next"), "nullnull");

  EXPECT_THAT(actions_in(get("/api/authoring/worlds/mill/audit", creator)),
              ElementsAre("moderator player.kick", "owner key.issue", "owner world.create"));
  for (const char* route : {"/api/authoring/audit", "/api/authoring/analytics"})
    EXPECT_EQ(get(route, creator).status, 403);
  EXPECT_EQ(get("/api/authoring/worlds/mill/analytics", creator).status, 200);
}

TEST_P(OverseeingOn, TheFiguresAreOfAWorldsPublicRoomsAndOutlastACrash) {
  ASSERT_EQ(author("POST", "worlds", R"({"id": "mill"})").status, 200);
  pull_lever("development", open_session("development"));
  const std::string ada = open_session("default");
  pull_lever("default", ada);
  const ScriptedPlayer ada_again(address.port, ada, "default");
  open_session("default");
  pull_lever("default", open_session("default"));
  const ScriptedPlayer miller(address.port, open_session("default-mill"), "default-mill");
  wait_until("all are counted", [&] {
    return total("newPlayers") == 2 && total("scriptErrors") == 2 && total("newPlayers", "worlds/mill/analytics") == 1;
  });

  server->stop(SIGKILL);
  serve_at(location);
  EXPECT_EQ(total("newPlayers"), 2U);
  EXPECT_EQ(total("sessions"), 2U);
  EXPECT_THAT(as(ada, "GET", "/api/me/export").text(), HasSubstr("lastSeenAt"));
  EXPECT_EQ(total("scriptErrors", "worlds/mill/analytics"), 0U);
  EXPECT_THAT(at("analytics", "/days/29/day"), testing::MatchesRegex("20[0-9]{2}-[0-9]{2}-[0-9]{2}"));
  EXPECT_EQ(at("analytics", "/sessionLengths/7"), R"({"count":0,"upToSeconds":null})");
  EXPECT_THAT(at("analytics", "/errors"), AllOf(HasSubstr(R"("count":2,)"), HasSubstr(R"("line":3,)"),
                                                HasSubstr("the <lever> is stuck"), HasSubstr("lever.ts")));
}

TEST_F(Overseeing, AllOfItComesThroughPostgresAndBackAndPruningTakesEndedBans) {
  write_faulty_world();
  serve_editor();
  appoint_mo();
  const std::string token = json_at(knock("default", "", kSchool).text(), "/token");
  pull_lever("default", token);
  const std::string other = open_session("default");
  for (const char* player : {"1", "2"})
    moderate("POST", concat("rooms/default/players/", player, "/ban"), R"({"hours": 1, "reason": "rude"})");
  // Stopping stores the figures.
  server->stop(SIGTERM);
  serve_editor();
  ASSERT_EQ(total("sessions") + total("scriptErrors"), 2U);
  const auto everything = [&] {
    return concat(moderate("GET", "bans").text(), at("moderators", ""), at("audit", ""), total("newPlayers"),
                  total("seconds"), at("analytics", "/sessionLengths"), at("analytics", "/errors"));
  };
  const std::string before = everything();

  const Words shared = in_database();
  const auto run = [](Words command, const Words& location) {
    command.append_range(location);
    const Exit exit = darkwind(command);
    EXPECT_EQ(exit.code, 0) << exit.err;
  };
  for (const auto& [from, to] : {std::pair(in_folder(), shared), std::pair(shared, in_folder())}) {
    server->stop(SIGTERM);
    run({"backup", folder / "backup"}, from);
    std::filesystem::remove_all(folder / "data");
    run({"restore", folder / "backup"}, to);
    std::filesystem::remove_all(folder / "backup");
    run({"verify"}, to);
    serve_at(to);
    EXPECT_EQ(everything(), before);
    EXPECT_THAT(knock("default", token), IsError(403, "forbidden", "rude"));
  }

  // The hour passes for one of them.
  serve_at(shared);
  database = connect_to(shared[1]);
  must(database->write("UPDATE bans SET until_ms = ? WHERE identity = ?", {sql_time(unix_time_ms()), sha256(token)}));
  EXPECT_EQ(ScriptedPlayer(address.port, token, "default").player, PlayerId{1});
  run({"prune"}, shared);
  EXPECT_THAT(must(database->rows("SELECT identity FROM bans", {}, digest_column)), ElementsAre(sha256(other)));
}

TEST_F(Overseeing, AModeratorAtOneServerBansAPlayerOfAnother) {
  start_all(RealPostgres::shared().create_database());
  appoint_mo();
  const std::string made(author("POST", "rooms").text());
  const std::string room = json_at(made, "/id");
  const std::string token = open_session(room);
  const ScriptedPlayer here(address.port, token, room);
  ASSERT_EQ(json_at(as(token, "POST", "/api/rooms/development/session?resume=1").text(), "/token"), token);
  const ScriptedPlayer there(address.port, token, "development");
  wait_until("she is counted", [&] { return total("newPlayers") == 1; });

  use(holder(room) + 1);
  const std::string route = route_of(json_at(made, "/label"));
  EXPECT_THAT(moderate("GET", "rooms").text(),
              HasSubstr(concat(json_at(made, "/label"), R"(","name":"","travelers":1,)")));
  EXPECT_EQ(json_at(moderate("GET", route).text(), "/players/0/present"), "true");
  EXPECT_EQ(moderate("POST", route + "/players/1/ban").status, 200);
  for (const ScriptedPlayer* ada : {&here, &there})
    EXPECT_EQ(ada->read_close(), "4004 you are banned from this site for good");
  for (size_t i = 0; i < kServers; ++i) {
    use(i);
    EXPECT_THAT(knock("default", token), IsError(403, "forbidden", "for good"));
  }
}

}  // namespace
}  // namespace dw
