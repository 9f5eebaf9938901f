#include "desk.h"
#include "editor/scene/thumbnail.h"
#include "editor/tools/picking.h"
#include "support/cooked_art.h"

namespace dw::editor {
namespace {

class Sculpting : public testing::Test {
 protected:
  Sculpting() {
    desk.camera = {.position = Vec3(0, 30, 30), .focus = Vec3(0, 1, 0), .size = {800, 600}};
    desk.show(land(""));
  }

  static std::string land(std::string_view strokes) {
    return yard(concat(R"({"id": "land", "position": [5, 1, 0], "terrain": {"size": [40, 5, 40], "strokes": [)",
                       strokes, "]}}"));
  }

  void press(float x) {
    desk.viewport.sculpt().move(desk.scene(), "land", {.radius = 3, .strength = 2}, desk.camera, {x, 300}, true);
  }

  Desk desk;
};

TEST_F(Sculpting, WhatTheBrushShowsIsWhatTheDraftThenHas) {
  for (const float x : {400.F, 401.F, 460.F}) press(x);
  const std::vector<float> shown = desk.picture().relief.value().relief->field().heights;
  const std::vector<Float3> path = desk.viewport.sculpt().lift();
  ASSERT_EQ(path.size(), 2U);
  EXPECT_THAT(Vec3(path[0]), IsAt(Vec3(-5, 0, 0)));

  desk.show(
      land(concat(R"({"tool": "raise", "radius": 3, "strength": 2, "path": [[-5, 0, 0], [)", path[1].x, ", 0, 0]]}")));
  EXPECT_EQ(desk.scene().place().all<Terrain>().front().landscape->relief.field().heights, shown);
  EXPECT_NEAR(std::ranges::max(shown), 2, 1e-3);
}

TEST_F(Sculpting, AStrokeThatIsCancelledIsTakenBack) {
  press(400);
  desk.picture();
  desk.viewport.sculpt().put_away();
  EXPECT_EQ(std::ranges::max(desk.picture().relief.value().relief->field().heights), 0);
}

TEST(Staging, APrefabOpensAsAPlaceAndTextCanBePicked) {
  Desk desk;
  const std::string world = yard(
      R"({"id": "copy", "prefab": "sign"})",
      R"("prefabs": [{"id": "sign", "objects": [{"id": "words", "position": [0, 1, 0], "text": {"content": "Hello", "size": 1}}]}])");
  for (const auto& [place, id] : {std::pair("yard", "copy/words"), std::pair("\tsign", "words")}) {
    ASSERT_EQ(desk.judge(world, place), std::nullopt);
    EXPECT_EQ(pick_at(desk.scene(), desk.camera, {400, 300}), desk.object(id));
  }
}

TEST(Staging, ImagesAndHeightmapsHaveThumbnails) {
  EXPECT_FALSE(must(portray(AssetKind::Image, sha256("a"), cooked_image("a", 512, 128))).scene.empty());
  EXPECT_FALSE(must(portray(AssetKind::Heightmap, sha256("b"), cooked_ramp())).scene.empty());
}

}  // namespace
}  // namespace dw::editor
