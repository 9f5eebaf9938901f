// Voice, blocks and reports, through the real server.

#include "cluster.h"
#include "public_world.h"
#include "talker.h"

namespace dw {
namespace {

using testing::HasSubstr;
using testing::Not;

class Talking : public PublicWorldTest {
 protected:
  Talking() {
    start();
    for (std::string& token : tokens) token = open_session("default");
  }

  Talker come(size_t index, const std::string& room = "default") const {
    resume(room, tokens[index]);
    return {address.port, tokens[index], room};
  }

  HttpResponse as(size_t index, std::string method, const std::string& route, std::string body = {}) const {
    return send({std::move(method), "/api/" + route, {{"darkwind-token", tokens[index]}}, std::move(body)});
  }

  HttpResponse moderate(std::string method, const std::string& route, std::string body = {}) const {
    return send(
        {std::move(method), "/api/moderation/" + route, {{"authorization", concat("Bearer ", kKey)}}, std::move(body)});
  }

  /// What Ada gets first, in voice and in text, when Bo speaks and then Cy, who has by then heard whatever of Bo's is
  /// passed on.
  static std::string first_heard(Talker& ada, Talker& bo, Talker& cy) {
    // Voices do not pass through the room, and would overtake a block on its way there.
    bo.now();
    bo.speak("bo");
    bo.say(Chat{"bo"});
    EXPECT_THAT(cy.listen(), testing::EndsWith(" bo"));
    while (cy.await<ChatLine>().text != "bo") continue;
    cy.speak("cy");
    cy.say(Chat{"cy"});
    std::string heard;
    while (!heard.ends_with("cy")) heard += ada.listen().substr(1);
    for (heard += ';'; !heard.ends_with("cy");) heard += ' ' + ada.await<ChatLine>().text;
    bo.listen();
    return heard;
  }

  std::array<std::string, 3> tokens;
};

TEST_P(Talking, AVoiceGoesOverASocketOfItsOwnUntilAModeratorOrTheRoomStopsIt) {
  Talker ada = come(0);
  Talker bo = come(1);
  Talker cy = come(2);
  bo.speak("hello");
  EXPECT_EQ(ada.listen(), "2 hello");
  EXPECT_THAT(get("/metrics").text(), HasSubstr("darkwind_voice_sockets{room=\"default\"} 3\n"));

  moderate("PATCH", "rooms/default/players/2", R"({"muted": true})");
  while (bo.await<VoiceStanding>().reach != VoiceReach::Muted) continue;
  bo.speak("unheard");
  ada.speak("anyone?");
  EXPECT_EQ(bo.listen(), "1 anyone?");
  cy.speak("yes");
  EXPECT_EQ(ada.listen(), "3 yes");

  moderate("POST", "rooms/default/players/3/kick");
  EXPECT_EQ(cy.voice.read_close(), "1013 the ticket no longer holds");
  EXPECT_EQ(json_at(author("PATCH", "rooms/default", R"({"voice": false})").text(), "/voice"), "false");
  EXPECT_EQ(ada.voice.read_close(), "1013 the ticket no longer holds");
  start();
  EXPECT_EQ(enter("default", tokens[0]).await<VoiceStanding>(), VoiceStanding());
}

TEST_P(Talking, ABlockHoldsForVoiceAndTextInEveryRoomThroughARestartUntilItIsLifted) {
  {
    Talker ada = come(0);
    Talker bo = come(1);
    Talker cy = come(2);
    EXPECT_EQ(first_heard(ada, bo, cy), " bo cy; bo cy");
    EXPECT_EQ(json_at(as(0, "PUT", "rooms/default/players/2/block").text(), "/blocks/0/player"), "2");
    EXPECT_EQ(first_heard(ada, bo, cy), " cy; cy");
  }
  start();
  const std::string room = make_room();
  Talker cy = come(2, room);
  Talker ada = come(0, room);
  Talker bo = come(1, room);
  EXPECT_EQ(first_heard(ada, bo, cy), " cy; cy");

  const std::string blocks(as(0, "GET", "rooms/" + room + "/blocks").text());
  EXPECT_EQ(json_at(blocks, "/blocks/0/player"), "3");
  EXPECT_THAT(blocks, Not(HasSubstr(sha256(tokens[1]).hex())));
  EXPECT_EQ(json_at(as(0, "GET", "me/export").text(), "/blocks/0/name"), "Ada");
  const std::string route = concat("rooms/", room, "/blocks/", json_at(blocks, "/blocks/0/id"));
  as(1, "DELETE", route);
  EXPECT_EQ(first_heard(ada, bo, cy), " cy; cy");
  EXPECT_EQ(json_at(as(0, "DELETE", route).text(), "/blocks"), "[]");
  EXPECT_EQ(first_heard(ada, bo, cy), " bo cy; bo cy");
}

TEST_P(Talking, AReportReachesModeratorsWithTheChatAndWithoutThePrivateRoomsId) {
  const std::string room = make_room();
  const ScriptedPlayer ada = enter(room, tokens[0]);
  const ScriptedPlayer bo = enter(room, tokens[1]);
  bo.say(Chat{"<b>rude</b>"});
  bo.say(Chat{"ruder", ChatId{1}, ada.player});
  while (ada.await<ChatLine>().text != "ruder") continue;
  const std::string route = concat("rooms/", room, "/players/2/report");
  for (const char* note : {"first", "a double click"})
    EXPECT_EQ(as(0, "POST", route, concat(R"({"reason": "harassment", "note": ")", note, "\"}")).status, 200);
  EXPECT_EQ(as(0, "GET", "moderation/reports").status, 403);

  start();
  const std::string reports(moderate("GET", "reports").text());
  const auto of_first = [&](const char* pointer) { return json_at(reports, concat("/reports/0/", pointer)); };
  EXPECT_THAT((std::array{json_at(reports, "/count"), of_first("player"), of_first("note"), of_first("chat/0/text"),
                          of_first("chat/1/whisper")}),
              testing::ElementsAre("1", "2", "a double click", "<b>rude</b>", "true"));
  EXPECT_THAT(reports, Not(HasSubstr(room)));
  EXPECT_EQ(json_at(as(0, "GET", "me/export").text(), "/reports/0/reason"), "harassment");
  EXPECT_EQ(moderate("POST", concat("rooms/", of_first("room"), "/players/2/ban")).status, 200);

  EXPECT_EQ(moderate("DELETE", "reports/" + of_first("id")).status, 200);
  EXPECT_THAT(moderate("DELETE", "reports/" + of_first("id")), IsError(404, "not_found", "closed"));
  EXPECT_EQ(at("audit", "/entries/0/action"), "report.close");
}

TEST_P(Talking, BadBlocksAndReportsAreRefusedWithTheirCause) {
  constexpr const char* kSpam = R"({"reason": "spam"})";
  EXPECT_THAT(send({"PUT", "/api/rooms/default/players/2/block", {}, ""}), IsError(403, "forbidden", "join the room"));
  EXPECT_THAT(as(0, "PUT", "rooms/default/players/1/block"), IsError(422, "invalid", "is you"));
  EXPECT_EQ(as(0, "POST", "rooms/default/players/99/report", kSpam).status, 404);
  EXPECT_THAT(as(0, "POST", "rooms/default/players/2/report", R"({"reason": "dull"})"),
              IsError(422, "invalid", "harassment, hate"));

  const auto report = [&](int player) {
    return send({"POST", concat("/api/rooms/default/players/", player, "/report"),
                 from("203.0.113.7", {{"darkwind-token", tokens[0]}}), kSpam});
  };
  for (int i = 0; i < 19; ++i) open_session("default");
  for (int player = 2; player <= 21; ++player) ASSERT_EQ(report(player).status, 200);
  EXPECT_THAT(report(22).text(), HasSubstr("20 of your reports"));
  int status = 200;
  for (int i = 0; i < 200 && status == 200; ++i) status = report(2).status;
  EXPECT_EQ(status, 429);
}

TEST_P(Talking, DeletingOnesDataTakesOnesBlocksAndReportsButNotThoseOfOne) {
  as(0, "PUT", "rooms/default/players/2/block");
  as(0, "POST", "rooms/default/players/2/report", R"({"reason": "spam"})");
  as(1, "POST", "rooms/default/players/3/report", R"({"reason": "spam"})");
  ASSERT_EQ(as(1, "POST", "me/delete", "{}").status, 200);
  const std::string reports(moderate("GET", "reports").text());
  EXPECT_EQ(json_at(reports, "/count") + json_at(reports, "/reports/0/player"), "12");
  EXPECT_EQ(json_at(as(0, "GET", "rooms/default/blocks").text(), "/blocks"), "[]");
}

INSTANTIATE_TEST_SUITE_P(, Talking, testing::Bool(), storage_name);

TEST_F(ServerTest, BotsTalkAndAllOfThemListen) {
  serve({});
  const Words bots{"bots", "--url", url, "--count", "3", "--seconds", "3", "--json", "--talk"};
  const auto run = [&](const char* talking) {
    Words words = bots;
    words.emplace_back(talking);
    return darkwind(words);
  };
  EXPECT_EQ(json_at(run("0").out, "/voiceBytesDownPerClientPerSecond"), "0");
  EXPECT_GT(std::stoi(json_at(run("3").out, "/voiceBytesDownPerClientPerSecond")), 100);
  EXPECT_THAT(run("4"), ExitsWithError("only 3 bots"));
}

TEST_F(ClusterTest, VoicesGoThroughRelayingServers) {
  start_all(RealPostgres::shared().create_database());
  const size_t host = holder();
  Talker ada(ports[(host + 1) % kServers], open_session("development"), "development");
  Talker bo(ports[(host + 2) % kServers], open_session("development"), "development");
  ada.speak("there");
  bo.speak("and back");
  EXPECT_EQ(bo.listen() + ada.listen(), "1 there2 and back");
}

}  // namespace
}  // namespace dw
