#include "simulation/rules/trading.h"

#include "core/random.h"
#include "simulation/rules/belongings.h"
#include "yard.h"

namespace dw {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr PlayerId kCy{3};
constexpr std::string_view kCoin = R"({"id": "coin", "name": "coin", "stackable": true},)";
constexpr std::string_view kOthers = R"({"id": "gem", "name": "gem", "stackable": true}, {"id": "ring", "name": "ring"},
    {"id": "key", "name": "key", "tradable": false},)";

class Trading : public Yard {
 protected:
  Trading() {
    put(room, kAda, 0, 0);
    put(room, kBo, 2, 0);
    room.enter(kCy, {.name = "Cy"});
    give(kAda, "coin", 10);
    give(kBo, "gem", 3);
  }

  std::shared_ptr<const Content> market(std::string_view items, bool has_trading = true) {
    return content(equipment("lamp"),
                   concat(R"("trading": )", has_trading ? "true" : "false", R"(, "items": [)", items, "]"));
  }
  void give(PlayerId player, std::string_view item, uint32_t count = 1) {
    transact(room,
             [&](Transaction& change) { give_items(change, *room.content()->find_item(item), player, count, "yard"); });
  }
  void take(PlayerId player, std::string_view item, uint32_t count = 1) {
    transact(room, [&](Transaction& change) { use_up_items(change, *room.content()->find_item(item), player, count); });
  }
  uint32_t count(PlayerId player, std::string_view item) const {
    return count_of(*room.content(), room.state(), player, item);
  }
  Trade trade(PlayerId player = kAda) const {
    const Trade* row = room.state().find<Trade>(of_player(player));
    return row ? *row : Trade();
  }
  bool has_trades() const { return !room.state().all<Trade>().empty(); }

  void begin() {
    must(act(room, InviteToTrade{kBo}));
    must(act(room, AcceptTrade{trade().id}, kBo));
  }
  Result<> offer(PlayerId player, std::string item, uint32_t count = 1) {
    return act(room, OfferInTrade{trade(player).id, std::move(item), count}, player);
  }
  Result<> confirm(PlayerId player) { return act(room, ConfirmTrade{trade(player).id, trade(player).terms}, player); }
  /// Ada's 4 coins for Bo's gem, which Ada has confirmed.
  void begin_bargain() {
    begin();
    must(offer(kAda, "coin", 4));
    must(offer(kBo, "gem"));
    must(confirm(kAda));
  }
  void wait(Tick ticks = 1) { play(room, {}, static_cast<int>(ticks)); }

  Simulation room{market(concat(kCoin, kOthers))};
};

TEST_F(Trading, NothingMovesUntilBothHaveConfirmedAndThenAllDoes) {
  must(act(room, Take{"lamp"}));
  must(act(room, Equip{"lamp"}));
  give(kBo, "ring");
  begin();
  must(offer(kAda, "coin", 4));
  must(offer(kAda, "lamp"));
  must(offer(kBo, "gem", 3));
  must(offer(kBo, "ring"));
  must(confirm(kBo));
  EXPECT_EQ(count(kAda, "coin"), 10U);
  EXPECT_EQ(count(kBo, "ring"), 1U);

  must(confirm(kAda));
  EXPECT_THAT((std::array{count(kAda, "coin"), count(kAda, "gem"), count(kAda, "lamp"), count(kAda, "ring")}),
              ElementsAre(6, 3, 0, 1));
  EXPECT_THAT((std::array{count(kBo, "coin"), count(kBo, "gem"), count(kBo, "lamp"), count(kBo, "ring")}),
              ElementsAre(4, 0, 1, 0));
  EXPECT_THAT(attachments_of(*room.content(), room.state(), kAda), IsEmpty());
  EXPECT_FALSE(has_trades());
  EXPECT_THAT(said, ElementsAre("You gave Bo coin ×4, lamp, and got gem ×3, ring.",
                                "You gave Ada gem ×3, ring, and got coin ×4, lamp."));
}

TEST_F(Trading, AChangeByEitherWithdrawsTheConfirmationButARepeatDoesNot) {
  begin_bargain();
  const State before = room.state();
  must(offer(kAda, "coin", 4));
  must(offer(kBo, "ring", 0));
  must(confirm(kAda));
  must(act(room, AcceptTrade{trade().id}, kBo));
  must(act(room, InviteToTrade{kBo}));
  EXPECT_EQ(room.state(), before);

  for (const auto& [player, item] : {std::pair(kAda, "coin"), std::pair(kBo, "gem")}) {
    must(confirm(kAda));
    ASSERT_TRUE(trade(kBo).partner.has_confirmed);
    must(offer(player, item, 2));
    EXPECT_FALSE(trade(kAda).own.has_confirmed);
    EXPECT_FALSE(trade(kBo).partner.has_confirmed);
  }
}

TEST_F(Trading, AConfirmationCountsOnlyForTheOffersThatItNames) {
  begin_bargain();
  const Trade seen = trade(kBo);
  must(offer(kAda, "coin", 1));
  must(confirm(kAda));
  EXPECT_THAT(act(room, ConfirmTrade{seen.id, seen.terms}, kBo), FailsWith(ErrorCode::Conflict, "have changed"));
  EXPECT_THAT(act(room, ConfirmTrade{seen.id, trade().terms}, kCy), FailsWith(ErrorCode::Conflict, "is over"));

  // Taking one back needs no such care.
  must(act(room, ConfirmTrade{seen.id, seen.terms, false}));
  must(confirm(kBo));
  EXPECT_EQ(count(kBo, "gem"), 3U);
}

TEST_F(Trading, WhatComesLateDoesNothingToTheNextTrade) {
  begin_bargain();
  const Trade old = trade();
  must(act(room, CancelTrade{old.id}, kBo));
  EXPECT_THAT(said, ElementsAre("Bo cancelled the trade."));
  begin_bargain();
  const State before = room.state();
  must(act(room, CancelTrade{old.id}, kBo));
  EXPECT_FALSE(act(room, OfferInTrade{old.id, "gem", 3}, kBo));
  EXPECT_FALSE(act(room, ConfirmTrade{old.id, old.terms}, kBo));
  EXPECT_EQ(room.state(), before);
}

TEST_F(Trading, OnlyWhatIsHeldAndTradableCanBeOfferedAndOnlyOnceItHasBegun) {
  give(kAda, "key");
  give(kAda, "ring");
  must(act(room, InviteToTrade{kBo}));
  must(act(room, AcceptTrade{trade().id}));
  EXPECT_THAT(offer(kAda, "coin"), FailsWith(ErrorCode::Conflict, "not begun"));
  must(act(room, InviteToTrade{kAda}, kBo));
  EXPECT_THAT(offer(kAda, "coin", 11), FailsWith(ErrorCode::Invalid, "only 10"));
  EXPECT_THAT(offer(kAda, "ring", 2), FailsWith(ErrorCode::Invalid, "only 1"));
  EXPECT_THAT(offer(kBo, "ring"), FailsWith(ErrorCode::Invalid, "do not have"));
  EXPECT_THAT(offer(kAda, "key"), FailsWith(ErrorCode::Invalid, "cannot be traded"));
  EXPECT_THAT(offer(kAda, "floor"), FailsWith(ErrorCode::NotFound, "no longer"));
  EXPECT_THAT(confirm(kAda), FailsWith(ErrorCode::Invalid, "nothing has been offered"));
}

TEST_F(Trading, AnOfferHoldsOnlySoManyItems) {
  std::string items;
  for (size_t index = 0; index <= kMaxLots; ++index) items += concat(R"({"id": "i)", index, R"(", "name": "thing"},)");
  room = must(forked(room, market(items)));
  begin();
  for (size_t index = 0; index <= kMaxLots; ++index) give(kAda, concat('i', index));
  for (size_t index = 0; index < kMaxLots; ++index) must(offer(kAda, concat('i', index)));
  EXPECT_THAT(offer(kAda, concat('i', kMaxLots)), FailsWith(ErrorCode::Limit, "at most 16"));
}

TEST_F(Trading, AWorldHasNoTradingUnlessItSaysSo) {
  room = must(forked(room, content()));
  EXPECT_THAT(act(room, InviteToTrade{kBo}), FailsWith(ErrorCode::Invalid, "no trading"));
}

TEST_F(Trading, AStackThatWouldOverflowStopsAllOfIt) {
  give(kBo, "coin", kMaxStack - 3);
  begin_bargain();
  const State before = room.state();
  EXPECT_THAT(confirm(kBo), FailsWith(ErrorCode::Limit, "you cannot hold that much coin"));
  EXPECT_EQ(room.state(), before);

  must(offer(kBo, "coin"));
  must(confirm(kAda));
  must(confirm(kBo));
  EXPECT_EQ(count(kBo, "coin"), kMaxStack);
  EXPECT_EQ(count(kAda, "coin"), 7U);
}

TEST_F(Trading, WhatIsSpentMeanwhileIsNotExchangedAndDropsOutOfTheOffer) {
  begin_bargain();
  take(kAda, "coin", 7);
  EXPECT_THAT(confirm(kBo), FailsWith(ErrorCode::Conflict, "is gone"));
  EXPECT_EQ(count(kBo, "gem"), 3U);
  wait();
  EXPECT_THAT(trade(kBo).partner.lots, ElementsAre(Lot{"coin", 3}));
  EXPECT_FALSE(trade(kBo).partner.has_confirmed);
  EXPECT_FALSE(is_unsettled(room));
}

TEST_F(Trading, ItOutlastsARevisionButForWhatThatRemovesOrForbids) {
  begin_bargain();
  room = must(forked(room, market(concat(kOthers, kCoin))));
  wait();
  EXPECT_TRUE(trade().own.has_confirmed);

  room = must(forked(room, market(kOthers)));
  wait();
  EXPECT_THAT(trade().own.lots, IsEmpty());
  EXPECT_THAT(trade().partner.lots, ElementsAre(Lot{"gem", 1}));
  EXPECT_FALSE(trade().own.has_confirmed);

  room = must(forked(room, market(R"({"id": "gem", "name": "gem", "stackable": true, "tradable": false})")));
  wait();
  EXPECT_THAT(trade().partner.lots, IsEmpty());

  room = must(forked(room, market(kOthers, false)));
  wait();
  EXPECT_FALSE(has_trades());
}

TEST_F(Trading, ItEndsWhenOneWalksAway) {
  begin_bargain();
  play(room, Input::toward(0, 1), 2 * kTicksPerSecond);
  EXPECT_TRUE(has_trades());
  play(room, Input::toward(0, 1), 2 * kTicksPerSecond);
  EXPECT_FALSE(has_trades());
  EXPECT_THAT(said, Contains("The trade with Ada is off: you are too far apart."));
  EXPECT_THAT(act(room, InviteToTrade{kBo}), FailsWith(ErrorCode::Invalid, "too far away"));
}

TEST_F(Trading, ItEndsWhenOneIsInAnotherPlaceHoweverNear) {
  std::string text = yard("", concat(R"("trading": true, "items": [)", kCoin, kOthers, "]"));
  text.insert(text.find(R"({"id": "yard")"),
              concat(R"({"id": "cellar", "objects": [)", box("flags", "[0, -0.5, 0]", "[9, 1, 9]"), "]},"));
  room = must(forked(room, must(shelf.content(text))));
  begin_bargain();
  room.obey({kAda, Destination{.place = "cellar"}});
  room.cross(kAda);
  wait();
  EXPECT_FALSE(has_trades());
}

TEST_F(Trading, ItEndsWhenOneLeavesThoughBackAtOnceAndWhenTheRoomReopens) {
  begin_bargain();
  Simulation again = reopened(room);
  EXPECT_EQ(again.state(), room.state());
  settle_now(again);
  EXPECT_THAT(again.state().all<Trade>(), IsEmpty());

  room.leave(kAda);
  room.enter(kAda, {.name = "Ada"}, 2);
  EXPECT_THAT(confirm(kBo), FailsWith(ErrorCode::Conflict, "is over"));
  wait();
  EXPECT_FALSE(has_trades());
  EXPECT_THAT(said, Contains("The trade with Ada is off: Ada has left."));
}

TEST_F(Trading, NobodyIsAskedByTwoAtOnceNorKeptFromAskingAnother) {
  EXPECT_FALSE(act(room, InviteToTrade{kAda}));
  EXPECT_THAT(act(room, InviteToTrade{PlayerId{9}}), FailsWith(ErrorCode::NotFound, "no longer here"));
  must(act(room, InviteToTrade{kBo}));
  EXPECT_THAT(act(room, InviteToTrade{kCy}), FailsWith(ErrorCode::Conflict, "already"));
  EXPECT_THAT(act(room, InviteToTrade{kBo}, kCy), FailsWith(ErrorCode::Conflict, "busy"));
  must(act(room, InviteToTrade{kCy}, kBo));
  EXPECT_EQ(trade(kCy).stage, Trade::Stage::Asked);
  EXPECT_EQ(trade(kAda), Trade());
  EXPECT_THAT(said, ElementsAre("Bo declined to trade."));
}

TEST_F(Trading, HoweverAnInvitationComesToNothingItsSenderHasToWait) {
  const std::function<void()> ends[] = {
      [&] { must(act(room, CancelTrade{trade().id}, kBo)); }, [&] { must(act(room, CancelTrade{trade().id})); },
      [&] { wait(kInvitationTicks); }, [&] { room.leave(kAda), wait(), put(room, kAda, 0, 0); }};
  for (const auto& end : ends) {
    must(act(room, InviteToTrade{kBo}));
    end();
    EXPECT_FALSE(has_trades());
    EXPECT_THAT(act(room, InviteToTrade{kBo}), FailsWith(ErrorCode::Limit, "again in 20 s"));
    wait(kTradePauseTicks);
    EXPECT_THAT(room.state().all<TradePause>(), IsEmpty());
  }

  // One who declined by mistake need not.
  must(act(room, InviteToTrade{kBo}));
  ends[0]();
  EXPECT_TRUE(act(room, InviteToTrade{kAda}, kBo));
}

/// Players act on what they saw up to a few steps ago, while items are spent and players come and go.
TEST_F(Trading, WhateverIsDoneInWhateverOrderTotalsAreKeptAndOnlyWhatBothSawIsExchanged) {
  const std::array players{kAda, kBo, kCy};
  const std::array<std::string, 4> items{"coin", "gem", "ring", "key"};
  give(kCy, "ring");
  give(kCy, "key");
  give(kCy, "gem", kMaxStack - 1);
  using Holdings = std::map<std::pair<PlayerId, std::string>, int64_t>;
  const auto holdings = [&] {
    Holdings all;
    for (const PlayerId player : players) {
      for (const std::string& item : items) all[{player, item}] = count(player, item);
    }
    return all;
  };
  Holdings expected = holdings();
  std::map<PlayerId, Trade> seen;
  std::map<PlayerId, Trade> agreed;
  int exchanges = 0;
  Random random(20);
  for (uint64_t step = 0; step < 30'000; ++step) {
    const PlayerId player = players[random.below(3)];
    const std::string& item = items[random.below(4)];
    Trade& view = seen[player];
    if (!random.one_in(3)) view = trade(player);
    const uint32_t move = random.below(100);
    if (move < 15) {
      std::ignore = act(room, InviteToTrade{players[random.below(3)]}, player);
    } else if (move < 45) {
      std::ignore = act(room, OfferInTrade{view.id, item, random.below(4)}, player);
    } else if (move < 80 && act(room, ConfirmTrade{view.id, view.terms}, player)) {
      agreed[player] = view;
      if (trade(player) == Trade()) {
        ++exchanges;
        const Trade& other = agreed[view.partner.player];
        ASSERT_TRUE(other.own.lots == view.partner.lots && other.partner.lots == view.own.lots) << step;
        for (const Trade& side : {view, other}) {
          for (const Lot& lot : side.own.lots) {
            expected[{side.own.player, lot.item}] -= lot.count;
            expected[{side.partner.player, lot.item}] += lot.count;
          }
        }
      }
    } else if (move == 80) {
      must(act(room, CancelTrade{view.id}, player));
    } else if (move == 81) {
      room.leave(player);
      room.enter(player, {.name = "Back"}, step + 2);
    } else if (move < 86 && count(player, "coin") > 0) {
      // As a script might.
      take(player, "coin");
      give(kAda, "coin");
      --expected[{player, "coin"}];
      ++expected[{kAda, "coin"}];
    } else if (move > 90) {
      wait(20);
    }
    ASSERT_EQ(holdings(), expected) << step;
  }
  EXPECT_GT(exchanges, 100);
  EXPECT_EQ(count(kCy, "key"), 1U);
}

}  // namespace
}  // namespace dw
