#include "core/limits.h"
#include "fixtures.h"

namespace dw {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

/// The hall's one trigger names everything, and all of it is in the vault or in no place.
constexpr std::string_view kHallAndVault = R"({"format": 1, "id": "w", "title": "W", "release": 1, "entry": "hall",
  "$schema": "world.schema.json", "flags": ["lit", "armed"], "items": [{"id": "key", "name": "Key", "keep": true}],
  "models": [{"id": "figure", "file": "figure.glb"}], "places": [
  {"id": "hall", "objects": [
    {"id": "mat", "position": [0, 0, 0], "trigger": {
      "conditions": [{"flag": "lit"}, {"item": "key"}, {"carried": "torch"}, {"door": "gate", "is": false}, {"spawned": "ball"}],
      "effects": [{"flag": "lit", "to": "toggle"}, {"door": "gate", "to": false, "delay": 2}, {"platform": "hoist"},
                  {"give": "key"}, {"consume": "key"}, {"restore": "torch"}, {"spawn": "ball", "position": [1, 2, 3]},
                  {"despawn": "ball", "delay": 0.001}, {"say": "Hi", "everyone": true}, {"sound": "bell"}],
      "emptied": [{"sound": "thud", "conditions": [{"flag": "armed"}]}]}},
    {"id": "arch", "position": [0, 0, 0], "portal": {"place": "vault"}}]},
  {"id": "vault", "templates": [{"id": "ball", "model": "figure"}], "objects": [
    {"id": "gate", "position": [0, 0, 0], "door": {"open": true}},
    {"id": "hoist", "position": [0, 0, 0], "platform": {"stops": [[0, 0, 0], [0, 1, 0]], "running": false}},
    {"id": "torch", "parent": "hoist", "position": [0, 1, 0],
     "pickup": {"name": "Torch", "reach": 3, "equipment": {"slot": "hand", "attachment": "torch", "name": "torch"}}}]}]})";

template <class Kind>
testing::Matcher<Condition> asks(const char* subject, bool is = true) {
  return FieldsAre(testing::VariantWith<Kind>(FieldsAre(subject)), is);
}

template <class Kind>
testing::Matcher<Effect> does(uint32_t delay_ticks, auto... members) {
  return FieldsAre(testing::VariantWith<Kind>(FieldsAre(members...)), delay_ticks, testing::IsEmpty(), testing::_);
}

class Stories : public Yard {
 protected:
  const CompiledWorld live = must(shelf.compile(kHallAndVault));

  void expect_edit_fault(std::string_view from, std::string_view to, const std::string& message) {
    EXPECT_THAT(shelf.compile(replaced(kHallAndVault, from, to)), FailsWith(ErrorCode::Invalid, message));
  }
};

TEST_F(Stories, EveryConditionAndEffectIsRead) {
  const Trigger& mat = live.content->find_place("hall")->all<Trigger>().at(0);
  using namespace condition;
  EXPECT_THAT(mat.conditions,
              ElementsAre(asks<FlagIsSet>("lit"), FieldsAre(testing::VariantWith<HasItem>(FieldsAre("key", 1)), true),
                          asks<CarriesItem>("torch"), asks<DoorIsOpen>("gate", false), asks<IsSpawned>("ball")));

  using namespace effect;
  EXPECT_THAT(
      mat.effects,
      ElementsAre(does<SetFlag>(0, "lit", Setting::Toggle), does<WorkDoor>(120, "gate", Setting::Off),
                  does<RunPlatform>(0, "hoist", Setting::On), does<Give>(0, "key", 1), does<Consume>(0, "key", 1),
                  does<Restore>(0, "torch"), does<Spawn>(0, "ball", Float3(1, 2, 3), 0.F), does<Despawn>(1, "ball"),
                  does<Say>(0, "Hi", true, false), does<PlaySound>(0, "bell")));
  EXPECT_THAT(mat.emptied.at(0).conditions, ElementsAre(asks<FlagIsSet>("armed")));
  EXPECT_THAT(must(read_effect(mat.effects[1].source)), does<WorkDoor>(120, "gate", Setting::Off));
}

TEST_F(Stories, AClientWithOnePlaceKnowsAllThatAStoryCanName) {
  ContentCache cache;
  const auto client = load(live, cache);
  ASSERT_FALSE(client->find_place("vault"));
  for (const Content* content : {live.content.get(), client.get()}) {
    EXPECT_THAT(content->flags, ElementsAre("armed", "lit"));
    EXPECT_THAT(content->items, ElementsAre(Item{.id = "key", .name = "Key", .keep = true},
                                            Item{"torch", "Torch", "vault", 3, Equipment{"hand", "torch", "torch"}}));
    EXPECT_THAT(content->mechanisms, ElementsAre(FieldsAre("ball", Mechanism::Kind::Template, "vault", false),
                                                 FieldsAre("gate", Mechanism::Kind::Door, "vault", true),
                                                 FieldsAre("hoist", Mechanism::Kind::Platform, "vault", false)));
  }
}

TEST_F(Stories, AnEditElsewhereCannotBreakAPlaceFromTheCache) {
  const std::string mat = "places[0].objects[0].trigger.";
  expect_edit_fault(R"(["lit",)", R"(["lid",)", mat + R"(conditions[0].flag: unknown flag "lit"; did you mean "lid"?)");
  expect_edit_fault(R"("armed"])", R"("calm"])", mat + R"(emptied[0].conditions[0].flag: unknown flag "armed")");
  expect_edit_fault(R"("id": "key")", R"("id": "keys")", mat + R"(conditions[1].item: unknown item "key"; did you)");
  expect_edit_fault(R"(, "equipment": {"slot": "hand", "attachment": "torch", "name": "torch"})", "",
                    mat + R"(conditions[2].carried: unknown item with equipment "torch")");
  expect_edit_fault(R"("door": {"open": true})", "",
                    mat + R"(conditions[3].door: unknown door "gate"; there are none)");
  expect_edit_fault(R"("id": "ball")", R"("id": "bell")",
                    mat + R"(conditions[4].spawned: unknown template "ball"; did)");
  expect_edit_fault(R"("platform": {"stops": [[0, 0, 0], [0, 1, 0]], "running": false})", R"("door": {})",
                    mat + R"(effects[2].platform: unknown platform "hoist")");
  expect_edit_fault(R"("id": "vault")", R"("id": "fault")",
                    R"(objects[1].portal.place: unknown place "vault"; did you)");
}

TEST_F(Stories, EveryEffectAndEveryOwnerOfOneIsChecked) {
  for (const std::string_view key : {"flag", "door", "platform", "give", "consume", "restore", "despawn"}) {
    expect_fault(
        thing("a", concat(R"("interactions": [{"id": "a", "prompt": "", "effects": [{")", key, R"(": "x"}]}])")),
        concat("interactions[0].effects[0].", key, ": unknown "));
  }
  expect_edit_fault(R"("spawn": "ball")", R"("spawn": "gate")", R"(effects[6].spawn: unknown template "gate")");
  expect_fault(thing("a", R"("door": {"conditions": [{"flag": "x"}]})"), "door.conditions[0].flag: unknown flag");
  expect_fault(thing("a", R"("portal": {"place": "yard", "conditions": [{"flag": "x"}]})"),
               "portal.conditions[0].flag");
}

TEST_F(Stories, ObjectsTemplatesAndItemsShareOneSetOfIds) {
  expect_edit_fault(R"("id": "gate")", R"("id": "mat")", R"(places[1].objects[0].id: "mat" is used twice)");
  expect_edit_fault(R"("id": "ball")", R"("id": "mat")", R"(places[1].templates[0].id: "mat" is used twice)");
  expect_edit_fault(R"("id": "key")", R"("id": "mat")", R"(places[0].objects[0].id: "mat" is used twice)");
  expect_edit_fault(R"("armed"])", R"("lit"])", R"(flags[1]: "lit" is used twice)");
}

TEST_F(Stories, PropsAreLimitedAcrossPlaces) {
  std::string places;
  for (size_t place = 0; place <= kMaxProps / kMaxPropsPerPlace; ++place) {
    places += concat(R"({"id": ")", place, R"(", "objects": [)");
    for (size_t i = 0; i < kMaxPropsPerPlace; ++i) {
      places += thing(concat(place, "-", i), R"("shape": "box", "prop": {"name": "a"})");
    }
    places += "]},";
  }
  expect_edit_fault(R"("places": [)", R"("places": [)" + places,
                    "places[4].objects[0].prop: a world holds at most 1024");
}

}  // namespace
}  // namespace dw
