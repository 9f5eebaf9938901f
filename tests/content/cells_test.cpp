#include "content/cells/cut.h"
#include "content/diff.h"
#include "core/random.h"
#include "fixtures.h"
#include "physics/motor.h"
#include "support/streets.h"

namespace dw {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::set<Digest> hashes_of(const Place& place) {
  return {std::from_range,
          place.cells.loaded() | std::views::transform([](const CellList::Entry& entry) { return entry.cell->hash; })};
}

const Place& yard_of(const Content& content) { return *content.find_place("yard"); }

LoadRequest around(Vec3 center, std::optional<float> reach = {}) {
  return {.vicinity = {.center = center, .reach = reach, .fetched_reach = reach}};
}

class Cells : public Yard {
 protected:
  const std::string village = streets(40, 20);
};

TEST_F(Cells, OnlyALargePlaceIsCutAndEachOfItsObjectsIsFoundOnce) {
  EXPECT_TRUE(place_with(streets(16, 14)).cells.empty());

  const Place& place = place_with(village);
  EXPECT_GT(place.cells.loaded().size(), 8U);
  EXPECT_EQ(place.object_count(), 1601U);
  for (uint32_t handle = 0; handle < place.object_count(); ++handle)
    EXPECT_EQ(place.find_handle(place.object(handle).id), handle);
  EXPECT_FALSE(place.find_object("hut 99 99"));
  for (const auto& [cell, first] : place.cells.loaded()) {
    EXPECT_LE(cell->objects.size(), kMaxCellObjects);
    for (const Object& object : cell->objects)
      EXPECT_TRUE(cell->bounds.box.Contains(object.pose.position)) << object.id;
  }
}

TEST_F(Cells, TheOrderOfTheListDoesNotMatter) {
  const std::string more = box("well", "[1, 0, 1]", "1") + box("post", "[2, 0, 1]", "1");
  EXPECT_EQ(hashes_of(place_with(more + village)), hashes_of(place_with(village + more)));
}

TEST_F(Cells, WhatIsMoreThanSceneryStaysThePlacesOwnWithItsGroups) {
  const Place& place = place_with(village + R"({"id": "mill", "position": [50, 0, 50]},
      {"id": "gate", "parent": "mill", "shape": "box", "door": {}},
      {"id": "knob", "parent": "gate", "shape": "sphere"},
      {"id": "wall", "parent": "mill", "shape": "box", "position": [1, 0, 0]},)");
  EXPECT_THAT(std::vector(std::from_range, place.objects | std::views::transform(&Object::id)),
              ElementsAre("gate", "knob", "mill"));
  EXPECT_THAT(place.find_object("wall")->pose.position, IsAt(51, 0, 50));
}

TEST_F(Cells, GroupsAndPrefabsComeOutAsInAPlaceThatIsNotCut) {
  const std::string prefabs =
      R"("prefabs": [{"id": "cart", "objects": [{"id": "bed", "shape": "box", "position": [0, 1, 0]},
      {"id": "wheel", "parent": "bed", "model": "figure", "position": [1, 0, 0], "light": {}}]}])";
  const std::string objects = R"(
      {"id": "farm", "position": [30, 2, -20], "rotation": [0, 40, 0], "scale": [2, 1, 2], "footsteps": "wood"},
      {"id": "bell", "parent": "farm", "sound": {"kind": "hum"}},
      {"id": "shed", "parent": "farm", "shape": "box", "position": [3, 0, 0], "rotation": [10, 0, 0]},
      {"id": "hidden", "parent": "farm", "visible": false},
      {"id": "trap", "parent": "hidden", "shape": "cone"},
      {"id": "one", "parent": "farm", "prefab": "cart", "position": [0, 0, 9], "overrides": {"bed": {"scale": 3}}},)";
  const Place& small = build(world(objects, prefabs));
  const CompiledWorld large = must(shelf.compile(world(objects + village, prefabs)));
  ContentCache cache;
  for (const auto& content : {large.content, load(large, cache, {.vicinity = Vicinity::everywhere()})}) {
    ASSERT_TRUE(yard_of(*content).cells.find("one/wheel"));
    for (const Object& expected : small.objects) {
      const Object& found = *yard_of(*content).find_object(expected.id);
      EXPECT_EQ(std::tie(found.fingerprint, found.visible, found.footsteps, found.pose.position),
                std::tie(expected.fingerprint, expected.visible, expected.footsteps, expected.pose.position))
          << expected.id;
    }
  }
}

TEST_F(Cells, AFaultIsNamedWhereItWasWritten) {
  expect_fault(village + R"({"id": "odd", "shape": "ball"},)", "objects[1601].shape");
  expect_fault(village + R"({"id": "odd", "parent": "nobody"},)", "objects[1601].parent");
  expect_fault(village + box("hut 3 3", "[-90, 0, 0]", "1"), R"("hut 3 3")");
  EXPECT_THAT(shelf.compile(replaced(world(village), R"("places": [)",
                                     R"("places": [{"id": "cave", "objects": [{"id": "hut 3 3"}]},)")),
              FailsWith(ErrorCode::Invalid, R"("hut 3 3")"));
}

TEST_F(Cells, AnEditCompilesAndDownloadsOnlyTheCellThatItTouches) {
  const std::string town = world(streets(100, 50));
  const CompiledWorld before = must(shelf.compile(town));
  const CompiledWorld after = must(shelf.compile(with_hut_raised(town, "hut 1 1")));
  EXPECT_THAT(diff_content(*before.content, *after.content).updated, ElementsAre("hut 1 1"));
  const auto count_new = [](const Content& old, const Content& now) {
    return std::ranges::count_if(yard_of(now).cells.loaded(), [&](const CellList::Entry& entry) {
      return !std::ranges::contains(yard_of(old).cells.loaded(), entry.cell, &CellList::Entry::cell);
    });
  };
  EXPECT_EQ(count_new(*before.content, *after.content), 1);

  ContentCache cache;
  size_t first = 0;
  size_t again = 0;
  const auto shown = load(before, cache, around(Vec3::sZero(), 1000), &first);
  const auto next = load(after, cache, around(Vec3::sZero(), 1000), &again);
  EXPECT_EQ(count_new(*shown, *next), 1);
  EXPECT_EQ(hashes_of(yard_of(*next)), hashes_of(yard_of(*after.content)));
  EXPECT_LT(again, first / 40);
}

TEST_F(Cells, AChangedModelRecompilesTheCellsThatHaveIt) {
  const std::string text = world(village + R"({"id": "statue", "model": "figure", "position": [9, 0, 9]},)");
  ContentCache cache;
  const CompiledWorld before = must(shelf.compile(text));
  const auto shown = load(before, cache, around(Vec3::sZero(), 1000));
  shelf.add_model("figure.glb", figure(40));
  const CompiledWorld after = must(shelf.compile(text));
  EXPECT_THAT(diff_content(*before.content, *after.content).updated, ElementsAre("statue"));
  for (const auto& content : {after.content, load(after, cache, around(Vec3::sZero(), 1000))}) {
    const CellList& cells = yard_of(*content).cells;
    EXPECT_GE(cells.entry_of(*cells.find("statue")).cell->bounds.box.mMax.GetY(), 40);
  }
}

TEST_F(Cells, AClientLoadsWhatIsNearAndSeesLandmarksFromAfar) {
  const CompiledWorld compiled =
      must(shelf.compile(bare_yard(streets(200, 10) + box("tower", "[400, 0, 0]", "[9, 200, 9]"))));
  ContentCache cache;
  const auto bot = load(compiled, cache, around(Vec3(-300, 0, 0)));
  EXPECT_TRUE(yard_of(*bot).find_object("hut -50 0"));
  EXPECT_FALSE(yard_of(*bot).find_object("hut 0 0"));
  EXPECT_TRUE(yard_of(*bot).cells.is_whole_around(Vec3(-300, 0, 0), Vicinity::kGroundFetched));
  EXPECT_FALSE(yard_of(*bot).cells.is_whole_around(Vec3::sZero(), 1));

  const auto viewer = load(compiled, cache, around(Vec3::sZero(), 100));
  EXPECT_TRUE(yard_of(*viewer).find_object("hut 15 0") && yard_of(*viewer).find_object("tower"));
  EXPECT_FALSE(yard_of(*viewer).find_object("hut 40 0") || yard_of(*viewer).find_object("hut -50 0"));
}

TEST_F(Cells, AClientWithFewOfThemStepsToTheSameBitsAsTheRoom) {
  Random random(11);
  std::string rubble;
  for (int index = 0; index < 900; ++index) {
    const auto number = [&](float low, float high) { return double{random.between(low, high)}; };
    rubble += concat(R"({"id": "stone )", index, R"(", "shape": "box", "position": [)", number(-15, 15), ", 0, ",
                     number(-15, 15), R"(], "rotation": [0, )", number(0, 90), ", ", number(0, 20),
                     R"(], "scale": [1, )", number(0.1F, 0.9F), ", 1]},");
  }
  const CompiledWorld compiled = must(shelf.compile(bare_yard(village + rubble)));
  ContentCache cache;
  const auto partial = load(compiled, cache, around(Vec3::sZero()));
  ASSERT_THAT(yard_of(*partial).cells.awaited(), testing::Not(IsEmpty()));
  const CollisionScene whole{yard_of(*compiled.content).collision.get(), {}};
  const CollisionScene part{yard_of(*partial).collision.get(), {}};

  MotorState state{.position = {0, 2, 0}};
  MotorInput input;
  for (int tick = 0; tick < 3000; ++tick) {
    if (random.one_in(20))
      input.wish = Vec3(random.between(-5, 5), 0, random.between(-5, 5)) - 0.3F * horizontal(Vec3(state.position));
    input.jump = random.one_in(30);
    const MotorState next = step_motor(whole, state, input);
    ASSERT_EQ(step_motor(part, state, input), next) << tick;
    state = next;
  }
}

}  // namespace
}  // namespace dw
