#include "components/roles/door.h"
#include "fixtures.h"

namespace dw {
namespace {

constexpr std::string_view kGate = R"({"id": "gate", "objects": [
    {"id": "post", "shape": "box", "position": [1, 0, 0], "material": {"color": "#ff0000", "opacity": 0.5}},
    {"id": "knob", "parent": "post", "shape": "sphere", "position": [0, 1, 0],
     "interactions": [{"id": "pull", "prompt": "Pull", "effects": [{"door": "leaf"}]}]},
    {"id": "leaf", "shape": "box", "door": {}}]},)";

class Prefabs : public Yard {
 protected:
  static std::string with(std::string_view objects, std::string_view prefabs = kGate) {
    return world(objects, concat(R"("prefabs": [)", prefabs, "]"));
  }

  static const Object& in(const Place& place, std::string_view id) { return *place.find_object(id); }
};

TEST_F(Prefabs, EachCopyHoldsTheObjectsInItsOwnFrameAndTheyNameOneAnother) {
  const CompiledWorld compiled = must(shelf.compile(with(R"({"id": "north", "prefab": "gate", "position": [0, 0, -9]},
      {"id": "east", "prefab": "gate", "position": [9, 0, 0], "rotation": [0, 90, 0]})")));
  ContentCache cache;
  for (const auto& content : {compiled.content, load(compiled, cache)}) {
    const Place& place = *content->find_place("yard");
    EXPECT_THAT(in(place, "north/knob").pose.position, IsAt(1, 1, -9));
    EXPECT_THAT(in(place, "east/knob").pose.position, IsAt(9, 1, -1));
    EXPECT_EQ(place.all<Door>().size(), 2U);
  }
  EXPECT_THAT(
      std::string(as_text(*compiled.places.at(0).bytes)),
      testing::AllOf(testing::HasSubstr(R"("door":"north/leaf")"), testing::HasSubstr(R"("door":"east/leaf")")));
}

TEST_F(Prefabs, AnOverrideChangesSomeKeysOfOneCopyOrLeavesAnObjectOutWithItsChildren) {
  const Place& place =
      build(with(R"({"id": "a", "prefab": "gate"}, {"id": "c", "prefab": "gate", "overrides": {"post": null}},
      {"id": "b", "prefab": "gate", "overrides": {"post": {"material": {"color": "blue"}}, "leaf": {"shape": null, "model": "figure"}}})"));
  EXPECT_EQ(in(place, "a/post").pieces.at(0).material.color, 0xFF0000U);
  const Material& changed = in(place, "b/post").pieces.at(0).material;
  EXPECT_EQ(std::pair(changed.color, changed.opacity), std::pair(0x0000FFU, 0.5F));
  EXPECT_EQ(in(place, "b/leaf").pieces.at(0).shape, Shape::Model);
  EXPECT_FALSE(place.find_object("c/post") || place.find_object("c/knob"));
  EXPECT_TRUE(place.find_object("c/leaf"));
}

TEST_F(Prefabs, TheyNestAndAreOverriddenAtEachLevel) {
  const Place& place =
      build(with(R"({"id": "farm", "prefab": "pen", "overrides": {"way/post": {"position": [3, 0, 0]}}})",
                 concat(kGate, R"({"id": "pen", "objects": [{"id": "way", "prefab": "gate", "position": [0, 0, 5],
                                      "overrides": {"knob": {"position": [0, 2, 0]}}}]})")));
  EXPECT_THAT(in(place, "farm/way/knob").pose.position, IsAt(3, 2, 5));
}

TEST_F(Prefabs, AFaultIsNamedWhereItWasWritten) {
  const auto expect = [&](std::string_view objects, std::string_view prefabs, const std::string& message) {
    EXPECT_THAT(shelf.compile(with(objects, prefabs)), FailsWith(ErrorCode::Invalid, message));
  };
  expect(R"({"id": "a", "prefab": "gates"})", kGate, "places[0].objects[1].prefab");
  expect(R"({"id": "a", "prefab": "gate", "overrides": {"pots": {}}})", kGate, R"("post")");
  expect(R"({"id": "a", "prefab": "gate", "overrides": {"post": {"scale": "big"}}})", kGate,
         "objects[1].overrides.post.scale");
  expect(R"({"id": "a", "prefab": "gate", "overrides": {"leaf": null}})", kGate, R"(objects[1]: its "knob")");
  expect(R"({"id": "a", "prefab": "gate"}, {"id": "a/post"})", kGate, "a/post");
  expect(R"({"id": "a", "overrides": {}})", kGate, R"(needs a "prefab")");
  expect("", R"({"id": "unused", "objects": [{"id": "x", "shape": "blob"}]})", "prefabs[0].objects[0].shape");
  expect(
      "",
      R"({"id": "a", "objects": [{"id": "x", "prefab": "b"}]}, {"id": "b", "objects": [{"id": "x", "prefab": "a"}]})",
      "inside itself");
}

TEST_F(Prefabs, CopiesOfCopiesCannotOutgrowAWorld) {
  std::string prefabs = R"({"id": "p0", "objects": [{"id": "x"}]},)";
  for (int level = 1; level < 7; ++level) {
    std::string copies;
    for (int copy = 0; copy < 30; ++copy)
      copies += concat(R"({"id": "c)", copy, R"(", "prefab": "p)", level - 1, R"("},)");
    prefabs += concat(R"({"id": "p)", level, R"(", "objects": [)", copies, "]},");
  }
  EXPECT_THAT(shelf.compile(with("", prefabs)), FailsWith(ErrorCode::Limit, "copies of prefabs may add at most"));
}

}  // namespace
}  // namespace dw
