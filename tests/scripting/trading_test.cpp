// Trades through a real room and real clients, in a world whose script hands items out and takes them.

#include "game.h"
#include "room/limits.h"

namespace dw {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

const ScriptedWorld kMarket{
    .scripts = {{"main", on_action(R"(if (name === 'other') player.take('coin', 8);
                                      else if (player.name === 'Ada') player.give('coin', 10); else player.give('ring');)",
                                   R"(trade({ player, partner, gave, got }) {
                                        console.log(player.name, partner.name, JSON.stringify([gave, got]), player.count('coin')); })")}},
    .extra =
        R"("trading": true, "items": [{"id": "coin", "name": "coin", "stackable": true}, {"id": "ring", "name": "ring"}])"};

std::string satchel(const SimulatedPlayer& player) {
  std::string text;
  for (const SatchelItem& item : player.status().satchel) text += concat(item.count.value_or(1), ' ', item.id, ';');
  return text;
}

ShownTrade shown(const SimulatedPlayer& player) { return player.status().trade.value(); }
void confirm(SimulatedPlayer& player) { player.client.act(ConfirmTrade{shown(player).id, shown(player).terms}); }

/// Ada has offered 4 of her 10 coins for Bo's ring, and has confirmed.
class Trades : public ScriptTest {
 protected:
  Trades() {
    act(ada);
    act(bo);
    ada.client.act(InviteToTrade{ada.status().neighbors.at(0).id});
    site->run(300);
    bo.client.act(AcceptTrade{shown(bo).id});
    site->run(300);
    ada.client.act(OfferInTrade{shown(ada).id, "coin", 4});
    bo.client.act(OfferInTrade{shown(bo).id, "ring", 1});
    site->run(300);
    confirm(ada);
    site->run(300);
  }

  /// Just after a save, so that the fault befalls the exchange.
  void confirm_with(SimulatedSite::Fault fault) {
    site->run_until([&, before = site->commits] { return site->commits > before; });
    site->run(50);
    site->fault = fault;
    confirm(bo);
  }

  void expect_outcome(bool has_happened) {
    site->run_until([&] { return ada.is_playing() && bo.is_playing(); });
    site->run(3000);
    EXPECT_EQ(satchel(ada), has_happened ? "1 ring;6 coin;" : "10 coin;");
    EXPECT_EQ(satchel(bo), has_happened ? "4 coin;" : "1 ring;");
    EXPECT_FALSE(ada.status().trade || bo.status().trade);
    EXPECT_THAT(site->stored_state().all<Trade>(), IsEmpty());
  }

  SimulatedPlayer& ada = open(kMarket);
  SimulatedPlayer& bo = join("Bo", {.least = 40});
};

TEST_F(Trades, HappenInOneCommitOfWhichNobodyHearsSoonerAndScriptsHearOnce) {
  site->commit_ms = 700;
  confirm(bo);
  site->run_until([&] {
    const State stored = site->stored_state();
    const bool is_stored = holder_of(stored, "ring") == ada.status().player;
    EXPECT_EQ(stored.find<Stack>(of_player(ada.status().player, "coin"))->count, is_stored ? 6U : 10U);
    EXPECT_EQ(stored.find<Stack>(of_player(bo.status().player, "coin")) != nullptr, is_stored);
    EXPECT_TRUE(is_stored || satchel(ada) == "10 coin;");
    return is_stored;
  });
  expect_outcome(true);
  EXPECT_THAT(log(),
              UnorderedElementsAre(R"(Ada Bo [{"coin":4},{"ring":1}] 6)", R"(Bo Ada [{"ring":1},{"coin":4}] 4)"));
}

TEST_F(Trades, AreSeenByNobodyElseAndOnlyThoseNearAreListed) {
  SimulatedPlayer& cy = join("Cy");
  EXPECT_THAT(cy.client.state().all<Trade>(), IsEmpty());
  EXPECT_THAT(cy.status().neighbors, ElementsAre(Field(&Neighbor::name, "Ada"), Field(&Neighbor::name, "Bo")));
  cy.client.set_input(Input::toward(0, 1));
  site->run(3000);
  EXPECT_THAT(cy.status().neighbors, IsEmpty());
  EXPECT_THAT(ada.status().neighbors, ElementsAre(Field(&Neighbor::name, "Bo")));
}

TEST_F(Trades, ASwapThatOvertakesAConfirmationDoesNotPass) {
  bo.stall(500);
  confirm(bo);
  ada.client.act(OfferInTrade{shown(ada).id, "coin", 1});
  site->run(100);
  confirm(ada);
  site->run(1000);
  EXPECT_EQ(bo.status().notice.text, "the offers have changed; look at them again");
  EXPECT_EQ(satchel(bo), "1 ring;");
  EXPECT_TRUE(shown(bo).partner.has_confirmed);
  EXPECT_FALSE(shown(bo).own.has_confirmed);
}

TEST_F(Trades, ManyQuickChangesOfACountAllGetThrough) {
  for (uint32_t step = 0; step < 3 * Actions::kMaxWaiting; ++step)
    ada.client.act(OfferInTrade{shown(ada).id, "coin", step % 10});
  EXPECT_TRUE(shown(ada).is_waiting);
  site->run(300);
  EXPECT_FALSE(shown(ada).is_waiting);
  EXPECT_EQ(shown(bo).partner.lines.at(0).count, 3U);
  EXPECT_EQ(ada.status().notice.count, 0U);
}

TEST_F(Trades, WhatAScriptTakesDropsOutAndWithdrawsTheConfirmation) {
  act(ada, "other");
  EXPECT_EQ(shown(bo).partner.lines.at(0).count, 2U);
  EXPECT_FALSE(shown(bo).partner.has_confirmed);
}

TEST_F(Trades, ALostReceiptRepeatsNothing) {
  bo.deaf = true;
  confirm(bo);
  site->run(3 * Actions::kRetryMs);
  EXPECT_EQ(satchel(ada), "1 ring;6 coin;");
  bo.cut();
  bo.deaf = false;
  site->run(100);
  expect_outcome(true);
  EXPECT_EQ(bo.status().notice.count, 0U);
}

TEST_F(Trades, AFailedCommitMovesNothingAndIsTriedAgain) {
  confirm_with({ErrorCode::Unavailable});
  site->run(500);
  EXPECT_EQ(satchel(bo), "1 ring;");
  expect_outcome(true);
}

class TradesInACrash : public Trades, public testing::WithParamInterface<bool> {};

TEST_P(TradesInACrash, HappenWholeOrNotAtAll) {
  const bool is_written = GetParam();
  confirm_with({ErrorCode::Ambiguous, is_written});
  site->run(2000);
  ASSERT_TRUE(site->room().health().latched);
  EXPECT_FALSE(bo.status().trade);
  site->crash();
  expect_outcome(is_written);
}

INSTANTIATE_TEST_SUITE_P(Written, TradesInACrash, testing::Bool());

TEST_F(Trades, EndWithAConnectionSoThatAConfirmationDoesNotOutlastIt) {
  ada.cut();
  confirm(bo);
  site->run(100);
  expect_outcome(false);
  EXPECT_THAT(news_of(bo, News::Kind::Told), Contains("The trade with Ada is off: Ada has left."));
}

TEST_F(Trades, GoOnThroughARevision) {
  ScriptedWorld next = kMarket;
  next.objects = box("stall", "[20, 1, 20]", "[1, 1, 1]");
  apply(next);
  confirm(bo);
  expect_outcome(true);
}

}  // namespace
}  // namespace dw
