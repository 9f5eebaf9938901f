// What an apply can ask for instead of being rejected, and what becomes of those who were away.

#include "room/limits.h"
#include "support/results.h"
#include "visits.h"

namespace dw {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

std::string with_rock(int x) { return yard(equipment("lamp") + box("rock", concat("[", x, ", 1, 20]"), "2")); }

TEST(Stragglers, TheSlowAreFencedUntilTheyFollowAndHoldNobodyUpForLong) {
  SimulatedSite site(with_rock(0));
  SimulatedPlayer& quick = site.join("Ada");
  SimulatedPlayer& slow = site.join("Bo");
  slow.staging_ms = 15'000;
  const Millis began = site.now();
  EXPECT_EQ(site.apply(with_rock(1), {.stragglers_catch_up = true}).state, OperationState::Live);
  EXPECT_NEAR(site.now() - began, kStragglerGraceMs, 50);

  const Float3 stood = site.room().travelers()[1].position;
  slow.client.set_input(Input::toward(0, 1));
  slow.client.interact();
  site.run(kApplyTimeoutMs + 1000);
  EXPECT_EQ(quick.status().revision, 2U);
  EXPECT_EQ(site.room().travelers()[1].position, stood);
  EXPECT_THAT(slow.status().satchel, IsEmpty());

  slow.client.set_input({});
  site.run(3000);
  EXPECT_EQ(slow.status().revision, 2U);
  EXPECT_FALSE(slow.closed_with);
  EXPECT_EQ(slow.status().satchel.size(), 1U) << "what it asked for was deferred, not lost";
}

TEST(Stragglers, APolicyThatIsAskedForWhileTheRevisionPreparesTakesEffect) {
  SimulatedSite site(with_rock(0));
  site.join("Ada");
  site.join("Bo").staging_ms = 25'000;
  const std::string walled = yard(equipment("lamp") + box("wall", "[0, 1, 0]", "2"));
  const uint64_t id = must(site.propose(walled)).id;
  site.run(5000);
  EXPECT_THAT(site.propose(walled, {.restart = true}), FailsWith(ErrorCode::Conflict, "without a restart"));

  const Millis asked = site.now();
  const Operation operation = site.apply(walled, {.stragglers_catch_up = true, .move_aside = true});
  EXPECT_EQ(operation.id, id);
  EXPECT_EQ(operation.state, OperationState::Live);
  EXPECT_NEAR(site.now() - asked, kStragglerGraceMs, 50);
}

TEST(Stragglers, NeitherARefusalNorADisconnectAborts) {
  SimulatedSite site(with_rock(0));
  SimulatedPlayer& refuser = site.join("Ada");
  SimulatedPlayer& leaver = site.join("Bo");
  refuser.staging_outcome = fail(ErrorCode::Invalid, "out of video memory");
  EXPECT_EQ(site.apply(with_rock(1)).obstacle, Obstacle::Straggler);

  must(site.propose(with_rock(1), {.stragglers_catch_up = true}));
  leaver.cut();
  site.run(3000);
  EXPECT_EQ(site.operation.state, OperationState::Live);
  EXPECT_EQ(leaver.status().document, site.ledger.head.document);
  EXPECT_EQ(refuser.status().phase, Phase::Failed);
  EXPECT_THAT(refuser.status().reason, HasSubstr("out of video memory"));
}

TEST(MoveAside, APlayerInTheWayEndsOnFreeGroundForItselfAndForOthers) {
  SimulatedSite site(yard());
  SimulatedPlayer& ada = site.join("Ada", {.least = 50, .jitter = 30});
  SimulatedPlayer& bo = site.join("Bo");
  const std::string towered = yard(box("tower", "[0, 5, 0]", "[3, 10, 3]"));
  EXPECT_EQ(site.apply(towered).obstacle, Obstacle::Overlap);
  ASSERT_EQ(site.apply(towered, {.move_aside = true}).state, OperationState::Live);
  site.run(1000);

  const float out = horizontal(ada.position()).Abs().ReduceMax();
  EXPECT_GT(out, 1.5F + kTravelerCapsule.radius - 0.01F);
  EXPECT_LT(out, 2.6);
  EXPECT_TRUE(ada.status().grounded);
  EXPECT_TRUE(Vec3(bo.actors.at(ada.status().player).motion.pose.position).IsClose(ada.position(), 0.0004F));
}

TEST(Restart, AnyRevisionWillDoAndEveryoneBeginsAgainAsWhoTheyWere) {
  SimulatedSite site(with_rock(0));
  const SimulatedPlayer& absent = walk_and_quit(site);
  SimulatedPlayer& bo = site.join("Bo");
  const PlayerId id = bo.status().player;
  bo.client.interact();
  site.run(200);
  bo.client.set_input(Input::toward(kPi, 1));
  site.run(2000);
  bo.client.set_input({});

  std::string other = yard();
  other.replace(other.find(R"("id": "test")"), 12, R"("id": "else")");
  const Operation refused = site.apply(other);
  EXPECT_EQ(refused.obstacle, Obstacle::Incompatible);
  EXPECT_THAT(refused.reason, HasSubstr("id cannot change"));
  ASSERT_EQ(site.apply(other, {.restart = true}).state, OperationState::Live);
  site.run(500);

  EXPECT_TRUE(bo.is_playing() && !bo.closed_with);
  EXPECT_EQ(bo.status().player, id);
  EXPECT_THAT(bo.status().satchel, IsEmpty());
  EXPECT_LT(horizontal(bo.position()).Length(), 1);
  site.crash();
  EXPECT_LT(horizontal(site.join("Ada", {}, absent.token).position()).Length(), 1);
}

TEST(Restart, OneThatCannotBeStoredLeavesEveryJourneyAsItWas) {
  SimulatedSite site(with_rock(0));
  const SimulatedPlayer& absent = walk_and_quit(site);
  site.fault = {.only_revisions = true};
  EXPECT_EQ(site.apply(yard(), {.restart = true}).obstacle, Obstacle::Server);
  EXPECT_TRUE(site.join("Ada", {}, absent.token).position().IsClose(absent.position(), 0.0001F));
}

TEST(AbsentPlayers, AJourneyMigratesFromItsOwnRevisionAfter36Updates) {
  SimulatedSite site(with_rock(0));
  const SimulatedPlayer& absent = walk_and_quit(site);
  const Digest own = site.ledger.head.document;
  for (int edit = 1; edit <= 36; ++edit) ASSERT_EQ(site.apply(with_rock(edit)).state, OperationState::Live);
  EXPECT_EQ(site.ledger.players[0].document, own);

  const SimulatedPlayer& back = site.join("Ada", {}, absent.token);
  EXPECT_TRUE(back.position().IsClose(absent.position(), 0.0001F));
  EXPECT_EQ(site.revisions_loaded, 1);
  site.run(kSaveIntervalMs + 100);
  EXPECT_EQ(site.ledger.players[0].document, site.ledger.head.document);
}

TEST(AbsentPlayers, APassingFailureIsRetriedWithBackOff) {
  SimulatedSite site(with_rock(0));
  const SimulatedPlayer& absent = walk_and_quit(site);
  site.apply(with_rock(1));
  site.archive_fault = ErrorCode::Unavailable;
  const SimulatedPlayer& back = site.start_player({.token = absent.token});
  site.run(20'000);
  EXPECT_GT(site.revisions_loaded, 2);
  EXPECT_LT(site.revisions_loaded, 15) << "seven waits that grow take 6 s, and the rest 3 s each";

  site.archive_fault.reset();
  site.run_until([&] { return back.is_playing(); });
  EXPECT_TRUE(back.position().IsClose(absent.position(), 0.0001F));
}

TEST(AbsentPlayers, APermanentFailureStopsAndKeepsTheJourney) {
  SimulatedSite site(with_rock(0));
  const SimulatedPlayer& absent = walk_and_quit(site);
  const PlayerRecord stored = site.ledger.players[0];
  site.apply(with_rock(1));
  site.archive_fault = ErrorCode::Corrupt;
  const SimulatedPlayer& stranded = site.start_player({.token = absent.token});
  site.run(20'000);
  EXPECT_TRUE(stranded.status().stranded);
  EXPECT_THAT(stranded.status().reason, HasSubstr("the archive failed"));
  EXPECT_EQ(site.revisions_loaded, 1);
  EXPECT_EQ(site.ledger.players[0].journey, stored.journey);
  EXPECT_EQ(site.ledger.players[0].document, stored.document);

  site.archive_fault.reset();
  EXPECT_TRUE(site.join("Ada", {}, absent.token).position().IsClose(absent.position(), 0.0001F));
}

TEST(AbsentPlayers, AnInterruptedSocketPreparesTheHeadBeforeItRejoins) {
  SimulatedSite site(with_rock(0));
  SimulatedPlayer& ada = site.join("Ada");
  ada.staging_ms = 3000;
  ada.cut();
  ASSERT_EQ(site.apply(with_rock(1)).state, OperationState::Live);
  site.run_until([&] { return !site.room().travelers().empty(); });
  EXPECT_EQ(ada.status().document, site.ledger.head.document);
}

}  // namespace
}  // namespace dw
