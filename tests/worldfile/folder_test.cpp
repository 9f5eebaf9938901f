#include "base/decode_text.h"
#include "import/files/zip.h"
#include "support/results.h"
#include "worldfile/asset_paths.h"
#include "worldfile/pull_mark.h"

namespace dw {
namespace {

Bytes bytes_of(std::string_view text) { return to_bytes(as_bytes(text)); }

std::string path_for(std::string_view id, const std::vector<std::string>& origins, std::string_view taken = "") {
  return choose_asset_path({.id = std::string(id)}, origins, as_bytes("glTF"),
                           [&](const std::string& path) { return path != taken; });
}

TEST(ModelPaths, AModelGoesUnderTheNameThatItCameBy) {
  EXPECT_EQ(path_for("tree", {"art/Old Oak.GLB"}), "art/Old Oak.GLB");
  EXPECT_EQ(path_for("tree", {"models/kit/oak.gltf"}), "models/kit/oak.glb");
  EXPECT_EQ(path_for("elm", {"models/oak.glb", "models/elm.glb"}), "models/elm.glb");
  EXPECT_EQ(path_for("tree", {}), "models/tree.glb");
  EXPECT_EQ(path_for("tree", {}, "models/tree.glb"), "models/tree-2.glb");
}

TEST(ModelPaths, NoNameLeadsOutOfTheFolderOrOntoAnotherKindOfFile) {
  EXPECT_EQ(path_for("../../a:b", {}), "models/_._.._a_b.glb");
  EXPECT_EQ(path_for("tree", {"world.json"}), "world.glb");
  for (const char* origin : {"../oak.glb", "/etc/oak.glb", "a/../../oak.glb", ".git/oak.glb", "C:\\art\\oak.glb"}) {
    EXPECT_EQ(path_for("tree", {origin}), "models/oak.glb") << origin;
  }
}

TEST(PullMark, BothIdsOfAConflictInGitAreRead) {
  const std::string one(32, 'a');
  const std::string other(32, '1');
  EXPECT_THAT(must(read_pull_mark(as_bytes(write_pull_mark(one)))), testing::ElementsAre(one));
  const std::string conflict =
      concat("\xEF\xBB\xBF<<<<<<< HEAD\r\n", one, "\r\n=======\r\n", other, "\r\n>>>>>>> ", std::string(40, 'f'));
  EXPECT_THAT(must(read_pull_mark(as_bytes(conflict))), testing::ElementsAre(one, other));
}

TEST(Text, IsWrittenBackInTheEncodingThatItHad) {
  using namespace std::string_view_literals;
  EXPECT_EQ(encode_text_like(as_bytes("\xFF\xFE{\0"sv), "é"), bytes_of("\xFF\xFE\xE9\0"sv));
  EXPECT_EQ(encode_text_like(as_bytes("\xEF\xBB\xBF{"), "é"), bytes_of("\xEF\xBB\xBFé"));
  EXPECT_EQ(encode_text_like({}, "é"), bytes_of("é"));
}

TEST(Zip, GivesBackItsFilesButNotWhatASystemAdded) {
  const ZippedFiles wanted = {{"game/é.json", bytes_of("{}")}, {"game/models/empty", {}}};
  const Bytes zip = must(write_zip({{"./game/é.json", bytes_of("{}")},
                                    {"game\\models\\empty", {}},
                                    {"game/.git/HEAD", {}},
                                    {"__MACOSX/game/x", {}}}));
  EXPECT_EQ(must(read_zip(zip, {2, 100})), wanted);
}

TEST(Zip, OneThatIsDamagedOrTooLargeIsRefused) {
  Bytes zip = must(write_zip({{"a", Bytes(size_t{2} << 20, 7)}, {"b", {}}}));
  constexpr ZipLimits kRoomy{9, size_t{9} << 20};
  EXPECT_THAT(read_zip(zip, {9, size_t{1} << 20}), FailsWith(ErrorCode::Limit, "more than 1 MiB"));
  EXPECT_THAT(read_zip(zip, {1, kRoomy.bytes}), FailsWith(ErrorCode::Limit, "more than 1 files"));
  EXPECT_THAT(read_zip(ByteView(zip).first(zip.size() / 2), kRoomy), FailsWith(ErrorCode::Invalid, "ZIP"));
  EXPECT_THAT(read_zip(as_bytes("{}"), kRoomy), FailsWith(ErrorCode::Invalid, "ZIP"));
  zip[as_text(zip).find("PK\x01\x02") + 16] ^= 1;  // The first file's checksum.
  EXPECT_THAT(read_zip(zip, kRoomy), FailsWith(ErrorCode::Invalid, R"("a" is damaged)"));
}

}  // namespace
}  // namespace dw
