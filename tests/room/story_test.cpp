#include "room/limits.h"
#include "support/results.h"
#include "support/simulated_site.h"

namespace dw {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Latency kPoorLine{.least = 40, .jitter = 20};

std::string bell(std::string_view effects) {
  return concat(
      R"({"id": "bell", "position": [0, 1, 0], "interactions": [{"id": "ring", "prompt": "Ring", "effects": [)",
      effects, "]}]},");
}

std::string sign(std::string_view pages) {
  return concat(R"({"id": "sign", "position": [0, 1, 0], "dialogue": {"pages": )", pages, "}},");
}

TEST(Story, WordsReachWhomTheyAreForOnceAndNobodyWhoJoinsLater) {
  SimulatedSite site(yard(bell(R"({"say": "Ouch"}, {"say": "Dong", "everyone": true})")));
  SimulatedPlayer& ada = site.join("Ada");
  SimulatedPlayer& bo = site.join("Bo");
  ada.client.interact();
  site.run(200);
  SimulatedPlayer& late = site.join("Cy");
  bo.cut();
  site.run(2000);
  ASSERT_TRUE(bo.is_playing());
  EXPECT_THAT(news_of(ada, News::Kind::Told), ElementsAre("Ouch", "Dong"));
  EXPECT_THAT(news_of(bo, News::Kind::Told), ElementsAre("Dong"));
  EXPECT_THAT(news_of(late, News::Kind::Told), IsEmpty());
}

TEST(Story, AToggleWhoseReceiptIsLostToACrashHappensOnce) {
  SimulatedSite site(yard(bell(R"({"flag": "rung", "to": "toggle"})"), R"("flags": ["rung"])"));
  SimulatedPlayer& ada = site.join("Ada");
  ada.deaf = true;
  ada.client.interact();
  site.run_until([&] { return !site.ledger.state.header.empty() && is_set(site.stored_state(), "rung"); });
  site.run(20);
  site.crash();
  ada.deaf = false;
  site.run(10'000);
  EXPECT_TRUE(is_set(ada.client.state(), "rung"));
  EXPECT_EQ(site.stored_state().revision(), 1U);
}

TEST(Story, DelayedEffectsAndRoutesDoNotCountDowntime) {
  SimulatedSite site(yard(bell(R"({"flag": "rung", "delay": 8})"), R"("flags": ["rung"])"));
  SimulatedPlayer& ada = site.join("Ada");
  ada.client.interact();
  site.run(200);
  const Tick tick = site.room().health().tick;
  site.crash(600'000);
  site.run_until([&] { return ada.is_playing(); }, 60'000);
  EXPECT_LE(site.room().health().tick, tick);
  site.run(7500);
  EXPECT_FALSE(is_set(ada.client.state(), "rung"));
  site.run(700);
  EXPECT_TRUE(is_set(ada.client.state(), "rung"));
}

TEST(Story, TimeSpentStandingStillCountsTowardsADelayedEffectAfterACrash) {
  SimulatedSite site(yard(bell(R"({"flag": "rung", "delay": 20})"), R"("flags": ["rung"])"));
  SimulatedPlayer& ada = site.join("Ada");
  ada.client.interact();
  site.run(18'000);
  site.crash();
  site.run_until([&] { return ada.is_playing(); });
  site.run(2000 + kSaveIntervalMs + 200);
  EXPECT_TRUE(is_set(ada.client.state(), "rung"));
}

TEST(Story, PlayersAreToldOnceWhileNothingCanBeStoredAndWhatTheyDidWaits) {
  SimulatedSite site(yard(equipment("lamp")));
  SimulatedPlayer& ada = site.join("Ada");
  ada.client.act(Take{"lamp"});
  site.run_until(
      [&, enough = site.commits + 5] { return site.fault = SimulatedSite::Fault{}, site.commits == enough; });
  EXPECT_THAT(news_of(ada, News::Kind::Told), ElementsAre(testing::StartsWith("Nothing can be saved")));
  EXPECT_TRUE(ada.status().satchel.empty());
  site.run(3000);
  EXPECT_THAT(news_of(ada, News::Kind::Told), ElementsAre("Saving works again."));
  EXPECT_EQ(ada.status().satchel.size(), 1U);
}

TEST(Story, ATriggersEffectsSurviveAFailedWriteAndHappenOnce) {
  SimulatedSite site(yard(R"({"id": "plate", "position": [0, 1, -4], "trigger": {"size": [9, 2, 1],
      "effects": [{"say": "Click"}]}})"));
  SimulatedPlayer& ada = site.join("Ada");
  ada.client.set_input(Input::toward(0, 1));
  site.run_until([&] { return ada.position().GetZ() < -3; });
  site.fault = {ErrorCode::Unavailable};
  site.run(1500);
  EXPECT_FALSE(site.fault);
  EXPECT_THAT(news_of(ada, News::Kind::Told), ElementsAre("Click"));
}

TEST(Story, ARoomBusyWithOtherThingsDoesNotStarveAnIntent) {
  SimulatedSite site(yard(equipment("lamp") + bell(R"({"flag": "rung", "to": "toggle"})"), R"("flags": ["rung"])"));
  SimulatedPlayer& slow = site.join("Ada", {.least = 300});
  std::vector<SimulatedPlayer*> ringers(6);
  for (SimulatedPlayer*& ringer : ringers) ringer = &site.join("Bo");
  site.commit_ms = 30;

  slow.client.act(Take{"lamp"});
  slow.client.act(Equip{"lamp", true});
  for (int round = 0; round < 32; ++round, site.run(50)) {
    for (SimulatedPlayer* ringer : ringers) ringer->client.act(Use{"bell", "ring"});
  }
  const auto changes = static_cast<int>(site.stored_state().revision());
  EXPECT_GT(changes, 60) << "the story changed many times while each intent was on its way";
  EXPECT_GT(changes, site.commits) << "changes share commits";
  EXPECT_THAT(slow.status().satchel, ElementsAre(Field(&SatchelItem::carried, true)));
  EXPECT_EQ(slow.status().notice.count, 0U);
}

TEST(Story, AnItemThatIsAuthoredToStayOutlastsItsOwnersAbsence) {
  SimulatedSite site(
      yard(equipment("lamp") + R"({"id": "ring", "position": [0, 1, 0], "pickup": {"name": "ring", "keep": true}})"));
  SimulatedPlayer& ada = site.join("Ada");
  ada.client.act(Take{"lamp"});
  ada.client.act(Take{"ring"});
  site.run(200);
  ada.quit();
  site.run(kItemReturnMs + 1000);
  EXPECT_THAT(site.join("Ada", {}, ada.token).status().satchel, ElementsAre(Field(&SatchelItem::id, "ring")));
}

TEST(Story, WalkingThroughADoorThatAnotherOpensNeedsNoCorrection) {
  SimulatedSite site(yard(R"({"id": "gate", "shape": "box", "position": [0, 1, -3], "scale": [9, 2, 0.2],
      "door": {"slide": [0, 2.5, 0], "reach": 9}})"));
  SimulatedPlayer& ada = site.join("Ada", {.least = 20});
  SimulatedPlayer& bo = site.join("Bo", kPoorLine);
  ada.client.set_input(Input::toward(0, 1));
  site.run(1500);
  bo.client.interact();
  site.run(2000);
  EXPECT_LT(ada.position().GetZ(), -4);
  EXPECT_EQ(ada.status().corrections, 0U);
}

TEST(Story, ClientsHearThatAPlatformIsBlockedAndNobodyIsCrushedOverAPoorLine) {
  SimulatedSite site(yard(box("wall", "[3, 1, 0]", "[1, 2, 6]") + R"({"id": "ram", "shape": "box",
      "position": [-3, 1, 0], "scale": [1, 2, 6], "platform": {"stops": [[0, 0, 0], [8, 0, 0]], "speed": 2}})"));
  SimulatedPlayer& ada = site.join("Ada", kPoorLine);
  site.run(6000);
  EXPECT_THAT(ada.status().blocked, ElementsAre("ram"));
  EXPECT_TRUE(ada.position().IsClose(Vec3(2.5F - kTravelerCapsule.radius, kFeetOffset, ada.position().GetZ()), 0.1F));

  ada.client.set_input(Input::toward(0, 1));
  site.run(3000);
  EXPECT_THAT(ada.status().blocked, IsEmpty());
}

TEST(Dialogue, IsReadPageByPageAndEndsWhenItsReaderWalksAway) {
  SimulatedSite site(yard(sign(R"(["One", "Two"], "speaker": "Sign")")));
  SimulatedPlayer& ada = site.join("Ada");
  ada.client.interact();
  EXPECT_EQ(ada.status().dialogue, (DialoguePage{"Sign", "One", 1, 2}));
  EXPECT_FALSE(ada.status().prompt);
  ada.client.interact();
  EXPECT_EQ(ada.status().dialogue, (DialoguePage{"Sign", "Two", 2, 2}));
  ada.client.interact();
  EXPECT_FALSE(ada.status().dialogue);

  ada.client.interact();
  ada.client.set_input(Input::toward(0, 1));
  site.run(2500);
  EXPECT_FALSE(ada.status().dialogue);
}

TEST(Dialogue, ThatFollowsEffectsOpensOnlyOnceTheyAreStored) {
  SimulatedSite site(yard(R"({"id": "altar", "position": [0, 1, 0], "interactions": [
      {"id": "pray", "prompt": "Pray", "effects": [{"flag": "blessed"}], "dialogue": {"pages": ["Rise."]}}]})",
                          R"("flags": ["blessed"])"));
  SimulatedPlayer& ada = site.join("Ada");
  site.commit_ms = 300;
  ada.client.interact();
  site.run_until([&] { return ada.status().dialogue.has_value(); });
  EXPECT_TRUE(is_set(site.stored_state(), "blessed"));
}

TEST(Dialogue, ThatIsOpenKeepsItsPagesThroughRevisionsAndAStalePromptClears) {
  SimulatedSite site(yard(sign(R"(["Old one", "Old two"])")));
  SimulatedPlayer& ada = site.join("Ada");
  SimulatedPlayer& bo = site.join("Bo");
  ada.client.interact();
  site.apply(yard(sign(R"(["New"])")));
  site.run(100);
  bo.client.interact();
  EXPECT_EQ(bo.status().dialogue->text, "New");
  bo.client.close_dialogue();
  EXPECT_EQ(bo.status().prompt, "Read");

  site.apply(yard());
  site.run(100);
  EXPECT_FALSE(bo.status().prompt);
  ada.client.interact();
  EXPECT_EQ(ada.status().dialogue->text, "Old two");
}

TEST(Story, OneWhoReturnsIsToldOnceWhatWentBackAndWhere) {
  std::string world = yard(equipment("lamp") + bell(R"({"give": "key"}, {"give": "map"})"),
                           R"("items": [{"id": "key", "name": "key"}, {"id": "map", "name": "map", "keep": true}])");
  world.insert(world.find(R"("objects")"), R"("title": "The yard", )");
  SimulatedSite site(world);
  SimulatedPlayer& ada = site.join("Ada");
  for (const Action& action : {Action(Take{"lamp"}), Action(Use{"bell", "ring"})}) ada.client.act(action);
  site.run(200);
  ada.quit();
  site.run(kItemReturnMs + 3000);
  site.crash();
  SimulatedPlayer& bo = site.join("Bo");
  EXPECT_THAT(bo.client.state().all<Forfeit>(), IsEmpty());

  SimulatedPlayer& back = site.join("Ada", {}, ada.token);
  site.run(200);
  EXPECT_THAT(news_of(back, News::Kind::Told),
              ElementsAre("While you were away, the key went back to where you got it (The yard).",
                          "While you were away, the lamp went back to where it lay (The yard)."));
  EXPECT_THAT(news_of(bo, News::Kind::Told), IsEmpty());
  back.cut();
  site.run(3000);
  EXPECT_THAT(news_of(back, News::Kind::Told), IsEmpty());
}

TEST(Story, SoIsOneWhoseKeptItemAnotherPlayerHasCalledAway) {
  SimulatedSite site(yard(bell(R"({"restore": "map"}, {"give": "map", "delay": 0.1})"),
                          R"("items": [{"id": "map", "name": "map", "keep": true}])"));
  SimulatedPlayer& ada = site.join("Ada");
  ada.client.interact();
  site.run(500);
  ada.quit();
  site.join("Bo").client.interact();
  site.run(500);
  SimulatedPlayer& back = site.join("Ada", {}, ada.token);
  site.run(200);
  EXPECT_THAT(news_of(back, News::Kind::Told), ElementsAre("While you were away, the map went to another traveler."));
}

TEST(Chat, ReachesEveryoneUnderItsSendersNameAndAsItWasTyped) {
  SimulatedSite site(yard());
  SimulatedPlayer& ada = site.join("Ada");
  SimulatedPlayer& bo = site.join("Bo");
  site.run(100);
  EXPECT_THAT(news_of(ada, News::Kind::Joined), ElementsAre("Bo"));
  ada.client.chat("<b>こんにちは</b>", ChatId{7});
  site.run(100);
  EXPECT_THAT(news_of(bo, News::Kind::Chat), ElementsAre("Ada: <b>こんにちは</b>"));
  EXPECT_THAT(ada.client.take_news(),
              ElementsAre(AllOf(Field(&News::own, true), Field(&News::line, ChatId{7}), Field(&News::from, "Ada"))));
}

TEST(Chat, CostsAListenerNoWritesBeyondItsSnapshots) {
  SimulatedSite site(yard());
  const RawSocket& listener = site.join_raw(site.open_session());
  std::vector<SimulatedPlayer*> talkers(8);
  for (SimulatedPlayer*& talker : talkers) talker = &site.join("Ada");
  site.run(100);
  const int before = listener.writes_down;
  for (int round = 0; round < 5; ++round, site.run(200)) {
    for (SimulatedPlayer* talker : talkers) talker->client.chat("Hello", static_cast<ChatId>(round));
  }
  EXPECT_EQ(listener.all<ChatLine>().size(), 40U);
  EXPECT_NEAR(listener.writes_down - before, 20, 1);
}

TEST(Chat, OnAStalledConnectionIsDeliveredLateOrReportedUnsent) {
  SimulatedSite site(yard());
  SimulatedPlayer& ada = site.join("Ada");
  ada.stall(3000);
  ada.client.chat("Late", ChatId{1});
  site.run(4000);
  EXPECT_THAT(news_of(ada, News::Kind::Chat), ElementsAre("Ada: Late"));

  ada.lost_up = MessageKind::Control;
  ada.client.chat("Lost", ChatId{2});
  site.run(100);
  ada.cut();
  ada.client.chat("Too soon", ChatId{3});
  const auto unsent = [](uint32_t line) {
    return AllOf(Field(&News::kind, News::Kind::Unsent), Field(&News::line, ChatId{line}));
  };
  EXPECT_THAT(ada.client.take_news(), ElementsAre(unsent(2), unsent(3)));
}

TEST(Chat, ThatIsTooQuickTooLongOrUnprintableIsRefusedWithTheCause) {
  SimulatedSite site(yard());
  SimulatedPlayer& ada = site.join("Ada");
  SimulatedPlayer& bo = site.join("Bo");
  for (int line = 0; line < 6; ++line) ada.client.chat("Hello", static_cast<ChatId>(line));
  site.run(100);
  EXPECT_EQ(news_of(bo, News::Kind::Chat).size(), 5U);
  EXPECT_THAT(ada.client.take_news(),
              testing::Contains(AllOf(Field(&News::kind, News::Kind::Unsent), Field(&News::line, ChatId{5}),
                                      Field(&News::text, HasSubstr("too quickly"))))
                  .Times(1));

  bo.client.chat(std::string(kMaxChatCharacters + 1, 'a'), ChatId{1});
  EXPECT_THAT(news_of(bo, News::Kind::Unsent), ElementsAre(HasSubstr("280 printable")));
  RawSocket& raw = site.join_raw(site.open_session());
  raw.say(Chat{"a\x1b[2Jb"});
  site.run(100);
  EXPECT_EQ(raw.closed_with, CloseCode::Violation);
  EXPECT_THAT(news_of(bo, News::Kind::Chat), IsEmpty());
}

}  // namespace
}  // namespace dw
