#include "authoring/assets/sandbox.h"
#include "base/gzip.h"
#include "cli/process.h"
#include "core/limits.h"
#include "program.h"

namespace dw {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using Commands = ServerTest;

TEST_F(Commands, HelpAndVersionSucceedAndMistakesExitWithOne) {
  EXPECT_THAT(darkwind({"--version"}).out, ContainsRegex("^darkwind [0-9]+\\.[0-9]+\\.[0-9]+"));
  const Exit help = darkwind({"serve", "--help"});
  EXPECT_EQ(help.code, 0);
  EXPECT_THAT(help.out, HasSubstr("DW_HTTP_PORT"));
  EXPECT_THAT(darkwind({}), ExitsWithError("expected a command"));
  EXPECT_THAT(darkwind({"dance"}), ExitsWithError("dance"));
  EXPECT_THAT(darkwind({"serve", "--port", "70000"}), ExitsWithError("--port"));
  EXPECT_THAT(RealProgram({"serve"}, {"DW_HTTP_PORT=eighty"}).wait(), ExitsWithError("eighty"));
  EXPECT_THAT(RealProgram(serve_arguments({}), {"DW_ROOM_CAPACITY=0"}).wait(), ExitsWithError("--room-capacity"));
}

TEST_F(Commands, CheckGivesAHashThatIgnoresSpacingAndKeyOrder) {
  const auto check = [&](std::string_view world) {
    return json_at(darkwind({"check", folder.write("checked.json", world), "--json"}).out, "/hash");
  };
  const std::string hash = check(
      R"({"format":1,"id":"w","title":"W","release":"1","entry":"p","places":[{"id":"p","objects":[{"id":"o","position":[0,1,2]}]}]})");
  EXPECT_EQ(hash, check(R"({ "places": [ { "objects": [ { "position": [0, 1.0, 2], "id": "o" } ], "id": "p" } ],
                             "entry": "p", "release": "1", "title": "W", "id": "w", "format": 1 })"));
  EXPECT_NE(hash, check(yard()));
}

TEST_F(Commands, CheckNamesTheFileThePathAndTheCause) {
  EXPECT_THAT(darkwind({"check", folder.write("bad.json", yard(R"({"id": "rock", "position": [1, 2]})")), "--json"}),
              ExitsWithError("bad.json: places[0].objects[1].position: expected 3 numbers"));
  EXPECT_THAT(darkwind({"check", folder / "absent.json"}), ExitsWithError("absent.json: No such file"));
  EXPECT_THAT(darkwind({"check", folder.path()}), ExitsWithError("not a regular file"));
}

TEST_F(Commands, CheckAndApplyWarnOfAKeyThatDoesNothingAndSucceed) {
  serve_editor();
  const std::string world = yard(R"({"id": "fan", "position": [0, 9, 0], "animation": {"speed": 2}})");
  for (const Exit& exit : {darkwind({"check", folder.write("idle.json", world)}), apply(world)}) {
    EXPECT_EQ(exit.code, 0);
    EXPECT_THAT(exit.err, HasSubstr(R"(.json: places[0].objects[1].animation.speed: has no effect without "clip")"));
  }
}

TEST_F(Commands, CheckRefusesAnyHugeFileWithinHalfAGibibyte) {
  if (!kCanConfine) GTEST_SKIP() << "a sanitizer needs more addresses than that";
  const auto repeated = [](std::string_view piece, size_t bytes) {
    std::string text;
    while (text.size() + piece.size() < bytes) text += piece;
    return text;
  };
  const size_t most = kMaxDocumentBytes - 2;
  std::string keys;
  for (int key = 0; keys.size() < most - 20; ++key) keys += concat('"', key, "\":0,");
  const std::pair<std::string, const char*> cases[] = {
      {repeated("[", most), "nested more than 32 levels"},
      {'[' + repeated("0,", most) + ']', "a list may have at most 1000000 entries"},
      {'[' + repeated('[' + repeated("0,", 1'000'000) + "],", most) + ']', "expected a world"},
      {'[' + repeated('[' + repeated("[[[[[[[[0]]]]]]]],", 1'000'000) + "],", most) + ']', "expected a world"},
      {'{' + keys + '}', "an object may have at most 250000 keys"},
      {repeated(" ", kMaxDocumentBytes + 2), "the limit is 16777216"},
      {std::string(as_text(gzip(Bytes(kMaxDocumentBytes)))), "compressed"},
  };
  for (const auto& [text, message] : cases) {
    const Words limited = {"-c", R"(ulimit -v 524288 && exec "$0" check "$1")",
                           program_path().parent_path() / "darkwind", folder.write("huge.json", text)};
    EXPECT_THAT(RealProgram("/bin/sh", limited, {}).wait(), ExitsWithError(message));
  }
}

TEST_F(Commands, AModelNamedByHashIsLeftToTheServerOrItsDataFolder) {
  serve_editor();
  const std::string model = triangle_model();
  const std::string world = yard_with_sail("sha256", sha256(model).hex());
  const std::string file = folder.write("hashed.json", world);
  EXPECT_THAT(darkwind({"check", file}), ExitsWithError("--data-dir"));
  EXPECT_THAT(apply(world), ExitsWithError("has been uploaded"));

  ASSERT_EQ(author("PUT", "assets/" + sha256(model).hex(), model).status, 200);
  EXPECT_EQ(darkwind({"check", file, "--data-dir", folder / "data"}).code, 0);
  EXPECT_EQ(apply(world).code, 0);
}

TEST_F(Commands, InspectDescribesAModel) {
  const std::string model = folder.write("sail.gltf", triangle_model());
  EXPECT_EQ(json_at(darkwind({"inspect", model, "--json"}).out, "/triangles"), "1");
  EXPECT_THAT(darkwind({"inspect", model, "--clip", "0", "--at", "0.5"}), ExitsWithError("clip"));
}

TEST_F(Commands, ApplyUploadsOnlyNewModels) {
  serve_editor();
  const std::string world = yard_with_sail("file", "sail.gltf");
  folder.write("sail.gltf", triangle_model());
  const Exit first = apply(world);
  EXPECT_EQ(json_at(first.out, "/uploaded"), "1");
  EXPECT_EQ(json_at(first.out, "/hash"), development("/active/hash"));
  EXPECT_EQ(json_at(apply(world).out, "/uploaded"), "0");
  folder.write("sail.gltf", triangle_model("jib"));
  EXPECT_EQ(json_at(apply(world).out, "/uploaded"), "1");
}

TEST_F(Commands, AFailedApplySaysWhyAndLeavesTheRoomAlone) {
  serve_editor();
  EXPECT_THAT(apply(yard(R"({"id": "rock", "position": "here"})")),
              ExitsWithError("edited.json: places[0].objects[1].position"));
  std::string renamed = yard();
  renamed.replace(renamed.find("test"), 4, "else");
  EXPECT_THAT(apply(renamed), ExitsWithError("the room rejected"));
  EXPECT_EQ(development("/operation/state"), "rejected");
  EXPECT_THAT(darkwind({"apply", folder / "world.json", "--url", url, "--editor-key", "guess"}),
              ExitsWithError("editor key"));
  EXPECT_EQ(development("/active/revision"), "1");

  server->stop(SIGTERM);
  EXPECT_THAT(apply(yard()), ExitsWithError("no answer from " + address.authority));
}

TEST_F(Commands, ServePrintsItsLinksAndKeepsItsKey) {
  serve({"--editor", "--start-development"});
  const std::string key = folder.read("data/editor-key").substr(0, 48);
  const std::string out = server->out();
  EXPECT_THAT(out, testing::StartsWith(
                       concat("Play:   ", url, "/?development=1\nEdit:   ", url, "/editor.html#key=", key, "\n")));
  EXPECT_THAT(out, HasSubstr(concat("world.json --url ", url, " --editor-key ", key, "\n")));
  const Exit stopped = server->stop(SIGINT);
  EXPECT_EQ(stopped.code, 0);
  EXPECT_THAT(stopped.err, Not(HasSubstr(key)));

  serve({"--editor"});
  EXPECT_EQ(server->out(), out);
}

TEST_F(Commands, ServeRefusesATakenPortOrDataFolder) {
  serve({});
  EXPECT_THAT(darkwind(serve_arguments({})), ExitsWithError("already in use on 127.0.0.1; choose another with --port"));
  EXPECT_THAT(RealProgram({"serve"}, {"DW_HTTP_PORT=0", "DW_DATA_DIR=" + (folder / "data").native()}).wait(),
              ExitsWithError("another server is using the data folder"));
}

TEST_F(Commands, ABadWorldSeedsNothing) {
  folder.write("world.json", yard(R"({"id": "floor", "position": [0, 0, 0]})"));
  EXPECT_THAT(darkwind(serve_arguments({})), ExitsWithError("world.json: places[0].objects[1].id"));
  folder.write("world.json", yard());
  serve({});
  EXPECT_EQ(read("/api/rooms/default/health", "/revision"), "1");
}

TEST_F(Commands, ServeReportsAChangedWorldFileUntilItIsApplied) {
  serve_editor();
  EXPECT_THAT(server->out(), Not(HasSubstr("has changed")));
  folder.write("world.json", yard_with_crate(1));
  serve_editor();
  EXPECT_THAT(server->out(), HasSubstr("world.json has changed since it seeded"));
  EXPECT_EQ(development("/active/hash"), hash_of(yard()));

  ASSERT_EQ(apply(yard_with_crate(1)).code, 0);
  serve_editor();
  EXPECT_THAT(server->out(), Not(HasSubstr("has changed")));
}

TEST_F(Commands, BotsThatCannotJoinSayWhy) {
  serve({});
  EXPECT_THAT(darkwind({"bots", "--url", url, "--seconds", "1", "--development", "--json"}),
              ExitsWithError("no bot joined"));
  EXPECT_THAT(darkwind({"bots", "--url", "http://127.0.0.1:port"}), ExitsWithError("--url"));
}

TEST_F(Commands, ServeListensWhereItIsTold) {
  serve({"--host", "127.0.0.2"});
  EXPECT_THAT(url, testing::StartsWith("http://127.0.0.2:"));
  EXPECT_EQ(read("/healthz", "/status"), "ok");
}

TEST_F(Commands, APublicUrlIsInTheLinksAndItsPagesMayPlay) {
  address.port = reserve_port();
  server.emplace(serve_arguments({"--public-url", "https://play.test/"}));
  wait_until("it prints its link", [&] { return server->out().contains('\n'); });
  EXPECT_EQ(server->out(), "Play:   https://play.test/\n");
  address = must(resolve_server(concat("http://127.0.0.1:", address.port)));
  EXPECT_EQ(post("/api/rooms/default/session", {{"origin", "https://play.test"}}).status, 200);
  EXPECT_EQ(post("/api/rooms/default/session", {{"origin", "https://other.test"}}).status, 403);
}

TEST_F(Commands, InspectPosesJointsAtAFractionOfAClip) {
  const auto foot_at = [](const char* fraction) {
    const Exit posed = darkwind(
        {"inspect", in_repository("games/darkwind/models/traveler.glb"), "--json", "--clip", "1", "--at", fraction});
    return std::stod(json_at(posed.out, "/joints/foot_left/2"));
  };
  EXPECT_GT(std::abs(foot_at("0") - foot_at("0.5")) + std::abs(foot_at("0.25") - foot_at("0.75")), 0.1);
}

TEST_F(Commands, ApplyPublishesNoPlaytest) {
  serve_editor();
  ASSERT_EQ(apply(yard_with_crate(1)).code, 0);
  EXPECT_EQ(at("playtests", "/playtests"), "[]");
}

}  // namespace
}  // namespace dw
