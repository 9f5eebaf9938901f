// Making rooms, and deciding who may be in them.

#include "program.h"
#include "scripted_player.h"

namespace dw {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Keeping : public ServerTest {
 protected:
  Keeping() { serve_editor(); }

  std::string make_room(std::string body = {}) const {
    return json_at(author("POST", "rooms", std::move(body)).text(), "/id");
  }

  HttpResponse knock(const std::string& room, const std::string& query = "", const char* client = "127.0.0.1") const {
    return post("/api/rooms/" + room + "/session" + query, {{"x-forwarded-for", client}});
  }

  std::string turned_away(const std::string& room, const std::string& token) const {
    const RawSocket socket(address.port);
    socket.upgrade("/room/" + room);
    socket.write_frame(Opcode::Binary, as_text(encode_message(ScriptedPlayer::hello_from(token))));
    return socket.read_close();
  }

  HttpResponse with_key(const std::string& key, std::string method, const std::string& route,
                        std::string body = {}) const {
    return send({std::move(method), "/api/authoring/" + route, {{"authorization", "Bearer " + key}}, std::move(body)});
  }
};

TEST_F(Keeping, RoomsOfOnePublishedWorldHaveTheirOwnStories) {
  save(yard(pickup("key")));
  const std::string playtest = json_at(author("POST", "playtests", R"({"revision": 2})").text(), "/id");
  const std::string first = make_room(concat(R"({"name": "Class <4b>", "world": ")", playtest, "\"}"));
  const std::string second = make_room(concat(R"({"world": ")", first, "\"}"));
  for (const std::string& room : {first, second, playtest}) {
    ScriptedPlayer(address.port, open_session(room), room).act(Take{"key"});
  }
  EXPECT_EQ(read("/api/rooms/" + make_room() + "/health", "/hash"), hash_of(yard()));
  EXPECT_THAT(get("/metrics").text(), testing::AllOf(HasSubstr(at("rooms/" + first, "/label")), Not(HasSubstr(first))));

  serve_editor();
  EXPECT_EQ(at("rooms", "/count"), "6");
  EXPECT_EQ(at("rooms", "/rooms/0/kind") + ' ' + at("rooms", "/rooms/1/kind"), "default development");
  EXPECT_EQ(at("rooms?offset=5", "/rooms/0/id"), playtest);
  EXPECT_EQ(at("rooms/" + first, "/name"), "Class <4b>");
}

TEST_F(Keeping, BadRequestsNameTheirCause) {
  EXPECT_THAT(author("POST", "rooms", R"({"world": "development"})"), IsError(422, "invalid", "not published"));
  EXPECT_THAT(author("POST", "rooms", R"({"world": "atlantis"})"), IsError(404, "not_found", "atlantis"));
  EXPECT_THAT(author("POST", "rooms", R"({"capacity": 0})"), IsError(422, "invalid", "from 1 to 2048"));
  EXPECT_THAT(author("PATCH", "rooms/default", R"({"locked": "yes"})"), IsError(422, "invalid", "true or false"));
  EXPECT_THAT(author("PATCH", "rooms/default", R"({"lock": true})"), IsError(422, "invalid", "unknown key"));
  EXPECT_THAT(author("DELETE", "rooms/default"), IsError(422, "invalid", "lock it instead"));
  EXPECT_THAT(author("POST", "rooms/atlantis/invitations"), IsError(404, "not_found", "atlantis"));
  EXPECT_THAT(author("POST", "rooms/default/players/7/kick"), IsError(404, "not_found", "no player 7"));
}

TEST_F(Keeping, AFullRoomSaysSoUntilItsCapacityIsRaised) {
  const std::string room = make_room(R"({"capacity": 1})");
  const ScriptedPlayer ada(address.port, open_session(room), room);
  const std::string token = open_session(room);
  EXPECT_EQ(turned_away(room, token), "1013 the room is full");
  EXPECT_EQ(json_at(author("PATCH", "rooms/" + room, R"({"capacity": null})").text(), "/capacity"), "null");
  EXPECT_EQ(ScriptedPlayer(address.port, token, room).player, PlayerId{2});
}

TEST_F(Keeping, ALockedRoomAdmitsOnlyThoseWhoHaveBeenInOrAreInvited) {
  const std::string room = make_room();
  const std::string token = open_session(room);
  EXPECT_EQ(ScriptedPlayer(address.port, token, room).player, PlayerId{1});
  author("PATCH", "rooms/" + room, R"({"locked": true})");
  const std::string invitation(
      author("POST", "rooms/" + room + "/invitations", R"({"name": "Bo", "hours": 2})").text());
  const std::string code = json_at(invitation, "/code");
  EXPECT_EQ(json_at(invitation, "/url"), concat("/?room=", room, "&invite=", code));
  EXPECT_EQ(std::stoll(json_at(invitation, "/expiresAt")) - std::stoll(json_at(invitation, "/createdAt")), 7'200'000);

  server->stop(SIGTERM);
  serve_editor();
  EXPECT_THAT(knock(room), IsError(403, "forbidden", "locked"));
  EXPECT_EQ(ScriptedPlayer(address.port, token, room).player, PlayerId{1});
  EXPECT_EQ(knock(room, "?invite=" + code).status, 200);
  EXPECT_EQ(knock(make_room(R"({"locked": true})"), "?invite=" + code).status, 403);
  EXPECT_EQ(author("DELETE", concat("rooms/", room, "/invitations/", json_at(invitation, "/id"))).status, 200);
  EXPECT_THAT(knock(room, "?invite=" + code), IsError(403, "forbidden", "withdrawn"));
}

TEST_F(Keeping, OneWhoWaitsAtAFullRoomStaysOutOnceItIsLockedUnlessInvited) {
  const std::string room = make_room(R"({"capacity": 1})");
  const std::string invite = "invite=" + json_at(author("POST", "rooms/" + room + "/invitations").text(), "/code");
  const ScriptedPlayer ada(address.port, open_session(room), room);
  const std::string waiting = open_session(room);
  const std::string invited = json_at(knock(room, "?" + invite).text(), "/token");
  EXPECT_EQ(turned_away(room, waiting), "1013 the room is full");

  author("PATCH", "rooms/" + room, R"({"locked": true, "capacity": null})");
  EXPECT_THAT(turned_away(room, waiting), StartsWith("4004 this room has been locked"));
  EXPECT_EQ(ScriptedPlayer(address.port, invited, room).player, PlayerId{3});
  const HttpResponse again =
      post(concat("/api/rooms/", room, "/session?resume=1&", invite), {{"darkwind-token", waiting}});
  EXPECT_EQ(ScriptedPlayer(address.port, json_at(again.text(), "/token"), room).player, PlayerId{2});
}

TEST_F(Keeping, ThoseWhoHaveLeftAreListedSoThatTheyCanBeBanned) {
  const ScriptedPlayer kicked(address.port, open_session("development"));
  open_session("development");
  EXPECT_EQ(at("rooms/development", "/departed"), "[]");
  author("POST", "rooms/development/players/1/kick");
  kicked.read_close();
  wait_until("it is listed", [&] { return at("rooms/development", "/departed") == R"([{"id":1,"name":"Ada"}])"; });

  server->stop(SIGTERM);
  serve_editor();
  EXPECT_EQ(at("rooms/development", "/departed"), R"([{"id":1,"name":"Ada"}])");
  EXPECT_EQ(at("rooms/development", "/title"), "Test");
}

TEST_F(Keeping, InvitationsNameTheirMakerAndGoWithThatKey) {
  const std::string issued(author("POST", "keys", R"({"name": "Bo"})").text());
  const std::string key = json_at(issued, "/key");
  EXPECT_THAT(author("POST", "keys", R"({"name": "bo"})"), IsError(409, "conflict", "has a key already"));
  EXPECT_THAT(author("POST", "keys", R"({"name": "\u200b\u3164"})"), IsError(422, "invalid", "name"));
  author("PATCH", "rooms/development", R"({"locked": true})");
  const auto code_of = [](const HttpResponse& made) { return "?invite=" + json_at(made.text(), "/code"); };
  const HttpResponse made = with_key(key, "POST", "rooms/development/invitations");
  EXPECT_EQ(json_at(made.text(), "/madeBy"), R"({"name":"Bo","owner":false})");
  const std::string link = code_of(with_key(key, "POST", "development/invitation"));
  const std::string owners = "?invite=" + invitation();
  for (const std::string& code : {code_of(made), link, owners}) EXPECT_EQ(knock("development", code).status, 200);

  author("DELETE", "keys/" + json_at(issued, "/id"));
  for (const std::string& code : {code_of(made), link}) EXPECT_EQ(knock("development", code).status, 403);
  EXPECT_EQ(knock("development", owners).status, 200);
  EXPECT_EQ(at("rooms/development", "/invitations/0/madeBy/owner"), "true");
}

TEST_F(Keeping, ADeletedPlaytestIsGoneAndTheRoomsMadeFromItAreNot) {
  const std::string playtest = json_at(author("POST", "playtests", R"({"revision": 1})").text(), "/id");
  const std::string room = make_room(concat(R"({"world": ")", playtest, "\"}"));
  const ScriptedPlayer ada(address.port, open_session(playtest), playtest);
  EXPECT_THAT(author("DELETE", "playtests/" + room), IsError(404, "not_found", "no playtest"));
  EXPECT_EQ(author("DELETE", "playtests/" + playtest).status, 200);
  EXPECT_THAT(ada.read_close(), StartsWith("4004 "));
  EXPECT_EQ(at("playtests", "/playtests"), "[]");
  EXPECT_EQ(knock(playtest).status, 404);
  EXPECT_EQ(knock(room).status, 200);
  EXPECT_NE(json_at(author("POST", "playtests", R"({"revision": 1})").text(), "/id"), playtest);
}

TEST_F(Keeping, OneWhoIsKickedMayReturnAndOneWhoIsMutedIsUnheard) {
  const std::string token = open_session("development");
  const ScriptedPlayer kicked(address.port, token);
  EXPECT_EQ(at("rooms/development", "/players"),
            R"([{"banned":false,"id":1,"muted":false,"name":"Ada","present":true}])");
  author("POST", "rooms/development/players/1/kick");
  EXPECT_EQ(kicked.read_close(), "4004 a moderator has sent you away");
  author("PATCH", "rooms/development/players/1", R"({"muted": true})");

  serve_editor();
  const ScriptedPlayer ada(address.port, token);
  const ScriptedPlayer bo(address.port, open_session("development"));
  ada.say(Chat{"unheard"});
  EXPECT_THAT(ada.await<ChatRefused>().reason, HasSubstr("muted you"));
  author("PATCH", "rooms/development/players/1", R"({"muted": false})");
  EXPECT_EQ(ada.await<ChatLine>().text, "You may chat again.");
  ada.say(Chat{"heard"});
  EXPECT_EQ(bo.await<ChatLine>().text, "heard");
}

TEST_F(Keeping, OneWhoIsAwayCanBeBannedByNumber) {
  const std::string token = open_session("development");
  EXPECT_EQ(ScriptedPlayer(address.port, token).player, PlayerId{1});
  // Nobody waits for a name to be stored, so a kill could come first.
  server->stop(SIGTERM);
  serve_editor();
  EXPECT_EQ(author("PATCH", "rooms/development/players/1", R"({"banned": true})").status, 200);
  EXPECT_EQ(at("rooms/development", "/players"),
            R"([{"banned":true,"id":1,"muted":false,"name":"Ada","present":false}])");
  EXPECT_THAT(turned_away("development", token), StartsWith("4004 "));
  EXPECT_THAT(author("POST", "rooms/development/players/2/kick"), IsError(404, "not_found", "no player 2"));
}

TEST_F(Keeping, ABanKeepsOutThePlayerAndNewcomersFromThatAddressButNotClassmates) {
  constexpr const char* kSchool = "203.0.113.7";
  const std::string invite = "?invite=" + invitation();
  const std::string token = json_at(knock("development", invite, kSchool).text(), "/token");
  const std::string classmate = json_at(knock("development", invite, kSchool).text(), "/token");
  const ScriptedPlayer ada(address.port, token, "development", concat("X-Forwarded-For: ", kSchool, "\r\n"));
  author("PATCH", "rooms/development/players/1", R"({"banned": true})");
  EXPECT_EQ(ada.read_close(), "4004 a moderator has banned you");

  serve_editor();
  EXPECT_THAT(turned_away("development", token), StartsWith("4004 "));
  EXPECT_THAT(knock("development", invite, kSchool), IsError(403, "forbidden", "banned"));
  EXPECT_EQ(knock("development", invite, "203.0.113.8").status, 200);
  EXPECT_EQ(knock("default", "", kSchool).status, 200);
  EXPECT_EQ(ScriptedPlayer(address.port, classmate).player, PlayerId{2});

  author("PATCH", "rooms/development/players/1", R"({"banned": false})");
  EXPECT_EQ(ScriptedPlayer(address.port, token).player, PlayerId{1});
  EXPECT_EQ(knock("development", invite, kSchool).status, 200);
}

TEST_F(Keeping, ABanBeatsAnInvitationOnTheOwnersMachineTooButLeavesItsOpenRoomsOpen) {
  const std::string room = make_room(R"({"locked": true})");
  const std::string door =
      concat("/api/rooms/", room,
             "/session?invite=", json_at(author("POST", "rooms/" + room + "/invitations").text(), "/code"));
  ASSERT_EQ(post(door).status, 200);
  open_session("development");
  for (const std::string& each : {room, std::string("development")}) {
    ASSERT_EQ(author("PATCH", "rooms/" + each + "/players/1", R"({"banned": true})").status, 200);
  }
  EXPECT_THAT(post(door), IsError(403, "forbidden", "banned"));
  EXPECT_EQ(post("/api/development/session").status, 200);
}

TEST_F(Keeping, ADeletedRoomSendsItsPlayersAway) {
  const std::string room = make_room();
  const ScriptedPlayer ada(address.port, open_session(room), room);
  author("POST", "rooms/" + room + "/invitations");
  EXPECT_EQ(author("DELETE", "rooms/" + room).status, 200);
  EXPECT_THAT(ada.read_close(), StartsWith("4004 "));
  wait_until("it has gone", [&] { return get("/api/rooms/" + room + "/health").status == 404; });
  EXPECT_EQ(at("rooms", "/count"), "2");
  EXPECT_EQ(server->stop(SIGTERM).code, 0);
}

TEST_F(Keeping, ACreatorsKeyEditsUnderItsNameUntilItIsRevoked) {
  const std::string issued(author("POST", "keys", R"({"name": "Bo"})").text());
  const std::string key = json_at(issued, "/key");
  serve_editor();
  EXPECT_EQ(with_key(key, "GET", "keyholder").text(), R"({"name":"Bo","owner":false,"world":"test"})");
  with_key(key, "PUT", "draft",
           concat(R"({"baseRevision": 1, "author": "Ada", "document": )", yard_with_crate(1), '}'));
  EXPECT_EQ(at("draft", "/author"), "Bo");
  EXPECT_EQ(with_key(key, "POST", "rooms").status, 200);
  for (const auto& [method, route] : {std::pair{"GET", "keys"},
                                      {"POST", "keys"},
                                      {"DELETE", "keys/1"},
                                      {"PATCH", "rooms/default"},
                                      {"DELETE", "rooms/default"},
                                      {"PATCH", "rooms/default/players/1"},
                                      {"POST", "rooms/default/players/1/kick"}}) {
    EXPECT_THAT(with_key(key, method, route), IsError(403, "forbidden", "owner's key")) << route;
  }
  EXPECT_EQ(author("DELETE", "keys/" + json_at(issued, "/id")).status, 200);
  EXPECT_EQ(with_key(key, "GET", "draft").status, 401);
  EXPECT_EQ(at("keys", "/keys"), "[]");
}

TEST_F(Keeping, NoSecretIsStoredOrLoggedAndEachLogLineIsJson) {
  const std::string room = make_room();
  const std::string token = open_session(room);
  const std::string key = json_at(author("POST", "keys", R"({"name": "Bo \"}\" Ek"})").text(), "/key");
  const std::string code = json_at(author("POST", "rooms/" + room + "/invitations").text(), "/code");
  const ScriptedPlayer ada(address.port, token, room);
  author("PATCH", "rooms/" + room + "/players/1", R"({"banned": true})");
  author("DELETE", "rooms/" + room);
  const std::string ledger = folder.read("data/ledger.sqlite") + folder.read("data/ledger.sqlite-wal");
  const std::string log = server->stop(SIGTERM).err;

  for (const std::string& secret : {token, key, code}) EXPECT_FALSE(ledger.contains(secret));
  for (const std::string& secret : {token, key, code, room}) EXPECT_THAT(log, Not(HasSubstr(secret)));
  std::vector<std::string> messages;
  for (const std::string_view line : split(std::string_view(log).substr(0, log.size() - 1), '\n')) {
    EXPECT_THAT(json_at(line, "/time"), testing::MatchesRegex("20..-..-..T..:..:..\\....Z"));
    messages.push_back(json_at(line, "/level") + ' ' + json_at(line, "/message"));
  }
  EXPECT_THAT(messages, testing::IsSupersetOf({"info listening", "info a player is banned", "info stopping"}));
}

}  // namespace
}  // namespace dw
