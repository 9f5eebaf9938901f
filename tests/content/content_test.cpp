#include <charconv>

#include "content/manifest.h"
#include "core/limits.h"
#include "core/random.h"
#include "fixtures.h"

namespace dw {
namespace {

constexpr std::string_view kSmallest =
    R"({"format": 1, "id": "w", "title": "Ünï 🏮", "release": "r", "entry": "p",
        "places": [{"id": "p", "objects": [{"id": "o", "position": [1, 0.25, -3]}]}]})";

Digest hash_of(std::string_view text) { return must(read_document(text)).hash; }

TEST(Document, ItsNumbersAreSpelledAsStoredHashesHaveThem) {
  const auto expect = [](double number) {
    if (!std::isfinite(number) || (std::abs(number) <= 0x1p53 && number == std::floor(number))) return;
    char digits[32];
    ASSERT_EQ(canonical_json(number), std::string(digits, std::to_chars(digits, std::end(digits), number).ptr));
  };
  Random random(3);
  for (int power = -1074; power < 1024; ++power) expect(std::ldexp(1.0, power));
  for (int trial = 0; trial < 30'000; ++trial) {
    expect(std::bit_cast<double>(random.next()));
    const uint64_t digits = random.next() >> random.next() % 64;
    expect(std::stod(concat(trial % 2 == 0 ? "-" : "", digits, 'e', trial % 53 - 26)));
  }
}

TEST(Document, TheSmallestWorldCompilesAndHasOneCanonicalForm) {
  EXPECT_EQ(must(WorldShelf().compile(kSmallest)).document.text,
            R"({"entry":"p","format":1,"id":"w","places":[{"id":"p","objects":[{"id":"o","position":[1,0.25,-3]}]}],)"
            R"("release":"r","title":"Ünï 🏮"})");
}

TEST(Document, HowItWasSavedDoesNotChangeItsHash) {
  const Digest clean = hash_of(kSmallest);
  EXPECT_EQ(hash_of(replaced(kSmallest, "\n", "\r\n\t// a note\r\n/* another */")), clean);
  EXPECT_EQ(hash_of(concat(kSmallest, " // the end")), clean);
  EXPECT_EQ(hash_of(replaced(kSmallest, "[1, 0.25, -3]", "[1.0, 25e-2, -3.00,]")), clean);
  EXPECT_EQ(hash_of(replaced(kSmallest, R"("format": 1, "id": "w")", R"("id": "\u0077", "format": 1.0)")), clean);
  EXPECT_NE(hash_of(replaced(kSmallest, "0.25", "0.26")), clean);
}

TEST(Document, IdsMayBeInAnyScript) {
  std::string world =
      yard(box("灯籠", "[9, 0, 0]", "1") + R"({"id": "شعلة", "parent": "灯籠", "position": [0, 1, 0]})");
  world = replaced(replaced(world, R"("entry": "yard")", R"("entry": "двор")"), R"("id": "yard")", R"("id": "двор")");
  EXPECT_EQ(must(WorldShelf().content(world))->find_place("двор")->find_object("شعلة")->pose.position, Vec3(9, 1, 0));
  EXPECT_EQ(hash_of(replaced(world, "灯籠", "\\u706f\\u7c60")), hash_of(world));
}

TEST(Document, WhatIsNotAWorldGetsItsPlaceAndCause) {
  const std::pair<std::string, std::string> cases[] = {
      {"\n", "there is no text at all"},
      {"{", "line 1, column 2: the JSON ends too soon"},
      {"{\n  \"format\": 1\n  \"id\": 2}", R"(line 3, column 3: not valid JSON at ""id": 2}")"},
      {"{\"format\": 1}\n}", "line 2, column 1: not valid JSON"},
      {"{\n\"id\": 1, \"id\": 2}", R"(the key "id" appears twice)"},
      {R"({"a":0,"b":0,"c":0,"d":0,"e":0,"f":0,"g":0,"h":0,"i":0,"j":0,"k":0,"l":0,"m":0,"n":0,"o":0,"p":0,"q":{"q":0},"q":0})",
       R"(the key "q" appears twice)"},
      {"{\n\"title\": \"caf\xE9\"}", "line 2, column"},
      {std::string(100'000, '['), "nested more than 32 levels deep"},
      {R"({"format": 1e999})", "too large"},
      {"[]", "expected a world"},
      {R"({"asset": {"version": "2.0"}})", "this is a glTF model"},
      {"{\n\"id\": 1, \"id\": 2}", "line 2, column"},
      {R"({"format": 2})", "format: this version of Darkwind reads format 1, not 2"},
      {R"({"format": 1, "models": [{"id": "m", "file": "m.glb"}]})", "models[0].file: the server cannot read your"},
      {R"({"format": 1, "models": [{"id": "m", "sha256": "abc"}]})", "models[0].sha256: expected 64"},
  };
  for (const auto& [text, message] : cases) EXPECT_THAT(read_document(text), FailsWith(ErrorCode::Invalid, message));
  EXPECT_THAT(read_document(std::string(kMaxDocumentBytes + 1, ' ')), FailsWith(ErrorCode::Limit, "16 MiB"));
}

TEST(Compile, TooManyPartsAreRefusedBeforeAnyIsReadUnlessTheyAreNotDrawn) {
  // Reading one would find that it has no shape.
  std::string parts;
  for (size_t i = 0; i < kMaxPartsPerObject; ++i) parts += "{},";
  const auto heap = [&](std::string_view visible) {
    std::string objects = concat(R"({"id": "heap", "position": [0, 0, 0], "visible": )", visible, "},");
    for (size_t i = 0; i <= kMaxSceneInstances / kMaxPartsPerObject; ++i) {
      objects += concat(R"({"id": "o)", i, R"(", "parent": "heap", "position": [0, 0, 0], "parts": [)", parts, "]},");
    }
    return WorldShelf().compile(yard(objects));
  };
  EXPECT_THAT(heap("true"), FailsWith(ErrorCode::Limit, "places[0].objects: their parts draw over 250000 instances"));
  EXPECT_THAT(heap("false"), FailsWith(ErrorCode::Invalid, "expected a \"shape\""));
}

TEST(Compile, AFaultInAnObjectGetsItsPathAndCause) {
  const std::pair<std::string, std::string> cases[] = {
      {R"("position": [1, 2])", ".position: expected 3 numbers"},
      {R"("position": [1, "2", 3])", ".position[1]: expected a number, without quotes"},
      {R"("position": [1, 2, 1e9])", ".position[2]: expected a number from -8000 to 8000"},
      {R"("postion": [0, 0, 0])", R"(: unknown key "postion"; did you mean "position"?)"},
      {R"("position": [0, 0, 0], "shape": "cube")", R"(.shape: unknown shape "cube")"},
      {R"("position": [0, 0, 0], "model": "tree")", R"(.model: unknown model "tree")"},
      {R"("position": [0, 0, 0], "scale": [1, 0, 1])", ".scale: cannot be nearer to zero"},
      {R"("position": [0, 0, 0], "visible": "false")", ".visible: expected true or false"},
      {R"("position": [0, 0, 0], "material": {})", R"(.material: needs a "shape")"},
      {R"("position": [0, 0, 0], "light": {"color": "reddish"})", ".light.color: expected a colour"},
      {R"("position": [0, 0, 0], "parts": [{}])", R"(.parts[0]: expected a "shape" or a "model")"},
      {R"("position": [0, 0, 0], "platform": {"stops": [[0, 0, 0]]})", ".platform.stops: expected at least 2"},
      {R"("position": [0, 0, 0], "pickup": {})", ".pickup.name: missing"},
      {R"("position": [0, 0, 0], "pickup": {"name": "x"}, "collision": "box")", ".collision: a pickup cannot be solid"},
  };
  for (const auto& [keys, message] : cases) {
    EXPECT_THAT(WorldShelf().compile(yard(concat(R"({"id": "thing", )", keys, "}"))),
                FailsWith(ErrorCode::Invalid, "places[0].objects[1]" + message));
  }
}

TEST(Compile, RulesAcrossTheWorldHold) {
  WorldShelf shelf;
  EXPECT_THAT(shelf.compile(yard(box("floor", "[0, 0, 0]", "1"))),
              FailsWith(ErrorCode::Invalid, R"(objects[1].id: "floor" is used twice)"));
  EXPECT_THAT(shelf.compile(replaced(yard(), R"("entry": "yard")", R"("entry": "yrad")")),
              FailsWith(ErrorCode::Invalid, R"(entry: unknown place "yrad"; did you mean "yard"?)"));
  EXPECT_THAT(shelf.compile(yard("", R"("models": [{"id": "m", "file": "gone.glb"}])")),
              FailsWith(ErrorCode::Invalid, "models[0].file: no such file"));

  std::string items;
  for (size_t i = 0; i < kMaxEquipmentDefinitions; ++i) items += equipment(concat("item-", i));
  EXPECT_TRUE(shelf.compile(yard(items)));
  EXPECT_THAT(shelf.compile(yard(items + equipment("extra"))), FailsWith(ErrorCode::Invalid, "at most 64 pieces"));
}

TEST(Compile, ObjectsAreSolidWhereTheyAreDrawn) {
  WorldShelf shelf;
  shelf.add_model("sail.glb", figure(2));
  const auto distance_to = [&](std::string_view keys) {
    const auto content = must(shelf.content(yard(concat(R"({"id": "thing", "position": [0, 5, -5], )", keys, "}"),
                                                 R"("models": [{"id": "sail", "file": "sail.glb"}])")));
    const auto hit = cast_capsule({.fixed = content->find_place("yard")->collision.get()}, {.radius = 0.01F},
                                  Vec3(0.01F, 5.01F, 0), Vec3(0, 0, -10));
    return hit ? hit->fraction * 10 + 0.01F : -1;
  };
  EXPECT_NEAR(distance_to(R"("shape": "box", "scale": 2)"), 4, 0.01);
  EXPECT_NEAR(distance_to(R"("shape": "box", "scale": [6, 1, 2], "rotation": [0, 90, 0])"), 2, 0.01);
  EXPECT_NEAR(distance_to(R"("shape": "sphere", "scale": 2)"), 4, 0.03);
  EXPECT_NEAR(distance_to(R"("shape": "cylinder", "scale": 2)"), 4, 0.03);
  EXPECT_NEAR(distance_to(R"("shape": "cone", "scale": 2)"), 4.5, 0.03);
  EXPECT_NEAR(distance_to(R"("shape": "cone", "scale": 2, "collision": "box", "visible": false)"), 4, 0.01);
  EXPECT_NEAR(distance_to(R"("scale": [1, 1, 2], "parts": [{"shape": "box", "rotation": [0, 45, 0]}])"), 3.6, 0.03);
  EXPECT_NEAR(distance_to(R"("model": "sail")"), 5, 0.01);
  EXPECT_EQ(distance_to(R"("shape": "box", "collision": "none")"), -1);
}

TEST(Compile, TheTravelersNamesAreLookedUpInItsModel) {
  WorldShelf shelf;
  shelf.add_model("figure.glb", figure());
  const std::string world = yard(equipment("lamp"), R"("models": [{"id": "figure", "file": "figure.glb"}],
      "traveler": {"model": "figure", "clips": {"idle": "idle", "walk": "walk", "airborne": 1}, "hide": ["hand"],
                   "coatMaterial": "cloth", "attachments": [{"id": "lamp", "node": "hand", "parts": [{"shape": "box"}]}]})");
  const auto content = must(shelf.content(world));
  const std::vector<GraphState>& states = content->rig->character->layers.at(0).states;
  EXPECT_EQ(states.at(0).points.at(1).clip.index, 1U);
  EXPECT_EQ(states.at(1).held.value() * states.at(1).points.at(0).clip.duration(), 1);
  EXPECT_THAT(content->rig->meshes, testing::ElementsAre(0));
  EXPECT_TRUE((content->rig->placement * Vec3(0, 0, 1)).IsClose(Vec3(0, -0.76F, -1), 1e-8F));

  const auto fault = [&](std::string_view from, std::string_view to) {
    return shelf.compile(replaced(world, from, to));
  };
  EXPECT_THAT(fault(R"(: "walk")", R"(: "Walk")"),
              FailsWith(ErrorCode::Invalid, R"(clips.walk: unknown clip "Walk"; did)"));
  EXPECT_THAT(fault(R"(["hand"])", R"(["body"])"), FailsWith(ErrorCode::Invalid, "traveler: has no mesh left"));
  EXPECT_THAT(fault(R"("node": "hand")", R"("node": "tail")"), FailsWith(ErrorCode::Invalid, "attachments[0].node"));
  EXPECT_THAT(fault(R"("attachment": "lamp")", R"("attachment": "torch")"),
              FailsWith(ErrorCode::Invalid, "pickup.equipment.attachment: unknown attachment"));
}

class TwoPlaces : public testing::Test {
 protected:
  TwoPlaces() {
    shelf.add_model("near.glb", figure(1));
    shelf.add_model("far.glb", figure(2));
  }

  CompiledWorld compile(std::string_view far_x) {
    return must(shelf.compile(concat(
        R"({"format": 1, "id": "w", "title": "W", "release": 3, "entry": "near",
            "models": [{"id": "near", "file": "near.glb"}, {"id": "far", "file": "far.glb"}], "places": [
            {"id": "near", "objects": [{"id": "a", "model": "near", "position": [0, 0, 0]}]},
            {"id": "far", "objects": [)",
        equipment("lamp"), R"({"id": "b", "model": "far", "position": [)", far_x, ", 0, 0]}]}]}")));
  }

  WorldShelf shelf;
  ContentCache client_cache;
};

TEST_F(TwoPlaces, AnUnchangedPlaceIsSharedBetweenRevisions) {
  const CompiledWorld first = compile("1");
  const CompiledWorld second = compile("2");
  EXPECT_EQ(first.content->find_place("near"), second.content->find_place("near"));
  EXPECT_NE(first.content->find_place("far"), second.content->find_place("far"));

  shelf.add_model("near.glb", figure(3));
  EXPECT_NE(compile("1").content->find_place("near"), first.content->find_place("near"));
}

TEST_F(TwoPlaces, MovingAnObjectBuildsItsPlaceAndNothingElse) {
  ContentCache server_cache;
  const CompiledWorld first = compile("1");
  const auto cook = [&](const AssetRef& asset) -> Result<CookedAsset> {
    const Digest& source = asset.hash;
    return std::ranges::find(first.assets, source, &PublishedAsset::hash)->cooked;
  };
  const auto live_on_server = must(compile_world(first.document, cook, server_cache));
  const auto live_on_client = load(first, client_cache, {.extent = Extent::EveryPlace});
  load(must(compile_world(compile("2").document, cook, server_cache)), client_cache, {.extent = Extent::EveryPlace});

  for (const ContentCache* cache : {&server_cache, &client_cache}) {
    EXPECT_EQ(cache->places.built(), 2U + 1);
    EXPECT_EQ(cache->assets.built(), 2U);
    EXPECT_EQ(cache->meshes.built(), 2U);
  }
}

TEST_F(TwoPlaces, AClientLoadsOnlyItsPlaceAndVerifiesEachPart) {
  const CompiledWorld world = compile("1");
  const PublishedPlace& place = world.places.at(1);
  const CookedAsset& model = world.assets.at(0).cooked;
  ContentLoader loader = must(ContentLoader::open(*world.manifest, {}, client_cache));
  ASSERT_EQ(loader.missing().size(), 1U);
  const Digest catalog = loader.missing()[0].hash;
  must(loader.supply(catalog, *world.texts.at(catalog)));
  EXPECT_EQ(loader.missing().size(), 2U);
  EXPECT_THAT(loader.supply(place.hash, *model.bytes), FailsWith(ErrorCode::Corrupt, "damaged"));
  must(loader.supply(place.hash, *place.bytes));
  must(loader.supply(model.hash, *model.bytes));

  const auto content = must(loader.finish());
  EXPECT_EQ(content->hash, world.content->hash);
  EXPECT_EQ(content->document_hash, world.document.hash);
  EXPECT_EQ(content->release, "3");
  EXPECT_TRUE(content->find_place("near")->find_object("a"));
  EXPECT_FALSE(content->find_place("far"));
  EXPECT_EQ(content->find_item("lamp")->place, "far");

  EXPECT_TRUE(must(ContentLoader::open(*compile("2").manifest, {"near"}, client_cache)).missing().empty());
  EXPECT_THAT(ContentLoader::open(*world.manifest, {"moon"}, client_cache), FailsWith(ErrorCode::NotFound, "moon"));
}

TEST_F(TwoPlaces, ClientsOfOneCacheShareTheSamePlaceOfTheSameRevision) {
  const CompiledWorld world = compile("1");
  ContentLoader slower = must(ContentLoader::open(*world.manifest, {}, client_cache, world.content->hash));
  const auto near = load(world, client_cache);
  const Digest catalog = slower.missing().at(0).hash;
  must(slower.supply(catalog, *world.texts.at(catalog)));
  EXPECT_EQ(must(slower.finish()), near);
  EXPECT_TRUE(load(world, client_cache, {"far"})->find_place("far"));

  const CompiledWorld next = compile("2");
  EXPECT_THAT(ContentLoader::open(*world.manifest, {}, client_cache, next.content->hash),
              FailsWith(ErrorCode::Corrupt, "damaged"));
  EXPECT_EQ(load(next, client_cache)->hash, next.content->hash);
}

TEST_F(TwoPlaces, AClientCanLoadEveryPlace) {
  const CompiledWorld world = compile("1");
  const auto near = load(world, client_cache);
  const ContentLoader loader = must(ContentLoader::open(*world.manifest, {.extent = Extent::EveryPlace}, client_cache));
  EXPECT_EQ(loader.place_id(), "near");
  EXPECT_EQ(loader.missing().size(), 2U) << "only the far place and its model";

  const auto whole = load(world, client_cache, {.extent = Extent::EveryPlace});
  EXPECT_EQ(whole->find_place("near"), near->find_place("near"));
  EXPECT_EQ(whole->find_place("far")->find_object("b")->fingerprint,
            world.content->find_place("far")->find_object("b")->fingerprint);
  EXPECT_THAT(ContentLoader::open(*world.manifest, {"moon"}, client_cache), FailsWith(ErrorCode::NotFound, "moon"));
  EXPECT_TRUE(load(world, client_cache, {"moon", Extent::EveryPlace})->find_place("far")) << "as for an old save";
}

}  // namespace
}  // namespace dw
