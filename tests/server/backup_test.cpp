#include "gatherers.h"
#include "program.h"
#include "scripted_player.h"
#include "support/real_services.h"

namespace dw {
namespace {

using testing::HasSubstr;

class Backup : public ServerTest {
 protected:
  void serve_at(const Words& location) {
    Words flags = {"--editor", "--editor-key", kKey, "--start-development"};
    if (location != in_folder()) flags.append_range(location);
    serve(flags);
  }

  static Exit run(Words command, const Words& location) {
    command.append_range(location);
    return darkwind(command);
  }

  /// Backs up while players gather and a creator applies, and finds all that they had been told of at `to`.
  void move_in_mid_play(const Words& from, const Words& to) {
    folder.write("world.json", hoard(0));
    serve_at(from);
    std::optional<Gatherers> players(std::in_place, address, "");
    std::optional<Reviser> creator(std::in_place, url, kKey);
    const std::string token = open_session("development");
    for (int round = 0; round < 2; ++round) creator->await_progress(), players->await_progress();
    const Gatherers::Record told = players->record();
    const uint64_t live = creator->revision();
    const Exit backed_up = run({"backup", folder / "backup"}, from);
    ASSERT_EQ(backed_up.code, 0) << backed_up.err;
    creator->await_progress(), players->await_progress();
    creator.reset(), players.reset(), server.reset();

    std::filesystem::remove_all(folder / "data");
    const Exit restored = run({"restore", folder / "backup"}, to);
    ASSERT_EQ(restored.code, 0) << restored.err;
    folder.write("world.json", yard());
    serve_at(to);
    const ScriptedPlayer visitor(address.port, token);
    EXPECT_GE(visitor.load.offer.revision, live);
    for (const auto& [item, owner] : told.owners) EXPECT_EQ(holder_of(visitor.state, item), owner) << item;
    for (uint64_t revision = 1; revision <= live; ++revision) {
      const std::string saved(author("GET", concat("revisions/", revision)).text());
      EXPECT_EQ(hash_of(json_at(saved, "/document")), json_at(saved, "/hash"));
    }
    EXPECT_EQ(read("/api/rooms/default/health", "/hash"), hash_of(hoard(0)));
  }

  Words in_folder() const { return {"--data-dir", folder / "data"}; }
  static Words in_database() { return {"--database", RealPostgres::shared().create_database()}; }
};

TEST_F(Backup, OneMadeDuringPlayAndAppliesHasEveryAcknowledgedItemAndRevision) {
  move_in_mid_play(in_folder(), in_folder());
}

TEST_F(Backup, ASiteMovesFromItsFolderToPostgres) { move_in_mid_play(in_folder(), in_database()); }

TEST_F(Backup, ASiteMovesFromPostgresToAFolder) { move_in_mid_play(in_database(), in_folder()); }

TEST_F(Backup, RoomsKeysBansAndModelsComeThroughPostgresAndBack) {
  folder.write("sail.gltf", triangle_model());
  folder.write("world.json", yard_with_sail("file", "sail.gltf"));
  serve_editor();
  save(yard());
  for (const char* body : {R"({"revision": 2})", R"({"revision": 1})"}) author("POST", "playtests", body);
  const std::string room =
      "rooms/" + json_at(author("POST", "rooms", R"({"name": "Åsa's", "capacity": 3})").text(), "/id");
  post("/api/" + room + "/session");
  author("PATCH", room + "/players/1", R"({"banned": true})");
  author("POST", room + "/invitations");
  author("POST", "keys", R"({"name": "Bo"})");
  const std::string model = read("/api/rooms/default/world", "/models/0/sha256");
  const auto site = [&] {
    return concat(at("rooms", ""), at(room, ""), at("keys", ""), at("playtests", ""), at("revisions", ""),
                  at("draft", ""), sha256(get("/api/content/" + model).text()).hex());
  };
  const std::string before = site();
  ASSERT_THAT(before, testing::AllOf(HasSubstr(R"("banned":true)"), testing::EndsWith(model)));

  const Words database = in_database();
  ASSERT_EQ(run({"backup", folder / "first"}, in_folder()).code, 0);
  ASSERT_EQ(run({"restore", folder / "first"}, database).code, 0);
  ASSERT_EQ(run({"backup", folder / "second"}, database).code, 0);
  server.reset();
  std::filesystem::remove_all(folder / "data");
  ASSERT_EQ(run({"restore", folder / "second"}, in_folder()).code, 0);
  serve_editor();
  EXPECT_EQ(site(), before);
}

TEST_F(Backup, NothingIsEverCopiedOverAnything) {
  serve({"--editor"});
  ASSERT_EQ(run({"backup", folder / "backup"}, in_folder()).code, 0);
  EXPECT_EQ(folder.read("backup/editor-key"), folder.read("data/editor-key"));
  EXPECT_THAT(run({"backup", folder / "backup"}, in_folder()), ExitsWithError("holds a site already"));
  EXPECT_THAT(run({"backup", folder / "web"}, in_folder()), ExitsWithError("has other things in it"));
  EXPECT_THAT(run({"restore", folder / "backup"}, in_folder()), ExitsWithError("another server is using"));
  server.reset();
  EXPECT_THAT(run({"restore", folder / "backup"}, in_folder()), ExitsWithError("holds a site already"));
  EXPECT_THAT(run({"restore", folder / "web"}, in_folder()), ExitsWithError("is not a data folder"));
  EXPECT_THAT(run({"backup", folder / "other"}, in_database()), ExitsWithError("holds no site"));
}

TEST_F(Backup, OneOfFormat1IsLeftAsItWasAndArrivesWithItsHistory) {
  const Path released = in_repository("tests/server/released/format-1");
  std::filesystem::copy(released, folder / "old", std::filesystem::copy_options::recursive);
  const std::string ledger = folder.read("old/ledger.sqlite");
  const Words database = in_database();
  const Exit restored = run({"restore", folder / "old"}, database);
  ASSERT_EQ(restored.code, 0) << restored.err;
  EXPECT_TRUE(folder.read("old/ledger.sqlite") == ledger);
  EXPECT_FALSE(exists(folder / "old/draft") || exists(folder / "old/ledger.sqlite-wal"));
  serve_at(database);
  EXPECT_EQ(hash_of(at("revisions/2", "/document")), development("/active/hash"));
}

TEST_F(Backup, ADamagedFileIsNamedAndAllElseIsCopied) {
  serve_editor();
  for (const int x : {1, 2}) ASSERT_EQ(apply(yard_with_crate(x)).code, 0);
  const std::string token = open_session("development");
  const std::string torn = hash_of(yard_with_crate(1)) + ".json.gz";
  folder.write("data/draft/revisions/" + torn, "torn");
  EXPECT_THAT(run({"backup", folder / "backup"}, in_folder()).err, HasSubstr(torn + " is damaged"));
  server.reset();
  remove_all(folder / "data");
  rename(folder / "backup", folder / "data");
  serve_editor();
  EXPECT_EQ(ScriptedPlayer(address.port, token).load.offer.document.hex(), hash_of(yard_with_crate(2)));
}

TEST_F(Backup, AFolderOnTheCommandLineCountsForMoreThanADatabaseInTheEnvironment) {
  serve({});
  const Words environment = {"DW_DATABASE=" + in_database()[1]};
  EXPECT_EQ(RealProgram({"verify", "--data-dir", folder / "data"}, environment).wait().code, 0);
  EXPECT_THAT(RealProgram({"verify"}, environment).wait(), ExitsWithError("holds no site"));
}

TEST_F(Backup, VerifyNamesEachThingThatIsDamagedOrMissing) {
  folder.write("sail.gltf", triangle_model());
  folder.write("world.json", yard_with_sail("file", "sail.gltf"));
  serve_editor();
  ASSERT_EQ(apply(yard_with_crate(1)).code, 0);
  open_session("default");
  EXPECT_EQ(run({"verify", "--json"}, in_folder()).out, R"({"models":1,"players":1,"revisions":2,"rooms":2})"
                                                        "\n");

  const std::string model = read("/api/rooms/default/world", "/models/0/sha256");
  server->stop(SIGTERM);
  const std::string head = hash_of(yard_with_crate(1));
  std::filesystem::remove(folder / "data/assets" / model);
  std::filesystem::remove(folder / concat("data/development/revisions/", head, ".json.gz"));
  folder.write(concat("data/draft/revisions/", head, ".json.gz"), "torn");
  const Exit faulty = darkwind({"verify", folder / "data"});
  EXPECT_THAT(faulty, ExitsWithError("has 3 faults"));
  EXPECT_THAT(faulty.err, HasSubstr("the model " + model + " is missing"));
  EXPECT_THAT(faulty.err, HasSubstr("room \"development\" is on revision " + head + ", which is missing"));
  EXPECT_THAT(faulty.err, HasSubstr(head + ".json.gz is damaged"));

  folder.write("data/ledger.sqlite", folder.read("data/ledger.sqlite").replace(4096, 4096, 4096, 'x'));
  EXPECT_THAT(darkwind({"verify", folder / "data"}), ExitsWithError("ledger.sqlite"));
}

}  // namespace
}  // namespace dw
