#include "base/gzip.h"
#include "program.h"
#include "scripted_player.h"
#include "storage/files/data_folder.h"

namespace dw {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class ArchiveTest : public ServerTest {
 protected:
  static std::string snapshot_of(std::string_view world, std::string_view archive = "development") {
    return concat("data/", archive, "/revisions/", hash_of(world), ".json.gz");
  }

  bool holds(std::string_view world) const { return exists(folder / snapshot_of(world)); }

  Exit prune(Words flags = {}) const {
    flags.insert(flags.begin(), {"prune", "--data-dir", folder / "data"});
    return darkwind(flags);
  }

  /// The server is up, its development room is not, and a good revision mends that for good.
  void expect_broken_until_applied(const std::string& cause) {
    serve_editor();
    EXPECT_EQ(get("/api/rooms/default/health").status, 200);
    EXPECT_THAT(get("/api/development/health"), IsError(503, "unavailable", cause));
    EXPECT_THAT(post("/api/development/session"), IsError(503, "unavailable", "Apply a good revision"));
    EXPECT_THAT(development("/problem"), HasSubstr(cause));

    ASSERT_EQ(apply(yard_with_crate(9)).code, 0);
    EXPECT_EQ(post("/api/development/session").status, 200);
    serve_editor();
    EXPECT_EQ(read("/api/development/health", "/hash"), hash_of(yard_with_crate(9)));
  }
};

TEST_F(ArchiveTest, ADamagedSnapshotStopsOnlyWhatNeedsItAndIsLeftAsItIs) {
  // A world that another room runs is in memory, and is not read again.
  const std::string played = yard_with_crate(5);
  serve_editor();
  ASSERT_EQ(apply(played).code, 0);
  const std::string token = open_session("development");
  ScriptedPlayer(address.port, token).say(KeyframeRequest{});
  wait_until("she has left", [&] { return read("/api/development/health", "/travelers") == "0"; });
  std::string renamed = yard();
  renamed.replace(renamed.find("test"), 4, "else");
  ASSERT_EQ(apply(renamed).code, 1);
  ASSERT_EQ(apply(yard_with_crate(1)).code, 0);
  server->stop(SIGTERM);
  for (const std::string& world : {played, renamed}) folder.write(snapshot_of(world), "torn");

  serve_editor();
  EXPECT_EQ(get("/readyz").status, 200);
  EXPECT_EQ(ScriptedPlayer(address.port, open_session("development")).load.offer.document.hex(),
            hash_of(yard_with_crate(1)));
  EXPECT_THAT(get(concat("/api/development/revisions/", hash_of(renamed), "/world")),
              IsError(500, "corrupt", snapshot_of(renamed) + " is damaged"));
  EXPECT_THROW(ScriptedPlayer(address.port, token), std::runtime_error);
  EXPECT_THAT(server->err(), HasSubstr(snapshot_of(played) + " is damaged"));
  EXPECT_THAT(darkwind({"verify", folder / "data"}), ExitsWithError(snapshot_of(renamed)));
  EXPECT_EQ(folder.read(snapshot_of(renamed)), "torn");

  ASSERT_EQ(apply(played).code, 0);
  EXPECT_EQ(ScriptedPlayer(address.port, token).player, PlayerId{1});
}

TEST_F(ArchiveTest, ADamagedHeadStopsOnlyTheDevelopmentRoom) {
  serve_editor();
  ASSERT_EQ(apply(yard_with_crate(1)).code, 0);
  server->stop(SIGTERM);
  folder.write(snapshot_of(yard_with_crate(1)), "torn");
  expect_broken_until_applied(snapshot_of(yard_with_crate(1)) + " is damaged");
}

TEST_F(ArchiveTest, ADamagedPublishedSnapshotStopsOnlyItsOwnRoom) {
  serve_editor();
  ASSERT_EQ(apply(yard_with_crate(1)).code, 0);
  folder.write(snapshot_of(yard(), "published"), "torn");
  serve_editor();
  EXPECT_THAT(get("/api/rooms/default/health"), IsError(503, "unavailable", "is damaged"));
  EXPECT_EQ(get("/api/development/health").status, 200);
}

TEST_F(ArchiveTest, ARoomRunsFromAPlainSnapshotWhichTheNextApplyCompacts) {
  serve_editor();
  server->stop(SIGTERM);
  remove(folder / snapshot_of(yard()));
  const Path plain =
      folder.write(Path(snapshot_of(yard())).replace_extension().native(), must(read_document(yard())).text);
  serve_editor();
  EXPECT_EQ(read("/api/development/health", "/hash"), hash_of(yard()));
  EXPECT_FALSE(holds(yard()));

  ASSERT_EQ(apply(yard_with_crate(1)).code, 0);
  EXPECT_TRUE(holds(yard()) && !exists(plain));
  EXPECT_EQ(development("/history/count"), "2");
}

TEST_F(ArchiveTest, ALinkStopsTheStart) {
  serve_editor();
  server->stop(SIGTERM);
  rename(folder / snapshot_of(yard()), folder / "elsewhere");
  create_symlink(folder / "elsewhere", folder / snapshot_of(yard()));
  EXPECT_THAT(darkwind(serve_arguments({})),
              AllOf(ExitsWithError(snapshot_of(yard()) + " is a link"), ExitsWithError("move it out")));
}

TEST_F(ArchiveTest, AMissingHeadStopsNeitherTheServerNorAGoodApply) {
  serve_editor();
  ASSERT_EQ(apply(yard_with_crate(1)).code, 0);
  server->stop(SIGTERM);
  remove(folder / snapshot_of(yard_with_crate(1)));
  expect_broken_until_applied("holds no revision " + hash_of(yard_with_crate(1)));
}

TEST_F(ArchiveTest, NorDoesAHeadWhoseModelIsMissing) {
  serve_editor();
  folder.write("sail.gltf", triangle_model());
  ASSERT_EQ(apply(yard_with_sail("file", "sail.gltf")).code, 0);
  const std::string model = read("/api/development/world", "/models/0/sha256");
  server->stop(SIGTERM);
  remove(folder / "data/assets" / model);
  expect_broken_until_applied(model);
}

TEST_F(ArchiveTest, NorDoesAHeadThatNoLongerCompiles) {
  serve_editor();
  server->stop(SIGTERM);
  const Document outdated = must(read_document(yard(R"({"id": "orb", "position": [0, 0, 0], "shape": "torus"})")));
  {
    const auto data = must(DataFolder::open(folder / "data"));
    Ledger& ledger = data->stores().ledger;
    must(data->stores().development.put(outdated.text));
    must(ledger.commit("development", {.epoch = must(ledger.claim_room("development")).epoch,
                                       .head = RoomHead{.document = outdated.hash}}));
  }
  expect_broken_until_applied("objects[1].shape");
}

TEST_F(ArchiveTest, AStoryThatCannotBeReadIsGivenUpOnlyOnRequest) {
  serve_editor();
  open_session("development");
  server->stop(SIGTERM);
  {
    const auto data = must(DataFolder::open(folder / "data"));
    Ledger& ledger = data->stores().ledger;
    must(
        ledger.commit("development", {.epoch = must(ledger.claim_room("development")).epoch, .state = {Bytes(40, 7)}}));
  }
  serve_editor();
  for (const std::string& world : {yard(), yard_with_crate(1)})
    EXPECT_THAT(apply(world), ExitsWithError("add --restart"));
  Words restarting = apply_arguments(yard());
  restarting.emplace_back("--restart");
  ASSERT_EQ(darkwind(restarting).code, 0);
  serve_editor();
  EXPECT_EQ(json_at(post("/api/development/session").text(), "/player"), "2");
}

TEST_F(ArchiveTest, WhenFullItRefusesNewRevisionsButPlaysOnAndAppliesRetainedOnes) {
  serve({"--editor", "--editor-key", kKey, "--start-development"}, {"DW_HISTORY_REVISIONS=2"});
  ASSERT_EQ(apply(yard_with_crate(1)).code, 0);
  EXPECT_THAT(author("POST", "development", save(yard_with_crate(2))),
              AllOf(IsError(507, "archive_full", "2 of 2"), IsError(507, "archive_full", "darkwind prune")));
  EXPECT_EQ(development("/active/hash"), hash_of(yard_with_crate(1)));
  EXPECT_EQ(post("/api/development/session").status, 200);
  EXPECT_THAT(apply(yard_with_crate(3), {"--replace"}), ExitsWithError("darkwind prune"));
  EXPECT_EQ(apply(yard(), {"--replace"}).code, 0);
  EXPECT_TRUE(holds(yard_with_crate(1)));

  // A lower limit evicts nothing either.
  serve({"--editor", "--editor-key", kKey, "--history-revisions", "1"});
  EXPECT_EQ(development("/history/count"), "2");
  EXPECT_EQ(apply(yard_with_crate(1)).code, 0);
}

TEST_F(ArchiveTest, ItsLimitsComeFromAFlagOrElseAVariable) {
  const auto limits = [&](Words flags, Words environment) {
    flags.insert(flags.end(), {"--editor", "--editor-key", kKey});
    serve(flags, std::move(environment));
    return concat(development("/history/maxCount"), " in ", development("/history/maxBytes"));
  };
  const Words variables = {"DW_HISTORY_REVISIONS=5", "DW_HISTORY_MIB=1"};
  EXPECT_EQ(limits({}, {}), concat(UINT32_MAX, " in ", 1LL << 32));
  EXPECT_EQ(limits({}, variables), concat("5 in ", 1 << 20));
  EXPECT_EQ(limits({"--history-revisions", "7", "--history-mib", "8192"}, variables), concat("7 in ", 1LL << 33));
  EXPECT_THAT(darkwind(serve_arguments({"--history-mib", "0"})), ExitsWithError("--history-mib"));
}

TEST_F(ArchiveTest, PruneSparesWhatARoomOrAJourneyRefersTo) {
  serve_editor();
  ASSERT_EQ(apply(yard_with_crate(1)).code, 0);
  open_session("development");
  for (const int height : {2, 3}) ASSERT_EQ(apply(yard_with_crate(height)).code, 0);
  server->stop(SIGTERM);

  const std::string size = concat(file_size(folder / snapshot_of(yard_with_crate(2))));
  const Exit rehearsal = prune({"--dry-run", "--json"});
  EXPECT_EQ(json_at(rehearsal.out, "/pruned"), concat("[\"", hash_of(yard_with_crate(2)), "\"]"));
  EXPECT_EQ(json_at(rehearsal.out, "/bytes"), size);
  EXPECT_TRUE(holds(yard_with_crate(2)));

  const Exit pruned = prune();
  EXPECT_THAT(pruned.out, HasSubstr("Removed 1 of 4 revisions"));
  EXPECT_FALSE(holds(yard_with_crate(2)));
  EXPECT_TRUE(holds(yard()) && holds(yard_with_crate(1)) && holds(yard_with_crate(3)));
  EXPECT_EQ(json_at(prune({"--json"}).out, "/pruned"), "[]");

  serve_editor();
  EXPECT_EQ(development("/history/count"), "3");
  EXPECT_EQ(get(concat("/api/development/revisions/", hash_of(yard_with_crate(2)), "/world")).status, 404);
}

TEST_F(ArchiveTest, PruneSparesAPlaytestAndTheDraftsHistory) {
  serve_editor();
  for (const int height : {1, 2, 3}) ASSERT_EQ(apply(yard_with_crate(height)).code, 0);
  const std::string playtest = json_at(author("POST", "playtests", R"({"revision": 2})").text(), "/id");
  server->stop(SIGTERM);
  EXPECT_EQ(json_at(prune({"--json"}).out, "/pruned"), concat("[\"", hash_of(yard_with_crate(2)), "\"]"));

  serve_editor();
  EXPECT_EQ(read("/api/rooms/" + playtest + "/health", "/hash"), hash_of(yard_with_crate(1)));
  EXPECT_EQ(hash_of(json_at(author("GET", "revisions/3").text(), "/document")), hash_of(yard_with_crate(2)));
}

TEST_F(ArchiveTest, PruneLeavesASparedRevisionThePartsThatItSharedWithAPrunedOne) {
  serve_editor();
  ASSERT_EQ(apply(yard_with_crate(1)).code, 0);
  open_session("development");
  const std::string place = read("/api/development/content/manifest", "/places/0/sha256");
  std::string retitled = yard_with_crate(1);
  retitled.replace(retitled.find("Test"), 4, "Else");
  for (const std::string& world : {retitled, yard_with_crate(2)}) ASSERT_EQ(apply(world).code, 0);
  server->stop(SIGTERM);

  ASSERT_EQ(prune().code, 0);
  EXPECT_FALSE(holds(retitled));
  serve_editor();
  EXPECT_EQ(sha256(get("/api/content/" + place).text()).hex(), place);
}

TEST_F(ArchiveTest, ThousandsOfSmallRevisionsDoNotFillIt) {
  serve_editor();
  server->stop(SIGTERM);
  for (int height = 1; height <= 1100; ++height) {
    folder.write(snapshot_of(yard_with_crate(height)),
                 as_text(gzip(as_bytes(must(read_document(yard_with_crate(height))).text))));
  }
  serve_editor();
  EXPECT_EQ(apply(yard_with_crate(-1)).code, 0);
  EXPECT_EQ(development("/history/count"), "1102");
}

TEST_F(ArchiveTest, PruneMakesRoomUnderARunningServer) {
  serve({"--editor", "--editor-key", kKey, "--start-development", "--history-revisions", "3"});
  for (const int height : {1, 2}) ASSERT_EQ(apply(yard_with_crate(height)).code, 0);
  ASSERT_THAT(apply(yard_with_crate(3)), ExitsWithError("darkwind prune"));

  EXPECT_EQ(json_at(prune({"--json"}).out, "/pruned"), concat("[\"", hash_of(yard_with_crate(1)), "\"]"));
  EXPECT_EQ(development("/history/count"), "2");
  EXPECT_EQ(get(concat("/api/development/revisions/", hash_of(yard_with_crate(1)), "/world")).status, 404);
  EXPECT_EQ(apply(yard_with_crate(3)).code, 0);
  EXPECT_EQ(darkwind({"verify", folder / "data"}).code, 0);
}

TEST_F(ArchiveTest, PruneSparesARevisionThatPlayersArePreparingEvenOnceTheDraftHasMovedOn) {
  serve_editor();
  const ScriptedPlayer ada(address.port, open_session("development"));
  ASSERT_EQ(author("POST", "development", save(yard_with_crate(1))).status, 200);
  save(yard_with_crate(2));
  EXPECT_EQ(json_at(prune({"--json"}).out, "/pruned"), "[]");
  ada.prepare();
  wait_until("it is live", [&] { return development("/operation/state") == "live"; });
  serve_editor();
  EXPECT_EQ(read("/api/development/health", "/hash"), hash_of(yard_with_crate(1)));
}

TEST_F(ArchiveTest, PruneMakesNoDataFolder) {
  EXPECT_THAT(prune(), ExitsWithError("is not a data folder"));
  EXPECT_FALSE(exists(folder / "data"));
}

}  // namespace
}  // namespace dw
