#include "program.h"

namespace dw {
namespace {

class LostLedger : public ServerTest {
 protected:
  LostLedger() {
    serve_editor();
    open_session("development");
  }

  std::map<std::string, Digest> list_files() const {
    std::map<std::string, Digest> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / "data")) {
      if (entry.is_regular_file()) files[entry.path()] = sha256(must(read_named_file(entry.path(), SIZE_MAX)));
    }
    return files;
  }

  void expect_refused(const std::string& cause) const {
    const auto before = list_files();
    const auto refused =
        testing::AllOf(ExitsWithError("ledger.sqlite is " + cause), ExitsWithError("darkwind restore"));
    EXPECT_THAT(darkwind(serve_arguments({})), refused);
    EXPECT_THAT(darkwind({"verify", folder / "data"}), refused);
    EXPECT_THAT(darkwind({"backup", folder / "copy", "--data-dir", folder / "data"}), refused);
    EXPECT_EQ(darkwind({"prune", "--data-dir", folder / "data"}).code, 1);
    EXPECT_EQ(list_files(), before);
  }
};

TEST_F(LostLedger, OneThatIsCutOrDeletedStopsTheStartAndNothingChanges) {
  server->stop(SIGTERM);
  const std::string sound = folder.read("data/ledger.sqlite");
  for (const auto& [size, cause] :
       {std::pair<size_t, std::string>{0, "empty"}, {50, "empty or cut short"}, {sound.size() / 2, "damaged"}}) {
    folder.write("data/ledger.sqlite", sound.substr(0, size));
    expect_refused(cause);
  }
  remove(folder / "data/ledger.sqlite");
  expect_refused("missing");

  folder.write("data/ledger.sqlite", sound);
  serve_editor();
  EXPECT_EQ(json_at(post("/api/development/session").text(), "/player"), "2");
}

TEST_F(LostLedger, TheLogOfACrashedServerIsKeptBesideAnEmptyOne) {
  server->stop(SIGKILL);
  folder.write("data/ledger.sqlite", "");
  expect_refused("empty");
}

TEST_F(LostLedger, SoDoesOneWhoseLogIsGoneWithAllThatItHeld) {
  server->stop(SIGKILL);
  for (const char* file : {"data/ledger.sqlite-wal", "data/ledger.sqlite-shm"}) remove(folder / file);
  expect_refused("empty");
}

TEST_F(LostLedger, NoWorldIsSeededOverARestoreThatWasCutShort) {
  server->stop(SIGTERM);
  rename(folder / "data", folder / "backup");
  // A start that fails leaves an empty ledger, as a restore does before its last step.
  folder.write("world.json", "{");
  ASSERT_EQ(darkwind(serve_arguments({})).code, 1);
  copy(folder / "backup/development/revisions", folder / "data/development/revisions");
  folder.write("world.json", yard());
  EXPECT_THAT(darkwind(serve_arguments({})), ExitsWithError("no world was seeded over it"));
  EXPECT_EQ(darkwind({"restore", folder / "backup", "--data-dir", folder / "data"}).code, 0);
}

}  // namespace
}  // namespace dw
