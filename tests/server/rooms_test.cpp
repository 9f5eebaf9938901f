#include "program.h"
#include "scripted_player.h"
#include "storage/files/sqlite.h"
#include "storage/sql/sql_store.h"

namespace dw {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using Rooms = ServerTest;

TEST_F(Rooms, AnyOtherFirstMessageThanAProtocol5HelloClosesWith1008) {
  serve_editor();
  const Hello good{.build = std::string(build_id()), .token = open_session("default")};
  Hello old = good;
  old.protocol = 4;
  const std::vector<SocketFrame> openings = {
      {Opcode::Text, R"({"type": "hello", "protocol": 4})"},
      {Opcode::Binary, ""},
      {Opcode::Binary, "\x01garbage"},
      {Opcode::Binary, std::string(kMaxClientMessageBytes + 1, 'x')},
      {Opcode::Binary, std::string(as_text(encode_message(old)))},
      {Opcode::Binary, std::string(as_text(encode_message(Ping{})))},
  };
  for (const SocketFrame& opening : openings) {
    const RawSocket socket(address.port);
    ASSERT_THAT(socket.upgrade("/room/default"), StartsWith("HTTP/1.1 101"));
    socket.write_frame(opening.opcode, opening.payload);
    EXPECT_THAT(socket.read_close(), StartsWith("1008 ")) << quote(opening.payload);
  }
}

TEST_F(Rooms, AnApplyReachesEveryBotWithoutDroppingOne) {
  serve_editor();
  RealProgram bots({"bots", "--url", url, "--count", "6", "--seconds", "120", "--development", "--json"});
  wait_until("all have joined", [&] { return read("/api/development/health", "/travelers") == "6"; });

  folder.write("sail.gltf", triangle_model());
  for (const std::string& world : {yard_with_sail("file", "sail.gltf"), yard_with_crate(30)}) {
    const Exit applied = apply(world);
    ASSERT_EQ(applied.code, 0) << applied.err;
    EXPECT_EQ(json_at(applied.out, "/ready"), "6");
  }
  // A bot answers this proposal only after switching to the revision before it.
  ASSERT_EQ(apply(yard_with_crate(31)).code, 0);
  const std::string metrics(get("/metrics").text());
  const std::string report = bots.stop(SIGTERM).out;

  EXPECT_EQ(json_at(report, "/joined"), "6");
  EXPECT_EQ(json_at(report, "/dropped"), "0");
  EXPECT_THAT(json_at(report, "/revisionsApplied"), testing::AnyOf("2", "3"));
  EXPECT_GT(std::stoi(json_at(report, "/bytesDownPerClientPerSecond")), 0);
  EXPECT_THAT(metrics, HasSubstr("\ndarkwind_travelers{room=\"development\"} 6\n"));
  EXPECT_THAT(metrics, HasSubstr("\ndarkwind_applies_live_total{room=\"development\"} 4\n"));
  for (const char* name : {"sent_bytes_total", "received_bytes_total", "commit_seconds_count"}) {
    EXPECT_THAT(metrics, testing::ContainsRegex(concat(name, "\\{room=\"development\"\\} [1-9]")));
  }
  EXPECT_THAT(metrics, HasSubstr("\ndarkwind_tick_seconds_bucket{room=\"default\",le=\"0.016\"} "));
}

TEST_F(Rooms, WhileARevisionPreparesItIsDownloadableAndNoOtherBegins) {
  serve_editor();
  const ScriptedPlayer ada(address.port, open_session("development"));
  const std::string selection = save(yard_with_crate(1));
  const HttpResponse begun = author("POST", "development", selection);
  const Prepare prepare = ada.await<Prepare>();
  EXPECT_EQ(json_at(begun.text(), "/operation/state"), "preparing");
  EXPECT_EQ(author("POST", "development", selection).text(), begun.text());
  EXPECT_THAT(author("POST", "development", save(yard_with_crate(2))), IsError(409, "conflict", "still being applied"));
  EXPECT_EQ(sha256(get(concat("/api/development/revisions/", prepare.offer.document.hex(), "/content")).text()),
            prepare.offer.content);
  EXPECT_EQ(read("/api/development/content/manifest", "/hash"), hash_of(yard()));

  ada.say(Prepared{.operation = prepare.operation});
  wait_until("it is live", [&] { return development("/operation/state") == "live"; });
  EXPECT_EQ(read("/api/development/content/manifest", "/hash"), hash_of(yard_with_crate(1)));
}

TEST_F(Rooms, AKilledServerComesBackWithItsHeadItsSessionsAndNewStreams) {
  serve_editor();
  ASSERT_EQ(apply(yard_with_crate(1)).code, 0);
  const std::string token = open_session("development");
  const ScriptedPlayer before(address.port, token);
  const uint64_t stream = before.await<Roster>().joined.at(0).stream;
  // This one is still preparing when the server dies.
  ASSERT_EQ(author("POST", "development", save(yard_with_crate(2))).status, 200);

  EXPECT_EQ(server->stop(SIGKILL).code, -SIGKILL);
  serve_editor();
  const ScriptedPlayer after(address.port, token);
  EXPECT_EQ(after.player, before.player);
  EXPECT_EQ(after.load.offer, before.load.offer);
  EXPECT_EQ(after.load.offer.document.hex(), hash_of(yard_with_crate(1)));
  EXPECT_GT(after.load.epoch, before.load.epoch);
  EXPECT_NE(after.await<Roster>().joined.at(0).stream, stream);
}

TEST_F(Rooms, BotsRejoinARestartedServerOnTheirOwn) {
  serve({});
  RealProgram bots({"bots", "--url", url, "--count", "2", "--seconds", "120"});
  const auto both_are_in = [&] { return read("/api/rooms/default/health", "/travelers") == "2"; };
  wait_until("both have joined", both_are_in);
  serve({});
  wait_until("both are back", both_are_in);
  EXPECT_EQ(json_at(post("/api/rooms/default/session").text(), "/player"), "3");
}

TEST_F(Rooms, SigtermTellsPlayersAndStoresTheRoom) {
  serve_editor();
  const ScriptedPlayer ada(address.port, open_session("development"));
  int tick = 0;
  wait_until("the room has run", [&] { return (tick = std::stoi(read("/api/development/health", "/tick"))) > 5; });
  EXPECT_EQ(server->stop(SIGTERM).code, 0);
  EXPECT_THAT(ada.read_close(), StartsWith("1001 "));
  serve_editor();
  EXPECT_GE(std::stoi(read("/api/development/health", "/tick")), tick);
}

TEST_F(Rooms, ARoomWhoseEpochWasTakenClosesAndSaysSo) {
  serve_editor();
  std::ignore =
      must(SqlStore(*must(Sqlite::open(folder / "data/ledger.sqlite", sqlite_migrations()))).claim_room("development"));
  EXPECT_THAT(post("/api/development/session"), IsError(503, "unavailable", "no longer holds the room"));
  wait_until("health shows it", [&] { return get("/api/development/health").status == 503; });
  EXPECT_THAT(apply(yard_with_crate(1)), ExitsWithError("closed"));
  EXPECT_EQ(get("/api/rooms/default/health").status, 200);
  EXPECT_THAT(get("/readyz"), IsError(503, "unavailable", "has closed development"));
}

}  // namespace
}  // namespace dw
