#include <fstream>

#include <unistd.h>

#include "cli/commands/inspect.h"
#include "gltf_builder.h"
#include "import/asset_format.h"

namespace dw {
namespace {

namespace fs = std::filesystem;

class AssetFiles : public testing::Test {
 protected:
  ~AssetFiles() override { fs::remove_all(outside); }

  fs::path write(const std::string& name, ByteView bytes) const {
    fs::path path = folder / name;
    fs::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << as_text(bytes);
    return path;
  }

  Result<Bytes> pack_gltf() const {
    return pack_file(AssetKind::Model, write("модель 1.gltf", as_bytes(canonical_json(file.root))));
  }

  Result<Bytes> pack_with_buffer_at(const std::string& uri) {
    file.root.at("buffers").at(0).as_object()["uri"] = uri;
    return pack_gltf();
  }

  Result<std::string> inspect(const InspectOptions& options) const {
    return inspect_model(write("model.glb", file.glb()), options);
  }

  const fs::path outside = fs::temp_directory_path() / concat("darkwind-import-", getpid());
  const fs::path folder = outside / "model";
  GltfBuilder file;
};

TEST_F(AssetFiles, NamesMayHoldSpacesEscapesAndAnyScript) {
  const std::pair<const char*, const char*> names[] = {
      {"a b.bin", "a%20b.bin"},    {"c d.bin", "c d.bin"},      {"木.bin", "%E6%9C%A8.bin"},
      {"шар.bin", "шар.bin"},      {"100%.bin", "100%.bin"},    {"%41.bin", "%41.bin"},
      {"sub/e.bin", "sub\\e.bin"}, {"f.bin", "./sub/../f.bin"}, {"#+?.bin", "%23+%3F.bin"},
  };
  for (const auto& [name, uri] : names) {
    write(name, file.binary);
    EXPECT_EQ(must(import_model(must(pack_with_buffer_at(uri)))).collision_indices.size(), 3U) << uri;
  }
}

TEST_F(AssetFiles, NothingOutsideTheFolderIsRead) {
  write("../model-other/a.bin", file.binary);
  const fs::path inside = write("inside.bin", file.binary);
  fs::create_symlink(outside / "model-other/a.bin", folder / "link.bin");
  fs::create_directory_symlink(outside / "model-other", folder / "linked");
  fs::create_symlink(inside, folder / "alias.bin");

  for (const char* uri : {"../model-other/a.bin", "%2E%2E%2Fmodel-other/a.bin", "..\\model-other\\a.bin", "link.bin",
                          "linked/a.bin", "../absent.bin"}) {
    EXPECT_THAT(pack_with_buffer_at(uri), FailsWith(ErrorCode::Invalid, "outside the model's folder")) << uri;
  }
  for (const std::string& uri :
       {inside.string(), "file://" + inside.string(), std::string("C:\\a.bin"), std::string("inside.bin%00.png")}) {
    EXPECT_THAT(pack_with_buffer_at(uri), FailsWith(ErrorCode::Invalid, "a URL or an absolute path")) << uri;
  }
  EXPECT_THAT(pack_with_buffer_at("."), FailsWith(ErrorCode::Invalid, "cannot be read"));
  EXPECT_TRUE(pack_with_buffer_at("alias.bin").has_value());
}

TEST_F(AssetFiles, AMissingFileIsNamed) {
  EXPECT_THAT(pack_file(AssetKind::Model, folder / "a.glb"), FailsWith(ErrorCode::NotFound, "does not exist"));
  EXPECT_THAT(pack_with_buffer_at("a.bin"), FailsWith(ErrorCode::NotFound, R"(buffers[0].uri: "a.bin" is missing)"));
  write("a.bin", file.binary);
  file.set("/images/0/uri", R"("old%20bark.png")");
  EXPECT_THAT(pack_gltf(), FailsWith(ErrorCode::NotFound, R"(images[0].uri: "old bark.png" is missing)"));
}

TEST_F(AssetFiles, PackingEmbedsImagesOnceAndLeavesNodesAlone) {
  const Bytes image = png(9000, 1);
  write("bark.jpg", image);
  file.set("/images", R"([{"uri": "bark.jpg"}, {"uri": "bark.jpg"}])").set("/textures/0/source", "1");
  const Bytes packed = must(pack_file(AssetKind::Model, write("model.glb", file.glb())));

  const gltf::Container container = must(gltf::open_container(packed));
  EXPECT_EQ(container.root.at("nodes"), file.root.at("nodes"));
  EXPECT_EQ(canonical_json(container.root.at("images").at(1)),
            R"({"bufferView":2,"mimeType":"image/png","name":"bark.jpg"})");
  EXPECT_EQ(as_text(container.binary.value()), concat(as_text(file.binary), as_text(image)));
  EXPECT_THAT(import_model(packed), FailsWith(ErrorCode::Limit, R"("bark.jpg" is 9000 × 1 px)"));
}

TEST_F(AssetFiles, PackingMovesMeshoptRangesAndKeepsTheFallbackBuffer) {
  // Three indices, 0, 1 and 2, as a meshopt index sequence.
  write("indices.bin", Bytes{0xD1, 0, 4, 4, 0, 0, 0, 0});
  write("positions.bin", file.binary);
  file.set("/buffers", R"([{"byteLength": 6}, {"uri": "positions.bin", "byteLength": 36},
      {"uri": "indices.bin", "byteLength": 8}])");
  file.set("/bufferViews", R"([{"buffer": 1, "byteLength": 36}, {"buffer": 0, "byteLength": 6, "extensions":
      {"EXT_meshopt_compression": {"buffer": 2, "byteLength": 8, "byteStride": 2, "count": 3, "mode": "INDICES"}}}])");
  file.set("/accessors/1", R"({"bufferView": 1, "type": "SCALAR", "componentType": 5123, "count": 3})");
  file.primitive("/indices", "1");

  const Bytes packed = must(pack_gltf());
  EXPECT_EQ(must(import_model(packed)).collision_positions.size(), 3U);
  EXPECT_EQ(canonical_json(must(gltf::open_container(packed)).root.at("buffers")),
            R"([{"byteLength":44},{"byteLength":6}])");
}

TEST_F(AssetFiles, InspectDescribesAModelToPeopleAndToScripts) {
  file.set("/nodes", R"([{"name": "Door", "children": [1]}, {"name": "\u001b[2J", "mesh": 0}])");
  file.set("/materials/0/name", R"("Oak")").primitive("/material", "0");
  file.set("/animations/0",
           R"({"name": "Rise", "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]})");
  file.set("/animations/0/samplers/0/input", file.floats("SCALAR", {0, 0.1F}));
  file.set("/animations/0/samplers/0/output", file.floats("VEC3", {0, 0, 0, 0, 3, 0}));

  EXPECT_EQ(must(inspect({.clip = 0, .at = 0.5})),
            "Triangles  1\n"
            "Draws      1\n"
            "Joints     0\n"
            "Size       1 × 1 × 0\n"
            "           from (0, 0, 0) to (1, 1, 0)\n"
            "Materials  Oak\n"
            "Clips      0     0.10 s  Rise\n"
            "Nodes      Door\n"
            "             \"\uFFFD[2J\"  (1 triangle)\n"
            "Pose       Door  (0, 1.5, 0)\n");
  EXPECT_EQ(json::parse(must(inspect({.json = true}))), json::parse(R"({"triangles": 1, "draws": 1, "skinned": false,
      "bounds": {"min": [0, 0, 0], "max": [1, 1, 0]}, "jointCount": 0, "clips": [{"name": "Rise", "duration": 0.1}],
      "nodes": ["Door", "\u001b[2J"], "materials": ["Oak"], "textures": 0, "textureBytes": 0, "lights": 0,
      "humanoid": false, "bones": {}, "warnings": []})"));
  EXPECT_THAT(inspect({.clip = 1}), FailsWith(ErrorCode::NotFound, "from 0 to 0, not 1"));
  EXPECT_THAT(inspect({.clip = 0, .at = 1.5}), FailsWith(ErrorCode::Invalid, "--at"));
}

}  // namespace
}  // namespace dw
