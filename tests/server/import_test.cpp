// Assets on their way into the real server: by the atelier's route, and by `darkwind import`.

#include "assets/image_asset.h"
#include "import/files/file_set.h"
#include "import/files/zip.h"
#include "program.h"
#include "reflect/codec.h"
#include "support/repository.h"
#include "support/sample_models.h"

namespace dw {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

std::string triangle_with(std::string_view members) { return concat('{', members, ',', triangle_model().substr(1)); }

/// Its vertices are in the file that `uri` names, which may hold any 36 bytes.
std::string triangle_beside(std::string_view uri) {
  const std::string model = triangle_model();
  const size_t start = model.find("data:");
  return replaced(model, model.substr(start, model.find('"', start) - start), uri);
}

std::string file_at(const Path& path) { return std::string(as_text(must(read_asset_file(path, "a fixture")))); }
std::string from_zoo(std::string_view name) { return file_at(in_repository("games/engine-zoo") / name); }

class Importing : public ServerTest {
 protected:
  Importing() { serve_editor(); }

  Exit import(Words arguments) const {
    arguments.insert(arguments.begin(), {"import", "--url", url, "--editor-key", kKey, "--json"});
    return darkwind(arguments);
  }

  HttpResponse drop(const std::map<std::string, std::string>& files) const {
    std::string body;
    for (const auto& [name, bytes] : files) {
      body += concat("--edge\r\nContent-Disposition: form-data; name=\"file\"; filename=\"", name, "\"\r\n\r\n", bytes,
                     "\r\n");
    }
    return send({"POST",
                 "/api/authoring/imports",
                 {{"authorization", concat("Bearer ", kKey)}, {"content-type", "multipart/form-data; boundary=edge"}},
                 body + "--edge--\r\n"});
  }

  std::string draft(std::string_view pointer) const { return at("draft", pointer); }

  const std::string vertices = std::string(36, '\0');
};

TEST_F(Importing, TheCommandAddsModelsToTheDraftWithTheirCostAndLeavesTheRoomAlone) {
  folder.write("kit/größe 1.bin", vertices);
  const Exit imported = import({folder.write("kit/帆 sail.gltf", triangle_beside("gr%C3%B6%C3%9Fe%201.bin")),
                                folder.write("kit/mast.GLTF", triangle_model("mast"))});
  ASSERT_EQ(imported.code, 0) << imported.err;
  EXPECT_EQ(json_at(imported.out, "/revision"), "2");
  EXPECT_EQ(json_at(imported.out, "/models/1/triangles"), "1");
  EXPECT_EQ(json_at(imported.out, "/models/1/replaced"), "false");
  EXPECT_EQ(draft("/document/models/0/id"), "帆 sail");
  EXPECT_EQ(draft("/note"), "Import 2 models");
  const std::string hash = draft("/document/models/1/sha256");
  EXPECT_EQ(sha256(author("GET", "assets/" + hash).text()).hex(), hash);
  EXPECT_EQ(development("/active/hash"), hash_of(yard()));

  const Exit again = darkwind({"import", folder / "kit/mast.GLTF", "--url", url, "--editor-key", kKey});
  EXPECT_THAT(again.out,
              AllOf(HasSubstr("\"mast\" (1 of 1)"), HasSubstr("1 triangles, 1 draws"), HasSubstr("revision 2 ")));
}

TEST_F(Importing, ImportingAgainKeepsPlacementsAndSettings) {
  const Path file = folder.write("floor.gltf", triangle_model());
  ASSERT_EQ(import({file, "--place", "yard", "--position", "4", "0", "-2.5", "--collision", "box"}).code, 0);
  const std::string placed = draft("/document/places");
  EXPECT_EQ(json_at(placed, "/0/objects/1"),
            R"({"collision":"box","id":"floor-2","model":"floor","position":[4,0,-2.5]})");

  const Exit second = import({folder.write("v2.gltf", triangle_model("v2")), "--id", "floor", "--place", "yard"});
  EXPECT_EQ(json_at(second.out, "/models/0/replaced"), "true");
  EXPECT_EQ(draft("/document/models"),
            concat(R"([{"id":"floor","sha256":")", json_at(second.out, "/models/0/sha256"), "\"}]"));
  EXPECT_EQ(draft("/document/places"), placed);
}

TEST_F(Importing, WhatTheCommandRefusesIsNamedAndNothingIsSaved) {
  const Path good = folder.write("sail.gltf", triangle_model());
  const auto refuses = [&](const Path& file, const std::string& cause) {
    EXPECT_THAT(import({good, file}), AllOf(ExitsWithError(file.filename().native()), ExitsWithError(cause)));
  };
  refuses(folder / "absent.glb", "absent.glb");
  refuses(folder.write("notes.txt", "Buy rope"), "glTF");
  refuses(folder.write("torn.gltf", triangle_beside("lost.bin")), "lost.bin");
  refuses(folder.write("furry.gltf", triangle_with(R"("extensionsRequired": ["ACME_fur"])")), "ACME_fur");
  refuses(folder.write("bare.gltf", triangle_with(R"("images": [{"uri": "skin.png"}], "textures": [{"source": 0}])")),
          "skin.png");
  EXPECT_THAT(import({good, folder.write("kit/sail.gltf", triangle_model())}), ExitsWithError("two files"));
  EXPECT_THAT(import({good, "--place", "attic"}), ExitsWithError("no place \"attic\""));
  EXPECT_THAT(import({good, "--place", "yard", "--position", "0", "1e9", "0"}), ExitsWithError("position"));
  EXPECT_THAT(import({good, "--collision", "box"}), ExitsWithError("--place"));
  EXPECT_EQ(draft("/revision"), "1");
}

TEST_F(Importing, ADropIsSortedIntoModelsRefusalsAndLeftovers) {
  const std::string report(drop({{"kit/sail.gltf", triangle_beside("data/sail.bin")},
                                 {"kit/data/sail.bin", vertices},
                                 {"kit/torn.gltf", triangle_beside("lost.bin")},
                                 {"kit/readme.txt", "Thanks"}})
                               .text());
  EXPECT_EQ(json_at(report, "/models/0/file"), "kit/sail.gltf");
  EXPECT_EQ(json_at(report, "/refused/0/file"), "kit/torn.gltf");
  EXPECT_THAT(json_at(report, "/refused/0/message"), HasSubstr("lost.bin"));
  EXPECT_EQ(json_at(report, "/unused"), R"(["kit/readme.txt"])");
  EXPECT_EQ(
      json_at(author("GET", concat("assets/", json_at(report, "/models/0/sha256"), "/facts")).text(), "/triangles"),
      "1");
  EXPECT_THAT(drop({{"notes.txt", "Buy rope"}}), IsError(422, "invalid", "notes.txt"));
  EXPECT_THAT(author("POST", "imports", "{}"), IsError(422, "invalid", "multipart/form-data"));
}

TEST_F(Importing, ADroppedModelGetsNoFileFromOutsideTheDrop) {
  const Path outside = folder.write("outside.bin", vertices);
  for (const std::string& uri : {outside.native(), "file://" + outside.native(), url + "/healthz"}) {
    EXPECT_THAT(drop({{"sail.gltf", triangle_beside(uri)}}), IsError(422, "invalid", "sail.gltf")) << uri;
  }
}

TEST_F(Importing, AZipOfAKitImportsAsItsFolderWould) {
  const std::map<std::string, std::string> kit{{"kit/models/sail.gltf", triangle_beside("../data/sail.bin")},
                                               {"kit/data/sail.bin", vertices},
                                               {"kit/turf.png", from_zoo("images/turf.png")},
                                               {"kit/land.png", from_zoo("heightmaps/headland.png")},
                                               {"kit/jig.mp3", from_zoo("sounds/jig.mp3")},
                                               {"kit/torn.png", from_zoo("images/turf.png").substr(0, 900)},
                                               {"kit/License.txt", "Free"}};
  ZippedFiles zipped;
  for (const auto& [name, bytes] : kit) zipped[name] = to_bytes(as_bytes(bytes)), folder.write(name, bytes);
  const std::string zip(as_text(must(write_zip(zipped))));

  const HttpResponse loose = drop(kit);
  const HttpResponse packed = drop({{"download.zip", zip}});
  for (const char* list : {"/models/0/", "/images/0/", "/heightmaps/0/", "/sounds/0/"}) {
    for (const char* key : {"sha256", "file"})
      EXPECT_EQ(json_at(packed.text(), concat(list, key)), json_at(loose.text(), concat(list, key)));
  }
  EXPECT_EQ(json_at(packed.text(), "/unused"), R"(["kit/License.txt"])");
  EXPECT_EQ(json_at(packed.text(), "/refused/0/file"), "kit/torn.png");
  EXPECT_THAT(json_at(packed.text(), "/refused/0/message"), HasSubstr("cut short or damaged"));
  EXPECT_THAT(drop({{"torn.zip", zip.substr(0, 200)}}), IsError(422, "invalid", "torn.zip"));

  std::filesystem::remove(folder / "kit/torn.png");
  const Exit imported = import({folder / "kit"});
  ASSERT_EQ(imported.code, 0) << imported.err;
  for (const char* list : {"/models", "/images", "/heightmaps", "/sounds"})
    EXPECT_EQ(draft(concat("/document", list, "/0/sha256")), json_at(packed.text(), concat(list, "/0/sha256")));
}

TEST_F(Importing, PlayersGetSmallerVersionsOfAnImageEvenOnceTheCacheIsGone) {
  const std::string sky = from_zoo("images/fair-weather.png");
  folder.write("sky.png", sky);
  folder.write("jig.mp3", from_zoo("sounds/jig.mp3"));
  const Exit applied =
      apply(yard(R"({"id": "bill", "poster": {"image": "sky"}, "sound": {"kind": "jig"}})",
                 R"("images": [{"id": "sky", "file": "sky.png"}], "sounds": [{"id": "jig", "file": "jig.mp3"}])"));
  ASSERT_EQ(applied.code, 0) << applied.err;
  const std::string hash = sha256(sky).hex();
  const HttpResponse cooked = author("GET", concat("assets/", hash, "/cooked?kind=image"));
  EXPECT_EQ(cooked.headers.get("darkwind-file-bytes"), concat(sky.size()));
  const TextureVersion small = decode<CookedImage>(as_bytes(cooked.text())).value().texture.versions.at(2);
  EXPECT_EQ(small.width, 256U);
  const std::string jig = draft("/document/sounds/0/sha256");
  EXPECT_EQ(get(concat("/api/content/", jig, "?sound=mpeg")).headers.get("content-type"), "audio/mpeg");
  EXPECT_EQ(get(concat("/api/content/", jig, "?sound=html")).headers.get("content-type"), "application/octet-stream");
  EXPECT_THAT(author("GET", concat("assets/", hash, "?kind=image&derived=", jig)),
              IsError(404, "not_found", "has no file"));

  for (const bool is_cached : {true, false}) {
    server->stop(SIGTERM);
    if (!is_cached) ASSERT_GT(std::filesystem::remove_all(folder / "data/cooked"), 1U);
    serve_editor();
    EXPECT_EQ(sha256(get("/api/content/" + small.file.hash.hex()).text()), small.file.hash) << is_cached;
    EXPECT_EQ(sha256(author("GET", concat("assets/", hash, "?kind=image&derived=", small.file.hash.hex())).text()),
              small.file.hash);
  }
}

TEST_F(Importing, ADamagedOrMislabelledFileNeverReachesTheRoom) {
  folder.write("wall.png", from_zoo("sounds/jig.mp3"));
  EXPECT_THAT(apply(yard("", R"("images": [{"id": "wall", "file": "wall.png"}])")),
              ExitsWithError(R"("wall": this is an MP3 sound)"));
  EXPECT_THAT(drop({{"wall.png", from_zoo("sounds/jig.mp3")}}), IsError(422, "invalid", "an MP3 sound"));
  EXPECT_EQ(development("/active/hash"), hash_of(yard()));
}

TEST_F(Importing, FbxAndObjAreConvertedInTheSandbox) {
  DW_NEEDS_SAMPLE_MODELS();
  std::map<std::string, std::string> files{
      {"hero.fbx", file_at(sample_art("fbx/maya_kenney_character_7700_binary.fbx"))}};
  for (const char* name : {"chest.obj", "chest.mtl", "dungeon_texture.png"})
    files[name] = file_at(sample_art("obj") / name);
  const HttpResponse answer = drop(files);
  EXPECT_EQ(json_at(answer.text(), "/models/0/textures"), "1");
  EXPECT_EQ(json_at(answer.text(), "/models/1/jointCount"), "45");
  EXPECT_EQ(json_at(answer.text(), "/images"), "[]");
  EXPECT_EQ(json_at(answer.text(), "/unused"), "[]");

  ASSERT_EQ(import({sample_art("obj/chest.obj")}).code, 0);
  EXPECT_EQ(draft("/document/models/0/sha256"), json_at(answer.text(), "/models/0/sha256"));
  EXPECT_THAT(drop({{"torn.fbx", files["hero.fbx"].substr(0, 5000)}}), IsError(422, "invalid", "torn.fbx"));
}

}  // namespace
}  // namespace dw
