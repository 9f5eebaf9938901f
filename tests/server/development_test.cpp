#include "program.h"
#include "room/limits.h"
#include "scripted_player.h"

namespace dw {
namespace {

using testing::HasSubstr;

class Development : public ServerTest {
 protected:
  void serve_world(std::string_view world) {
    folder.write("world.json", world);
    serve_editor();
    token = open_session("development");
  }

  Words apply_arguments(std::string_view world, const Words& flags) const {
    Words arguments = ServerTest::apply_arguments(world);
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return arguments;
  }

  /// With a player who prepares it.
  Exit apply_under(const ScriptedPlayer& player, std::string_view world, const Words& flags = {}) const {
    RealProgram applying(apply_arguments(world, flags));
    player.prepare();
    return applying.wait();
  }

  std::string check(std::string_view world) const {
    return std::string(author("POST", "development/check", save(world)).text());
  }

  std::string travelers(std::string_view pointer) const { return at("development/travelers", pointer); }

  void await_empty_room() const {
    wait_until("everyone has left", [&] { return travelers("/count") == "0"; });
  }

  std::string token;
};

const std::string kBlockOnSpawn = box("block", "[0, 1, 0]", "[3, 2, 3]");

TEST_F(Development, AnOverlapIsRejectedUnlessPlayersMayBeMovedAside) {
  serve_world(yard());
  const ScriptedPlayer ada(address.port, token);
  EXPECT_THAT(apply_under(ada, yard(kBlockOnSpawn)), ExitsWithError("add --overlap move-aside"));
  EXPECT_EQ(development("/operation/obstacle"), "overlap");

  const Exit moved = apply_under(ada, yard(kBlockOnSpawn), {"--overlap", "move-aside"});
  EXPECT_EQ(json_at(moved.out, "/obstacle"), "null");
  EXPECT_EQ(json_at(moved.out, "/changes/created"), R"({"count":1,"ids":["block"]})");
}

TEST_F(Development, AStragglerHoldsARevisionUpUnlessItMayCatchUp) {
  serve_world(yard());
  ScriptedPlayer ada(address.port, token);
  const auto refuse = [&](const Words& flags) {
    RealProgram applying(apply_arguments(yard_with_crate(1), flags));
    ada.say(Prepared{ada.await<Prepare>().operation, "out of memory"});
    return applying.wait();
  };
  EXPECT_THAT(refuse({}), testing::AllOf(ExitsWithError("\"Ada\" could not prepare it: out of memory"),
                                         ExitsWithError("add --stragglers catch-up")));
  EXPECT_EQ(development("/active/hash"), hash_of(yard()));

  EXPECT_EQ(refuse({"--stragglers", "catch-up"}).code, 0);
  EXPECT_EQ(ada.await<Load>().offer.document.hex(), hash_of(yard_with_crate(1)));
}

TEST_F(Development, ARejectedFileLeavesTheDraftAsItWasWithWhatWasSavedMeanwhile) {
  serve_world(yard());
  const std::string shed = box("shed", "[9, 1, 9]", "[2, 2, 2]");
  save(yard(shed));
  std::string other_game = yard(kBlockOnSpawn);
  other_game.replace(other_game.find("test"), 4, "else");
  EXPECT_THAT(apply(other_game), ExitsWithError("add --restart"));
  EXPECT_EQ(at("draft", "/hash"), hash_of(yard(shed)));

  const ScriptedPlayer ada(address.port, token);
  RealProgram applying(apply_arguments(yard(kBlockOnSpawn), {}));
  const auto operation = ada.await<Prepare>().operation;
  EXPECT_THAT(apply(yard_with_crate(1)), ExitsWithError("is still being applied"));
  EXPECT_EQ(at("draft", "/hash"), hash_of(yard(shed)));

  const std::string well = box("well", "[-9, 1, 9]", "[2, 2, 2]");
  save(yard(shed + well));
  ada.say(Prepared{operation, "out of memory"});
  EXPECT_THAT(applying.wait(), ExitsWithError("out of memory"));
  EXPECT_EQ(at("draft", "/hash"), hash_of(yard(shed + well)));
}

TEST_F(Development, OnlyAnotherIdNeedsARestart) {
  serve_world(yard(pickup("key")));
  ScriptedPlayer ada(address.port, token);
  ada.act(Take{"key"});
  std::string world = yard();
  world.insert(world.find(R"(", "entry")"), ".1");
  EXPECT_EQ(json_at(check(world), "/compatible"), "true");

  world.insert(world.find(R"(", "title")"), ".1");
  const std::string verdict = check(world);
  EXPECT_EQ(json_at(verdict, "/compatible"), "false");
  EXPECT_EQ(json_at(verdict, "/obstacle"), "incompatible");
  EXPECT_THAT(json_at(verdict, "/reason"), HasSubstr("id cannot change"));
  EXPECT_EQ(json_at(verdict, "/changes/removed/ids/0"), "key");
  EXPECT_EQ(development("/history/count"), "1");
  EXPECT_THAT(apply(world), ExitsWithError("add --restart"));

  ASSERT_EQ(apply_under(ada, world, {"--restart"}).code, 0);
  const ScriptedPlayer again(address.port, token);
  EXPECT_EQ(again.player, ada.player);
  EXPECT_FALSE(again.owns("key"));
}

TEST_F(Development, ChangesAreCountedInFullAndListedInPart) {
  serve_world(yard_with_crate(1));
  std::string many;
  for (int i = 0; i < 150; ++i) many += box(concat("box", 1000 + i), "[45, 0, 45]", "1");
  const Exit applied = apply(yard(many + box("crate", "[45, 2, -45]", "1")));
  EXPECT_EQ(json_at(applied.out, "/changes/created/count"), "150");
  EXPECT_EQ(must(parse_json(json_at(applied.out, "/changes/created/ids"))).as_array().size(), 100);
  EXPECT_EQ(json_at(applied.out, "/changes/updated/ids"), R"(["crate"])");
  EXPECT_EQ(json_at(applied.out, "/changes/removed/count"), "0");
}

TEST_F(Development, BadRequestsAreNamed) {
  serve({"--editor", "--editor-key", kKey});
  EXPECT_EQ(travelers("/travelers"), "[]");
  const std::string selection = save(yard_with_crate(1));
  EXPECT_EQ(json_at(author("POST", "development/check", selection).text(), "/compatible"), "true");

  const auto with = [&](std::string_view more) { return concat("{", more, ",", selection.substr(1)); };
  EXPECT_THAT(author("POST", "development", with(R"("stragglers": "catchup")")),
              IsError(422, "invalid", "did you mean"));
  EXPECT_THAT(author("POST", "development", with(R"("overlap": true)")), IsError(422, "invalid", "overlap"));
  EXPECT_THAT(author("POST", "development", with(R"("restart": "yes")")), IsError(422, "invalid", "restart"));
  EXPECT_THAT(author("POST", "development/check", "[]"), IsError(422, "invalid", "expected an object"));
  EXPECT_THAT(author("PUT", concat("assets/", sha256("x").hex(), "?kind=smell"), "x"),
              IsError(422, "invalid", "smell"));
  const std::string faulty = concat(R"({"baseRevision": 2, "document": )", yard(box("crate", "[1, 2]", "1")), "}");
  EXPECT_EQ(json_at(author("PUT", "draft", faulty).text(), "/error/path"), R"(["places",0,"objects",1,"position"])");
  EXPECT_THAT(darkwind(apply_arguments(yard(), {"--overlap", "shove"})), ExitsWithError("move-aside"));
  save(yard());
  EXPECT_THAT(author("POST", "development/check", selection), IsError(409, "conflict", "revision 3"));
  EXPECT_EQ(get("/api/authoring/development/travelers").status, 401);
  EXPECT_EQ(development("/active"), "null");
}

TEST_F(Development, TravelersSaysWhoStandsWhere) {
  std::string world = yard();
  world.insert(world.find(R"("objects")"), R"("spawn": {"position": [20, 0, -10], "yaw": 90}, )");
  serve_world(world);
  {
    const ScriptedPlayer ada(address.port, token);
    wait_until("she is listed", [&] { return travelers("/count") == "1"; });
    EXPECT_EQ(travelers("/travelers/0/name"), "Ada");
    EXPECT_EQ(travelers("/travelers/0/place"), "yard");
    EXPECT_NEAR(std::stod(travelers("/travelers/0/position/0")), 20, 1);
    EXPECT_NEAR(std::stod(travelers("/travelers/0/position/1")), 0, 0.05);
    EXPECT_NEAR(std::stod(travelers("/travelers/0/yaw")), 90, 0.1);
  }
  await_empty_room();
}

TEST_F(Development, AnAbsentPlayersJourneyMigratesFromItsRetainedRevisionOrWaitsForIt) {
  serve_world(yard(pickup("key")));
  ScriptedPlayer(address.port, token).act(Take{"key"});
  await_empty_room();
  for (const std::string& more : {box("post", "[9, 0, 9]", "1"), kBlockOnSpawn}) {
    ASSERT_EQ(apply(yard(pickup("key") + more)).code, 0);
  }
  server->stop(SIGTERM);
  const Path snapshot = folder / concat("data/development/revisions/", hash_of(yard(pickup("key"))), ".json.gz");
  rename(snapshot, folder / "mislaid");
  serve_editor();
  EXPECT_THAT([&] { ScriptedPlayer(address.port, token); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("your journey cannot be brought up to date")));

  rename(folder / "mislaid", snapshot);
  serve_editor();
  const ScriptedPlayer ada(address.port, token);
  EXPECT_TRUE(ada.owns("key"));
  EXPECT_FALSE(AABox(Vec3(-1.5F, 0, -1.5F), Vec3(1.5F, 2, 1.5F)).Contains(Vec3(ada.traveler.motor.position)));
}

TEST_F(Development, ARoomFoundedAnewKeepsItsPlayersAndTheirItemsEvenDormantOnes) {
  serve_world(yard());
  const std::string broken = yard(pickup("key") + pickup("map"));
  ASSERT_EQ(apply(broken).code, 0);
  Float3 stood{0, 0, 0};
  {
    ScriptedPlayer ada(address.port, token);
    for (const char* item : {"key", "map"}) ada.act(Take{item});
    stood = ada.traveler.motor.position;
  }
  server->stop(SIGTERM);
  remove(folder / concat("data/development/revisions/", hash_of(broken), ".json.gz"));

  serve_editor();
  std::string mended = yard(pickup("key"));
  mended.insert(mended.find(R"("objects")"), R"("spawn": {"position": [20, 0, 0]}, )");
  ASSERT_EQ(apply(mended).code, 0);
  serve_editor();
  const ScriptedPlayer ada(address.port, token);
  EXPECT_TRUE(ada.owns("key") && ada.owns("map"));
  EXPECT_NEAR(ada.traveler.motor.position.x, stood.x, 0.01);
}

TEST_F(Development, AThrownPropComesToRestAndIsThereAfterARestart) {
  serve_world(yard(kCrateAtSpawn));
  ScriptedPlayer ada(address.port, token);
  for (const auto move : {HandleProp::Move::Lift, HandleProp::Move::Throw}) ada.act(HandleProp{"crate", move});
  // Snapshots tell of its flight, and this of where it has come to lie.
  const PropState settled = ada.await<Moved>().movement.props.at(0);
  const Placement rest = settled.placement;
  EXPECT_TRUE(settled.asleep);
  EXPECT_LT(rest.position.z, -3);
  EXPECT_NEAR(rest.position.y, 0.2, 0.01);

  // A save falls due meanwhile, and a session's commit comes after it.
  std::this_thread::sleep_for(std::chrono::duration<Millis, std::milli>(kSaveIntervalMs));
  open_session("development");
  server->stop(SIGKILL);
  serve_editor();
  const ScriptedPlayer again(address.port, token);
  ASSERT_EQ(again.movement.props.size(), 1);
  EXPECT_EQ(again.movement.props[0].placement, rest);
  EXPECT_TRUE(again.movement.props[0].asleep);
}

TEST_F(Development, BotsCrossPortalsAndShareWhatTheyDownload) {
  // Whoever walks a few metres in the yard is in one of its portals.
  const auto world = [](int height) {
    std::string portals;
    for (const char* position : {"[4, 1, 0]", "[-4, 1, 0]", "[0, 1, 4]", "[0, 1, -4]"}) {
      portals += concat(R"({"id": "gate)", position, R"(", "position": )", position,
                        R"(, "portal": {"place": "cellar", "size": [5, 2, 5]}},)");
    }
    std::string text = yard(portals);
    return text.insert(text.rfind(']'),
                       concat(R"(, {"id": "cellar", "objects": [)", box("flags", "[0, -0.5, 0]", "[500, 1, 500]"),
                              box("lamp", concat("[0, ", height, ", 0]"), "1"), kCrateAtSpawn, "]}"));
  };
  serve_world(world(9));
  RealProgram bots({"bots", "--url", url, "--count", "5", "--seconds", "120", "--development", "--json"});
  wait_until("all are in the cellar",
             [&] { return travelers("/count") == "5" && !travelers("/travelers").contains("yard"); });
  EXPECT_EQ(json_at(apply(world(8)).out, "/ready"), "5");

  const std::string report = bots.stop(SIGTERM).out;
  EXPECT_EQ(json_at(report, "/dropped"), "0");
  EXPECT_EQ(json_at(report, "/partsDownloaded"), "4") << "three places and a catalog";
  const std::string metrics(get("/metrics").text());
  EXPECT_THAT(metrics, HasSubstr("\ndarkwind_places_compiled_total 3\n"));
  EXPECT_THAT(metrics, testing::ContainsRegex("longest_turn_seconds\\{room=\"development\"\\} [0-9.]*[1-9]"));
}

}  // namespace
}  // namespace dw
