#include "room/limits.h"
#include "support/results.h"
#include "support/simulated_site.h"

namespace dw {
namespace {

using testing::HasSubstr;

std::string wall_at(int z, std::string_view more = "") {
  return yard(concat(equipment("lamp"), more, box("wall", concat("[0, 1, ", z, "]"), "[20, 2, 1]")));
}

bool runs_head(SimulatedSite& site, const SimulatedPlayer& player) {
  return player.is_playing() && !player.status().preparing && player.status().document == site.ledger.head.document;
}

TEST(Revisions, EveryoneKeepsPlaceAndItemsAndMeetsTheNewWall) {
  SimulatedSite site(wall_at(-3));
  SimulatedPlayer& ada = site.join("Ada", {.least = 50, .jitter = 50});
  SimulatedPlayer& bo = site.join("Bo");
  ada.client.interact();
  ada.client.act(Equip{"lamp", true});
  site.run(1000);
  const Vec3 stood = ada.position();

  const Operation operation = site.apply(wall_at(-8));
  EXPECT_EQ(operation.state, OperationState::Live) << operation.reason;
  EXPECT_EQ(operation.ready, 2U);
  site.run(300);
  EXPECT_TRUE(runs_head(site, ada) && runs_head(site, bo));
  EXPECT_EQ(ada.position(), stood);
  EXPECT_THAT(bo.actors.at(ada.status().player).profile.attachments, testing::Optional(testing::ElementsAre("lamp")));

  ada.client.set_input(Input::toward(0, 1));
  site.run(4000);
  EXPECT_NEAR(ada.position().GetZ(), -7.5F + kTravelerCapsule.radius, 0.02);
  EXPECT_EQ(ada.status().corrections, 0U);
  EXPECT_FALSE(ada.closed_with || bo.closed_with);
}

TEST(Revisions, AJumpAndAFerryRideGoOnThroughTheSwapUncorrected) {
  SimulatedSite site(wall_at(-30, kFerryUnderSpawn));
  SimulatedPlayer& rider = site.join("Ada", {.least = 50, .jitter = 50});
  site.commit_ms = 20;
  for (int edit = 1; edit <= 12; ++edit) {
    rider.client.set_input({.heading = static_cast<uint16_t>(edit % 2 * 2048), .throttle = 5, .jump = edit % 3 == 0});
    ASSERT_EQ(site.apply(wall_at(-30 - edit, kFerryUnderSpawn)).state, OperationState::Live);
    site.run(300);
  }
  EXPECT_EQ(rider.status().revisions_applied, 12U);
  EXPECT_EQ(rider.status().corrections, 0U);
}

/// Applies a new wall, and gives the player's status at each step from the one before its swap, for four seconds.
std::vector<ClientStatus> live_through_swap(SimulatedSite& site, const SimulatedPlayer& player, std::string_view more) {
  must(site.propose(wall_at(-31, more)));
  std::vector<ClientStatus> lived{player.status()};
  site.run_until([&] {
    if (player.status().revisions_applied == 0) lived = {player.status()};
    return player.status().revisions_applied == 1;
  });
  for (const Millis end = site.now() + 4000; site.now() < end; site.run(kTickMs)) lived.push_back(player.status());
  return lived;
}

TEST(Revisions, AJumpThatASwapCutsIntoLandsWhereItBegan) {
  SimulatedSite site(wall_at(-30));
  SimulatedPlayer& ada = site.join("Ada");
  const Vec3 ground = ada.position();
  ada.client.set_input({.jump = true});
  site.run(100);
  ada.client.set_input({});

  const std::vector<ClientStatus> lived = live_through_swap(site, ada, "");
  EXPECT_GT(std::min(lived[0].position.y, lived[1].position.y), ground.GetY() + 0.3F) << "it was in the air";
  EXPECT_LT((ada.position() - ground).Length(), 0.01F);
  EXPECT_EQ(ada.status().corrections, 0U);
}

TEST(Revisions, ARiderStaysOnTheDeckAndTheFerryKeepsItsWay) {
  constexpr std::string_view kFerry = R"({"id": "ferry", "shape": "box", "position": [0, 0.15, 0],
    "scale": [6, 0.3, 6], "platform": {"stops": [[0, 0, 0], [0, 0, 300]], "speed": 3, "wait": 1}},)";
  SimulatedSite site(wall_at(-30, kFerry));
  SimulatedPlayer& ada = site.join("Ada");
  site.run_until([&] { return ada.position().GetZ() > 3; });

  const std::vector<ClientStatus> lived = live_through_swap(site, ada, kFerry);
  for (size_t step = 1; step < lived.size(); ++step) {
    ASSERT_TRUE(lived[step].grounded && lived[step].phase == Phase::Playing) << step;
    ASSERT_NEAR(lived[step].position.y, lived[0].position.y, 0.005) << step;
    ASSERT_GE(lived[step].position.z, lived[step - 1].position.z) << step;
  }
  EXPECT_GT(ada.position().GetZ(), lived[0].position.z + 3);
  EXPECT_EQ(ada.status().corrections, 0U);
}

TEST(Revisions, NewCollisionOnAPlayerIsRejectedByNameAndTheOldWorldGoesOn) {
  SimulatedSite site(wall_at(-3));
  SimulatedPlayer& ada = site.join("Ada");
  const RoomHead head = site.ledger.head;

  const Operation operation = site.apply(wall_at(-3, box("crate", "[0, 1, 0]", "4")));
  EXPECT_EQ(operation.state, OperationState::Rejected);
  EXPECT_EQ(operation.reason, R"(the object "crate" would overlap the player "Ada")");
  EXPECT_EQ(site.ledger.head, head);

  ada.client.set_input(Input::toward(kPi, 1));
  site.run(2000);
  EXPECT_TRUE(runs_head(site, ada));
  EXPECT_EQ(ada.status().corrections, 0U);
  EXPECT_EQ(site.apply(wall_at(-3, box("crate", "[0, 1, 0]", "4"))).state, OperationState::Live);
}

TEST(Revisions, OneParticipantsRefusalDisconnectOrSlownessAbortsAndSaysWho) {
  SimulatedSite site(wall_at(-3));
  SimulatedPlayer& ada = site.join("Ada");
  SimulatedPlayer& bo = site.join("Bo");
  const RoomHead head = site.ledger.head;

  bo.staging_outcome = fail(ErrorCode::Invalid, "out of video memory");
  EXPECT_EQ(site.apply(wall_at(-4)).reason, R"(the player "Bo" could not prepare it: out of video memory)");

  bo.staging_outcome = {};
  bo.staging_ms = 60'000;
  const Millis began = site.now();
  ada.client.set_input(Input::toward(kPi / 2, 0.2F));
  EXPECT_EQ(site.apply(wall_at(-5)).reason, R"(the player "Bo" was not ready within 30 s)");
  EXPECT_NEAR(site.now() - began, kPrepareTimeoutMs, 20);
  EXPECT_LT(bo.actors.at(ada.status().player).motion.pose.position.x, -15) << "play goes on while preparing";

  must(site.propose(wall_at(-6)));
  site.run(200);
  EXPECT_EQ(site.operation.ready, 1U);
  bo.cut();
  EXPECT_THAT(site.operation.reason, HasSubstr(R"("Bo" disconnected)"));
  EXPECT_EQ(site.ledger.head, head);
  site.run(1000);
  EXPECT_TRUE(runs_head(site, ada) && runs_head(site, bo));
}

TEST(Revisions, RepeatingARequestGivesTheSameOperationAndAnotherMustWait) {
  SimulatedSite site(wall_at(-3));
  site.join("Ada");
  const uint64_t id = must(site.propose(wall_at(-4))).id;
  EXPECT_EQ(must(site.propose(wall_at(-4))).id, id);
  EXPECT_THAT(site.propose(wall_at(-5)), FailsWith(ErrorCode::Conflict, "still being applied"));
}

TEST(Revisions, LateAndForeignAcknowledgementsCountForNothing) {
  SimulatedSite site(wall_at(-3));
  RawSocket& participant = site.join_raw(site.open_session());
  const uint64_t id = must(site.propose(wall_at(-4))).id;
  RawSocket& joiner = site.join_raw(site.open_session());
  joiner.say(Prepared{.operation = id});
  participant.say(Prepared{.operation = id + 1});
  site.run(200);
  EXPECT_EQ(site.operation.state, OperationState::Preparing);
  EXPECT_EQ(site.operation.ready, 0U);

  participant.say(Prepared{.operation = id});
  site.run(200);
  EXPECT_EQ(site.operation.state, OperationState::Live);
}

TEST(Revisions, OldTrafficIsFencedAndAParticipantThatNeverAppliesIsRemoved) {
  SimulatedSite site(wall_at(-3));
  RawSocket& socket = site.join_raw(site.open_session());
  const Epoch old_epoch = socket.last<Load>().epoch;
  socket.say(Prepared{.operation = must(site.propose(wall_at(-4))).id});
  site.run(100);
  ASSERT_EQ(socket.last<Load>().epoch, old_epoch + 1);

  const Float3 stood = socket.own.motor.position;
  socket.send_inputs(site.room().health().tick, Input::toward(0, 1), old_epoch);
  socket.send_inputs(site.room().health().tick + 3, Input::toward(0, 1));
  socket.say(Intent{IntentId{1}, old_epoch, 0, Take{"lamp"}});
  site.run(kApplyTimeoutMs - 200);
  EXPECT_EQ(socket.own.motor.position, stood);
  EXPECT_EQ(socket.last<Receipt>().outcome, Receipt::Outcome::Retry);
  EXPECT_FALSE(socket.closed_with);
  site.run(200 + kSweepIntervalMs);
  EXPECT_EQ(socket.closed_with, CloseCode::TryLater);
}

TEST(Revisions, AHiddenTabAndAJoinerHoldNobodyUpAndCatchUp) {
  SimulatedSite site(wall_at(-3));
  SimulatedPlayer& ada = site.join("Ada");
  SimulatedPlayer& hidden = site.join("Bo");
  hidden.client.set_hidden(true);
  hidden.staging_ms = 15'000;
  ada.staging_ms = 500;
  site.commit_ms = 200;
  site.run(50);

  must(site.propose(wall_at(-4)));
  std::vector<SimulatedPlayer*> joiners;
  for (; site.operation.state == OperationState::Preparing && joiners.size() < 20; site.run(100)) {
    joiners.push_back(&site.start_player({}));
  }
  ASSERT_EQ(site.operation.state, OperationState::Live);
  EXPECT_EQ(site.operation.participants, 1U);
  EXPECT_EQ(site.apply(wall_at(-5)).state, OperationState::Live);

  site.run_until([&] { return runs_head(site, hidden); });
  EXPECT_FALSE(hidden.closed_with);
  for (const SimulatedPlayer* joiner : joiners) EXPECT_TRUE(runs_head(site, *joiner) && !joiner->closed_with);
  EXPECT_EQ(hidden.actors.size(), joiners.size() + 1);
}

TEST(Revisions, AnIntentMadeDuringTheSwapIsNotLost) {
  SimulatedSite site(wall_at(-3));
  SimulatedPlayer& ada = site.join("Ada");
  site.commit_ms = 100;
  must(site.propose(wall_at(-4)));
  site.run_until([&] { return site.operation.ready == 1; });
  ada.client.interact();
  site.run(600);
  EXPECT_TRUE(runs_head(site, ada));
  EXPECT_EQ(ada.status().satchel.size(), 1U);
}

TEST(Revisions, AFailedWriteResumesTheOldWorld) {
  SimulatedSite site(wall_at(-3));
  SimulatedPlayer& ada = site.join("Ada");
  site.fault = {.only_revisions = true};
  EXPECT_EQ(site.apply(wall_at(-8)).reason, "the revision could not be stored: the disk failed");
  ada.client.set_input(Input::toward(0, 1));
  site.run(2000);
  EXPECT_NEAR(ada.position().GetZ(), -2.5F + kTravelerCapsule.radius, 0.02);
  EXPECT_EQ(ada.status().revisions_applied, 0U);
}

TEST(Revisions, AfterAnAmbiguousWriteTheRoomComesBackWhollyOldOrWhollyNew) {
  for (const bool written : {false, true}) {
    SimulatedSite site(wall_at(-3));
    SimulatedPlayer& ada = site.join("Ada");
    ada.client.interact();
    site.fault = {ErrorCode::Ambiguous, written, true};
    site.apply(wall_at(-8));
    site.run(500);
    EXPECT_EQ(ada.status().revision, 1U) << "nothing was announced";

    site.crash();
    site.run_until([&] { return runs_head(site, ada); });
    EXPECT_EQ(ada.status().revision, written ? 2U : 1U);
    EXPECT_EQ(ada.status().satchel.size(), 1U);
  }
}

TEST(Revisions, SomeoneWhoWasAwayResumesOutsideTheWallThatNowStandsOnTheirSpot) {
  SimulatedSite site(wall_at(-9));
  SimulatedPlayer& ada = site.join("Ada");
  ada.client.set_input(Input::toward(0, 1));
  site.run_until([&] { return ada.position().GetZ() < -4.9F; });
  ada.client.set_input({});
  site.run(500);
  ada.quit();
  site.run(100);
  ASSERT_EQ(site.apply(wall_at(-5)).state, OperationState::Live);

  const SimulatedPlayer& back = site.join("Ada", {}, ada.token);
  EXPECT_GT(std::abs(back.position().GetZ() + 5), 0.5F + kTravelerCapsule.radius - 0.001F);
  EXPECT_LT((back.position() - ada.position()).Length(), 2);
}

TEST(Revisions, OnlyWhatChangedIsDownloaded) {
  SimulatedSite site(wall_at(-3));
  SimulatedPlayer& ada = site.join("Ada");
  std::string retitled = wall_at(-3);
  retitled.replace(retitled.find("Test"), 4, "Next");
  ada.downloads.clear();
  site.apply(retitled);
  EXPECT_THAT(ada.downloads, testing::ElementsAre(HasSubstr("/revisions/" + site.ledger.head.document.hex())));
}

TEST(Revisions, TheRunningDocumentCanBeAppliedAgainAsANewRevision) {
  SimulatedSite site(wall_at(-3));
  SimulatedPlayer& ada = site.join("Ada");
  EXPECT_EQ(site.apply(wall_at(-3)).state, OperationState::Live);
  site.run(100);
  EXPECT_EQ(ada.status().revision, 2U);
  EXPECT_EQ(ada.status().revisions_applied, 1U);
}

TEST(Revisions, ARoomWithoutLiveRevisionsTakesNone) {
  SimulatedSite site(wall_at(-3), {});
  EXPECT_THAT(site.propose(wall_at(-4)), FailsWith(ErrorCode::Incompatible, "never changes"));
}

}  // namespace
}  // namespace dw
