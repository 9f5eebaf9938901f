// Behind real Caddy on the same machine. Its clients are told apart by the loopback addresses that they come from.

#include "program.h"
#include "scripted_player.h"
#include "support/real_services.h"

namespace dw {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class BehindCaddy : public ServerTest {
 protected:
  HttpResponse ask_from(const char* client, std::string_view request_line, std::string_view headers = "") const {
    const RawSocket socket(caddy->port, client);
    socket.write(concat(request_line, " HTTP/1.1\r\nHost: 127.0.0.1:", caddy->port, "\r\nAccept-Encoding: identity\r\n",
                        headers, "\r\n"));
    const std::string head = to_lower(socket.read_head());
    const size_t field = head.find("content-length: ");
    if (field == std::string::npos) throw std::runtime_error("no length in " + head);
    const size_t length = std::stoul(head.substr(field + 16));
    return {std::stoi(head.substr(9, 3)), {}, share(to_bytes(as_bytes(socket.read(length))))};
  }

  std::optional<RealCaddy> caddy;
};

TEST_F(BehindCaddy, NobodyLooksLocalEvenIfTheServerWasToldOfNoProxy) {
  serve_editor();
  caddy.emplace(std::array{address.port});
  for (const char* client : {"127.0.0.1", "127.0.0.2"}) {
    for (const char* claim : {"", "X-Forwarded-For: 127.0.0.1\r\n", "Connection: X-Forwarded-For\r\n"}) {
      EXPECT_THAT(ask_from(client, "GET /api/development/world", claim), IsError(403, "forbidden", "invitation"));
      EXPECT_THAT(ask_from(client, "POST /api/development/session", claim), IsError(403, "forbidden", "invitation"));
    }
  }
  EXPECT_EQ(ask_from("127.0.0.2", "GET /api/development/world?invite=" + invitation()).status, 200);
  EXPECT_EQ(get("/api/development/world").status, 200);
  EXPECT_EQ(json_at(darkwind({"bots", "--url", url, "--development", "--seconds", "2", "--json"}).out, "/dropped"),
            "0");
}

TEST_F(BehindCaddy, ABanBeatsTheInvitationAtTheAddressThatThePlayerLastHad) {
  serve_editor();
  caddy.emplace(std::array{address.port});
  author("PATCH", "rooms/development", R"({"locked": true})");
  const std::string knock = "POST /api/development/session?invite=" + invitation();
  const std::string token = json_at(ask_from("127.0.0.2", knock).text(), "/token");
  const ScriptedPlayer ada(caddy->port, token, "development", "", "127.0.0.3");
  author("POST", "rooms/development/players/1/kick");
  ASSERT_THAT(ada.read_close(), HasSubstr("sent you away"));
  ASSERT_EQ(ask_from("127.0.0.4", knock).status, 200);

  server->stop(SIGTERM);
  serve_editor();
  for (const char* player : {"1", "2"})
    author("PATCH", concat("rooms/development/players/", player), R"({"banned": true})");
  wait_until("Caddy has found it again", [&] { return ask_from("127.0.0.5", knock).status == 200; });
  for (const char* client : {"127.0.0.3", "127.0.0.4"}) {
    EXPECT_THAT(ask_from(client, knock), IsError(403, "forbidden", "banned"));
    EXPECT_EQ(ask_from(client, knock, "X-Forwarded-For: 203.0.113.9\r\n").status, 403);
  }
  author("PATCH", "rooms/development/players/1", R"({"banned": false})");
  EXPECT_EQ(ask_from("127.0.0.3", knock).status, 200);
}

TEST_F(BehindCaddy, UnderAPathThePrintedLinksWorkForEveryCommand) {
  address = must(resolve_server(url = concat("http://127.0.0.1:", reserve_port())));
  caddy.emplace(std::array{address.port}, "/game");
  serve_public(caddy->url + "/game/", {});
  wait_until("Caddy has found it", [&] { return ask_from("127.0.0.2", "GET /game/healthz").status == 200; });
  const std::string play = concat(caddy->url, "/game/?development=1&invite=", invitation());
  const std::string edit = caddy->url + "/game/editor.html#key=open%20sesame";
  EXPECT_THAT(server->out(),
              AllOf(HasSubstr(play + '\n'), HasSubstr(edit), HasSubstr("--url " + caddy->url + "/game ")));

  RealProgram bots({"bots", "--url", play, "--development", "--count", "2", "--seconds", "90", "--json"});
  wait_until("they are in", [&] { return read("/api/development/health", "/travelers") == "2"; });
  for (const auto& [link, height] : {std::pair{caddy->url + "/game", 1}, {edit, 2}}) {
    const Exit applied =
        darkwind({"apply", folder.write("edited.json", yard_with_crate(height)), "--url", link, "--editor-key", kKey});
    EXPECT_EQ(applied.code, 0) << applied.err;
  }
  EXPECT_EQ(darkwind({"import", folder.write("sail.gltf", triangle_model()), "--url", edit, "--editor-key", kKey}).code,
            0);
  EXPECT_EQ(json_at(bots.stop(SIGINT).out, "/dropped"), "0");
  EXPECT_EQ(at("rooms/default", "/url"), "/game/?room=default");
  EXPECT_EQ(must(fetch(must(resolve_server(caddy->url)), {.target = "/game?room=x"})).headers.get("location"),
            "/game/?room=x");
  EXPECT_EQ(ask_from("127.0.0.2", "GET /game/metrics").status, 404);
}

TEST_F(BehindCaddy, AnAnswerOfItsOwnIsExplained) {
  caddy.emplace(std::array{reserve_port()}, "/game");
  const auto apply_to = [&](const std::string& given) {
    return darkwind({"apply", folder / "world.json", "--url", given, "--editor-key", kKey});
  };
  EXPECT_THAT(apply_to(caddy->url + "/game"),
              ExitsWithError("It cannot reach Darkwind; check that the server is running"));
  EXPECT_THAT(apply_to(caddy->url), ExitsWithError("check the address and its path"));
}

}  // namespace
}  // namespace dw
