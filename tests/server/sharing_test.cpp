#include "program.h"
#include "raw_socket.h"

namespace dw {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Sharing : public ServerTest {
 protected:
  /// The editor, and a model that `sail_world` names.
  void serve_with_sail() {
    serve_editor();
    ASSERT_EQ(author("PUT", "assets/" + sha256(model).hex(), model).status, 200);
  }

  HttpResponse publish(int revision) const {
    return author("POST", "playtests", concat(R"({"revision": )", revision, "}"));
  }

  /// Downloads all that a player would, without the key.
  void expect_downloadable(const std::string& room) const {
    const std::string manifest(get("/api/rooms/" + room + "/content/manifest").text());
    EXPECT_EQ(get(concat("/api/rooms/", room, "/revisions/", hash_of(sail_world), "/content")).text(), manifest);
    for (const std::string& hash : {json_at(manifest, "/places/0/sha256"), in_catalog(manifest, "/models/0/sha256"),
                                    in_catalog(manifest, "/models/0/cooked")}) {
      EXPECT_EQ(sha256(get("/api/content/" + hash).text()).hex(), hash);
    }
  }

  const std::string model = triangle_model();
  const std::string sail_world = yard_with_sail("sha256", sha256(model).hex());
};

TEST_F(Sharing, APlaytestIsFrozenUnderItsOwnLinkAndOutlastsARestart) {
  serve_with_sail();
  save(sail_world);
  save(yard_with_crate(1));
  const std::string playtest(publish(2).text());
  const std::string id = json_at(playtest, "/id");
  EXPECT_THAT(id, testing::MatchesRegex("[0-9a-f]{32}"));
  EXPECT_EQ(json_at(playtest, "/url"), "/?room=" + id);
  EXPECT_NE(json_at(publish(3).text(), "/id"), id);
  EXPECT_THAT(publish(9), IsError(404, "not_found", "no revision 9"));
  EXPECT_EQ(json_at(post("/api/rooms/" + id + "/session").text(), "/player"), "1");
  ASSERT_EQ(apply(yard_with_crate(2), {"--replace"}).code, 0);

  server->stop(SIGKILL);
  serve_editor();
  EXPECT_EQ(publish(2).text(), playtest);
  EXPECT_EQ(json_at(author("GET", "playtests").text(), "/playtests/1"), json_at(playtest, ""));
  serve({});
  expect_downloadable(id);
  EXPECT_EQ(read("/api/rooms/" + id + "/health", "/hash"), hash_of(sail_world));
  EXPECT_EQ(json_at(post("/api/rooms/" + id + "/session").text(), "/player"), "2");
}

TEST_F(Sharing, APlaytestsRoomOpensOnFirstUseAndMetricsKeepItsIdSecret) {
  serve_editor();
  const std::string id = json_at(publish(1).text(), "/id");
  serve({});
  EXPECT_THAT(get("/metrics").text(), Not(HasSubstr("playtest")));
  EXPECT_THAT(RawSocket(address.port).upgrade("/room/" + id), StartsWith("HTTP/1.1 101"));
  EXPECT_THAT(get("/metrics").text(), testing::AllOf(HasSubstr("{room=\"playtest-1\"}"), Not(HasSubstr(id))));
}

TEST_F(Sharing, AnUnusedPlaytestIsUnloadedAndComesBackWithItsPlayersButOneInUseStays) {
  serve_editor();
  const std::string unused = json_at(publish(1).text(), "/id");
  save(yard_with_crate(1));
  const std::string used = json_at(publish(2).text(), "/id");
  serve({"--unload-seconds", "1"});
  const RawSocket socket(address.port);
  socket.upgrade("/room/" + used);

  for (const char* player : {"1", "2"}) {
    EXPECT_EQ(json_at(post("/api/rooms/" + unused + "/session").text(), "/player"), player);
    wait_until("it is unloaded", [&] { return !get("/metrics").text().contains("playtest-1"); });
  }
  EXPECT_THAT(get("/metrics").text(), HasSubstr("playtest-2"));
  EXPECT_EQ(server->stop(SIGTERM).code, 0);
}

TEST_F(Sharing, APlaytestThatCannotOpenSaysWhyAndIsTriedAgain) {
  serve_editor();
  save(yard_with_crate(1));
  const std::string health = concat("/api/rooms/", json_at(publish(2).text(), "/id"), "/health");
  const std::string snapshot = concat("data/published/revisions/", hash_of(yard_with_crate(1)), ".json.gz");
  const std::string sound = folder.read(snapshot);
  folder.write(snapshot, "torn");
  serve({});
  EXPECT_THAT(get(health), IsError(503, "unavailable", "is damaged"));
  folder.write(snapshot, sound);
  EXPECT_EQ(get(health).status, 200);
}

TEST_F(Sharing, APreviewIsDownloadableWithoutTheKeyUntilNewerOnesPushItOut) {
  serve_with_sail();
  const auto preview = [&](std::string_view world) {
    return author("POST", "previews", concat(R"({"document": )", world, "}"));
  };
  EXPECT_THAT(preview(yard(R"({"id": "rock", "position": 1})")),
              IsError(422, "invalid", "places[0].objects[1].position"));
  const std::string id = json_at(preview(sail_world).text(), "/id");
  expect_downloadable(id);
  EXPECT_EQ(get(concat("/api/rooms/", id, "/revisions/", hash_of(yard()), "/content")).status, 404);
  EXPECT_EQ(post("/api/rooms/" + id + "/session").status, 404);
  EXPECT_EQ(json_at(author("GET", "draft").text(), "/revision"), "1");
  EXPECT_EQ(development("/history/count"), "1");

  for (int i = 0; i < 16; ++i) preview(yard());
  EXPECT_EQ(get("/api/rooms/" + id + "/content/manifest").status, 404);
  EXPECT_EQ(get("/api/content/" + sha256(model).hex()).status, 404);
}

}  // namespace
}  // namespace dw
