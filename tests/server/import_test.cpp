// Models on their way into the real server: by the atelier's route, and by `darkwind import`.

#include "program.h"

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
  refuses(folder.write("basis.gltf", triangle_with(R"("extensionsRequired": ["KHR_texture_basisu"])")),
          "KHR_texture_basisu");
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

}  // namespace
}  // namespace dw
