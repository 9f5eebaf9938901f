#include "import/files/zip.h"
#include "merge/references.h"
#include "team.h"

namespace dw {
namespace {

using testing::HasSubstr;

class Pull : public TeamTest {
 protected:
  Pull() { serve_editor(); }

  std::string checked_hash(const std::string& clone) const {
    const Exit checked = darkwind({"check", folder / clone / "world.json", "--json"});
    return checked.code == 0 ? json_at(checked.out, "/hash") : checked.err;
  }

  void import(const std::string& file, std::string_view node, Words flags = {}) const {
    flags.insert(flags.begin(),
                 {"import", folder.write(file, triangle_model(node)), "--url", url, "--editor-key", kKey});
    ASSERT_THAT(darkwind(flags), Succeeds());
  }

  std::string files_in(const std::string& clone) const {
    std::set<std::string> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / clone)) {
      if (entry.is_regular_file()) paths.insert(entry.path().lexically_relative(folder / clone));
    }
    std::string listed;
    for (const std::string& path : paths) listed += path + ' ';
    return listed;
  }
};

TEST_F(Pull, ANewFolderHasTheDraftAndItsModelsUnderTheirOwnNames) {
  import("Main Sail.gltf", "sail", {"--id", "sail", "--place", "yard"});
  const std::string unpacked = triangle_model("jib");
  ASSERT_EQ(author("PUT", "assets/" + sha256(unpacked).hex(), unpacked).status, 200);
  edit_draft([&](json::value& world) {
    world.at("models").get_array().push_back(json::object{{"id", "../jib"}, {"sha256", sha256(unpacked).hex()}});
  });
  ASSERT_THAT(run("pull", "one"), Succeeds());
  EXPECT_EQ(files_in("one"), "models/Main Sail.glb models/_._jib.gltf world.json world.json.base ");
  EXPECT_EQ(checked_hash("one"), at("draft", "/hash"));
  EXPECT_THAT(file_of("one"), testing::StartsWith("{\n  \"format\": 1,\n  \"id\": \"test\",\n"));

  const std::string before = file_of("one") + folder.read("one/world.json.base");
  EXPECT_THAT(run("pull", "one").out, HasSubstr("already has revision 3"));
  EXPECT_EQ(file_of("one") + folder.read("one/world.json.base"), before);
}

TEST_F(Pull, AnExistingFileKeepsItsLayoutEncodingAndOwnEdits) {
  const auto written = [](std::string_view more) {
    return concat("\xEF\xBB\xBF// Ours.\r\n",
                  yard(concat("\r\n  // Not applied yet.\r\n  ", thing("f"), more, "\r\n")));
  };
  folder.write("one/world.json", written(""));
  put_in_draft("a");
  const Exit pulled = run("pull", "one");
  EXPECT_THAT(pulled.out, testing::AllOf(HasSubstr("\"a\" (Ada, revision 2)"), HasSubstr("created object \"f\"")))
      << pulled.err;
  EXPECT_EQ(file_of("one"),
            written("\r\n  {\"id\": \"a\", \"shape\": \"box\", \"position\": [29, 1, 20], \"scale\": [1, 2, 1]},"));
  EXPECT_EQ(draft(), "a1");
  EXPECT_THAT(run("apply", "one"), Succeeds());
  EXPECT_EQ(draft(), "a1 f1");
}

TEST_F(Pull, AClashOrAFileThatCannotBeReadIsLeftAlone) {
  ASSERT_THAT(apply_in("one", thing("a") + thing("b")), Succeeds());
  put_in_draft("a", 2);
  folder.write("one/world.json", yard(thing("a", 3)));
  EXPECT_THAT(run("pull", "one"), ExitsWithError("object \"a\": position"));
  EXPECT_EQ(files_in("one") + file_of("one"), "world.json " + yard(thing("a", 3)));
  EXPECT_THAT(run("pull", "one", {"--prefer", "draft"}), Succeeds());
  EXPECT_EQ(things_in(file_of("one")), "a2");

  folder.write("two/world.json", "{\"half\": ");
  EXPECT_THAT(run("pull", "two"), ExitsWithError("world.json: line 1"));
  EXPECT_EQ(file_of("two"), "{\"half\": ");
}

TEST_F(Pull, AnOlderCloneGetsWhatWasAppliedFromAnother) {
  folder.write("old/world.json", yard());
  ASSERT_THAT(apply_in("new", thing("f")), Succeeds());
  EXPECT_THAT(run("pull", "old"), Succeeds());
  EXPECT_EQ(things_in(file_of("old")), "f1");
}

TEST_F(Pull, AFreshCloneOfAPulledFileCanMoveOrRemoveWhatWasPulled) {
  ASSERT_THAT(apply_in("one", ""), Succeeds());
  put_in_draft("a");
  ASSERT_THAT(run("pull", "one"), Succeeds());
  put_in_draft("b");
  EXPECT_THAT(apply_in("older", thing("f")), Succeeds());
  EXPECT_EQ(draft(), "a1 b1 f1") << "a pull into one clone is none into another";

  edit_file("one", [](json::array& objects) { objects.back().at_pointer("/position/1") = 2; });
  folder.write("unmarked/world.json", file_of("one"));
  EXPECT_THAT(run("apply", "unmarked"), Succeeds());
  EXPECT_EQ(draft(), "a2 b1 f1");

  edit_file("one", [](json::array& objects) { objects.pop_back(); });
  copy_clone("one", "job");
  EXPECT_THAT(run("apply", "job"), Succeeds());
  EXPECT_EQ(draft(), "b1 f1");
}

TEST_F(Pull, AFileThatIsPutBackAfterAPullTakesNothingOutOfTheDraft) {
  ASSERT_THAT(apply_in("one", thing("f")), Succeeds());
  put_in_draft("a");
  put_in_draft("b");
  ASSERT_THAT(run("pull", "one"), Succeeds());
  EXPECT_THAT(apply_in("one", thing("f", 2)).err, HasSubstr("older version"));
  EXPECT_EQ(draft(), "a1 b1 f2");
  EXPECT_THAT(run("pull", "one"), Succeeds());
  EXPECT_EQ(checked_hash("one"), at("draft", "/hash"));
}

TEST_F(Pull, AModelThatWasImportedAgainTakesItsFileButNeverAnothers) {
  import("sail.gltf", "first");
  ASSERT_THAT(run("pull", "one"), Succeeds());
  folder.write("one/models/jib.glb", "notes of ours");
  import("sail.gltf", "second");
  import("jib.gltf", "third");
  ASSERT_THAT(run("pull", "one"), Succeeds());
  EXPECT_EQ(files_in("one"), "models/jib-2.glb models/jib.glb models/sail.glb world.json world.json.base ");
  EXPECT_EQ(folder.read("one/models/jib.glb"), "notes of ours");
  EXPECT_EQ(checked_hash("one"), at("draft", "/hash"));

  folder.write("one/models/sail.glb", triangle_model("ours"));
  import("sail.gltf", "fourth");
  EXPECT_THAT(run("pull", "one"), ExitsWithError("model \"sail\": sha256"));
  ASSERT_THAT(run("pull", "one", {"--prefer", "draft"}), Succeeds());
  EXPECT_EQ(folder.read("one/models/sail.glb"), triangle_model("ours"));
  EXPECT_EQ(checked_hash("one"), at("draft", "/hash"));
}

TEST_F(Pull, TheZipIsThatFolderAndOpensAgainWithWhatItWasBasedOn) {
  import("sail.gltf", "sail", {"--place", "yard"});
  ASSERT_THAT(run("pull", "pulled"), Succeeds());
  ZippedFiles zipped;
  for (const auto& [path, bytes] : must(read_zip(as_bytes(author("POST", "zip").text()), {9, SIZE_MAX}))) {
    folder.write("unzipped/" + path, as_text(bytes));
    zipped["My game/" + path] = bytes;
  }
  EXPECT_EQ(files_in("unzipped") + file_of("unzipped"), files_in("pulled") + file_of("pulled"));
  EXPECT_EQ(checked_hash("unzipped"), at("draft", "/hash"));

  put_in_draft("a");
  const auto unzip = [&] { return author("POST", "unzip", std::string(as_text(must(write_zip(zipped))))); };
  zipped["My game/models/sail.glb"] = to_bytes(as_bytes(triangle_model("new")));
  const std::string opened(unzip().text());
  EXPECT_EQ(hash_of(json_at(opened, "/base")), at("revisions/2", "/hash"));
  EXPECT_EQ(at("assets/" + json_at(opened, "/document/models/0/sha256") + "/facts", "/nodes/0"), "new");

  zipped["Other/world.json"] = {};
  EXPECT_THAT(unzip(), IsError(422, "invalid", "could be the world"));
  zipped.erase("Other/world.json");
  zipped.erase("My game/models/sail.glb");
  EXPECT_THAT(unzip(), IsError(422, "invalid", "\"models/sail.glb\" is not in the ZIP file"));
}

}  // namespace
}  // namespace dw
