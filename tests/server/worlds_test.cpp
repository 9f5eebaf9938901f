#include "public_world.h"

namespace dw {
namespace {

using testing::HasSubstr;
using testing::Not;

class ManyWorlds : public PublicWorldTest {
 protected:
  HttpResponse as(const std::string& key, std::string method, std::string_view route, std::string body = {}) const {
    return send(
        {std::move(method), concat("/api/authoring/", route), {{"authorization", "Bearer " + key}}, std::move(body)});
  }
  std::string seat(const std::string& token = {}) const {
    return json_at(post("/api/rooms/default/seat", {{std::string(kTokenHeader), token}}).text(), "/room");
  }
};
INSTANTIATE_TEST_SUITE_P(On, ManyWorlds, testing::Bool(), storage_name);

TEST_P(ManyWorlds, EachHasItsOwnAddressDraftReleaseAndProgress) {
  start();
  for (const char* id : {"", "Two", "a b", "-a", "api", "worlds", "a/b"})
    EXPECT_THAT(author("POST", "worlds", concat(R"({"id": ")", id, "\"}")), IsError(422, "invalid", "id: ")) << id;
  EXPECT_EQ(author("POST", "worlds", R"({"id": "test"})").status, 409);
  EXPECT_THAT(release({"--world-id", "two"}), ExitsWithError(R"(no world "two")"));
  ASSERT_EQ(author("POST", "worlds", R"({"id": "two", "title": "The <second>"})").status, 200);
  EXPECT_EQ(get("/two").text(), "<h1>Play</h1>");
  EXPECT_EQ(get("/Two/?room=x").headers.get("location"), "../two?room=x");
  EXPECT_EQ(get("/three").status, 404);
  EXPECT_THAT(get("/api/worlds").text(), Not(HasSubstr("two")));
  ASSERT_EQ(author("PATCH", "worlds/two/settings", R"({"listed": true})").status, 200);
  EXPECT_EQ(read("/api/worlds", "/worlds/0/id") + read("/api/worlds", "/worlds/1/title"), "testThe <second>");

  save_edition({.name = "Two's"}, {"--world-id", "two"});
  ASSERT_THAT(release({"--world-id", "two"}), Succeeds());
  EXPECT_EQ(concat(at("draft", "/revision"), revision_in("default"), revision_in("default-two"),
                   revision_in("development-two")),
            "1122");
  EXPECT_EQ(get("/api/development/health").status, 404);
  EXPECT_EQ(at("rooms", "/count") + at("worlds/two/rooms", "/count"), "12");

  const std::string token = open_session("default");
  ScriptedPlayer in_first = enter("default", token);
  in_first.act(Act{"earn"});
  EXPECT_EQ(count(enter("default-two", token), "coin"), 0U);
  in_first.act(Act{"earn"});
  EXPECT_EQ(count(in_first, "coin"), 2U);
}

TEST_P(ManyWorlds, ACreatorsKeyOpensOneAndNoHashOpensAnother) {
  start({"--start-development"});
  ASSERT_EQ(author("POST", "worlds", R"({"id": "two"})").status, 200);
  const std::string key = json_at(author("POST", "worlds/two/keys", R"({"name": "Bo"})").text(), "/key");
  EXPECT_EQ(json_at(as(key, "GET", "keyholder").text(), "/world"), "two");
  EXPECT_THAT(as(key, "GET", "worlds").text(), Not(HasSubstr("test")));
  EXPECT_EQ(as(key, "POST", "worlds/two/releases").status, 200);
  for (const char* route :
       {"draft", "worlds/test/draft", "releases", "rooms/default", "worlds/two/rooms/default/state", "development"})
    EXPECT_THAT(as(key, "GET", route), IsError(403, "forbidden", R"(for the world "two")")) << route;
  EXPECT_EQ(as(key, "POST", "worlds/two/rooms", R"({"world": "default"})").status, 404);
  EXPECT_EQ(as(key, "POST", "worlds/two/releases", R"({"room": "default"})").status, 404);
  const Headers from_afar = from("203.0.113.9", {{"authorization", "Bearer " + key}});
  EXPECT_EQ(post("/api/rooms/development/session", from_afar).status, 403);

  // Anyone can read the first world's document, and with it the hashes of its scripts.
  const std::string document(get("/api/rooms/default/world").text());
  for (const char* part : {"", "/cooked?kind=script", "/facts?kind=script"})
    EXPECT_EQ(as(key, "GET", concat("worlds/two/assets/", json_at(document, "/scripts/0/sha256"), part)).status, 404)
        << part;
  for (const char* route : {"previews", "zip", "development/file"})
    EXPECT_THAT(as(key, "POST", concat("worlds/two/", route), concat(R"({"document": )", document, '}')),
                IsError(422, "invalid", "to this world"))
        << route;
  // Having the same file is another matter, and takes nothing from the first.
  save_edition({}, {"--world-id", "two"});
  EXPECT_EQ(author("GET", "assets/" + json_at(document, "/scripts/0/sha256")).status, 200);
  save_edition({.name = "Secret"});
  EXPECT_EQ(get(concat("/api/rooms/development-two/revisions/", at("draft", "/hash"), "/world"), from_afar).status,
            404);
}

TEST_P(ManyWorlds, AFullRoomOpensAnother) {
  start();
  ASSERT_EQ(author("PATCH", "rooms/default", R"({"capacity": 2})").status, 200);
  std::ignore = make_room();
  const std::string token = open_session("default");
  const ScriptedPlayer ada = enter("default", token);
  EXPECT_EQ(seat(), "default");
  const ScriptedPlayer bo = enter("default", open_session("default"));
  EXPECT_EQ(concat(seat(), ' ', seat(), ' ', seat(token)), "public-2 public-2 default");

  const Exit bots = darkwind({"bots", "--url", url, "--world-id", "test", "--count", "5", "--seconds", "5", "--json"});
  EXPECT_EQ(json_at(bots.out, "/joined") + json_at(bots.out, "/dropped"), "50") << bots.err;
  EXPECT_EQ(at("rooms/public-4", "/kind") + at("rooms/public-4", "/capacity"), "overflow2");
  EXPECT_EQ(author("GET", "rooms/public-5").status, 404);
  ASSERT_EQ(author("PATCH", "rooms/default", R"({"locked": true})").status, 200);
  EXPECT_EQ(seat(), "default");
  EXPECT_THAT(post("/api/rooms/public-2/session"), IsError(403, "forbidden", "locked"));
}

TEST_P(ManyWorlds, AWorldOrARoomCanTakeOnlyAccounts) {
  start({"--start-development"});
  const std::string guest = open_session("default");
  const std::string members = make_room(R"({"needsAccount": true})");
  EXPECT_THAT(resume(members, guest), IsError(403, "account_required", "account"));
  ASSERT_EQ(author("PATCH", "settings", R"({"needsAccount": true})").status, 200);
  EXPECT_THAT(post("/api/rooms/default/session"), IsError(403, "account_required", "account"));
  EXPECT_THAT([&] { ScriptedPlayer(address.port, guest, "default"); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("account")));
  EXPECT_EQ(post("/api/development/session").status, 200);
  ASSERT_EQ(send({"POST",
                  "/api/me/register",
                  {{std::string(kTokenHeader), guest}},
                  R"({"name": "Ada", "password": "a long way round"})"})
                .status,
            200);
  EXPECT_EQ(enter("default", guest).player, PlayerId{1});
  EXPECT_EQ(enter(members, guest).player, PlayerId{1});
}

TEST_F(ServerTest, OnlyTheGameCanBeFramedAndOnlyByListedSites) {
  for (const char* page : {"editor", "moderate"}) folder.write(concat("web/", page, ".html"), "");
  for (const char* origin : {"*", "example.com", "https://a.example; script-src *"})
    EXPECT_THAT(darkwind(serve_arguments({"--embed-origins", origin})), ExitsWithError("--embed-origins")) << origin;
  serve({"--editor", "--embed-origins", "https://Blog.example/, https://*.games.example"});
  const auto policy = [&](const char* page) { return std::string(get(page).headers.get("content-security-policy")); };
  for (const char* page : {"/", "/test"})
    EXPECT_THAT(policy(page), testing::EndsWith("frame-ancestors 'self' https://blog.example https://*.games.example"));
  for (const char* page : {"/editor.html", "/moderate.html"})
    EXPECT_THAT(policy(page), testing::EndsWith("frame-ancestors 'none'"));
}

}  // namespace
}  // namespace dw
