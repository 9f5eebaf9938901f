#include "core/limits.h"
#include "core/sorted.h"
#include "fixtures.h"

namespace dw {
namespace {

using Roles = Yard;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::VariantWith;

TEST_F(Roles, ADoorSwingsUnlessItSlides) {
  const Place& place = place_with(thing("a", R"("door": {})") + thing("b", R"("scale": 3, "door": {"name": "hatch",
      "slide": [0, 2, 0], "seconds": 2, "manual": false, "reach": 4, "conditions": [{"flag": "lit", "is": false}]})"));
  const Door& plain = place.all<Door>().at(0);
  EXPECT_EQ(std::tie(plain.key, plain.name, plain.ticks, plain.manual), std::tuple(body_key("a"), "door", 36U, true));
  EXPECT_FLOAT_EQ(plain.swing, kPi / 2);
  const Door& hatch = place.all<Door>().at(1);
  EXPECT_EQ(std::tie(hatch.swing, hatch.ticks, hatch.manual, hatch.reach), std::tuple(0.F, 120U, false, 4.F));
  EXPECT_THAT(hatch.slide, IsAt(0, 2, 0)) << "in metres, whatever its own scale";
  EXPECT_THAT(hatch.conditions, ElementsAre(FieldsAre(VariantWith<condition::FlagIsSet>(FieldsAre("lit")), false)));
}

TEST_F(Roles, AnNpcWalksEvenlyFacesForwardAndSpeaksInItsName) {
  const Place& place = place_with(
      thing("ada", R"("model": "figure", "scale": [1, 1, 2], "dialogue": {"pages": ["One\ntwo"]},
      "interactions": [{"id": "ask", "prompt": "Ask", "dialogue": {"pages": ["Yes"]}}],
      "npc": {"name": "Ada", "stops": [[0, 0, 0], [4, 0, 0]], "speed": 2, "clips": {"walk": "walk"}})") +
      thing("bob", R"("shape": "box", "npc": {"name": "Bob"})") + thing("sign", R"("dialogue": {"pages": ["Halt"]})"));
  const Npc& ada = place.all<Npc>().at(0);
  EXPECT_EQ(ada.route, (Route{{{0, 0, 0}, {4, 0, 0}}, {120, 120}, 60, false, 2}));
  const std::vector<BlendPoint>& clips = ada.character->layers.at(0).states.at(0).points;
  EXPECT_EQ(std::tuple(clips.size(), clips.at(0).clip.index, clips.at(0).speed > 0), std::tuple(1U, 1U, true));
  EXPECT_THAT(place.find_object("ada")->pieces[0].transform * Vec3::sAxisZ(), IsAt(0, 0, -2));
  EXPECT_THAT(place.find_object("bob")->pieces[0].transform * Vec3::sAxisZ(), IsAt(0, 0, 1));
  EXPECT_FALSE(place.all<Npc>().at(1).route);
  EXPECT_FALSE(deepest_overlap({.fixed = place.collision.get()}, {.radius = 0.2F}, Vec3(0, 0.4F, 0)));

  const std::vector<Interaction>& talk = place.find<Interactive>("ada")->interactions;
  EXPECT_EQ(talk.at(0).dialogue, (Dialogue{"Ada", {"Yes"}}));
  EXPECT_EQ(std::tie(talk.at(1).id, talk.at(1).prompt), std::tuple("", "Talk to Ada"));
  EXPECT_EQ(talk.at(1).dialogue, (Dialogue{"Ada", {"One\ntwo"}}));
  const Interaction& sign = place.find<Interactive>("sign")->interactions.at(0);
  EXPECT_EQ(std::tie(sign.prompt, sign.dialogue->speaker), std::tuple("Read", ""));
  EXPECT_FALSE(place.find<Interactive>("bob"));
}

TEST_F(Roles, BoxesAndBoundsTakeTheObjectsScale) {
  const Place& place = place_with(
      thing("a", R"("scale": [-2, 1, 3], "trigger": {"size": [1, 4, 1], "once": true})") +
      thing("b", R"("portal": {"place": "yard", "yaw": 90})") +
      thing("c",
            R"("scale": 2, "parts": [{"shape": "box", "position": [0, 1, 0]}], "prop": {"name": "c", "mass": 9})"));
  EXPECT_THAT(place.all<Trigger>().at(0).volume.half_size, IsAt(1, 2, 1.5));
  EXPECT_TRUE(place.all<Trigger>().at(0).once);
  EXPECT_THAT(place.all<Portal>().at(0).volume.half_size, IsAt(0.5, 0.5, 0.5));
  EXPECT_FALSE(place.all<Portal>().at(0).destination.position);
  EXPECT_FLOAT_EQ(place.all<Portal>().at(0).destination.yaw.value(), kPi / 2);
  EXPECT_THAT(place.all<Prop>().at(0).bounds.mMin, IsAt(-1, 1, -1));
  EXPECT_THAT(place.all<Prop>().at(0).bounds.mMax, IsAt(1, 3, 1));
  EXPECT_EQ(place.all<Prop>().at(0).mass_kg, 9);
}

TEST_F(Roles, AnimationsAndSoundsAreInTheEnginesUnits) {
  const Object& object = *place_with(thing("a", R"("model": "figure", "sound": {"kind": "wind", "range": 3},
      "parts": [{"shape": "box", "material": {"ripples": 0.5}}],
      "animation": {"clip": "walk", "spin": [0, 180, 0], "bob": [0, 2, 0], "sway": [90, 0, 0], "period": 5})"))
                              .find_object("a");
  EXPECT_EQ(std::tie(object.animation->clip, object.animation->period_seconds), std::tuple(1U, 5.F));
  EXPECT_THAT(object.animation->spin, IsAt(0, kPi, 0));
  EXPECT_THAT(object.animation->bob, IsAt(0, 2, 0));
  EXPECT_THAT(object.animation->sway, IsAt(kPi / 2, 0, 0));
  EXPECT_EQ(std::tie(object.sound->kind, object.sound->range), std::tuple("wind", 3.F));
  EXPECT_EQ(object.pieces.at(1).material.ripples, 0.5F);
}

TEST_F(Roles, ATemplateIsSceneryAPlatformOrAProp) {
  const Place& place =
      build(with_templates(world(""), concat(R"({"id": "raft", "shape": "box", "scale": 2, "limit": 3, )", kLiftRole,
                                             "},", R"({"id": "doll", "model": "figure", "prop": {"name": "doll"}})")));
  const Template& raft = *find_sorted(place.templates, "raft");
  EXPECT_EQ(std::tuple(raft.limit, raft.find<Platform>()->route.travel_ticks.at(0), raft.find<Prop>() != nullptr),
            std::tuple(3U, 180U, false));
  EXPECT_FLOAT_EQ(raft.solid.radius, std::sqrt(3.F));
  const Template& doll = *find_sorted(place.templates, "doll");
  EXPECT_EQ(std::tie(doll.limit, doll.find<Prop>()->name, doll.solid.radius), std::tuple(8U, "doll", 0.F));

  EXPECT_THAT(shelf.compile(with_templates(world(""), R"({"id": "a", "limit": 256}, {"id": "b"})")),
              FailsWith(ErrorCode::Invalid, "places[0].templates: their limits add up to 264"));
}

TEST_F(Roles, AFaultGetsItsPathAndCause) {
  const std::pair<std::string, std::string> cases[] = {
      {R"("door": {}, "trigger": {})", R"(.trigger: cannot stand beside "door")"},
      {R"("shape": "box", "prop": {"name": "a"}, "launch": {})", R"(.launch: cannot stand beside "prop")"},
      {R"("conveyor": {})", R"(.conveyor: needs the object to have a "shape")"},
      {R"("prop": {"name": "a"})", R"(.prop: needs the object to have a "shape")"},
      {R"("pickup": {"name": "a"}, "dialogue": {"pages": ["a"]})", ".dialogue: a pickup can have none"},
      {R"("npc": {"name": "a"}, "collision": "mesh")", ".collision: an npc cannot be solid"},
      {R"("npc": {"name": "a", "speed": 2})", ".npc.stops: expected at least 2 stops"},
      {R"("npc": {"name": "a", "clips": {"idle": 0}})", R"(.npc.clips.idle: needs the object to have a "model")"},
      {R"("model": "figure", "animation": {"clip": "wallk"})",
       R"(.animation.clip: unknown clip "wallk"; did you mean)"},
      {R"("model": "gone", "animation": {"clip": 0})", R"(.model: unknown model "gone")"},
      {R"("dialogue": {"pages": []})", ".dialogue.pages: expected at least 1 page"},
      {R"("dialogue": {"pages": ["a\tb"]})", ".dialogue.pages[0]: holds a tab"},
      {R"("dialogue": {"pages": ["a\r\nb"]})", ".dialogue.pages[0]: holds a carriage return"},
      {R"("prop": {"name": "a\nb"}, "shape": "box")", ".prop.name: holds a line break"},
      {R"("npc": {"name": "a\u001bb"})", ".npc.name: holds a control character, shown here as \uFFFD: \"a\uFFFDb\""},
      {R"("trigger": {"effects": [{"flg": "lit"}]})",
       R"(.trigger.effects[0]: unknown key "flg"; did you mean "flag"?)"},
      {R"("trigger": {"effects": ["lit"]})", R"(.trigger.effects[0]: expected an object with one of the keys "flag")"},
      {R"("trigger": {"effects": [{"flag": "lit", "to": "off"}]})",
       R"(.trigger.effects[0].to: expected true, false or)"},
      {R"("interactions": [{"id": "a", "prompt": ""}, {"id": "a", "prompt": ""}])",
       R"(.interactions[1].id: "a" is used)"},
  };
  for (const auto& [keys, message] : cases) expect_fault(thing("a", keys), "places[0].objects[1]" + message);
}

TEST_F(Roles, AFaultCarriesItsPathAsData) {
  const Error error = shelf.compile(world(thing("a", R"("door": {"conditions": [{"flag": "a.b[0]: c"}]})"))).error();
  EXPECT_EQ(*error.fault, (Fault{{"places", 0U, "objects", 1U, "door", "conditions", 0U, "flag"},
                                 R"(unknown flag "a.b[0]: c"; expected "lit")"}));
}

TEST_F(Roles, TwoBodiesCannotShareAKey) {
  ASSERT_EQ(body_key("lift-38921"), body_key("lift-41570"));
  expect_fault(thing("lift-38921", kLiftRole) + thing("lift-41570", R"("door": {})"),
               R"(objects[2].id: hashes like "lift-38921"; rename one of them)");
}

TEST_F(Roles, EachHasItsLimit) {
  const std::tuple<std::string_view, size_t, std::string_view> limits[] = {
      {kLiftRole, kMaxPlatformsPerPlace, "platforms"},
      {R"("door": {})", kMaxDoorsPerPlace, "doors"},
      {R"("npc": {"name": "a"})", kMaxNpcsPerPlace, "npcs"},
      {R"("shape": "box", "prop": {"name": "a"})", kMaxPropsPerPlace, "props"},
      {R"("trigger": {})", kMaxTriggersPerPlace, "triggers"},
      {R"("portal": {"place": "yard"})", kMaxPortalsPerPlace, "portals"},
      {R"("shape": "box", "launch": {})", 256, "launch pads"},
      {R"("pickup": {"name": "a"})", kMaxItems, "items"},
  };
  for (const auto& [role, limit, name] : limits) {
    std::string objects;
    for (size_t i = 0; i < limit; ++i) objects += thing(concat(i), role);
    EXPECT_TRUE(shelf.compile(world(objects))) << name;
    expect_fault(objects + thing("extra", role), concat("holds at most ", limit, " ", name));
  }
}

}  // namespace
}  // namespace dw
