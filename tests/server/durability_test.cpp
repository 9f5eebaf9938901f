// What a room acknowledges is on disk, once, whatever happens to the real server meanwhile.

#include <list>
#include <set>

#include "faulty_server.h"

namespace dw {
namespace {

using testing::HasSubstr;

const std::string kWorld = yard(pickup("key") + R"({"id": "lever", "position": [0, 1, 0], "interactions": [
    {"id": "pull", "prompt": "Pull", "effects": [{"flag": "lit", "to": "toggle"}, {"say": "Click"}]}]},)",
                                R"("flags": ["lit"])");

class Durability : public FaultyServerTest {
 protected:
  Durability() { seed(kWorld); }

  int count_commits() const {
    const std::string metrics(get("/metrics").text());
    const std::string label = "darkwind_commit_seconds_count{room=\"development\"} ";
    return std::stoi(metrics.substr(metrics.find(label) + label.size()));
  }
};

TEST_F(Durability, AnIntentRetriedAcrossACrashAtAnyStepOfItsCommitTakesEffectOnce) {
  std::set<bool> stored_unheard;
  for (int step = 0; !HasFailure(); ++step) {
    SCOPED_TRACE(concat("step ", step));
    start_afresh();
    ScriptedPlayer before(address.port, token);
    before.act(Take{"key"});
    Intent pull = before.intend(Use{"lever", "pull"});
    arm(Kind::Kill, step);
    bool heard = true;
    try {
      before.act(pull);
    } catch (const std::runtime_error&) {
      heard = false;
    }

    start();
    ScriptedPlayer after(address.port, token);
    if (!heard) stored_unheard.insert(is_set(after.state, "lit"));
    if (heard) EXPECT_TRUE(is_set(after.state, "lit"));
    pull.epoch = after.load.epoch;
    for (int retry = 0; retry < 2; ++retry) after.act(pull);
    EXPECT_TRUE(is_set(after.state, "lit"));
    EXPECT_EQ(after.state.revision(), 2U) << "one write for the key, and one for the lever";
    if (heard) break;
  }
  EXPECT_THAT(stored_unheard, testing::ElementsAre(false, true));
}

TEST_F(Durability, IntentsThatArriveDuringACommitShareTheNextAndAreNotAnsweredBeforeIt) {
  constexpr int kPlayers = 12;
  std::string items;
  for (int i = 0; i < kPlayers; ++i) items += pickup(concat("coin", i));
  start_afresh();
  ASSERT_EQ(apply(yard(items)).code, 0);
  std::list<ScriptedPlayer> players;
  for (int i = 0; i < kPlayers; ++i) players.emplace_back(address.port, open_session("development"));

  arm(Kind::HangInSync, 0);
  for (int i = 0; ScriptedPlayer& player : players) {
    player.say(player.intend(Take{concat("coin", i++)}));
    wait_until("a commit hangs", [&] { return faults->struck.load(); });
    // The room's thread does not wait for the disk, and it answers in order.
    player.say(Ping{});
    for (RoomMessage message; !std::holds_alternative<Pong>(message = player.hear());) {
      ASSERT_FALSE(std::holds_alternative<Receipt>(message) || std::holds_alternative<Rows>(message));
    }
  }
  const int commits = count_commits();
  faults->kind = Kind::None;
  for (const ScriptedPlayer& player : players) EXPECT_EQ(player.await<Receipt>().outcome, Receipt::Outcome::Done);
  // The one that hung, the one that they share, and perhaps a save of their positions.
  EXPECT_LE(count_commits() - commits, 3);
}

TEST_F(Durability, AnAmbiguousCommitClosesTheRoomEvenToThoseOnTheirWayIn) {
  start_afresh();
  ScriptedPlayer ada(address.port, token);
  ada.act(Take{"key"});
  const RawSocket greeting(address.port);
  greeting.upgrade("/room/development");
  constexpr std::string_view kPost =
      "POST /api/development/session HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n";
  const RawSocket sending(address.port);
  sending.write(kPost);

  arm(Kind::HangInSync, 0);
  const RawSocket committing(address.port);
  committing.write(concat(kPost, "{}"));
  wait_until("its commit hangs", [&] { return faults->struck.load(); });
  const RawSocket queued(address.port);
  queued.write(concat(kPost, "{}"));
  // The room's thread does not wait for the disk.
  ada.say(Ping{});
  ada.await<Pong>();
  EXPECT_EQ(get("/api/development/health").status, 200);

  faults->kind = Kind::Fail;
  EXPECT_THAT(ada.read_close(), testing::StartsWith("1013 "));
  EXPECT_THAT(greeting.read_close(), testing::StartsWith("1013 "));
  sending.write("{}");
  for (const RawSocket* admission : {&committing, &queued, &sending})
    EXPECT_THAT(admission->read_head(), HasSubstr(" 503 "));
  wait_until("health shows it", [&] { return get("/api/development/health").status == 503; });
  EXPECT_THAT(get("/api/development/health"), IsError(503, "unavailable", "I/O error"));
  EXPECT_THAT(get("/metrics").text(), HasSubstr("darkwind_latched{room=\"development\"} 1"));
  EXPECT_THAT(author("POST", "development", save(yard(pickup("key")))), IsError(503, "unavailable", "closed"));

  start();
  EXPECT_TRUE(ScriptedPlayer(address.port, token).owns("key"));
}

TEST_F(Durability, DowntimeCountsNeitherTowardsAnItemsReturnNorOnTheRoutesClock) {
  start_afresh();
  const std::string onlooker = open_session("development");
  ScriptedPlayer ada(address.port, token);
  ada.act(Take{"key"});
  EXPECT_EQ(server->stop(SIGTERM).code, 0);
  start();
  const std::string tick = read("/api/development/health", "/tick");
  server.reset();

  faults->seconds_ahead += 3600;
  start();
  EXPECT_EQ(read("/api/development/health", "/tick"), tick);
  const auto owner = [&] {
    // A session is answered only after whatever commit was due.
    open_session("development");
    return holder_of(ScriptedPlayer(address.port, onlooker).state, "key");
  };
  EXPECT_EQ(owner(), ada.player);
  faults->seconds_ahead += 30;
  EXPECT_EQ(owner(), PlayerId{});
}

TEST_F(Durability, AJourneyWhoseRevisionCannotBeReadJustNowIsToldToTryAgain) {
  start_afresh();
  ASSERT_EQ(apply(yard(pickup("key"))).code, 0);
  ScriptedPlayer(address.port, token).act(Take{"key"});
  wait_until("she has left", [&] { return read("/api/development/health", "/travelers") == "0"; });
  ASSERT_EQ(apply(kWorld).code, 0);
  start();

  const RawSocket socket(address.port);
  socket.upgrade("/room/development");
  arm(Kind::Fail, 0);
  socket.write_frame(Opcode::Binary, as_text(encode_message(ScriptedPlayer::hello_from(token))));
  EXPECT_THAT(socket.read_close(), testing::StartsWith("1013 your journey cannot be brought up to date"));
  EXPECT_THAT(faults->step.data(), HasSubstr("read development/revisions/"));
  EXPECT_TRUE(ScriptedPlayer(address.port, token).owns("key"));
}

TEST_F(Durability, ARoomThatADiskErrorKeptFromOpeningOpensWhenItIsNextAskedFor) {
  start_afresh();
  ScriptedPlayer(address.port, token).act(Take{"key"});
  int delayed = 0;
  for (int step = 0; step == 0 || faults->struck; ++step) {
    try {
      start(Kind::Fail, step);
    } catch (const std::runtime_error&) {
      continue;  // It refused to start, and said why.
    }
    faults->kind = Kind::None;
    delayed += server->err().contains("the room cannot run") ? 1 : 0;
    for (const char* room : {"default", "development"}) {
      ASSERT_EQ(get(concat("/api/rooms/", room, "/health")).status, 200) << faults->step.data();
    }
  }
  EXPECT_GT(delayed, 0);
  EXPECT_TRUE(ScriptedPlayer(address.port, token).owns("key"));
}

TEST_F(Durability, AServerWhoseDefaultRoomIsBrokenIsNotReady) {
  start_afresh();
  server.reset();
  for (const auto& file : std::filesystem::directory_iterator(folder / "data/published/revisions")) remove(file);
  start();
  EXPECT_THAT(get("/readyz"), IsError(503, "unavailable", "the room cannot run"));
}

TEST_F(Durability, WhatIsRefusedForWantOfSpaceIsNotAcknowledgedAndTakesEffectLater) {
  start_afresh();
  ScriptedPlayer ada(address.port, token);
  // This is answered only after her arrival is stored.
  ada.act(Take{"key"});
  const Intent pull = ada.intend(Use{"lever", "pull"});
  arm(Kind::Fail, 0);
  ada.say(pull);
  wait_until("a write fails", [&] { return faults->struck.load(); });
  EXPECT_EQ(ada.await<Receipt>().outcome, Receipt::Outcome::Retry);
  ada.act(pull);
  start();
  EXPECT_TRUE(is_set(ScriptedPlayer(address.port, token).state, "lit"));
}

TEST_F(Durability, AnInvitationExpires) {
  start_afresh();
  const std::string room = json_at(author("POST", "rooms", R"({"locked": true})").text(), "/id");
  const HttpResponse invitation = author("POST", "rooms/" + room + "/invitations", R"({"hours": 1})");
  const std::string session = concat("/api/rooms/", room, "/session?invite=", json_at(invitation.text(), "/code"));
  EXPECT_EQ(post(session).status, 200);
  faults->seconds_ahead += 3601;
  start();
  EXPECT_THAT(post(session), IsError(403, "forbidden", "expired"));
}

}  // namespace
}  // namespace dw
