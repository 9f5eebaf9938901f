#include "merge/merge.h"

#include "merge/changes.h"
#include "support/results.h"

namespace dw {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

json::value parse(std::string_view text) { return must(parse_json(text)); }
Outline outline(std::string_view world) { return must(outline_world(parse(world))); }

/// A world whose one place, "hall", has these objects.
std::string hall(std::string_view objects) {
  return concat(R"({"places": [{"id": "hall", "objects": [)", objects, "]}]}");
}

/// The same with a second place, "cellar".
std::string house(std::string_view in_hall, std::string_view in_cellar) {
  return concat(R"({"places": [{"id": "hall", "objects": [)", in_hall, R"(]}, {"id": "cellar", "objects": [)",
                in_cellar, "]}]}");
}

/// A hall with an object for each letter.
std::string row(std::string_view ids) {
  std::string objects;
  for (const char id : ids) objects += concat(R"({"id": ")", id, R"("},)");
  return hall(objects);
}

Merged merge(std::string_view base, std::string_view mine, std::string_view theirs, const Choices& choices = {}) {
  return merge_worlds(outline(base), outline(mine), outline(theirs), choices);
}

// NOLINTNEXTLINE(readability-identifier-naming)
MATCHER_P(IsCleanly, world, "") {
  *result_listener << "it is " << canonical_json(arg.world) << " with " << arg.clashes.size() << " clashes";
  return arg.clashes.empty() && arg.world == parse(world);
}

std::vector<std::string> changes(std::string_view before, std::string_view after) {
  std::vector<std::string> lines;
  for (const Change& change : list_changes(outline(before), outline(after))) {
    lines.push_back(concat("+-~"[std::to_underlying(change.kind)], name_of(change.entity.kind), ' ', change.place, '/',
                           change.entity.id));
    for (const std::string& key : change.keys) lines.back() += ' ' + key;
  }
  return lines;
}

TEST(Merge, DifferentKeysOfOneObjectCombineAtAnyDepth) {
  EXPECT_THAT(
      merge(hall(R"({"id": "a", "position": [0, 0, 0], "scale": 2})"),
            hall(R"({"id": "a", "position": [1, 0, 0], "scale": 2, "material": {"color": "#ff0000"}})"),
            hall(R"({"id": "a", "position": [0, 0, 0], "material": {"opacity": 0.5}})")),
      IsCleanly(hall(R"({"id": "a", "position": [1, 0, 0], "material": {"color": "#ff0000", "opacity": 0.5}})")));
}

TEST(Merge, FlagsAndInteractionsCombineByEntry) {
  EXPECT_THAT(merge(R"({"flags": ["a", "b"]})", R"({"flags": ["b", "c"]})", R"({"flags": ["d", "a", "b"]})"),
              IsCleanly(R"({"flags": ["d", "b", "c"]})"));
  const auto lever = [](std::string_view list) {
    return hall(concat(R"({"id": "lever", "interactions": [)", list, "]}"));
  };
  EXPECT_THAT(merge(lever(R"({"id": "pull"})"), lever(R"({"id": "pull", "once": true})"),
                    lever(R"({"id": "oil"}, {"id": "pull", "reach": 3})")),
              IsCleanly(lever(R"({"id": "oil"}, {"id": "pull", "once": true, "reach": 3})")));
}

TEST(Merge, OneKeyEditedTwiceClashesWithBothValuesUntilChosen) {
  const auto at = [](std::string_view position) {
    return hall(concat(R"({"id": "a", "light": {"offset": )", position, "}}"));
  };
  const Merged merged = merge(at("[0, 0, 0]"), at("[1, 0, 0]"), at("[0, 0, 2]"));
  ASSERT_EQ(merged.clashes.size(), 1U);
  const Clash& clash = merged.clashes[0];
  EXPECT_EQ(clash.entity.id, "a");
  EXPECT_EQ(clash.place, "hall");
  EXPECT_THAT(clash.path, ElementsAre("light", "offset"));
  EXPECT_EQ(clash.base, parse("[0, 0, 0]"));
  EXPECT_EQ(clash.mine, parse("[1, 0, 0]"));
  EXPECT_EQ(clash.theirs, parse("[0, 0, 2]"));
  EXPECT_EQ(merged.world, parse(at("[0, 0, 2]")));
  EXPECT_THAT(merge(at("[0, 0, 0]"), at("[1, 0, 0]"), at("[0, 0, 2]"), {{clash.id, MergeSide::Mine}}),
              IsCleanly(at("[1, 0, 0]")));
}

TEST(Merge, DeletedAgainstEditedClashesWhole) {
  const std::string edited = hall(R"({"id": "a"}, {"id": "b", "scale": 2}, {"id": "c"})");
  const Merged merged = merge(row("abc"), edited, row("ac"));
  ASSERT_EQ(merged.clashes.size(), 1U);
  EXPECT_THAT(merged.clashes[0].path, IsEmpty());
  EXPECT_EQ(merged.clashes[0].mine, parse(R"({"id": "b", "scale": 2})"));
  EXPECT_EQ(merged.clashes[0].theirs, std::nullopt);
  EXPECT_THAT(merge(row("abc"), edited, row("ac"), {{merged.clashes[0].id, MergeSide::Mine}}), IsCleanly(edited));
}

TEST(Merge, TwoNewObjectsWithOneIdAreNotMixed) {
  const Merged merged = merge(hall(""), hall(R"({"id": "a", "shape": "box"})"), hall(R"({"id": "a", "model": "urn"})"));
  ASSERT_EQ(merged.clashes.size(), 1U);
  EXPECT_EQ(merged.world, parse(hall(R"({"id": "a", "model": "urn"})")));
}

TEST(Merge, AnObjectMovedToAnotherPlaceKeepsTheOthersEdit) {
  const std::string plain = R"({"id": "a"})";
  const std::string scaled = R"({"id": "a", "scale": 2})";
  EXPECT_THAT(merge(house(plain, ""), house("", plain), house(scaled, "")), IsCleanly(house("", scaled)));
  EXPECT_THAT(merge(house("", plain), hall(plain), house("", scaled)), IsCleanly(hall(scaled)));
}

TEST(Merge, DeletingAPlaceClashesOnceWithAllTheWorkInIt) {
  const std::string base = house("", R"({"id": "a"}, {"id": "b"})");
  const std::string furnished = house("", R"({"id": "a"}, {"id": "b", "scale": 2}, {"id": "c"})");
  const Merged merged = merge(base, hall(""), furnished);
  ASSERT_EQ(merged.clashes.size(), 1U);
  EXPECT_EQ(merged.clashes[0].theirs, parse(furnished).at_pointer("/places/1"));
  EXPECT_EQ(merged.world, parse(furnished));
  EXPECT_THAT(merge(base, hall(""), furnished, {{merged.clashes[0].id, MergeSide::Mine}}), IsCleanly(hall("")));
  EXPECT_THAT(merge(base, hall(""), house("", R"({"id": "a"})")), IsCleanly(hall("")));
}

TEST(Merge, BothSidesInsertionsAndMovesKeepTheirNeighbours) {
  EXPECT_THAT(merge(row("abc"), row("axbc"), row("abyc")), IsCleanly(row("axbyc")));
  EXPECT_THAT(merge(row("abcdef"), row("cdefab"), row("abcedf")), IsCleanly(row("cedfab")));
  EXPECT_THAT(merge(row("abc"), row("abxc"), row("ac")), IsCleanly(row("axc")));
}

std::string thing(std::string_view id, std::string_view more = "") {
  return concat(R"({"id": ")", id, R"(", "shape": "box", "position": [1, 2, 3], "visible": true,)", more, "},");
}

TEST(Merge, ARenamedThingTakesTheOthersEditsAndReferences) {
  const std::string child = R"({"id": "lid", "position": [0, 1, 0], "parent": ")";
  const std::string base = hall(thing("box"));
  const std::string edited = hall(concat(thing("box", R"("scale": 2)"), child, R"(box"})"));
  const std::string both = hall(concat(thing("crate", R"("scale": 2)"), child, R"(crate"})"));
  EXPECT_THAT(merge(base, edited, hall(thing("crate"))), IsCleanly(both));
  EXPECT_THAT(merge(base, hall(thing("crate")), edited), IsCleanly(both));

  const auto world = [](std::string_view place, std::string_view model, std::string_view objects) {
    return concat(R"({"entry": ")", place, R"(", "models": [{"id": ")", model,
                  R"(", "sha256": "0"}], "places": [{"id": ")", place, R"(", "title": "Hall", "objects": [)", objects,
                  "]}]}");
  };
  EXPECT_THAT(merge(world("hall", "urn", ""), world("hall", "urn", R"({"id": "a", "model": "urn"})"),
                    world("nave", "vase", "")),
              IsCleanly(world("nave", "vase", R"({"id": "a", "model": "vase"})")));
}

TEST(Merge, ARenamedPlaceIsKnownByWhatItHolds) {
  const auto nave = [](std::string_view ids) { return row(ids).replace(row(ids).find("hall"), 4, "nave"); };
  EXPECT_THAT(merge(row("abc"), nave("abcd"), row("eabc")), IsCleanly(nave("eabcd")));
}

TEST(Merge, ACopyDoesNotTakeOverWhatStillNamesItsDeletedOriginal) {
  const std::string lid = R"({"id": "lid", "parent": "box"},)";
  const std::string copied = hall(lid + thing("box-2"));
  EXPECT_THAT(merge(hall(lid + thing("box")), copied, hall(lid + thing("box"))), IsCleanly(copied));
}

TEST(Merge, TwoRenamesOfOneThingClashAtItsId) {
  const Merged merged = merge(hall(thing("box")), hall(thing("crate")), hall(thing("chest")));
  ASSERT_EQ(merged.clashes.size(), 1U);
  EXPECT_THAT(merged.clashes[0].path, ElementsAre("id"));
  EXPECT_EQ(merged.world, parse(hall(thing("chest"))));
  EXPECT_EQ(merge(hall(thing("box")), hall(thing("crate")), hall("")).clashes.size(), 1U);
}

TEST(Merge, DeletingTheLastThingAndAddingItsLikeElsewhereIsNoRename) {
  const std::string other = R"({"id": "crate", "shape": "box", "position": [9, 2, 3], "visible": true})";
  EXPECT_EQ(merge(hall(thing("box")), hall(thing("box", R"("scale": 2)")), hall(other)).clashes.size(), 1U);
}

TEST(Merge, DeletingWhatTheOthersNewWorkNamesIsOneClash) {
  const std::string group = R"({"id": "house"}, {"id": "room", "parent": "house"},)";
  const std::string furnished = hall(group + R"({"id": "bed", "parent": "room"}, {"id": "rug", "parent": "bed"})");
  const Merged merged = merge(hall(group), furnished, hall(""));
  ASSERT_EQ(merged.clashes.size(), 1U);
  EXPECT_EQ(merged.clashes[0].entity.id, "room");
  EXPECT_EQ(merged.clashes[0].user->id, "bed");
  EXPECT_EQ(merged.world, parse(hall("")));
  EXPECT_THAT(merge(hall(group), furnished, hall(""), {{merged.clashes[0].id, MergeSide::Mine}}), IsCleanly(furnished));
  EXPECT_EQ(merge(hall(group), hall(""), furnished).world, parse(furnished));
}

TEST(Merge, AReferenceThatOneSideHasBrokenByItselfIsNoClash) {
  const std::string child = R"({"id": "bed", "parent": "room"},)";
  const std::string base = hall(child + R"({"id": "room"})");
  EXPECT_THAT(merge(base, hall(child), base), IsCleanly(hall(child)));
}

TEST(Merge, GivingUpAReferenceKeepsTheRestOfThatEdit) {
  const auto world = [](std::string_view flags, std::string_view keys) {
    return concat(R"({"flags": [)", flags, R"(], "places": [{"id": "hall", "objects": [{"id": "a",)", keys, "}]}]}");
  };
  const std::string used = world(R"("lit")", R"("scale": 2, "trigger": {"effects": [{"flag": "lit"}]})");
  const Merged merged = merge(world(R"("lit")", ""), used, world("", ""));
  ASSERT_EQ(merged.clashes.size(), 1U);
  EXPECT_THAT(merged.clashes[0].path, ElementsAre("flags", "lit"));
  EXPECT_EQ(merged.world, parse(world("", R"("scale": 2)")));
  EXPECT_THAT(merge_worlds(outline(world(R"("lit")", "")), outline(used), outline(world("", "")), {}, MergeSide::Mine),
              IsCleanly(used));
}

TEST(Outline, NamesWhatCannotBeToldApart) {
  const auto read = [](std::string_view world) { return outline_world(parse(world)); };
  EXPECT_THAT(read(row("aba")), FailsWith(ErrorCode::Invalid, R"(places[0].objects[2].id: "a" is used twice)"));
  EXPECT_THAT(read(hall("7")), FailsWith(ErrorCode::Invalid, "places[0].objects[0]: expected an object"));
  EXPECT_THAT(read(R"({"models": {}})"), FailsWith(ErrorCode::Invalid, "models: expected a list"));
}

TEST(Changes, AreListedByEntityWithTheKeysThatDiffer) {
  EXPECT_THAT(changes(row("abc"), row("abc")), IsEmpty());
  EXPECT_THAT(changes(row("abc"), row("cab")), ElementsAre("~place /hall objects"));
  EXPECT_THAT(changes(house(R"({"id": "a", "scale": 2}, {"id": "b"})", ""),
                      house(R"({"id": "c"})", R"({"id": "a", "shape": "box"})")),
              ElementsAre("~object cellar/a place scale shape", "-object hall/b", "+object hall/c"));
  EXPECT_THAT(
      changes(R"({"title": "A", "places": [{"id": "p"}]})",
              R"({"title": "B", "models": [{"id": "m"}], "places": [{"id": "p", "templates": [{"id": "t"}]}]})"),
      ElementsAre("~world / title", "+model /m", "+template p/t"));
}

TEST(Merge, TwoCreatorsEditOnePrefabAndSculptOneTerrain) {
  const auto prefab = [](std::string_view objects) {
    return concat(R"({"prefabs": [{"id": "hut", "objects": [)", objects, R"(]}], "places": []})");
  };
  EXPECT_THAT(merge(prefab(R"({"id": "a"}, {"id": "b"})"), prefab(R"({"id": "a", "scale": 2}, {"id": "b"})"),
                    prefab(R"({"id": "a"}, {"id": "b", "scale": 3}, {"id": "c"})")),
              IsCleanly(prefab(R"({"id": "a", "scale": 2}, {"id": "b", "scale": 3}, {"id": "c"})")));

  const auto sculpted = [](std::string_view strokes) {
    return hall(
        concat(R"({"id": "land", "terrain": {)", strokes.empty() ? "" : concat(R"("strokes": [)", strokes, "]"), "}}"));
  };
  for (const std::string_view before : {"", R"({"id": "old"},)"}) {
    const Merged merged =
        merge(sculpted(before), sculpted(concat(before, R"({"id": "x"})")), sculpted(concat(before, R"({"id": "y"})")));
    EXPECT_THAT(merged.clashes, IsEmpty());
    EXPECT_EQ(merged.world.at_pointer("/places/0/objects/0/terrain/strokes").as_array().size(),
              before.empty() ? 2U : 3U);
  }
}

TEST(Merge, ARenameInAPlaceLeavesAPrefabsOwnNamesakeAlone) {
  const auto world = [](std::string_view id, std::string_view more) {
    return concat(R"({"prefabs": [{"id": "hut", "objects": [{"id": "wall"}, {"id": "roof", "parent": "wall")", more,
                  R"(}]}], "places": [{"id": "hall", "objects": [{"id": ")", id,
                  R"(", "shape": "box", "scale": 7}]}]})");
  };
  EXPECT_THAT(merge(world("wall", ""), world("fence", ""), world("wall", R"(, "scale": 2)")),
              IsCleanly(world("fence", R"(, "scale": 2)")));
}

std::string with_gates(std::string_view objects) {
  return concat(R"({"prefabs": [{"id": "gate", "objects": [{"id": "leaf"}, {"id": "knob"}]}],)",
                R"("places": [{"id": "hall", "objects": [)", objects, "]}]}");
}
std::string placed(std::string_view id, std::string_view more = "") {
  return concat(R"({"id": ")", id, R"(", "position": [1, 2, 3], "scale": )", id.size(), more, "}");
}
std::string opens(std::string_view door) {
  return concat(R"("interactions": [{"effects": [{"door": ")", door, R"("}]}])");
}
std::string gate_that_opens(std::string_view door) {
  return concat(R"({"id": "north", "prefab": "gate", "overrides": {"knob": {)", opens(door), "}}}");
}

TEST(Merge, AnOverrideNamesThePrefabsOwnObjectIfItHasOne) {
  const auto expect = [](std::string_view door, std::string_view renamed, std::string_view opened) {
    const std::string plain = R"({"id": "north", "prefab": "gate"})";
    EXPECT_THAT(merge(with_gates(concat(placed(door), ',', plain)), with_gates(concat(placed(renamed), ',', plain)),
                      with_gates(concat(placed(door), ',', gate_that_opens(door)))),
                IsCleanly(with_gates(concat(placed(renamed), ',', gate_that_opens(opened)))));
  };
  expect("leaf", "flap", "leaf");
  expect("trap", "flap", "flap");

  const auto deleting = [](std::string_view door) {
    return merge(with_gates(placed(door)), with_gates(""),
                 with_gates(concat(placed(door), ',', gate_that_opens(door))));
  };
  EXPECT_THAT(deleting("leaf"), IsCleanly(with_gates(gate_that_opens("leaf"))));
  EXPECT_EQ(deleting("trap").clashes.size(), 1U);
}

TEST(Merge, WhatNamesAnObjectOfACopyFollowsTheCopy) {
  const auto copy = [](std::string_view id) { return placed(id, R"(, "prefab": "gate")"); };
  const auto lever = [](std::string_view door) { return concat(R"(, {"id": "lever", )", opens(door), '}'); };
  const std::string base = with_gates(copy("north"));
  const std::string theirs = with_gates(copy("north") + lever("north/leaf"));
  EXPECT_THAT(merge(base, with_gates(copy("south")), theirs),
              IsCleanly(with_gates(copy("south") + lever("south/leaf"))));
  EXPECT_EQ(merge(base, with_gates(""), theirs).clashes.size(), 1U);
}

}  // namespace
}  // namespace dw
