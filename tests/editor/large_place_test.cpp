#include "desk.h"
#include "support/streets.h"

namespace dw::editor {
namespace {

/// A draft as a list, which can be abridged as the page does it.
class LargePlace : public testing::Test {
 protected:
  LargePlace() {
    world = must(parse_json(bare_yard(streets(40, 20) + R"({"id": "farm", "position": [60, 0, 30]},
        {"id": "gate", "parent": "farm", "shape": "box", "door": {}},
        {"id": "shed", "parent": "farm", "shape": "box", "position": [0, 5, 0]},
        {"id": "silo", "parent": "farm", "shape": "box", "position": [-120, 5, 0]},)")));
    desk.show(canonical_json(world));
  }

  json::array& objects() { return world.at_pointer("/places/0/objects").as_array(); }
  json::object& object(std::string_view id) {
    return std::ranges::find(objects(), id,
                             [](const json::value& each) { return std::string_view(each.at("id").as_string()); })
        ->as_object();
  }

  /// Also counts the objects that had to be listed.
  std::optional<Fault> edit(const std::vector<std::string>& touched) {
    KeptCells kept = desk.viewport.cells_kept_by(touched);
    std::set<std::string> ids(std::from_range, kept.listed().at("yard"));
    ids.insert_range(touched);
    json::value part = world;
    json::array& rest = part.at_pointer("/places/0/objects").as_array();
    rest.erase(std::ranges::remove_if(
                   rest, [&](const json::value& each) { return !ids.contains(each.at("id").as_string().c_str()); })
                   .begin(),
               rest.end());
    listed = rest.size();
    std::ignore = desk.viewport.validator().read(canonical_json(part), std::move(kept));
    return desk.viewport.show("yard");
  }

  void expect_the_same_as_the_whole() {
    const auto whole = must(WorldShelf().content(canonical_json(world)));
    const Place& expected = *whole->find_place("yard");
    const Place& shown = desk.scene().place();
    ASSERT_EQ(shown.object_count(), expected.object_count());
    for (uint32_t handle = 0; handle < expected.object_count(); ++handle) {
      const Object& each = expected.object(handle);
      ASSERT_EQ(shown.find_object(each.id)->fingerprint, each.fingerprint) << each.id;
      ASSERT_THAT(desk.frame(each.id).GetTranslation(), IsAt(each.pose.position)) << each.id;
    }
  }

  Desk desk;
  json::value world;
  size_t listed = 0;
};

TEST_F(LargePlace, EditsListOnlyTheirCellsAndGiveWhatTheWholeDraftWould) {
  object("hut 3 3")["position"] = json::array{-100, 9, -50};
  ASSERT_FALSE(edit({"hut 3 3"}));
  EXPECT_LT(listed, 200U);
  expect_the_same_as_the_whole();

  object("farm")["position"] = json::array{50, 1, 20};
  ASSERT_FALSE(edit({"farm"}));
  expect_the_same_as_the_whole();

  objects().push_back(json::object{{"id", "flag"}, {"parent", "hut -9 2"}, {"shape", "cone"}});
  ASSERT_FALSE(edit({"flag", "hut -9 2"}));
  expect_the_same_as_the_whole();

  object("hut -9 2")["door"] = json::object();
  ASSERT_FALSE(edit({"hut -9 2"}));
  expect_the_same_as_the_whole();

  objects().erase(objects().begin());
  ASSERT_FALSE(edit({"slab -20 -10"}));
  EXPECT_LT(listed, 400U);
  expect_the_same_as_the_whole();
}

TEST_F(LargePlace, AClashWithWhatWasLeftOutIsStillAFault) {
  world.at_pointer("/places/0").as_object()["templates"] = json::array{json::object{{"id", "hut 9 9"}}};
  const std::optional<Fault> fault = edit({});
  ASSERT_TRUE(fault);
  EXPECT_THAT(fault->cause, testing::HasSubstr("hut 9 9"));
}

TEST_F(LargePlace, ItsSceneryIsPickedAndDragged) {
  desk.camera.position = Vec3(21, 30, 22);
  desk.camera.focus = Vec3(21, 1, 21);
  const auto picked = [&] {
    return desk.layout().placement(pick_at(desk.scene(), desk.camera, {400, 300}).value()).id;
  };
  EXPECT_EQ(picked(), "hut 3 3");
  const std::vector<Placement> dropped = desk.drag({"hut 3 3"}, {.amount = Vec3(3, 0, 3)});
  ASSERT_EQ(dropped.size(), 1U);
  EXPECT_THAT(desk.frame("hut 3 3").GetTranslation(), IsAt(Vec3(24, 1, 24)));
}

}  // namespace
}  // namespace dw::editor
