#include "desk.h"
#include "editor/tools/framing.h"

namespace dw::editor {
namespace {

using testing::ElementsAre;
using testing::Field;

class Picking : public testing::Test {
 protected:
  Pixel pixel(Vec3 point) const { return Projection(desk.camera)(point).value(); }

  std::string pick(Vec3 point) const {
    const std::optional object = pick_at(desk.scene(), desk.camera, pixel(point));
    return object ? desk.layout().placement(*object).id : "nothing";
  }

  std::vector<std::string> pick_between(Vec3 corner, Vec3 opposite) const {
    std::vector<std::string> ids;
    for (const uint32_t object : pick_within(desk.scene(), desk.camera, pixel(corner), pixel(opposite))) {
      ids.push_back(desk.layout().placement(object).id);
    }
    return ids;
  }

  Desk desk;
};

TEST_F(Picking, ARunBeginsOnTheGroundBeforeAWallAndOnAWideRoof) {
  desk.show(yard(box("wall", "[0, 1.5, 0]", "[8, 3, 0.4]") + box("hall", "[20, 2, 0]", "[6, 4, 6]")));
  desk.camera.position = Vec3(0, 12, 10);
  const auto footing = [&](Vec3 point) {
    desk.camera.focus = point;
    return footing_at(desk.scene(), desk.camera, pixel(point));
  };
  for (const Vec3 on_wall : {Vec3(0, 3, 0), Vec3(0, 2.9F, 0.2F), Vec3(0, 1, 0.2F)}) {
    EXPECT_NEAR(footing(on_wall).GetY(), 0, 0.01) << on_wall;
    EXPECT_NEAR(footing(on_wall).GetZ(), 0.9, 0.5) << on_wall;
  }
  EXPECT_TRUE(footing(Vec3(20, 4, 0)).IsClose(Vec3(20, 4, 0), 1e-3F));
  EXPECT_TRUE(footing(Vec3(0, 0, 5)).IsClose(Vec3(0, 0, 5), 1e-3F));
}

TEST_F(Picking, AnotherPlaceOfTheLastValidWorldIsShownWhileTheDraftHasAFault) {
  std::string world = yard();
  desk.show(world.insert(world.find(R"({"id": "yard")"), R"({"id": "cave", "objects": []},)"));
  ASSERT_TRUE(desk.judge(yard(R"({"id": "lost", "parent": "nobody"})"), "cave"));
  EXPECT_EQ(desk.scene().place().id, "cave");
}

TEST_F(Picking, TakesTheNearestDrawnSurfaceWhetherOrNotItIsSolid) {
  desk.show(yard(R"(
      {"id": "wall", "shape": "box", "position": [0, 1, -5], "scale": [8, 2, 1]},
      {"id": "mist", "shape": "sphere", "position": [0, 1, 0], "collision": "none"},
      {"id": "fence", "shape": "box", "position": [3, 1, 3], "scale": [20, 2, 1], "visible": false},)"));
  EXPECT_EQ(pick(Vec3(0, 1, 0)), "mist");
  EXPECT_EQ(pick(Vec3(0.45F, 1.45F, 0)), "wall") << "in the sphere's box, but not on the sphere";
  EXPECT_EQ(pick(Vec3(-2, 0, 5)), "floor");
  EXPECT_EQ(pick(Vec3(0, 4, 0)), "nothing");
}

TEST_F(Picking, FollowsAModelsTrianglesThroughAMirroredGroupAndABoxCollider) {
  desk.show(yard(R"({"id": "mast", "position": [0, 2, 0], "scale": [-2, 2, 2]},
                    {"id": "sail", "parent": "mast", "model": "sail", "position": [0, 0, 0], "collision": "box"},)",
                 desk.upload("sail", sail())));
  EXPECT_EQ(pick(Vec3(-0.5F, 2.5F, 0)), "sail");
  EXPECT_EQ(pick(Vec3(-1.5F, 3.5F, 0)), "nothing");
  EXPECT_EQ(pick(Vec3(0.5F, 2.5F, 0)), "nothing");
}

TEST_F(Picking, WhatHasNoLooksGetsAMarkerThatWallsHide) {
  desk.show(yard(R"(
      {"id": "lamp", "position": [-3, 2, 1], "light": {}},
      {"id": "brook", "position": [-2, 2, 0], "sound": {"kind": "water"}},
      {"id": "plate", "position": [0, 2, -4], "trigger": {}},
      {"id": "gate", "position": [0, 4, -5], "portal": {"place": "yard"}},
      {"id": "empty", "position": [-3, 2, -6]},
      {"id": "fence", "shape": "box", "position": [-3, 4, -7], "visible": false},
      {"id": "house", "position": [4, 2, 0]},
      {"id": "wall", "parent": "house", "shape": "box", "position": [0, 0, 0], "scale": [4, 4, 0.2]},
      {"id": "candle", "position": [5, 2, -2], "light": {}},)"));
  using enum Marker::Kind;
  const auto is = [](Marker::Kind kind) { return Field(&Marker::kind, kind); };
  EXPECT_THAT(desk.picture().markers,
              ElementsAre(is(Light), is(Spawn), is(Sound), is(Trigger), is(Portal), is(Group), is(Hidden)));
  EXPECT_EQ(pick(Vec3(-3.1F, 2.1F, 1)), "lamp");
  EXPECT_EQ(pick(Vec3(-3, 4, -7)), "fence");
  EXPECT_EQ(pick(Vec3(5, 2, -2)), "wall");
  EXPECT_EQ(pick(Vec3(0, 0, 0)), "floor") << "the spawn is only shown";
}

TEST_F(Picking, OfMarkersInAHeapTheNearestIsShownAndARectangleTakesAll) {
  desk.show(yard(R"({"id": "far", "position": [0.1, 3, -1]}, {"id": "near", "position": [0, 3, 0], "light": {}},)"));
  EXPECT_THAT(desk.picture().markers,
              ElementsAre(Field(&Marker::kind, Marker::Kind::Spawn), Field(&Marker::kind, Marker::Kind::Light)));
  EXPECT_THAT(pick_between(Vec3(-1, 2, 0), Vec3(1, 4, 0)), ElementsAre("far", "near"));
}

TEST_F(Picking, ARectangleTakesWhatIsMostlyInsideAndLeavesTheFloor) {
  desk.show(yard(box("inside", "[0, 1, 0]", "1") + box("mostly", "[1.8, 1, 0]", "1") +
                 box("barely", "[-2.4, 1, 0]", "1") + box("behind", "[0, 1, 20]", "1") +
                 R"({"id": "lamp", "position": [0, 2.5, 0], "light": {}},)"));
  EXPECT_THAT(pick_between(Vec3(2, 3, 0), Vec3(-2, -1, 0)), ElementsAre("inside", "lamp", "mostly"));
}

TEST_F(Picking, ADropLandsOnASurfaceOrTheGridOrInFront) {
  desk.show(R"({"format": 1, "id": "w", "title": "W", "release": 1, "entry": "yard", "places": [{"id": "yard",
      "objects": [{"id": "crate", "shape": "box", "position": [0, 1, 0]}]}]})");
  const auto landing = [&](Vec3 point) { return tidy_point(landing_at(desk.scene(), desk.camera, pixel(point))); };
  EXPECT_EQ(landing(Vec3(0, 1, 0)), (Triple{0, 1, 0.5}));
  EXPECT_EQ(landing(Vec3(2, 0, 3)), (Triple{2, 0, 3}));
  EXPECT_EQ(landing(Vec3(0, 7, 2)), (Triple{0, 7, 2}));
}

TEST_F(Picking, FocusingShowsAllOfAGroupInANarrowView) {
  desk.show(yard(R"({"id": "row", "position": [30, 0, 0]},
      {"id": "beam", "parent": "row", "shape": "box", "position": [0, 5, 0], "scale": [20, 1, 1]},)"));
  desk.camera.size = {300, 600};
  const AABox bounds = desk.viewport.session()->bounds_of(Objects{desk.object("row")});
  EXPECT_THAT(bounds, Spans(Vec3(20, 4.5F, -0.5F), Vec3(40, 5.5F, 0.5F)));
  desk.camera = framing(desk.camera, bounds);
  EXPECT_THAT(desk.camera.focus, IsAt(Vec3(30, 5, 0)));
  EXPECT_THAT(pixel(bounds.mMin).x, testing::AllOf(testing::Gt(30), testing::Lt(100)));
}

TEST_F(Picking, TheFirstViewSeesTheSpawnOutdoorsAndIndoors) {
  for (const std::string& roof : {std::string(), box("roof", "[0, 3, 0]", "[30, 0.2, 30]")}) {
    desk.show(yard(roof + box("wall", "[0, 1.5, 4]", "[8, 3, 0.2]")));
    desk.camera = first_view(desk.scene(), desk.camera);
    EXPECT_THAT(desk.picture().markers, ElementsAre(Field(&Marker::kind, Marker::Kind::Spawn))) << roof;
  }
}

}  // namespace
}  // namespace dw::editor
