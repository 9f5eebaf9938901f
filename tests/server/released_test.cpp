// Each of these folders and dumps was written by the release that brought its format. Never write one again: every
// later release must open it as it is.

#include "program.h"
#include "scripted_player.h"
#include "support/real_services.h"

namespace dw {
namespace {

constexpr char kAdaOfFormat2[] = "fc2753e2a674c3dadafbe3174eb52b018fec846716618cb807ec53406baa7857";

class Released : public ServerTest {
 protected:
  void copy_released(std::string_view format) const {
    std::filesystem::copy(in_repository("tests/server/released") / format, folder / "data",
                          std::filesystem::copy_options::recursive);
  }

  /// Gives the URL of a new database that holds the dump.
  static std::string load_released(std::string_view dump) {
    const std::string database = RealPostgres::shared().create_database();
    const Exit loaded = RealPostgres::run_script(database, in_repository("tests/server/released") / dump);
    if (loaded.code != 0) throw std::runtime_error(loaded.err);
    return database;
  }

  void expect_site_of_format_2() const {
    // Her journey is of revision 2.
    ScriptedPlayer ada(address.port, kAdaOfFormat2);
    EXPECT_EQ(ada.load.offer.revision, 3U);
    EXPECT_TRUE(ada.owns("key") && is_set(ada.state, "lit") && is_spent(ada.state, "lever", "pull"));
    EXPECT_THAT(ada.state.find<Switch>(of_object("gate")), testing::Pointee(Switch{true}));
    EXPECT_NEAR(ada.movement.props.at(0).placement.position.z, -6.355, 0.001);
    ada.say(Intent{IntentId{1}, 0, 0, Take{"key"}});
    EXPECT_EQ(ada.await<Receipt>().outcome, Receipt::Outcome::Done);

    EXPECT_EQ(at("draft", "/author"), "Ada");
    EXPECT_EQ(at("draft", "/note"), "Raise the post");
    EXPECT_EQ(at("revisions/3/changes", "/changes/0/id"), "post");
    const std::string playtest = "/api/rooms/5c0d1c0ad6a7fc6ae88d9763256ec53f";
    EXPECT_EQ(read(playtest + "/health", "/hash"), at("revisions/2", "/hash"));
    EXPECT_EQ(json_at(post(playtest + "/session").text(), "/player"), "2");
    const std::string model = read(playtest + "/world", "/models/0/sha256");
    EXPECT_EQ(sha256(get("/api/content/" + model).text()).hex(), model);
  }
};

TEST_F(Released, AFolderOfFormat1OpensWhole) {
  copy_released("format-1");
  serve_editor();
  const ScriptedPlayer ada(address.port, "e4520d25b1ee0140ef1088eabffb18a994e271f8f608303e764102564b6b2e27");
  EXPECT_EQ(ada.load.offer.revision, 2U);
  EXPECT_EQ(ada.load.offer.document.hex(), "d18e96774518a47e877c0c3028308221f6db8a85d5ccd7cde9e02f23d86dd98f");
  EXPECT_TRUE(ada.carries("lamp"));
  ada.say(Intent{IntentId{1}, 0, 0, Take{"lamp"}});
  EXPECT_EQ(ada.await<Receipt>().outcome, Receipt::Outcome::Done);

  const std::string model = read("/api/development/world", "/models/0/sha256");
  EXPECT_EQ(sha256(get("/api/content/" + model).text()).hex(), model);
  EXPECT_EQ(read("/api/rooms/default/world", "/places/0/objects/0/id"), "floor");
  EXPECT_EQ(json_at(author("GET", "draft").text(), "/document/places/0/objects/1/position/1"), "7");
  EXPECT_EQ(development("/history/count"), "2");
}

TEST_F(Released, AFolderOfFormat1GetsItsDocumentsFromTheArchivesAndTheDraft) {
  copy_released("format-1");
  serve_editor();
  save(yard());
  server->stop(SIGTERM);
  std::filesystem::remove_all(folder / "data/development");
  serve_editor();
  for (const char* route : {"revisions/1", "revisions/2", "revisions/3"}) {
    EXPECT_EQ(hash_of(at(route, "/document")), at(route, "/hash"));
    EXPECT_EQ(at(route, "/author"), "");
  }
  EXPECT_EQ(at("revisions/3", "/savedAt"), "1798185377176");
  EXPECT_EQ(author("POST", "playtests", R"({"revision": 2})").status, 200);
}

TEST_F(Released, ARevisionOfFormat1ThatNoArchiveHasIsListedAsNotKept) {
  copy_released("format-1");
  std::filesystem::remove_all(folder / "data/development");
  serve_editor();
  EXPECT_EQ(at("revisions", "/revisions/0/kept"), "true");
  EXPECT_EQ(at("revisions", "/revisions/1/kept"), "false");
  EXPECT_THAT(author("GET", "revisions/2"), IsError(404, "not_found", "was not kept"));
}

TEST_F(Released, AFolderOfFormat2OpensWhole) {
  copy_released("format-2");
  serve_editor();
  expect_site_of_format_2();
}

TEST_F(Released, ADatabaseOfSchema1OpensWhole) {
  serve({"--editor", "--editor-key", kKey, "--database", load_released("postgres-1.sql")});
  expect_site_of_format_2();
}

TEST_F(Released, ADatabaseOfSchema2OpensWhole) {
  serve({"--editor", "--editor-key", kKey, "--database", load_released("postgres-2.sql")});
  expect_site_of_format_2();
}

TEST_F(Released, ADatabaseOfSchema1IsBackedUpWithoutAnUpgrade) {
  const std::string database = load_released("postgres-1.sql");
  EXPECT_EQ(darkwind({"verify", "--database", database}).code, 0);
  const Exit backed_up = darkwind({"backup", folder / "data", "--database", database});
  ASSERT_EQ(backed_up.code, 0) << backed_up.err;
  EXPECT_EQ(must(connect_to(database)->schema_version()), 1U);
  serve_editor();
  expect_site_of_format_2();
}

TEST_F(Released, AFolderOfFormat3KeepsItsRoomsBansAndKeys) {
  copy_released("format-3");
  EXPECT_EQ(darkwind({"verify", folder / "data"}).code, 0);
  serve_editor();
  const std::string room = "rooms/0a185f21e69138eb212750237eedecf7";
  EXPECT_EQ(concat(at(room, "/name"), ' ', at(room, "/capacity"), ' ', at(room, "/players/0/banned")),
            "The class 30 true");
  EXPECT_THAT(post("/api/" + room + "/session"), IsError(403, "forbidden", "locked"));
  const Headers as_bo = {{"authorization", "Bearer 8fca0efe51580cedfdd6e01ade6c4895adc37ed696760286"}};
  EXPECT_EQ(json_at(get("/api/authoring/keyholder", as_bo).text(), "/name"), "Bo");
  // It is listed no more once it has expired, but can still be withdrawn.
  EXPECT_EQ(author("DELETE", room + "/invitations/6a75fc391ed5").status, 200);
}

TEST_F(Released, ASiteBecomesTheFirstWorldAndItsMadeRoomsTakeReleases) {
  copy_released("format-3");
  serve_editor();
  EXPECT_EQ(concat(read("/api/site", "/world"), read("/api/worlds", "/worlds/0/release/revision")), "test1");
  ASSERT_EQ(darkwind({"release", "--url", url, "--editor-key", kKey}).code, 0);
  for (const json::value& room : must(parse_json(at("rooms", "/rooms"))).as_array()) {
    const std::string id(room.at("id").as_string());
    const bool is_public = room.at("kind") == "default" || room.at("kind") == "made";
    EXPECT_EQ(room.at("public"), is_public) << id;
    if (is_public) EXPECT_EQ(read(concat("/api/rooms/", id, "/health"), "/hash"), at("draft", "/hash"));
  }
}

TEST_F(Released, AStoryStaysWholeOnceAChangeHasBeenStoredAsRows) {
  copy_released("format-4");
  const std::vector<Words> sites = {{}, {"--database", load_released("postgres-2.sql")}};
  for (Words flags : sites) {
    flags.append_range(Words{"--editor", "--editor-key", kKey});
    serve(flags);
    const State before = ScriptedPlayer(address.port, kAdaOfFormat2).state;
    ScriptedPlayer(address.port, kAdaOfFormat2).act(EndConversation{});
    server->stop(SIGTERM);
    serve(flags);
    EXPECT_GE(before.size(), 5U);
    EXPECT_EQ(ScriptedPlayer(address.port, kAdaOfFormat2).state, before);
    server->stop(SIGTERM);
  }
}

TEST_F(Released, AFolderOfFormat4OpensWhole) {
  copy_released("format-4");
  serve_editor();
  expect_site_of_format_2();
}

}  // namespace
}  // namespace dw
