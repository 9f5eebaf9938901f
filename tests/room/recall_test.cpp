// A room lets go of those who are away, and recalls them from the ledger.

#include "support/results.h"
#include "visits.h"

namespace dw {
namespace {

using testing::HasSubstr;

constexpr PlayerId kAda{1};

bool stands_as_before(const SimulatedPlayer& back, const SimulatedPlayer& before) {
  return back.status().player == kAda && back.position().IsClose(before.position(), 0.0001F);
}

TEST(Recall, ARoomHoldsOnlyThoseWhoAreInIt) {
  SimulatedSite site(yard());
  const SimulatedPlayer& absent = walk_and_quit(site);
  site.open_session();
  const PlayerId present = site.join("Cy").status().player;
  site.run(kSaveIntervalMs + 100);
  EXPECT_FALSE(site.room().find_player(kAda));
  EXPECT_FALSE(site.room().find_player(PlayerId{2}));
  EXPECT_TRUE(site.room().find_player(present));

  EXPECT_TRUE(stands_as_before(site.join("", {}, absent.token), absent));
  EXPECT_EQ(site.room().find_player(kAda)->name, "Ada");
}

TEST(Recall, OneWhoIsTurnedAwayIsLetGoAgain) {
  SimulatedSite site(yard());
  const std::string token = site.open_session();
  site.room().set_rules({.banned = {kAda}}, site.now());
  RawSocket& socket = site.dial();
  socket.say(hello_with(token));
  site.run(100);
  EXPECT_EQ(socket.closed_with, CloseCode::Removed);
  EXPECT_FALSE(site.room().find_player(kAda));
}

TEST(Recall, OneWhoLeftIsHeldUntilTheLedgerHasTheirJourney) {
  SimulatedSite site(yard());
  SimulatedPlayer& ada = site.join("Ada");
  site.run(100);
  site.fault = SimulatedSite::Fault();
  site.commit_ms = 500;
  ada.quit();
  site.run_until([&] { return !site.fault; });
  site.run(site.commit_ms + 100);
  EXPECT_TRUE(site.room().find_player(kAda));

  site.run_until([&] { return !site.room().find_player(kAda); });
  EXPECT_EQ(must(decode_journey(site.ledger.players.at(0).journey)).name, "Ada");
}

TEST(Recall, NumbersGoOnFromTheLedgersLastPlayerWithoutGaps) {
  SimulatedSite site(yard());
  site.open_session();
  site.crash();
  site.fault = SimulatedSite::Fault();
  EXPECT_EQ(site.join("Bo").status().player, PlayerId{2});
  EXPECT_EQ(site.ledger.players.size(), 2U);
}

TEST(Recall, ALedgerThatCannotBeReadCostsNobodyTheirIdentity) {
  SimulatedSite site(yard());
  const SimulatedPlayer& absent = walk_and_quit(site);
  site.recalls_fail = true;
  const SimulatedPlayer& back = site.start_player({.token = absent.token});
  site.run(5000);
  EXPECT_EQ(back.closed_with, CloseCode::TryLater);
  EXPECT_THAT(back.close_reason, HasSubstr("cannot be read just now"));

  site.recalls_fail = false;
  site.run_until([&] { return back.is_playing() && back.client.own_traveler(); });
  EXPECT_TRUE(stands_as_before(back, absent));
}

TEST(Recall, ADamagedJourneyStopsItsOwnPlayerAndNoOther) {
  SimulatedSite site(yard());
  const std::string token = site.open_session();
  const Bytes damaged(40, 7);
  site.ledger.players.at(0).journey = damaged;
  site.crash();
  const SimulatedPlayer& stranded = site.start_player({.token = token});
  site.join("Bo");
  site.run(kSaveIntervalMs + 100);
  EXPECT_TRUE(stranded.status().stranded);
  EXPECT_THAT(stranded.status().reason, HasSubstr("your journey cannot be read"));
  EXPECT_EQ(site.ledger.players.at(0).journey, damaged);
}

TEST(Recall, ARestartThatOvertakesItStillSendsThePlayerToTheEntry) {
  SimulatedSite site(yard());
  const SimulatedPlayer& absent = walk_and_quit(site);
  site.recalls.clear();
  site.recall_ms = 500;
  const SimulatedPlayer& back = site.start_player({.token = absent.token});
  site.run_until([&] { return !site.recalls.empty(); });
  ASSERT_EQ(site.apply(yard(equipment("lamp")), {.restart = true}).state, OperationState::Live);
  site.run_until([&] { return back.is_playing() && back.client.own_traveler(); });
  EXPECT_LT(horizontal(back.position()).Length(), 1);
}

TEST(Recall, ACrowdIsAskedForInFewRecallsAndEachTokenOnce) {
  SimulatedSite site(yard());
  site.recall_ms = 50;
  std::vector<RawSocket*> strangers;
  for (size_t count = 0; count < 2 * (kMaxRecalledTokens + 10); ++count) {
    strangers.push_back(&site.dial());
    strangers.back()->say(hello_with(concat("stranger-", count / 2)));
  }
  site.run(200);
  EXPECT_THAT(site.recalls, testing::ElementsAre(kMaxRecalledTokens, 10));
  for (const RawSocket* stranger : strangers) EXPECT_EQ(stranger->closed_with, CloseCode::UnknownToken);
}

TEST(Recall, OfTwoSocketsThatWaitForOnePlayerTheNewerWins) {
  SimulatedSite site(yard());
  const std::string token = site.open_session();
  site.run(20);
  site.recall_ms = 50;
  RawSocket& older = site.dial();
  older.say(hello_with(token));
  site.run(20);
  const RawSocket& newer = site.join_raw(token);
  EXPECT_EQ(older.closed_with, CloseCode::Replaced);
  EXPECT_FALSE(newer.closed_with);
  EXPECT_EQ(site.recalls.size(), 1U);
}

TEST(Recall, ASocketThatWaitsCanPingAndLeaveButNotEnter) {
  SimulatedSite site(yard());
  const std::string token = site.open_session();
  site.run(20);
  site.recall_ms = 500;
  RawSocket& socket = site.dial();
  socket.say(hello_with(token));
  socket.say(Loaded{site.ledger.epoch, site.ledger.head.content});
  socket.say(Ping{});
  site.run(100);
  EXPECT_EQ(socket.all<Pong>().size(), 1U);
  site.run(500);
  EXPECT_EQ(socket.all<Load>().size(), 1U);
  EXPECT_EQ(site.room().health().travelers, 0U);

  socket.cut();
  site.run(100);
  RawSocket& leaver = site.dial();
  leaver.say(hello_with(token));
  site.run(100);
  leaver.cut();
  site.run(500);
  EXPECT_EQ(site.recalls.size(), 2U);
  EXPECT_FALSE(site.room().find_player(kAda));
}

}  // namespace
}  // namespace dw
