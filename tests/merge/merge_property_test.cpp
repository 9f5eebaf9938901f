#include "core/random.h"
#include "merge/merge.h"
#include "support/results.h"

namespace dw {
namespace {

constexpr uint64_t kSeeds = 300;

/// Makes random edits, as one creator. Few keys and values make it likely that two creators meet.
class Creator {
 public:
  /// With `only_its_own`, it touches just the objects whose ids start with its name, and deletes no place.
  Creator(uint64_t seed, char name, bool only_its_own = false)
      : random_(seed), name_(name), only_its_own_(only_its_own) {}

  json::value edit(json::value world, int edits) {
    while (edits-- > 0) edit_once(world.at("places").get_array());
    return world;
  }

 private:
  void edit_once(json::array& places) {
    const uint32_t action = random_.below(20);
    if (places.empty() || action == 0)
      return insert(places, json::object{{"id", fresh_id()}, {"objects", json::array()}});
    if (action == 1 && !only_its_own_) return static_cast<void>(places.erase(pick(places)));

    json::array& objects = pick(places)->at("objects").get_array();
    if (objects.empty() || action < 8) return insert(objects, json::object{{"id", fresh_id()}});
    json::value* object = pick(objects);
    if (only_its_own_ && object->at("id").get_string().front() != name_) return;
    if (action >= 13) {
      object->set_at_pointer(std::array{"/scale", "/material/color", "/material/opacity"}[random_.below(3)],
                             random_.below(3));
      return;
    }
    const json::value taken = *object;
    objects.erase(object);
    if (action >= 10) insert(pick(places)->at("objects").get_array(), taken);
  }

  json::value* pick(json::array& list) { return &list[random_.below(static_cast<uint32_t>(list.size()))]; }
  void insert(json::array& list, const json::value& entry) {
    list.insert(list.begin() + random_.below(static_cast<uint32_t>(list.size() + 1)), entry);
  }
  std::string fresh_id() { return concat(name_, random_.next()); }

  Random random_;
  char name_;
  bool only_its_own_;
};

/// It fails if an id appears twice.
Outline outline(const json::value& world) { return must(outline_world(world)); }

struct Fork {
  Fork(uint64_t seed, bool apart) {
    json::value world = json::object{{"places", json::array()}};
    for (const char name : {'m', 't'}) world = Creator(4 * seed + (name == 'm'), name, true).edit(world, 15);
    base = outline(world);
    mine = outline(Creator(4 * seed + 2, 'm', apart).edit(world, 12));
    theirs = outline(Creator(4 * seed + 3, 't', apart).edit(world, 12));
  }

  Outline base;
  Outline mine;
  Outline theirs;
};

TEST(MergeProperty, AnEditMergedWithNoneOrWithItselfIsThatEdit) {
  for (uint64_t seed = 0; seed < kSeeds; ++seed) {
    const auto [base, mine, theirs] = Fork(seed, false);
    for (const Merged& merged :
         {merge_worlds(base, mine, base), merge_worlds(base, base, mine), merge_worlds(base, mine, mine)}) {
      ASSERT_TRUE(merged.clashes.empty()) << seed;
      ASSERT_EQ(canonical_json(merged.world), canonical_json(mine.assemble())) << seed;
    }
  }
}

TEST(MergeProperty, EditsToDifferentObjectsAllSurviveAndCanBeUndoneApart) {
  for (uint64_t seed = 0; seed < kSeeds; ++seed) {
    const auto [base, mine, theirs] = Fork(seed, true);
    const Merged merged = merge_worlds(base, mine, theirs);
    ASSERT_TRUE(merged.clashes.empty()) << seed;
    std::map<EntityId, json::value> expected;
    for (const auto& [side, name] : {std::pair{&mine, 'm'}, {&theirs, 't'}}) {
      for (const auto& [entity, fields] : side->entities) {
        if (entity.id.empty() || entity.id.front() == name) expected.emplace(entity, fields);
      }
    }
    ASSERT_TRUE(outline(merged.world).entities == expected) << seed;

    const Merged undone = merge_worlds(mine, base, outline(merged.world));
    ASSERT_TRUE(undone.clashes.empty() && outline(undone.world).entities == theirs.entities) << seed;
  }
}

TEST(MergeProperty, AlwaysChoosingMineIsTheSameAsSwappingTheSides) {
  size_t clashes = 0;
  for (uint64_t seed = 0; seed < kSeeds; ++seed) {
    const auto [base, mine, theirs] = Fork(seed, false);
    Choices choices;
    Merged chosen = merge_worlds(base, mine, theirs);
    // Keeping a deleted place can bring out a clash inside it.
    for (int round = 0; round < 2; ++round) {
      for (const Clash& clash : chosen.clashes) choices[clash.id] = MergeSide::Mine;
      chosen = merge_worlds(base, mine, theirs, choices);
    }
    ASSERT_TRUE(chosen.clashes.empty()) << seed;

    const Merged swapped = merge_worlds(base, theirs, mine);
    for (const Clash& clash : swapped.clashes) ASSERT_TRUE(choices.contains(clash.id)) << seed;
    ASSERT_TRUE(outline(chosen.world).entities == outline(swapped.world).entities) << seed;
    clashes += choices.size();
  }
  EXPECT_GT(clashes, kSeeds / 2);
}

TEST(MergeProperty, TheirEditsAreNeverOverwrittenAndMineAreKeptOrReported) {
  for (uint64_t seed = 0; seed < kSeeds; ++seed) {
    const auto [base, mine, theirs] = Fork(seed, false);
    const Merged merged = merge_worlds(base, mine, theirs);
    const Outline result = outline(merged.world);
    const auto value_at = [](const Outline& world, const EntityId& entity, std::string_view pointer) {
      boost::system::error_code absent;
      return world.find(entity) ? world.find(entity)->find_pointer(pointer, absent) : nullptr;
    };
    const auto is_reported = [&](const EntityId& entity) {
      const std::string place = list_of(entity.kind, mine.entities.at(entity)).place;
      return std::ranges::any_of(
          merged.clashes, [&](const Clash& clash) { return clash.entity == entity || clash.entity.id == place; });
    };

    for (const Outline* side : {&mine, &theirs}) {
      for (const auto& [entity, fields] : side->entities) {
        for (const char* pointer : {"/id", "/place", "/scale", "/material/color", "/material/opacity"}) {
          const json::value* value = value_at(*side, entity, pointer);
          if (is_same(value, value_at(base, entity, pointer)) || is_same(value, value_at(result, entity, pointer)))
            continue;
          ASSERT_TRUE(side == &mine && is_reported(entity)) << seed << ": " << entity.id << pointer;
        }
      }
    }
  }
}

}  // namespace
}  // namespace dw
