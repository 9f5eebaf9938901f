#include "gltf_builder.h"
#include "import/asset_format.h"
#include "import/files/drop.h"

namespace dw {
namespace {

using testing::ElementsAre;

/// A .gltf that is dropped together with other files.
class Upload : public testing::Test {
 protected:
  struct PackedUpload {
    Bytes bytes;
    std::set<size_t> used;
  };

  Result<PackedUpload> pack(std::string_view name, const std::string& uri, std::vector<NamedFile> others) {
    file.root.at("buffers").at(0).as_object()["uri"] = uri;
    const std::string text = canonical_json(file.root);
    others.push_back({name, as_bytes(text)});
    PackedUpload packed;
    packed.bytes = DW_TRY(pack_upload(AssetKind::Model, others, others.size() - 1, packed.used));
    return packed;
  }

  GltfBuilder file;
  const Bytes other_bytes = Bytes(file.binary.size(), 1);
};

TEST_F(Upload, FindsAFileWhateverItsNameAndWhereverTheDropPutIt) {
  const std::pair<const char*, const char*> names[] = {
      {"kit/a b.bin", "a%20b.bin"},  {"kit/木.bin", "%E6%9C%A8.bin"}, {"kit/100%25.bin", "100%25.bin"},
      {"kit/A.BIN", "a.bin"},        {"kit/a.bin", "data/a.bin"},     {"kit\\data\\a.bin", "data/a.bin"},
      {"all/a.bin", "../all/a.bin"},
  };
  for (const auto& [name, uri] : names) {
    const PackedUpload packed = must(pack("kit/шар.gltf", uri, {{"kit/notes.txt", {}}, {name, file.binary}}));
    EXPECT_THAT(packed.used, ElementsAre(1)) << uri;
    EXPECT_EQ(must(import_model(packed.bytes)).collision_indices.size(), 3U) << uri;
  }
}

TEST_F(Upload, NeverTakesAnotherModelsFileOrGuessesBetweenTwo) {
  EXPECT_THAT(must(pack("a/m.gltf", "m.bin", {{"b/m.bin", other_bytes}, {"a/m.bin", file.binary}})).used,
              ElementsAre(1));
  EXPECT_THAT(pack("a/m.gltf", "m.bin", {{"b/m.bin", other_bytes}}),
              FailsWith(ErrorCode::NotFound, R"("m.bin" is missing)"));
  EXPECT_THAT(pack("m.gltf", "m.bin", {{"a/m.bin", file.binary}, {"b/m.bin", other_bytes}}),
              FailsWith(ErrorCode::Invalid, R"(2 of the files could be "m.bin")"));

  file.set("/images", R"([{"uri": "day/sky.png"}, {"uri": "night/sky.png"}])");
  EXPECT_THAT(pack("m.gltf", "m.bin", {{"m.bin", file.binary}, {"sky.png", png(1, 1)}}),
              FailsWith(ErrorCode::Invalid, R"(needs both "day/sky.png" and "night/sky.png")"));
}

TEST_F(Upload, TheAssetsGoByTheirNamesWithModelsFirstAndInTheirBestFormat) {
  const auto find = [](std::initializer_list<std::string_view> names) {
    std::vector<NamedFile> files;
    for (const std::string_view name : names) files.push_back({.name = name});
    return find_assets(files) | std::views::transform(&FoundAsset::file) | std::ranges::to<std::vector>();
  };
  EXPECT_THAT(find({"a.png", "b.GLB", "c.gltf.glb", "d.gltf", "gltf"}), ElementsAre(1, 2, 3, 0));
  EXPECT_THAT(find({"obj/a.obj", "fbx/a.fbx", "gltf/a.gltf.glb", "b.obj", "b.mtl"}), ElementsAre(2, 3));
  EXPECT_THAT(find({"a.blend", "b"}), ElementsAre(0, 1));
}

}  // namespace
}  // namespace dw
