#include "merge/folding.h"

#include "core/random.h"
#include "merge/changes.h"
#include "merge/merge.h"
#include "support/results.h"

namespace dw {
namespace {

/// Edits of a world whose objects name one another and its models, with texts that could mislead a scan.
class Editor {
 public:
  explicit Editor(uint64_t seed) : random_(seed) {}

  json::value create() {
    json::object world{
        {"models", json::array{{{"id", "m0"}, {"sha256", "0"}}, {{"id", "m1"}, {"sha256", "1"}}}},
        {"places", json::array{{{"id", "a"}, {"objects", json::array()}}, {{"id", "b"}, {"objects", json::array()}}}}};
    json::value made = std::move(world);
    for (int count = 0; count < 60; ++count) objects_of(made).push_back(new_object(made));
    return made;
  }

  json::value edit(json::value world) {
    for (uint32_t left = random_.below(5); left > 0; --left) {
      json::array& objects = objects_of(world);
      // Mostly the first few, so that two sides' edits meet.
      json::value* object = &objects[random_.below(random_.one_in(3) ? static_cast<uint32_t>(objects.size()) : 3)];
      switch (random_.below(6)) {
        case 0:
          objects.insert(object, new_object(world));
          break;
        case 1:
          objects.erase(object);
          break;
        case 2:
          object->at("id") = concat("renamed", random_.next());
          break;
        case 3:
          world.at("models").get_array().back().at("id") = concat("m", 2 + random_.below(2));
          break;
        default:
          object->at("position").get_array()[0] = random_.below(3);
      }
    }
    return world;
  }

 private:
  json::array& objects_of(json::value& world) {
    return world.at("places").at(random_.below(2)).at("objects").get_array();
  }

  json::value new_object(json::value& world) {
    json::object object{{"id", concat(random_.one_in(9) ? "\"],{\\" : "o", random_.next())},
                        {"position", json::array{0, random_.below(1000), 0}}};
    if (random_.one_in(8)) object["model"] = concat("m", random_.below(2));
    if (const json::array& others = objects_of(world); !others.empty() && random_.one_in(3)) {
      const std::string_view id = others[random_.below(static_cast<uint32_t>(others.size()))].at("id").get_string();
      object["parent"] = concat(id, random_.one_in(3) ? "/leaf" : "");
    }
    return object;
  }

  Random random_;
};

std::vector<std::string> ids_of(std::span<const Clash> clashes) {
  return {std::from_range, clashes | std::views::transform(&Clash::id)};
}

TEST(Folding, MergesAndChangesAreThoseOfTheWholeWorlds) {
  size_t clashes = 0;
  size_t outlined = 0;
  constexpr uint64_t kSeeds = 400;
  for (uint64_t seed = 0; seed < kSeeds; ++seed) {
    Editor editor(seed);
    const json::value world = editor.create();
    const std::array texts{canonical_json(world), canonical_json(editor.edit(world)),
                           canonical_json(editor.edit(world))};
    const std::array whole{must(outline_text(texts[0])), must(outline_text(texts[1])), must(outline_text(texts[2]))};
    Folding folded = must(Folding::of({{{"", texts[0]}, {"", texts[1]}, {"", texts[2]}}}));
    outlined += folded.outline(0).entities.size();

    for (const std::optional<MergeSide> preferred : {std::optional<MergeSide>(), {MergeSide::Mine}}) {
      const Merged expected = merge_worlds(whole[0], whole[1], whole[2], {}, preferred);
      const Merged merged = merge_worlds(folded.outline(0), folded.outline(1), folded.outline(2), {}, preferred);
      ASSERT_EQ(folded.unfold(merged.world), canonical_json(expected.world)) << seed;
      ASSERT_EQ(ids_of(merged.clashes), ids_of(expected.clashes)) << seed;
      clashes += merged.clashes.size();
    }
    const auto is_same_change = [](const Change& one, const Change& other) {
      return one.entity == other.entity && one.kind == other.kind && one.keys == other.keys;
    };
    ASSERT_TRUE(std::ranges::equal(list_changes(folded.outline(0), folded.outline(1)), list_changes(whole[0], whole[1]),
                                   is_same_change))
        << seed;
  }
  EXPECT_GT(clashes, kSeeds / 20);
  EXPECT_LT(outlined, kSeeds * 25) << "most of the 65 are folded away";
}

TEST(Folding, AFaultIsNamedByItsPlaceInTheWholeList) {
  const auto world = [](std::string_view last) {
    return concat(R"({"places":[{"id":"yard","objects":[{"id":"a"},{"id":"b"},{"id":"c"},)", last, "]}]}");
  };
  const std::string base = world(R"({"id":"d"})");
  for (const auto& [last, fault] : {std::pair{R"({"id":"b","scale":2})", R"(objects[3].id: "b" is used twice)"},
                                    {R"({"id":"b"})", R"(objects[3].id: "b" is used twice)"},
                                    {"7", "objects[3]: expected an object"}}) {
    const std::string mine = world(last);
    EXPECT_THAT(Folding::of({{{"base", base}, {"mine", mine}}}),
                FailsWith(ErrorCode::Invalid, concat("mine: places[0].", fault)));
  }
}

TEST(Folding, WhatIsNoWorldOrLooksLikeAStandInComesThroughAsItIs) {
  for (const std::string_view text :
       {"{}", R"({"places":[]})", R"({"places":[{"id":"yard"}]})", R"({"title":"\"places\":[{"})",
        R"({"places":[{"id":"yard","objects":[{"id":"\u00000"},{"id":"b"}]}]})"}) {
    Folding folded = must(Folding::of({{{"", text}, {"", text}}}));
    EXPECT_EQ(folded.unfold(folded.outline(1).assemble()), text);
  }
}

}  // namespace
}  // namespace dw
