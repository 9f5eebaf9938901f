#include "components/looks/signs.h"
#include "components/roles/door.h"
#include "fixtures.h"
#include "support/cooked_art.h"

namespace dw {
namespace {

class Looks : public Yard {
 protected:
  Looks() {
    shelf.add_cooked("wide", cooked_image("wide", 400, 100));
    shelf.add_cooked("ding", cooked_sound(1));
  }

  static std::string with(std::string_view keys) {
    return world(thing("it", keys), listing("images", {"wide"}) + listing("sounds", {"ding"}));
  }
};

TEST_F(Looks, WordsAndColoursMayBeSpelledAsPeopleDo) {
  const auto hash_of = [&](std::string_view shape, std::string_view color) {
    return must(shelf.read(with(concat(R"("shape": ")", shape, R"(", "material": {"color": ")", color, R"("})")))).hash;
  };
  EXPECT_EQ(hash_of("Box", "#5a5"), hash_of("box", "#55aa55"));
  EXPECT_EQ(hash_of("BOX", "Green"), hash_of("box", "#008000"));
  EXPECT_THAT(shelf.compile(with(R"("shape": "box", "material": {"color": "grene"})")),
              FailsWith(ErrorCode::Invalid, "material.color"));
}

TEST_F(Looks, AMapIsNotTintedUnlessAColourIsGiven) {
  const auto material = [&](std::string_view keys) {
    return build(with(concat(R"("shape": "box", "material": {)", keys, "}"))).find_object("it")->pieces.at(0).material;
  };
  EXPECT_EQ(material(R"("map": "wide")").color, 0xFFFFFFU);
  EXPECT_EQ(material(R"("map": "wide", "color": "red")").color, 0xFF0000U);
  EXPECT_EQ(material(R"("emissiveMap": "wide")").emissive, 0xFFFFFFU);
  EXPECT_EQ(material(R"("metalnessMap": "wide")").metalness, 1);
}

TEST_F(Looks, APosterKeepsItsImagesShapeAndFitsTheFrontOfItsObjectWithAMargin) {
  const auto frame = [&](std::string_view keys) { return build(with(keys)).all<Poster>().front().transform; };
  EXPECT_THAT(frame(R"("poster": {"image": "wide", "height": 2})") * Vec3(0.5F, 0.5F, 0), IsAt(4, 1, 0));
  const Vec3 corner = frame(R"("shape": "box", "scale": [2, 3, 1], "poster": {"image": "wide"})") * Vec3(0.5F, 0.5F, 0);
  EXPECT_THAT(corner, IsAt(0.9, 0.225, 0.51));
}

TEST_F(Looks, AnAssetThatIsNotListedOrWillNotDoIsNamed) {
  const auto expect = [&](std::string_view text, const std::string& message) {
    EXPECT_THAT(shelf.compile(text), FailsWith(ErrorCode::Invalid, message));
  };
  expect(with(R"("poster": {"image": "wode"})"), R"("wide")");
  expect(with(R"("sound": {"kind": "dong"})"), R"("ding")");
  expect(replaced(with(R"("visible": true)"), R"("objects")",
                  R"("environment": {"panorama": {"image": "wide"}}, "objects")"),
         "twice as wide");
  expect(with(R"("particles": {"preset": "rain", "rate": 9000})"), "particles.rate");
  expect(with(R"("model": "figure", "node": "hnad")"), R"("hand")");
}

TEST_F(Looks, AnObjectUsesHidesOrSwingsOneNodeOfAModel) {
  // A wall 2 m wide, and 3 m along from it a leaf of 1 m.
  const AABox unit(Vec3::sZero(), Vec3(1, 1, 0));
  shelf.add_model(
      "figure.glb",
      {.nodes = {{.name = "wall"}, {"leaf", 1, 0, {.translation = Vec3(3, 0, 0)}}},
       .meshes = {{.node = 0,
                   .triangles = 1,
                   .draws = 1,
                   .bounds = AABox(Vec3::sZero(), Vec3(2, 1, 0)),
                   .collision_triangles = 1},
                  {.node = 1, .triangles = 1, .draws = 1, .bounds = unit, .geometry = 1, .collision_triangles = 1}},
       .bounds = AABox(Vec3::sZero(), Vec3(4, 1, 0)),
       .collision_positions = {{0, 0, 0}, {2, 0, 0}, {0, 1, 0}, {3, 0, 0}, {4, 0, 0}, {3, 1, 0}},
       .collision_indices = {0, 1, 2, 3, 4, 5}});
  const auto reach_of = [](const Piece& piece) { return piece.asset->model.bounds.Transformed(piece.transform).mMax; };
  const auto reach = [&](std::string_view keys) { return reach_of(build(with(keys)).find_object("it")->pieces.at(0)); };
  EXPECT_THAT(reach(R"("model": "figure")"), IsAt(4, 1, 0));
  EXPECT_THAT(reach(R"("model": "figure", "hide": ["leaf"])"), IsAt(2, 1, 0));
  EXPECT_THAT(reach(R"("model": "figure", "node": "leaf")"), IsAt(1, 1, 0));

  const Place& place = build(with(R"("model": "figure", "door": {"node": "leaf"})"));
  EXPECT_THAT(reach_of(place.all<Door>().front().frame.value()), IsAt(2, 1, 0));
  EXPECT_EQ(place.find_object("it")->pieces.at(0).asset->model.meshes.size(), 1U);
}

}  // namespace
}  // namespace dw
