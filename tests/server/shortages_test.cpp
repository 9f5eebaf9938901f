// Too little disk, too few files, too slow a reader, and a kernel without seccomp.

#include <seccomp.h>
#include <sys/prctl.h>

#include "authoring/assets/importer.h"
#include "faulty_server.h"
#include "http/transport/send_queue.h"

namespace dw {
namespace {

using testing::HasSubstr;
using Shortages = FaultyServerTest;

TEST_F(Shortages, ADiskThatFillsDuringPlayIsNamedByReadinessUntilThereIsSpace) {
  start();
  const ScriptedPlayer ada(address.port, open_session("development"));
  arm(Kind::Full, 0);
  EXPECT_THAT(post("/api/development/session"), IsError(503, "unavailable", "disk is full"));
  wait_until("it is not ready", [&] { return get("/readyz").status != 200; });
  EXPECT_THAT(get("/readyz"), IsError(503, "unavailable", "disk is full"));
  faults->kind = Kind::None;
  wait_until("it is ready", [&] { return get("/readyz").status == 200; });
}

TEST_F(Shortages, SoIsOneThatIsFullBeforeTheStart) {
  start();
  server->stop(SIGTERM);
  arm(Kind::Full, 0);
  EXPECT_THAT(RealProgram(serve_arguments({}), faulty_environment()).wait(),
              testing::AnyOf(ExitsWithError("No space left on device"), ExitsWithError("disk is full")));

  // With room for SQLite's index of its log, the start gets further.
  aim_at("data/ledger.sqlite-wal");
  start(Kind::Full);
  EXPECT_THAT(get("/readyz"), IsError(503, "unavailable", "disk is full"));
  faults->kind = Kind::None;
  EXPECT_EQ(get("/readyz").status, 200);
  EXPECT_EQ(post("/api/development/session").status, 200);
}

TEST_F(Shortages, PlayersPastTheLimitOnFilesAreRefusedAndTheRestAreUnharmed) {
  folder.write("world.json", yard(pickup("key")));
  Words command = {"-c", R"(ulimit -n 160 && exec "$0" "$@")", darkwind_beside_this()};
  command.append_range(serve_arguments({"--editor", "--editor-key", kKey, "--start-development"}));
  address = server.emplace("/bin/sh", command, Words{}).await_address("Apply:");
  EXPECT_THAT(server->err(), HasSubstr("the limit of 160 open files allows 60 players"));

  std::deque<ScriptedPlayer> players;
  for (int i = 0; i < 60; ++i) players.emplace_back(address.port, open_session("development"));
  const RawSocket extra(address.port);
  extra.upgrade("/room/development");
  EXPECT_EQ(extra.read_close(), "1013 the server is full");
  save(yard_with_crate(1));

  std::deque<RawSocket> crowd;
  for (int i = 0; i < 200; ++i) crowd.emplace_back(address.port).write("GET / HTTP/1.1\r\n\r\n");
  std::thread leaving([&] {
    for (; !crowd.empty(); crowd.pop_front()) crowd.front().read_head();
  });
  EXPECT_EQ(get("/healthz").status, 200);
  players.front().act(Take{"key"});
  leaving.join();
  EXPECT_THAT(server->err(),
              testing::AllOf(HasSubstr("players are being refused"), testing::Not(HasSubstr("Too many open files"))));

  players.pop_back();
  wait_until("a place is free", [&] { return read("/api/development/health", "/travelers") == "59"; });
  EXPECT_EQ(ScriptedPlayer(address.port, open_session("development")).player, PlayerId{61});
}

TEST(SendQueues, OnlyThoseWithTheMostAreOverASpentBudgetAndEachGivesItsShareBack) {
  const auto budget = std::make_shared<SendBudget>(100'000);
  {
    SendQueue slow(budget);
    SendQueue stuck(budget);
    for (SendQueue* queue : {&slow, &stuck}) {
      queue->push(FrameKind::Binary, Bytes(1000), std::nullopt);
      queue->pop(0);
    }
    EXPECT_FALSE(stuck.is_over_budget());
    for (const size_t size : {70'000, 5, 40'000}) stuck.push(FrameKind::Binary, Bytes(size), std::nullopt);
    EXPECT_TRUE(stuck.is_over_budget());
    EXPECT_FALSE(slow.is_over_budget());

    stuck.pop(1004 + 70'010 + 3);
    stuck.discard_waiting();
    EXPECT_EQ(stuck.bytes().size(), 4U) << "the rest of the frame that had begun to leave";
    EXPECT_LT(budget->bytes, 5000U);
  }
  EXPECT_EQ(budget->bytes + budget->queues, 0U);
}

TEST_F(Shortages, AReaderWhoSpendsTheBudgetIsDroppedLoggedAndCounted) {
  serve({"--start-development", "--send-mib", "1", "--message-rate", "1000000"});
  const ScriptedPlayer reader(address.port, open_session("development"));
  const ScriptedPlayer deaf(address.port, open_session("development"));
  // Their answers are more than the budget and the kernel hold, and less than one queue may.
  for (int i = 0; i < 60'000 && !(i % 500 == 0 && server->err().contains("dropped")); ++i) deaf.say(Ping{1});
  wait_until("it is counted",
             [&] { return get("/metrics").text().contains("darkwind_dropped_total{room=\"development\"} 1\n"); });
  EXPECT_THAT(server->err(), HasSubstr("a player was dropped: the connection fell too far behind"));
  EXPECT_EQ(deaf.read_close(), "1013 the connection fell too far behind");
  reader.say(Ping{2});
  EXPECT_EQ(reader.await<Pong>().sent, 2);
}

TEST_F(Shortages, BotsThatHaveYetToHearOfTheirEndCountAsDropped) {
  serve_editor();
  RealProgram bots({"bots", "--url", url, "--development", "--count", "3", "--seconds", "90", "--json"});
  wait_until("they are in", [&] { return read("/api/development/health", "/travelers") == "3"; });
  ASSERT_EQ(apply(yard_with_crate(1)).code, 0);
  server->signal(SIGSTOP);
  EXPECT_EQ(json_at(bots.stop(SIGINT).out, "/dropped"), "3");
}

/// What this thread starts from here on finds a kernel without filters.
void hide_seccomp() {
  const std::unique_ptr<void, decltype(&seccomp_release)> filter(seccomp_init(SCMP_ACT_ALLOW), seccomp_release);
  const scmp_arg_cmp sets_seccomp{0, SCMP_CMP_EQ, PR_SET_SECCOMP, 0};
  seccomp_rule_add(filter.get(), SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(seccomp), 0);
  seccomp_rule_add_array(filter.get(), SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(prctl), 1, &sets_seccomp);
  ASSERT_EQ(seccomp_load(filter.get()), 0);
}

TEST_F(Shortages, WithoutSeccompTheOperatorsModelsLoadButUploadsTakeAFlag) {
  if (!can_filter_system_calls()) GTEST_SKIP() << "this kernel, or this sanitizer, allows no seccomp filter";
  folder.write("sail.gltf", triangle_model());
  folder.write("world.json", yard_with_sail("file", "sail.gltf"));
  const std::string jib = triangle_model("jib");
  std::thread([&] {
    hide_seccomp();
    serve_editor();
    EXPECT_THAT(server->err(), HasSubstr("cannot filter"));
    EXPECT_EQ(
        get("/api/content/" + in_catalog(get("/api/rooms/default/content/manifest").text(), "/models/0/cooked")).status,
        200);
    EXPECT_EQ(darkwind({"check", folder / "world.json"}).code, 0);
    EXPECT_THAT(author("PUT", "assets/" + sha256(jib).hex(), jib), IsError(503, "unavailable", "--unconfined-imports"));
    EXPECT_THAT(darkwind({"import", folder.write("jib.gltf", jib), "--url", url, "--editor-key", kKey, "--json"}),
                ExitsWithError("--unconfined-imports"));

    // A child that is told to filter and cannot reads nothing.
    const Importer importer = must(Importer::open({}, std::array{NamedFile{.bytes = as_bytes(jib)}}));
    std::set<size_t> used;
    EXPECT_THAT(importer.run(AssetKind::Model, ImportJob::SelfContained, 0, used),
                FailsWith(ErrorCode::Unavailable, "failed with status"));

    serve({"--editor", "--editor-key", kKey, "--unconfined-imports"});
    EXPECT_THAT(server->err(), HasSubstr("unconfined"));
    EXPECT_EQ(author("PUT", "assets/" + sha256(jib).hex(), jib).status, 200);
  }).join();
}

}  // namespace
}  // namespace dw
