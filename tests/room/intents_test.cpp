#include "room/limits.h"
#include "simulation/rules/intent.h"
#include "support/results.h"
#include "support/simulated_site.h"

namespace dw {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Optional;

bool has_lamp(const SimulatedPlayer& player) { return !player.status().satchel.empty(); }

Intent intent_for(const RawSocket& socket, uint64_t id, Action action, RowRevision expected = 0) {
  return {IntentId{id}, socket.last<Load>().epoch, expected, std::move(action)};
}

TEST(Intents, TakingAndCarryingReachesAnObserverOfAStationaryTraveler) {
  SimulatedSite site(yard(equipment("lamp")));
  SimulatedPlayer& ada = site.join("Ada");
  SimulatedPlayer& bo = site.join("Bo");
  EXPECT_EQ(ada.status().prompt, "Take lamp");
  ada.lost_up = MessageKind::Inputs;
  site.run(500);
  const uint64_t sequence = bo.actors.at(ada.status().player).motion.stamp.sequence;

  ada.client.interact();
  ada.client.act(Equip{"lamp", true});
  site.run(200);
  const Actor& seen = bo.actors.at(ada.status().player);
  EXPECT_THAT(seen.profile.attachments, Optional(ElementsAre("lamp")));
  EXPECT_EQ(seen.motion.stamp.sequence, sequence);
  EXPECT_THAT(bo.hidden_objects, ElementsAre("lamp"));
  EXPECT_FALSE(bo.status().prompt);

  ada.client.act(Equip{"lamp", false});
  site.run(200);
  EXPECT_THAT(bo.actors.at(ada.status().player).profile.attachments, Optional(IsEmpty()));
  EXPECT_TRUE(has_lamp(ada));
}

TEST(Intents, OfTwoWhoTakeOneItemInOneTickExactlyOneHasIt) {
  SimulatedSite site(yard(equipment("lamp")));
  SimulatedPlayer& ada = site.join("Ada");
  SimulatedPlayer& bo = site.join("Bo");
  ada.client.interact();
  bo.client.interact();
  site.run(200);
  EXPECT_TRUE(has_lamp(ada));
  EXPECT_FALSE(has_lamp(bo));
  EXPECT_EQ(bo.status().notice.text, "someone else got to the lamp first");
}

TEST(Intents, NobodyHearsOfAChangeBeforeItIsOnDisk) {
  SimulatedSite site(yard(equipment("lamp")));
  SimulatedPlayer& ada = site.join("Ada");
  SimulatedPlayer& bo = site.join("Bo");
  site.commit_ms = 700;
  ada.client.interact();
  site.run_until([&] { return has_lamp(ada) || !bo.hidden_objects.empty(); });
  EXPECT_EQ(holder_of(site.stored_state(), "lamp"), ada.status().player);
}

TEST(Intents, NoPacketGivesAnItemThatIsOutOfReachUnownedOrUnknown) {
  SimulatedSite site(yard(equipment("lamp") + R"({"id": "far", "position": [9, 1, 0], "pickup": {"name": "key"}})"));
  RawSocket& cheat = site.join_raw(site.open_session());
  cheat.say(intent_for(cheat, 1, Take{"far"}));
  cheat.say(intent_for(cheat, 2, Equip{"lamp", true}));
  cheat.say(intent_for(cheat, 3, Take{"floor"}));
  site.run(100);

  ASSERT_EQ(cheat.all<Receipt>().size(), 3U);
  for (const Receipt& receipt : cheat.all<Receipt>()) EXPECT_EQ(receipt.outcome, Receipt::Outcome::Refused);
  EXPECT_THAT(cheat.all<Receipt>()[0].reason, HasSubstr("out of reach"));
  EXPECT_EQ(site.stored_state(), State());
}

TEST(Intents, ARetryAcrossACrashFindsItsReceiptBeforeEpochOrRevisionIsChecked) {
  SimulatedSite site(yard(equipment("lamp")));
  const std::string token = site.open_session();
  RawSocket& before = site.join_raw(token);
  const Intent take = intent_for(before, 7, Take{"lamp"});
  before.say(take);
  before.say(take);
  site.run(100);
  const State stored = site.stored_state();
  EXPECT_EQ(stored.revision(), 1U);

  site.crash();
  RawSocket& after = site.join_raw(token);
  after.say(take);
  site.run(100);
  EXPECT_EQ(after.last<Receipt>().outcome, Receipt::Outcome::Done);
  EXPECT_EQ(site.stored_state(), stored);

  // Without a receipt, the old epoch decides nothing.
  after.say(Intent{IntentId{8}, take.epoch, 0, Equip{"lamp", true}});
  site.run(100);
  EXPECT_EQ(after.last<Receipt>().outcome, Receipt::Outcome::Retry);
  EXPECT_EQ(site.stored_state(), stored);
}

TEST(Intents, ARepeatOfARefusedIntentIsRefusedThoughItCouldNowBeDone) {
  for (const Millis gap : {0, 100}) {
    SimulatedSite site(yard(equipment("lamp") + R"({"id": "bell", "position": [0, 1, 0], "interactions": [
        {"id": "ring", "prompt": "Ring", "conditions": [{"flag": "ready"}], "effects": [{"flag": "rung"}]},
        {"id": "wind", "prompt": "Wind", "effects": [{"flag": "ready"}]}]},)",
                            R"("flags": ["ready", "rung"])"));
    RawSocket& ada = site.join_raw(site.open_session());
    RawSocket& bo = site.join_raw(site.open_session());
    // With no gap, all three wait behind this commit and are decided together.
    site.commit_ms = 40;
    bo.say(intent_for(bo, 1, Take{"lamp"}));
    site.run(10 + gap);
    const Intent ring = intent_for(ada, 2, Use{"bell", "ring"});
    ada.say(ring);
    site.run(5 + gap);
    bo.say(intent_for(bo, 3, Use{"bell", "wind"}));
    site.run(5 + gap);
    ada.say(ring);
    site.run(200);
    ASSERT_TRUE(is_set(site.stored_state(), "ready"));
    EXPECT_FALSE(is_set(site.stored_state(), "rung"));
    EXPECT_EQ(ada.last<Receipt>().outcome, Receipt::Outcome::Refused);

    ada.say(intent_for(ada, 4, Use{"bell", "ring"}, target_revision(site.stored_state(), {}, ring.action)));
    site.run(200);
    EXPECT_TRUE(is_set(site.stored_state(), "rung"));
  }
}

TEST(Intents, ARefusalThatRestedOnAFailedWriteIsForgotten) {
  SimulatedSite site(yard(equipment("lamp") + equipment("cup")));
  RawSocket& ada = site.join_raw(site.open_session());
  RawSocket& bo = site.join_raw(site.open_session());
  site.commit_ms = 40;
  bo.say(intent_for(bo, 1, Take{"cup"}));
  site.run(10);
  bo.say(intent_for(bo, 2, Take{"lamp"}));
  site.run(5);
  const Intent take = intent_for(ada, 3, Take{"lamp"});
  ada.say(take);
  site.run_until([&] { return !bo.all<Receipt>().empty(); });
  site.fault = {ErrorCode::Unavailable};
  site.run(200);
  ASSERT_EQ(ada.last<Receipt>().outcome, Receipt::Outcome::Retry);

  ada.say(take);
  site.run(200);
  EXPECT_EQ(ada.last<Receipt>().outcome, Receipt::Outcome::Done);
}

TEST(Intents, AFailedWriteIsRetriedByTheClient) {
  SimulatedSite site(yard(equipment("lamp")));
  SimulatedPlayer& ada = site.join("Ada");
  site.run(100);
  site.fault = {ErrorCode::Unavailable};
  ada.client.interact();
  site.run(500);
  EXPECT_FALSE(has_lamp(ada));
  site.run(Actions::kRetryMs);
  EXPECT_TRUE(has_lamp(ada));
  EXPECT_EQ(site.stored_state().revision(), 1U);
}

TEST(Intents, AnAmbiguousWriteLatchesTheRoomAndTakesEffectOnceEitherWay) {
  for (const bool written : {false, true}) {
    SimulatedSite site(yard(equipment("lamp")));
    SimulatedPlayer& ada = site.join("Ada");
    site.run(100);
    site.fault = {ErrorCode::Ambiguous, written};
    ada.client.interact();
    site.run(5000);
    EXPECT_TRUE(site.room().health().latched);
    EXPECT_EQ(ada.status().phase, Phase::Reconnecting);
    EXPECT_FALSE(has_lamp(ada));
    EXPECT_THAT(site.propose(yard()), FailsWith(ErrorCode::Unavailable, "the disk failed"));

    site.crash();
    site.run_until([&] { return has_lamp(ada); });
    site.run(2000);
    EXPECT_EQ(site.stored_state().revision(), 1U);
    EXPECT_EQ(ada.status().notice.count, 0U);
  }
}

TEST(Intents, ARoomThatAnotherProcessHasTakenWritesNothing) {
  SimulatedSite site(yard(equipment("lamp")));
  SimulatedPlayer& ada = site.join("Ada");
  ++site.ledger.epoch;
  ada.client.interact();
  site.run(500);
  EXPECT_TRUE(site.room().health().latched);
  EXPECT_FALSE(has_lamp(ada));
}

TEST(Intents, AnAbsentOwnersItemsReturnAfter30SecondsOfUptime) {
  SimulatedSite site(yard(equipment("lamp")));
  SimulatedPlayer& ada = site.join("Ada");
  ada.client.interact();
  ada.client.act(Equip{"lamp", true});
  site.run(200);
  ada.quit();
  site.run(1000);
  site.crash(120'000);

  site.run(kItemReturnMs - 100);
  EXPECT_EQ(holder_of(site.stored_state(), "lamp"), ada.status().player);
  site.run(200);
  EXPECT_EQ(holder_of(site.stored_state(), "lamp"), PlayerId{});
  EXPECT_THAT(site.stored_state().all<Loadout>(), IsEmpty());

  SimulatedPlayer& bo = site.join("Bo");
  bo.client.interact();
  site.run(200);
  EXPECT_TRUE(has_lamp(bo));
}

}  // namespace
}  // namespace dw
