#include "room/sessions/input_queue.h"
#include "support/results.h"
#include "visits.h"

namespace dw {
namespace {

using testing::HasSubstr;

const Input kRun{.throttle = Input::kFullThrottle, .run = true};

TEST(Admission, AnyFirstMessageButAHelloOfProtocol5ClosesWith1008) {
  SimulatedSite site(yard());
  const Hello good = hello_with(site.open_session());
  std::vector<Bytes> messages = {{}, to_bytes(as_bytes(R"({"type": "hello", "protocol": 4})")), encode_message(Ping{})};
  for (const int protocol : {0, 1, 2, 3, 4, 6}) {
    Hello other = good;
    other.protocol = static_cast<uint16_t>(protocol);
    messages.push_back(encode_message(other));
  }
  BitWriter writer;
  messages.push_back(to_bytes(encode_inputs({.count = 1}, writer)));
  messages.push_back(encode_message(Hello{.build = good.build, .token = good.token, .name = "a\nb"}));

  for (const Bytes& message : messages) {
    RawSocket& socket = site.dial();
    socket.transmit(message);
    site.run(20);
    EXPECT_EQ(socket.closed_with, CloseCode::Violation) << "message " << &message - messages.data();
  }
}

TEST(Admission, APageOfTheLastReleaseIsToldToReload) {
  // That release's hello, with the build "old", the token "t" and the name "Ada".
  constexpr uint8_t kHello[] = {1,  16,  0,  0, 0, 68, 87, 67, 53,  8, 0, 12, 0, 7, 0,  8, 0,   8,   0,   0, 0, 0, 0,
                                0,  1,   20, 0, 0, 0,  16, 0,  20,  0, 6, 0,  8, 0, 12, 0, 16,  0,   0,   0, 5, 0, 16,
                                0,  0,   0,  0, 1, 5,  0,  28, 0,   0, 0, 16, 0, 0, 0,  4, 0,   0,   0,   3, 0, 0, 0,
                                65, 100, 97, 0, 1, 0,  0,  0,  116, 0, 0, 0,  3, 0, 0,  0, 111, 108, 100, 0};
  SimulatedSite site(yard());
  RawSocket& socket = site.dial();
  socket.transmit(kHello);
  site.run(20);
  EXPECT_EQ(socket.closed_with, CloseCode::WrongBuild);
}

TEST(Admission, AHelloThatWasHeldUpOnAnOlderSocketDisplacesNobody) {
  SimulatedSite site(yard());
  const std::string token = site.open_session();
  RawSocket& older = site.dial();
  site.run(100);
  SimulatedPlayer& ada = site.join("Ada", {}, token);
  older.say(hello_with(token));
  site.run(1000);
  EXPECT_EQ(older.closed_with, CloseCode::Replaced);
  EXPECT_TRUE(ada.is_playing());
}

TEST(Admission, ASecondHelloCannotChangeWhoYouAre) {
  SimulatedSite site(yard());
  RawSocket& socket = site.join_raw(site.open_session());
  socket.say(hello_with(site.open_session()));
  site.run(20);
  EXPECT_EQ(socket.closed_with, CloseCode::Violation);
}

TEST(Admission, AFullRoomSaysSo) {
  SimulatedSite site(yard(), {.capacity = 1});
  site.join("Ada");
  SimulatedPlayer& late = site.start_player({});
  site.run(100);
  EXPECT_EQ(late.closed_with, CloseCode::TryLater);
  EXPECT_EQ(late.status().reason, "the room is full");
}

TEST(Admission, SilentSocketsAreClosed) {
  SimulatedSite site(yard());
  RawSocket& joined = site.join_raw(site.open_session());
  RawSocket& mute = site.dial();
  site.run(kHelloTimeoutMs - 100);
  EXPECT_FALSE(mute.closed_with);
  site.run(100 + 2 * kSweepIntervalMs);
  EXPECT_THAT(mute.close_reason, HasSubstr("no hello"));
  EXPECT_EQ(mute.closed_with, CloseCode::TryLater);

  site.run(kSilenceTimeoutMs - kHelloTimeoutMs - 1000);
  EXPECT_FALSE(joined.closed_with);
  site.run(1000);
  EXPECT_THAT(joined.close_reason, HasSubstr("silent"));
}

TEST(Authority, AnEmptyRoomAsksForNoTimeAndItsClockStandsStill) {
  SimulatedSite site(yard());
  site.join("Ada").quit();
  site.run(kSaveIntervalMs + 100);
  const Tick tick = site.room().health().tick;
  EXPECT_FALSE(site.room().next_wake());
  site.run(5000);
  EXPECT_EQ(site.room().health().tick, tick);
}

TEST(Authority, TicksSixtyTimesASecond) {
  SimulatedSite site(yard());
  site.join("Ada");
  const Tick start = site.room().health().tick;
  site.run(10'000);
  EXPECT_NEAR(static_cast<double>(site.room().health().tick - start), 600, 1);
}

TEST(Authority, NoFloodOfInputsMakesATravelerFaster) {
  SimulatedSite site(yard());
  RawSocket& cheat = site.join_raw(site.open_session());
  const Traveler start = cheat.last<Welcome>().traveler;
  for (int burst = 0; burst < 40; ++burst) {
    const Tick now = site.room().health().tick;
    for (Tick tick = now - std::min<Tick>(now, 30); tick < now + 300; tick += 3) cheat.send_inputs(tick, kRun);
    site.run(48);
  }
  const float metres = start.motor.position.z - cheat.own.motor.position.z;
  const float seconds = static_cast<float>(site.room().health().tick - start.tick) * kTickSeconds;
  EXPECT_LE(metres, Mobility().run_speed * seconds);
  EXPECT_GT(metres, Mobility().run_speed * seconds * 0.8F);
}

TEST(Authority, ItsOwnStallIsNotTakenForItsPlayersSilence) {
  constexpr Millis kStallMs = (kMaxTickBacklog - 1) * kTickMs;
  SimulatedSite site(yard());
  SimulatedPlayer& ada = site.join("Ada");
  for (int stall = 0; stall < 6; ++stall) {
    ada.client.set_input(Input::toward(stall % 2 == 0 ? 0 : kPi, 1));
    site.run(1000 + kTickMs);
    // Her inputs lie in the socket until the room has caught up.
    ada.stall(kStallMs + kTickMs);
    site.room_lag_ms = kStallMs;
    site.run(kStallMs + kTickMs);
    site.room_lag_ms = 0;
  }
  site.run(1000);
  EXPECT_EQ(ada.status().corrections, 0U);
}

TEST(Authority, PositionsAreStoredEveryTwoSecondsAndOnlyWhenChanged) {
  SimulatedSite site(yard());
  SimulatedPlayer& player = site.join("Ada");
  site.run(kSaveIntervalMs * 2);
  const int resting = site.commits;
  site.run(kSaveIntervalMs * 3);
  EXPECT_EQ(site.commits, resting);

  player.client.set_input(Input::toward(0, 0.5F));
  site.run(kSaveIntervalMs * 3);
  EXPECT_EQ(site.commits, resting + 3);
}

TEST(Authority, ShuttingDownStoresWhereEveryoneIs) {
  SimulatedSite site(yard());
  SimulatedPlayer& player = site.join("Ada");
  player.client.set_input(kRun);
  site.run(500);
  player.client.set_input({});
  site.run(500);

  site.room().shut_down(site.now());
  site.run_until([&] { return site.room().is_settled() && player.closed_with; });
  EXPECT_EQ(player.closed_with, CloseCode::GoingAway);
  EXPECT_EQ(must(decode_journey(site.ledger.players.at(0).journey)).whereabouts->position, player.status().position);
}

/// The ticks stepped in one tick of the room.
std::vector<Tick> steps(InputQueue& queue, Tick room_tick, bool neutral = false) {
  std::vector<Tick> ticks;
  queue.begin_tick(false);
  while (const auto step = queue.next(room_tick)) {
    EXPECT_EQ(step->neutral, neutral);
    ticks.push_back(step->tick);
  }
  return ticks;
}

void push(InputQueue& queue, Tick first, Tick last, Tick room_tick) {
  for (Tick tick = first; tick <= last; ++tick) queue.push({.first_tick = tick, .count = 1}, room_tick);
}

TEST(InputQueue, WaitsFor250MsThenStepsNeutralInputsAndDiscardsThoseTicks) {
  InputQueue queue(100);
  for (Tick tick = 101; tick <= 115; ++tick) EXPECT_TRUE(steps(queue, tick).empty());
  EXPECT_THAT(steps(queue, 116, true), testing::ElementsAre(101));
  EXPECT_THAT(steps(queue, 117, true), testing::ElementsAre(102));

  push(queue, 101, 104, 117);
  EXPECT_THAT(steps(queue, 118), testing::ElementsAre(103, 104));
}

TEST(InputQueue, CreditIsCappedAtFifteenSteps) {
  InputQueue queue(100);
  for (Tick tick = 101; tick <= 140; ++tick) {
    push(queue, tick - 50, tick - 50, tick);
    ASSERT_TRUE(steps(queue, tick).empty());
  }
  push(queue, 101, 125, 140);
  EXPECT_EQ(steps(queue, 141).size(), 15U);
  EXPECT_EQ(steps(queue, 142).size(), 1U);
}

TEST(InputQueue, AnInputWaitsForItsTickAndOneTooFarAheadIsDropped) {
  InputQueue queue(100);
  push(queue, 101 + kMaxInputLeadTicks, 101 + kMaxInputLeadTicks, 100);
  push(queue, 103, 103, 100);
  EXPECT_TRUE(steps(queue, 102).empty());
  EXPECT_THAT(steps(queue, 103), testing::ElementsAre(103));
  EXPECT_TRUE(steps(queue, 101 + kMaxInputLeadTicks).empty());
}

}  // namespace
}  // namespace dw
