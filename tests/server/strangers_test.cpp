// What someone who is not on the developer's machine gets.

#include "program.h"
#include "scripted_player.h"

namespace dw {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr const char* kStranger = "203.0.113.7";

class Strangers : public ServerTest {
 protected:
  /// Every route that gives something of the room's world. The status that they all have, or else each one's.
  std::string statuses(const std::string& room, const Headers& headers, const std::string& query = "") const {
    const std::string root = "/api/rooms/" + room;
    const std::string revision = concat(root, "/revisions/", read(root + "/health", "/hash"));
    std::set<int> found;
    for (const std::string& route : {root + "/world?", root + "/content/manifest?", revision + "/world?",
                                     revision + "/content?", revision + "/content?place=yard&"}) {
      found.insert(get(route + query, headers).status);
    }
    return found.size() == 1 ? concat(*found.begin()) : testing::PrintToString(found);
  }

  std::string printed_invitation() const {
    const std::string out = server->out();
    return out.substr(out.find("/?development=1&invite=") + 23, 32);
  }
};

TEST_F(Strangers, TheDevelopmentRoomTakesAnInvitationATokenOrAKey) {
  serve_editor();
  EXPECT_EQ(statuses("development", {}), "200");
  EXPECT_EQ(statuses("development", from(kStranger)), "403");
  EXPECT_EQ(statuses("development", from(kStranger), "invite=guess"), "403");
  EXPECT_EQ(statuses("development", from(kStranger, {{"darkwind-token", open_session("default")}})), "403");
  EXPECT_THAT(post("/api/development/session", from(kStranger)),
              IsError(403, "forbidden", "ask its owner for an invitation"));
  EXPECT_EQ(statuses("default", from(kStranger)), "200");

  const std::string invite = "invite=" + invitation();
  const std::string token = json_at(post("/api/development/session?" + invite, from(kStranger)).text(), "/token");
  const std::string creator = json_at(author("POST", "keys", R"({"name": "Bo"})").text(), "/key");
  EXPECT_EQ(statuses("development", from(kStranger), invite), "200");
  for (const Headers& shown : std::vector<Headers>{{{"darkwind-token", token}},
                                                   {{"cookie", "a=b; darkwind=" + token}},
                                                   {{"authorization", concat("Bearer ", kKey)}},
                                                   {{"authorization", "Bearer " + creator}}}) {
    EXPECT_EQ(statuses("development", from(kStranger, shown)), "200") << shown.begin()->first;
  }
  EXPECT_THAT(get(concat("/api/development/revisions/", hash_of(yard()), "/world")).headers.get("cache-control"),
              StartsWith("private"));

  author("PATCH", "rooms/development/players/1", R"({"banned": true})");
  EXPECT_EQ(statuses("development", from("203.0.113.8", {{"darkwind-token", token}}), invite), "403");
  EXPECT_EQ(statuses("development", from(kStranger), invite), "403");
}

TEST_F(Strangers, ALockedRoomsWorldGoesOnlyToThoseWhoMayEnterByAnyRoute) {
  serve_editor();
  save(yard_with_crate(1));
  const std::string room = json_at(author("POST", "playtests", R"({"revision": 2})").text(), "/id");
  const std::string token = open_session(room);
  EXPECT_EQ(statuses(room, from(kStranger)), "200");
  author("PATCH", "rooms/" + room, R"({"locked": true})");

  EXPECT_EQ(statuses(room, from(kStranger)), "403");
  EXPECT_EQ(statuses(room, {}), "403");
  EXPECT_EQ(statuses(room, from(kStranger), "invite=" + invitation()), "403");
  EXPECT_EQ(get(concat("/api/rooms/default/revisions/", hash_of(yard_with_crate(1)), "/world")).status, 404);
  EXPECT_EQ(get("/api/content/" + hash_of(yard_with_crate(1))).status, 404);
  EXPECT_EQ(statuses(room, from(kStranger, {{"darkwind-token", token}})), "200");
  const std::string code = json_at(author("POST", "rooms/" + room + "/invitations").text(), "/code");
  EXPECT_EQ(statuses(room, from(kStranger), "invite=" + code), "200");
}

TEST_F(Strangers, TheLinkOfAServerThatOthersReachHasAnInvitationUntilThatIsWithdrawn) {
  const Words flags = {"--editor", "--editor-key", kKey, "--start-development", "--host", "0.0.0.0"};
  serve(flags);
  const std::string first = printed_invitation();
  serve(flags);
  EXPECT_EQ(printed_invitation(), first);
  EXPECT_EQ(invitation(), first);
  EXPECT_EQ(statuses("development", {}), "200");
  EXPECT_EQ(statuses("development", {{"host", "rebound.test"}}), "403");
  EXPECT_EQ(statuses("development", from(kStranger), "invite=" + first), "200");

  author("DELETE", "rooms/development/invitations/" + at("rooms/development", "/invitations/0/id"));
  EXPECT_EQ(statuses("development", from(kStranger), "invite=" + first), "403");
  const std::string second = invitation();
  EXPECT_EQ(statuses("development", from(kStranger), "invite=" + second), "200");

  // With another key, which also shows that it needs no --editor.
  serve({"--host", "0.0.0.0"});
  EXPECT_EQ(statuses("development", from(kStranger), "invite=" + second), "403");
  EXPECT_EQ(statuses("development", from(kStranger), "invite=" + printed_invitation()), "200");
}

TEST_F(Strangers, NoMarkOfAProxyPassesForTheDevelopersMachine) {
  serve_editor();
  for (const char* header : {"x-forwarded-for", "forwarded", "x-real-ip", "via", "x-forwarded-proto"}) {
    EXPECT_EQ(get("/api/development/world", {{header, "127.0.0.1"}}).status, 403) << header;
  }
  const RawSocket nginx(address.port);
  nginx.write("GET /api/development/world HTTP/1.0\r\n\r\n");
  EXPECT_THAT(nginx.read_head(), HasSubstr(" 403 "));

  serve({"--allowed-origins", "http://localhost:5175"});
  EXPECT_EQ(get("/api/development/world").status, 200);
  serve({"--allowed-origins", "https://play.test"});
  EXPECT_EQ(get("/api/development/world").status, 403);
}

TEST_F(Strangers, WithAPublicUrlLoopbackIsAStrangerAndAMissingHeaderIsReported) {
  serve_public("https://play.test", {"--address-sessions", "2"});
  EXPECT_EQ(get("/healthz").status, 200);
  EXPECT_EQ(get("/metrics").status, 401);
  EXPECT_EQ(apply(yard_with_crate(1)).code, 0);
  EXPECT_EQ(post("/api/rooms/default/session", from(kStranger)).status, 200);
  EXPECT_THAT(server->err(), Not(HasSubstr("X-Forwarded-For")));

  EXPECT_EQ(get("/api/development/world").status, 403);
  EXPECT_THAT(server->err(), HasSubstr("sends no X-Forwarded-For"));
  for (const int status : {200, 200, 429}) EXPECT_EQ(post("/api/rooms/default/session").status, status);
}

TEST_F(Strangers, MetricsTakeAKeyAndTheOneForMetricsOpensNothingElse) {
  serve({"--editor", "--editor-key", kKey, "--start-development", "--metrics-key", "for-prometheus"});
  const auto bearing = [](std::string_view key) {
    return from(kStranger, {{"authorization", concat("Bearer ", key)}});
  };
  EXPECT_EQ(get("/metrics").status, 200);
  EXPECT_THAT(get("/metrics", from(kStranger)), IsError(401, "unauthorized", "--metrics-key"));
  EXPECT_EQ(get("/metrics", bearing("guess")).status, 401);
  for (const char* key : {kKey, "for-prometheus"}) EXPECT_EQ(get("/metrics", bearing(key)).status, 200);
  EXPECT_EQ(get("/api/authoring/draft", bearing("for-prometheus")).status, 401);
  EXPECT_EQ(get("/api/development/world", bearing("for-prometheus")).status, 403);

  serve({});
  EXPECT_EQ(get("/metrics", bearing("")).status, 401);
}

TEST_F(Strangers, AServerOnLoopbackAnswersOnlyToItsOwnNamesAndTheConfiguredOnes) {
  serve_public("https://Play.test:443/game", {"--allowed-origins", "https://friend.test"});
  for (const char* host : {"localhost:1", "app.localhost", "127.0.0.1", "[::1]:8080", "PLAY.test", "friend.test:443"}) {
    EXPECT_EQ(get("/", {{"host", host}}).status, 200) << host;
  }
  for (const char* host :
       {"rebound.test", "localhost.rebound.test", "127.0.0.1.rebound.test:8080", "203.0.113.7", "a b"}) {
    for (const char* target : {"/", "/healthz", "/api/rooms/default/world"}) {
      EXPECT_THAT(get(target, {{"host", host}}), IsError(403, "foreign_host", "--public-url")) << host;
    }
  }
  EXPECT_EQ(post("/api/rooms/default/session", {{"origin", "https://play.test"}}).status, 200);
}

TEST_F(Strangers, ASessionIsResumedFromATokenOrTheCookieButOnlyOnRequest) {
  serve_editor();
  const HttpResponse first = post("/api/rooms/default/session");
  const std::string token = json_at(first.text(), "/token");
  const std::string_view cookie = first.headers.get("set-cookie");
  EXPECT_EQ(cookie, concat("darkwind=", token, "; Max-Age=34560000; HttpOnly; SameSite=Strict"));
  EXPECT_EQ(json_at(first.text(), "/site"), read("/api/site", "/id"));
  const std::string foreign = sha256("of another site").hex();
  const Headers jar = {{"cookie", concat("darkwind=", foreign, '.', token)},
                       {"origin", "https://" + address.authority}};
  EXPECT_EQ(json_at(post("/api/rooms/default/session", jar).text(), "/player"), "2");

  author("PATCH", "rooms/default", R"({"locked": true})");
  const HttpResponse resumed = post("/api/rooms/default/session?resume=1", jar);
  EXPECT_EQ(resumed.text(), first.text());
  EXPECT_THAT(resumed.headers.get("set-cookie"),
              testing::AllOf(StartsWith(concat("darkwind=", token, '.', foreign, ';')), HasSubstr("Secure")));
  for (const Headers& sign : {Headers{{"referer", "https://" + address.authority}, {"darkwind-token", token}},
                              Headers{{"x-forwarded-proto", "https"}, {"darkwind-token", token}}})
    EXPECT_THAT(post("/api/rooms/default/session?resume=1", sign).headers.get("set-cookie"), HasSubstr("Secure"));
  EXPECT_EQ(post("/api/rooms/default/session?resume=1", {{"darkwind-token", foreign + "," + token}}).text(),
            first.text());
  EXPECT_EQ(post("/api/rooms/default/session?resume=1", {{"darkwind-token", foreign}}).status, 403);
}

TEST_F(Strangers, ASiteKeepsItsIdThroughABackupAndNoOtherHasIt) {
  serve({});
  const std::string id = read("/api/site", "/id");
  ASSERT_EQ(darkwind({"backup", folder / "copy", "--data-dir", folder / "data"}).code, 0);
  server.reset();
  remove_all(folder / "data");
  serve({});
  EXPECT_NE(read("/api/site", "/id"), id);
  server.reset();
  remove_all(folder / "data");
  ASSERT_EQ(darkwind({"restore", folder / "copy", "--data-dir", folder / "data"}).code, 0);
  serve({});
  EXPECT_EQ(read("/api/site", "/id"), id);
}

}  // namespace
}  // namespace dw
