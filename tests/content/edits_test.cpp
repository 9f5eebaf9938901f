// What an edit rebuilds, and what it is said to touch.

#include "content/diff.h"
#include "fixtures.h"

namespace dw {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Edits : public Yard {
 protected:
  const std::string original =
      with_templates(world(concat(R"({"id": "shed", "position": [5, 0, 0]},
                      {"id": "wall", "parent": "shed", "position": [0, 1, 0], "shape": "cone", "material": {"color": "#111111"}},
                      {"id": "statue", "position": [9, 0, 0], "model": "figure", "visible": true},
                      {"id": "moth", "position": [7, 0, 0], "shape": "sphere", "collision": "none"},
                      {"id": "gate", "position": [3, 0, 0], "shape": "box", "door": {"swing": 80}},)",
                                  thing("lift", concat(R"("shape": "cylinder", )", kLiftRole))),
                           R"("items": [{"id": "key", "name": "Key"}])"),
                     R"({"id": "raft", "shape": "box", "scale": 4, "limit": 2})");
  const CompiledWorld live = must(shelf.compile(original));
  ContentCache client_cache;
  const std::shared_ptr<const Content> client = load(live, client_cache);

  /// The collision that is no longer the very same object, which must be alike on the server and on a client.
  std::vector<std::string> rebuilt_by(std::string_view from, std::string_view to) {
    const CompiledWorld edited = must(shelf.compile(replaced(original, from, to)));
    const std::vector<std::string> rebuilt = compare(*live.content, *edited.content);
    EXPECT_EQ(compare(*client, *load(edited, client_cache)), rebuilt);
    return rebuilt;
  }

  ContentDiff diff_of(std::string_view from, std::string_view to) {
    return diff_content(*live.content, *must(shelf.content(replaced(original, from, to))));
  }

 private:
  static std::vector<std::string> compare(const Content& before, const Content& after) {
    const Place& old = *before.find_place("yard");
    const Place& now = *after.find_place("yard");
    EXPECT_NE(&old, &now);
    std::vector<std::string> rebuilt;
    if (old.collision != now.collision) rebuilt.emplace_back("fixed");
    if (old.all<Platform>().at(0).solid.colliders != now.all<Platform>().at(0).solid.colliders)
      rebuilt.emplace_back("lift");
    if (old.all<Door>().at(0).solid.colliders != now.all<Door>().at(0).solid.colliders) rebuilt.emplace_back("gate");
    if (old.templates.at(0).solid.colliders != now.templates.at(0).solid.colliders) rebuilt.emplace_back("raft");
    return rebuilt;
  }
};

TEST_F(Edits, OneOfLooksLeavesPhysicsUntouched) {
  EXPECT_THAT(rebuilt_by("#111111", "#222222"), IsEmpty());
  EXPECT_THAT(rebuilt_by(R"("visible": true)", R"("visible": false, "light": {}, "animation": {"clip": 0})"),
              IsEmpty());
  EXPECT_THAT(rebuilt_by("[7, 0, 0]", "[7, 4, 0]"), IsEmpty());
  EXPECT_THAT(rebuilt_by(R"("objects":)", R"("environment": {"exposure": 2}, "objects":)"), IsEmpty());

  Model repainted = figure();
  repainted.materials = {"silk"};
  shelf.add_model("repainted.glb", repainted);
  EXPECT_THAT(rebuilt_by("figure.glb", "repainted.glb"), IsEmpty());
}

TEST_F(Edits, OneOfShapeRebuildsOnlyTheCollisionThatItChanges) {
  EXPECT_THAT(rebuilt_by("[5, 0, 0]", "[5, 0, 0.001]"), ElementsAre("fixed"));
  EXPECT_THAT(rebuilt_by("cone", "sphere"), ElementsAre("fixed"));
  EXPECT_THAT(rebuilt_by("cylinder", "cone"), ElementsAre("lift"));
  EXPECT_THAT(rebuilt_by(R"("parent": "shed")", R"("parent": "gate")"), ElementsAre("fixed", "gate"));
  EXPECT_THAT(rebuilt_by(R"("scale": 4)", R"("scale": 5)"), ElementsAre("raft"));
  shelf.add_model("larger.glb", figure(2));
  EXPECT_THAT(rebuilt_by("figure.glb", "larger.glb"), ElementsAre("fixed"));
}

TEST_F(Edits, CollisionNamesTheRightObjectAfterOthersAreAdded) {
  const Place& place = build(replaced(original, R"("objects": [)", R"("objects": [)" + thing("aardvark", "")));
  const auto overlap = deepest_overlap({.fixed = place.collision.get()}, {.radius = 0.1F}, Vec3(-20, 0, 0));
  EXPECT_EQ(place.objects[overlap.value().object].id, "floor");
}

TEST_F(Edits, ADiffListsWhatIsCreatedAndRemoved) {
  for (const std::string id : {"moth", "raft", "key"}) {
    EXPECT_THAT(diff_of(concat('"', id, '"'), R"("zebra")"),
                testing::FieldsAre(ElementsAre("zebra"), IsEmpty(), ElementsAre(id)));
  }
  EXPECT_THAT(diff_content(*live.content, *live.content), testing::FieldsAre(IsEmpty(), IsEmpty(), IsEmpty()));
}

TEST_F(Edits, ADiffListsExactlyWhatIsUpdated) {
  EXPECT_THAT(diff_of("#111111", "#111112").updated, ElementsAre("wall"));
  EXPECT_THAT(diff_of(R"("swing": 80)", R"("swing": 81)").updated, ElementsAre("gate"));
  EXPECT_THAT(diff_of(R"("limit": 2)", R"("limit": 3)").updated, ElementsAre("raft"));
  EXPECT_THAT(diff_of(R"("Key")", R"("Brass key")").updated, ElementsAre("key"));
  for (const std::string_view group :
       {"[6, 0, 0]", R"([5, 0, 0], "scale": [2, 1, 1])", R"([5, 0, 0], "visible": false)"}) {
    EXPECT_THAT(diff_of("[5, 0, 0]", group).updated, ElementsAre("shed", "wall")) << group;
  }
  EXPECT_THAT(diff_of("[5, 0, 0]", R"([5, 0, 0], "light": {})").updated, ElementsAre("shed"));
  EXPECT_THAT(diff_of(R"("objects":)", R"("title": "Yard", "objects":)").updated, IsEmpty());
  shelf.add_model("larger.glb", figure(2));
  EXPECT_THAT(diff_of("figure.glb", "larger.glb").updated, ElementsAre("statue"));
}

TEST_F(Edits, WhatMovesToAnotherPlaceIsUpdated) {
  const auto with_attic = [&](std::string_view in_yard, std::string_view in_attic) {
    const std::string attic = concat(R"("places": [{"id": "attic", "objects": [)", in_attic, "]},");
    return must(shelf.content(replaced(yard(in_yard), R"("places": [)", attic)));
  };
  const std::string chest = thing("chest", "");
  EXPECT_THAT(diff_content(*with_attic(chest, ""), *with_attic("", chest)),
              testing::FieldsAre(IsEmpty(), ElementsAre("chest"), IsEmpty()));
}

}  // namespace
}  // namespace dw
