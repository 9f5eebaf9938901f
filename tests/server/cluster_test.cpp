#include "cluster.h"

#include <future>

#include "cli/process.h"
#include "scripted_player.h"
#include "storage/postgres/shared_database.h"
#include "support/streets.h"

namespace dw {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Cluster : public ClusterTest {
 protected:
  /// With a lease so long that only a handover can move a room.
  void start(const Words& flags = {"--lease-seconds", "600"}) {
    folder.write("world.json", yard(equipment("lamp")));
    start_all(RealPostgres::shared().create_database(), flags);
  }

  void await_room() const {
    wait_until("the room runs", [&] { return get("/api/development/health").status == 200; });
  }
};

TEST_F(Cluster, ServersThatStartTogetherSeedOneSiteAndEachReachesItsRoom) {
  start();
  EXPECT_EQ(at("draft", "/revision"), "1");
  std::deque<ScriptedPlayer> players;
  for (size_t i = 0; i < kServers; ++i) {
    use(i);
    EXPECT_EQ(get("/readyz").status, 200);
    players.emplace_back(ports[(i + 1) % kServers], open_session("development"));
    EXPECT_EQ(get("/metrics").text().contains("darkwind_travelers{room=\"development\"}"), i == holder());
  }
  players.back().act(Take{"lamp"});
  for (size_t i = 0; i < kServers; ++i) {
    use(i);
    EXPECT_EQ(read("/api/development/health", "/travelers"), "3");
    EXPECT_THAT(get("/api/rooms/nowhere/health"), IsError(404, "not_found", "no room"));
    EXPECT_EQ(get("/api/rooms/%00%ff/health").status, 404);
    EXPECT_THAT(servers[i]->err() + servers[i]->out(), Not(HasSubstr("hunter2")));
  }
}

TEST_F(Cluster, ARequestIsRelayedOnceAndKeepsItsSendersAddress) {
  start({"--address-sessions", "1"});
  use(holder() + 1);
  const auto session_from = [&](const char* client) {
    return post("/api/development/session?invite=" + invitation(), from(client));
  };
  EXPECT_THAT(get("/api/development/world", from("203.0.113.1")), IsError(403, "forbidden", "invitation"));
  EXPECT_EQ(session_from("203.0.113.1").status, 200);
  EXPECT_EQ(session_from("203.0.113.2").status, 200);
  EXPECT_EQ(session_from("203.0.113.1").status, 429);

  EXPECT_THAT(get("/api/development/health", {{"darkwind-relay", "guess 203.0.113.9"}}),
              IsError(503, "unavailable", "changed"));
  const std::string id =
      *must(database->first("SELECT id FROM servers WHERE port = ?", {uint64_t{address.port}}, text_column));
  EXPECT_THAT(get("/api/development/health", {{"darkwind-relay", id}}), IsError(503, "unavailable", "moving"));
}

TEST_F(Cluster, NewRoomsGoToTheLeastLoadedAndAreLetGoWhenUnused) {
  start({"--unload-seconds", "2"});
  std::deque<RawSocket> sockets;
  std::vector<std::string> rooms;
  std::array<int, kServers> held{};
  for (const char* room : {"default", "development"}) ++held[holder(room)];
  for (int i = 0; i < 7; ++i) {
    rooms.push_back(json_at(author("POST", "rooms").text(), "/id"));
    ASSERT_THAT(sockets.emplace_back(address.port).upgrade("/room/" + rooms.back()), StartsWith("HTTP/1.1 101"));
    ++held[holder(rooms.back())];
  }
  EXPECT_THAT(held, testing::Each(3));
  sockets.clear();
  for (const std::string& room : rooms) wait_until("it is let go", [&] { return !find_holder(room); });
  EXPECT_EQ(post("/api/rooms/" + rooms[0] + "/session").status, 200);
}

TEST_F(Cluster, ARoomThatWasDeletedElsewhereIsUnknownWhereItOnceRan) {
  start({"--unload-seconds", "1"});
  const std::string room = json_at(author("POST", "rooms").text(), "/id");
  ASSERT_EQ(get("/api/rooms/" + room + "/health").status, 200);
  use(holder(room));
  wait_until("it is let go", [&] { return !find_holder(room); });
  must(must(SharedDatabase::open(database_url))->stores().directory.remove(room));
  EXPECT_THAT(get("/api/rooms/" + room + "/health"), IsError(404, "not_found", "no room"));
}

TEST_F(Cluster, CreatorsOnDifferentServersShareOneDraftAndAllThatComesOfIt) {
  start();
  use(holder() + 1);
  auto heard = std::async([first = address] {
    return must(fetch(first, {.target = "/api/authoring/draft/head?after=1",
                              .headers = {{"authorization", concat("Bearer ", kKey)}}}));
  });
  use(holder() + 2);
  folder.write("sail.gltf", triangle_model());
  const Exit applied = apply(yard_with_sail("file", "sail.gltf"));
  ASSERT_EQ(applied.code, 0) << applied.err;
  EXPECT_EQ(json_at(heard.get().text(), "/revision"), "2");
  const std::string playtest = json_at(author("POST", "playtests", R"({"revision": 2})").text(), "/id");
  const std::string preview =
      json_at(author("POST", "previews", concat(R"({"document": )", yard_with_crate(7), '}')).text(), "/id");

  for (size_t i = 0; i < kServers; ++i) {
    use(i);
    EXPECT_EQ(development("/active/revision"), "2");
    EXPECT_EQ(author("PUT", "draft", concat(R"({"baseRevision": 1, "document": )", yard(), '}')).status, 409);
    EXPECT_EQ(json_at(author("POST", "playtests", R"({"revision": 2})").text(), "/id"), playtest);
    EXPECT_EQ(json_at(post("/api/rooms/" + playtest + "/session").text(), "/player"), concat(i + 1));
    for (const std::string& part : {in_catalog(get("/api/development/content/manifest").text(), "/models/0/cooked"),
                                    read("/api/rooms/" + preview + "/content/manifest", "/places/0/sha256")}) {
      EXPECT_EQ(sha256(get("/api/content/" + part).text()).hex(), part);
    }
  }
}

TEST_F(Cluster, ALargePlaceIsServedInCellsByEveryServerAndWholeToWhoeverAsksForIt) {
  start();
  use(holder() + 1);
  ASSERT_EQ(apply(bare_yard(streets(40, 20))).code, 0);
  for (size_t i = 0; i < kServers; ++i) {
    use(i);
    const std::string manifest(get("/api/development/content/manifest").text());
    const std::string cell = read("/api/content/" + json_at(manifest, "/places/0/districts/0/sha256"), "/0/sha256");
    EXPECT_EQ(sha256(get("/api/content/" + cell).text()).hex(), cell);
    const std::string whole = concat("/api/development/revisions/", json_at(manifest, "/hash"), "/content?place=yard");
    EXPECT_EQ(must(parse_json(get(whole).text())).at("objects").as_array().size(), 1600U);
  }
  const Exit bots = darkwind({"bots", "--url", url, "--count", "3", "--seconds", "1", "--development", "--json"});
  EXPECT_EQ(json_at(bots.out, "/dropped"), "0") << bots.err;
}

TEST_F(Cluster, SigtermHandsARoomOverWithoutWaitingForTheLease) {
  start();
  const size_t first = holder();
  use(first + 1);
  const std::string token = open_session("development");
  ScriptedPlayer before(address.port, token);
  before.act(Take{"lamp"});
  before.act(Equip{"lamp", true});
  EXPECT_EQ(servers[first]->stop(SIGTERM).code, 0);
  EXPECT_THAT(before.read_close(), StartsWith("1001 "));

  EXPECT_NE(holder(), first);
  const ScriptedPlayer after(address.port, token);
  EXPECT_EQ(after.load.epoch, before.load.epoch + 1);
  EXPECT_TRUE(after.carries("lamp"));
}

TEST_F(Cluster, RelayedPlayersShareATrunkAndEachComesAndGoesAlone) {
  start({"--lease-seconds", "600", "--message-rate", "25"});
  const size_t owner = holder();
  const uint16_t relay = ports[(owner + 1) % kServers];
  use(owner);
  const auto owners_files = [&] {
    return std::ranges::distance(std::filesystem::directory_iterator(concat("/proc/", servers[owner]->pid(), "/fd")));
  };
  std::vector<std::string> tokens(40);
  for (std::string& token : tokens) token = open_session("development");
  const auto files_before = owners_files();
  std::deque<ScriptedPlayer> players;
  for (const std::string& token : tokens) players.emplace_back(relay, token);
  wait_until("they take a few of its files, and not one each", [&] { return owners_files() < files_before + 20; });

  players.pop_back();
  author("POST", "rooms/development/players/1/kick");
  EXPECT_THAT(players[0].read_close(), StartsWith("4004 "));
  for (int count = 0; count < 2100; ++count) players[1].say(Visibility{});
  EXPECT_THAT(players[1].read_close(), HasSubstr("messages a second"));
  wait_until("the rest are in", [&] { return read("/api/development/health", "/travelers") == "37"; });
  EXPECT_THAT(get("/metrics").text(), HasSubstr("darkwind_dropped_total{room=\"development\"} 1\n"));
  players[2].act(Take{"lamp"});

  servers[(owner + 1) % kServers]->stop(SIGKILL);
  wait_until("they have gone with their relay", [&] { return read("/api/development/health", "/travelers") == "0"; });
}

TEST_F(Cluster, AServerThatIsKilledLosesItsRoomsBeforeItsLeaseEndsButOneThatIsPausedDoesNot) {
  start({"--lease-seconds", "20"});
  const size_t owner = holder();
  use(owner + 1);
  const ScriptedPlayer relayed(address.port, open_session("development"));
  const auto is_overdue = [&] {
    return must(database->finds("SELECT 1 FROM servers WHERE port = ? AND expires_at < now() + interval '16 seconds'",
                                {uint64_t{ports[owner]}}));
  };
  servers[owner]->signal(SIGSTOP);
  wait_until("it has missed a renewal by a second", is_overdue);
  EXPECT_EQ(holder(), owner);

  servers[owner]->stop(SIGKILL);
  EXPECT_THAT(relayed.read_close(), StartsWith("1013 the room's server does not answer"));
  wait_until("another holds the room", [&] { return find_holder("development").value_or(owner) != owner; });
  wait_until("one has said why", [&] {
    return (servers[(owner + 1) % kServers]->err() + servers[(owner + 2) % kServers]->err())
        .contains("a server has died");
  });
}

TEST_F(Cluster, AnOwnerThatWakesFromAPauseNeitherWritesNorServes) {
  start({"--lease-seconds", "2"});
  const size_t first = holder();
  const std::string token = open_session("development");
  ScriptedPlayer ada(ports[first], token);
  servers[first]->signal(SIGSTOP);
  ada.say(ada.intend(Take{"lamp"}));
  wait_until("another has claimed it", [&] { return epoch() > ada.load.epoch; });
  servers[first]->signal(SIGCONT);

  EXPECT_THROW(ada.await<Receipt>(), std::runtime_error);
  use(first);
  await_room();
  const ScriptedPlayer again(address.port, token);
  EXPECT_NE(holder(), first);
  EXPECT_EQ(again.load.epoch, ada.load.epoch + 1);
  EXPECT_FALSE(again.owns("lamp"));
}

TEST_F(Cluster, AfterACommitWhoseOutcomeIsUnknownTheRoomReopensUnderANewEpoch) {
  start();
  const std::string token = open_session("development");
  ScriptedPlayer ada(address.port, token);
  // The connection ends during its COMMIT.
  for (const char* statement :
       {"CREATE FUNCTION sever() RETURNS trigger LANGUAGE plpgsql AS "
        "$$ BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); PERFORM pg_sleep(9); RETURN NULL; END $$",
        "CREATE CONSTRAINT TRIGGER sever AFTER UPDATE OF shared ON rooms INITIALLY DEFERRED FOR EACH ROW "
        "EXECUTE FUNCTION sever()"}) {
    must(database->run(statement));
  }
  const Intent take = ada.intend(Take{"lamp"});
  ada.say(take);
  EXPECT_THAT(ada.read_close(), StartsWith("1013 "));
  must(database->run("DROP TRIGGER sever ON rooms"));

  await_room();
  ScriptedPlayer again(address.port, token);
  EXPECT_GT(again.load.epoch, ada.load.epoch);
  again.act(Intent{take.id, again.load.epoch, take.expected_revision, take.action});
  EXPECT_TRUE(again.owns("lamp"));
}

TEST_F(Cluster, AnOwnerKilledDuringAnApplyLeavesTheRoomWhollyOldOrWhollyNew) {
  start({"--lease-seconds", "2"});
  const std::string token = open_session("development");
  ScriptedPlayer(address.port, token).act(Take{"lamp"});
  for (const bool is_accepted : {false, true}) {
    const size_t owner = holder();
    use(owner + 1);
    const ScriptedPlayer ada(address.port, token);
    const std::string edited = yard(equipment("lamp") + box("rock", concat("[9, ", int{is_accepted}, ", 9]"), "1"));
    ASSERT_EQ(author("POST", "development", save(edited)).status, 200);
    const Prepare prepare = ada.await<Prepare>();
    if (is_accepted) {
      ada.say(Prepared{.operation = prepare.operation});
      wait_until("it is stored", [&] { return epoch() > ada.load.epoch; });
    }
    servers[owner]->stop(SIGKILL);

    await_room();
    const ScriptedPlayer after(address.port, token);
    EXPECT_EQ(after.load.offer, is_accepted ? prepare.offer : ada.load.offer);
    EXPECT_TRUE(after.owns("lamp"));
    restart(owner);
  }
}

TEST_F(Cluster, PruneWorksWhileTheyServe) {
  start();
  for (const int x : {1, 2}) ASSERT_EQ(apply(yard_with_crate(x)).code, 0);
  const Words prune = {"prune", "--database", database_url, "--json"};
  EXPECT_EQ(json_at(darkwind(prune).out, "/pruned"), concat("[\"", hash_of(yard_with_crate(1)), "\"]"));
  EXPECT_EQ(development("/history/count"), "2");
  EXPECT_EQ(apply(yard_with_crate(1)).code, 0);
  EXPECT_EQ(darkwind({"verify", "--database", database_url}).code, 0);
}

TEST_F(Cluster, AServerWaitsForADatabaseThatIsDownButNotForOneThatRefusesIt) {
  RealPostgres postgres;
  const std::string own = postgres.create_database();
  const Exit refused = darkwind(serve_arguments({"--database", own + "-typo"}));
  EXPECT_THAT(refused, ExitsWithError("does not exist"));
  EXPECT_THAT(refused.err, Not(HasSubstr("waiting")));

  postgres.crash();
  server.emplace(serve_arguments({"--database", own}));
  wait_until("it waits", [&] { return server->err().contains("waiting up to 60 s"); });
  postgres.start();
  address = server->await_address("Play:");
  EXPECT_EQ(get("/api/rooms/default/health").status, 200);
}

TEST_F(Cluster, AServerOnEveryAddressAdvertisesItsMachinesAndNotItsWayToTheDatabase) {
  const std::string machine = machine_address(/*allows_ipv6=*/false);
  if (machine.empty()) GTEST_SKIP() << "this machine has only loopback";
  const std::string own = RealPostgres::shared().create_database();
  serve({"--database", own, "--host", "0.0.0.0"});
  EXPECT_EQ(must(connect_to(own)->first("SELECT host FROM servers", {}, text_column)), machine);
}

TEST_F(Cluster, AnAddressAtWhichAServerCannotBeReachedIsReported) {
  // The usual lease, since its length also sets how soon a server hears of others.
  start({});
  const std::string nobody = concat("127.0.0.1:", reserve_port());
  const std::string another = concat("127.0.0.1:", ports[1]);
  address.port = 0;
  const RealProgram unreachable(serve_arguments({"--database", database_url, "--advertise", nobody}));
  const RealProgram mistaken(serve_arguments({"--database", database_url, "--advertise", another}));
  for (const std::string& advertised : {nobody, another}) {
    wait_until("it is reported",
               [&] { return servers[0]->err().contains("advertises " + advertised + ", but cannot"); });
  }
  EXPECT_THAT(servers[0]->err(), testing::AllOf(HasSubstr("another server answers"), HasSubstr("--advertise"),
                                                Not(HasSubstr(concat("advertises 127.0.0.1:", ports[2])))));
}

TEST_F(Cluster, ADatabaseThatCannotBeUsedIsNamedWithoutItsPassword) {
  const auto serve_on = [&](const std::string& given) {
    return darkwind(serve_arguments({"--database", given, "--database-seconds", "1"}));
  };
  const Exit absent = serve_on(concat("postgresql://ada:hunter2@127.0.0.1:", reserve_port(), "/site"));
  EXPECT_THAT(absent, ExitsWithError("Connection refused"));
  const Exit malformed = serve_on("postgresql://ada:hunter2@[::1");
  EXPECT_THAT(malformed, ExitsWithError("expected a URL like"));
  EXPECT_THAT(absent.err + malformed.err, Not(HasSubstr("hunter2")));

  start();
  must(database->run("UPDATE darkwind_schema SET version = 99"));
  address.port = 0;
  EXPECT_THAT(serve_on(database_url), ExitsWithError("format 99, from a newer Darkwind"));
}

}  // namespace
}  // namespace dw
