#include "support/rows.h"

#include "protocol/wire.h"
#include "support/results.h"
#include "visits.h"

namespace dw {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;

std::string world(std::string_view more = "") {
  return yard(concat(more, R"({"id": "bell", "position": [0, 1, 0], "interactions": [
      {"id": "ring", "prompt": "Ring", "reach": 6, "effects": [{"flag": "rung", "to": "toggle"}]}]})"),
              R"("flags": ["rung"])");
}

/// Reopens the room with this many spent `once`s of objects that are gone.
void fill(SimulatedSite& site, size_t rows) {
  SavedState saved;
  for (size_t i = 0; i < rows; ++i) put_row(saved.state, of_object(concat("chest-", i)), Spent{});
  site.ledger.write({.state = encode_state(saved)});
  site.crash(0);
}

/// Gathers the messages of one kind that reach the player from now on.
template <class Message>
void overhear(SimulatedPlayer& player, std::vector<Message>& heard) {
  player.tap_down = [&heard](ByteView bundle) {
    must(unbundle(bundle, [&](ByteView part) {
      const Result<RoomMessage> message = decode_room_message(part);
      if (message && std::holds_alternative<Message>(*message)) heard.push_back(std::get<Message>(*message));
      return Result<>();
    }));
  };
}

TEST(Rows, AChangeStoresAndSendsItsOwnRowAloneHoweverManyThereAre) {
  SimulatedSite site(world());
  fill(site, 1000);
  SimulatedPlayer& ada = site.join("Ada");
  std::vector<Rows> heard;
  overhear(site.join("Bo"), heard);
  const size_t written = site.ledger.records_written;
  ada.client.interact();
  site.run(200);
  EXPECT_EQ(site.ledger.records_written - written, 1U);
  EXPECT_THAT(heard, ElementsAre(Field(&Rows::rows, ElementsAre(Row{{.name = "rung"}, Flag{true}, 1001}))));
}

TEST(Rows, ANewcomerGetsThemInPagesAndMissesNoChangeMeanwhile) {
  SimulatedSite site(world(equipment("lamp")));
  fill(site, 3 * kRowsPerMessage);
  SimulatedPlayer& ada = site.join("Ada");
  SimulatedPlayer& bo = site.start_player({.name = "Bo"}, {.least = 200});
  std::vector<Rows> heard;
  overhear(bo, heard);
  // One of these sorts before the page that is on its way, and one after.
  site.run_until([&] { return heard.size() == 2; });
  ada.client.act(Use{"bell", "ring"});
  ada.client.act(Take{"lamp"});
  site.run_until([&] { return bo.is_playing(); });
  EXPECT_EQ(std::ranges::count(heard, true, &Rows::more), 3);
  EXPECT_EQ(bo.client.state().size(), 3 * kRowsPerMessage + 2);
  EXPECT_TRUE(bo.client.state() == site.stored_state());
  EXPECT_THAT(bo.hidden_objects, ElementsAre("lamp"));
}

TEST(Rows, APlayersOwnGoToThatPlayerAndTheRoomsOwnToNobody) {
  SimulatedSite site(yard(equipment("lamp") + R"({"id": "plate", "position": [0, 1, 0], "trigger": {"size": [9, 2, 9],
      "effects": [{"say": "Later", "delay": 600}], "emptied": [{"say": "Bye"}]}})"));
  SimulatedPlayer& ada = site.join("Ada");
  SimulatedPlayer& bo = site.start_player({.name = "Bo"});
  std::vector<Rows> to_bo;
  overhear(bo, to_bo);
  ada.client.act(Take{"lamp"});
  site.run(500);
  ada.quit();
  site.run(kItemReturnMs + 3000);
  ASSERT_EQ(site.stored_state().size(), 5U) << "the lamp, its forfeit, the plate, and two delayed effects";

  SimulatedPlayer& back = site.start_player({.token = ada.token});
  std::vector<Rows> to_ada;
  overhear(back, to_ada);
  site.run(1000);
  const auto kinds_in = [](const std::vector<Rows>& messages) {
    std::set<size_t> kinds;
    for (const Row& row : messages | std::views::transform(&Rows::rows) | std::views::join)
      kinds.insert(row.value.index());
    return kinds;
  };
  EXPECT_THAT(kinds_in(to_bo), ElementsAre(RowValue(ItemState()).index()));
  EXPECT_THAT(kinds_in(to_ada), ElementsAre(RowValue(ItemState()).index(), RowValue(Forfeit()).index()));
}

TEST(Rows, ARemovedItemLiesDormantThroughACrashAndAnAbsenceAndComesBackCarried) {
  SimulatedSite site(world());
  SimulatedPlayer& ada = site.join("Ada");
  ASSERT_EQ(site.apply(world(equipment("lamp"))).state, OperationState::Live);
  ada.client.act(Take{"lamp"});
  ada.client.act(Equip{"lamp"});
  site.run(500);

  ASSERT_EQ(site.apply(world()).state, OperationState::Live);
  site.run(200);
  EXPECT_THAT(ada.status().satchel, IsEmpty());
  EXPECT_THAT(site.room().travelers().at(0).attachments, IsEmpty());
  ada.quit();
  site.crash();
  site.run(kItemReturnMs + 3000);

  SimulatedPlayer& back = site.join("Ada", {}, ada.token);
  ASSERT_EQ(site.apply(world(equipment("lamp"))).state, OperationState::Live);
  site.run(200);
  EXPECT_THAT(back.status().satchel, ElementsAre(Field(&SatchelItem::carried, true)));
  EXPECT_THAT(back.hidden_objects, ElementsAre("lamp"));
}

TEST(Rows, AHeldPropThatIsRemovedLiveFreesTheHands) {
  const auto crate = [](std::string_view id) {
    return concat(R"({"id": ")", id, R"(", "shape": "box", "position": [0, 0.2, 0], "scale": 0.4, "prop": {"name": ")",
                  id, R"("}},)");
  };
  SimulatedSite site(yard(crate("crate")));
  SimulatedPlayer& ada = site.join("Ada");
  ada.client.interact();
  site.run(200);
  ASSERT_EQ(ada.status().prompt, "Set down crate");
  ASSERT_EQ(site.apply(yard(crate("case"))).state, OperationState::Live);
  site.run(200);
  ada.client.interact();
  site.run(200);
  EXPECT_EQ(ada.status().prompt, "Set down case");
}

TEST(Events, FiftyWhoEnterATriggerInOneTickEachGetTheirOwnLineAndEveryLineForAll) {
  SimulatedSite site(yard());
  constexpr size_t kPlayers = 50;
  std::vector<SimulatedPlayer*> players;
  std::vector<std::vector<Event>> heard(kPlayers);
  for (std::vector<Event>& own : heard) overhear(*players.emplace_back(&site.start_player({})), own);
  site.run_until([&] { return std::ranges::all_of(players, &SimulatedPlayer::is_playing); });
  site.run(200);
  site.apply(yard(R"({"id": "plate", "position": [0, 1, 0], "trigger": {"size": [9, 2, 9],
      "effects": [{"say": "You"}, {"say": "Someone", "everyone": true}]}})"));
  site.run(1000);
  for (size_t i = 0; i < kPlayers; ++i) {
    EXPECT_EQ(std::ranges::count(heard[i], "You", &Event::text), 1);
    EXPECT_EQ(news_of(*players[i], News::Kind::Told).size(), 1 + kPlayers);
  }
}

TEST(Events, ASoundIsSentOnlyToThoseInEarshot) {
  SimulatedSite site(yard(box("road", "[0, -0.5, -100]", "[9, 1, 100]") + equipment("lamp")));
  SimulatedPlayer& ada = site.join("Ada");
  SimulatedPlayer& far = site.join("Bo");
  far.client.set_input({.throttle = Input::kFullThrottle, .run = true});
  site.run_until([&] { return far.position().GetZ() < -62; });
  ada.client.act(Take{"lamp"});
  site.run(200);
  EXPECT_THAT(news_of(ada, News::Kind::Sound), ElementsAre("take"));
  EXPECT_THAT(news_of(far, News::Kind::Sound), IsEmpty());
}

}  // namespace
}  // namespace dw
