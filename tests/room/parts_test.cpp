#include "room/commits/absent_owners.h"
#include "room/commits/state_writer.h"
#include "room/sessions/moderation.h"
#include "simulation/rules/belongings.h"
#include "support/results.h"
#include "support/rows.h"
#include "support/simulated_ledger.h"
#include "support/worlds.h"

namespace dw {

// Parts of a room, each without the rest.
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr PlayerId kAda{1};
constexpr PlayerId kBo{2};

class Parts : public testing::Test, RoomHost {
 protected:
  ConnectionId connect(PlayerId player, Millis now = 0) {
    const ConnectionId id{++last_id_};
    connections.add(id, {}, now);
    if (player != PlayerId{}) connections.assign(*connections.find(id), player);
    return id;
  }

  WorldShelf shelf;
  Simulation simulation{must(shelf.content(yard(equipment("lamp"))))};
  std::vector<std::string> closed;
  std::vector<PlayerId> gone;
  Connections connections{*this, [this](const Connection& connection, Millis) { gone.push_back(connection.player); }};

 private:
  void send(ConnectionId, ByteView) override {}
  void close(ConnectionId, CloseCode, std::string_view reason) override { closed.emplace_back(reason); }
  void commit(Commit) override {}
  void session_opened(SessionRequestId, Result<PlayerId>) override {}
  void recall(std::vector<Digest>) override {}
  void load_revision(const Digest&) override {}
  void operation_changed(const Operation&) override {}

  uint64_t last_id_ = 0;
};

TEST_F(Parts, ConnectionsCloseTheLateAndTheSilentAndReportOnlyThoseWithAPlayer) {
  connect({});
  connections.find(connect(kAda))->deadline.reset();
  connections.sweep_if_due(kHelloTimeoutMs);
  EXPECT_THAT(closed, ElementsAre("no hello arrived"));
  connections.sweep_if_due(kSilenceTimeoutMs);
  EXPECT_THAT(closed, ElementsAre("no hello arrived", "the connection went silent"));
  EXPECT_THAT(gone, ElementsAre(kAda));
  EXPECT_EQ(connections.next_sweep(), std::nullopt);
}

TEST_F(Parts, AFullRoomTurnsAwayAllButThoseWhoAreInIt) {
  Moderation moderation(connections, 1);
  connect(kAda);
  EXPECT_FALSE(moderation.turn_away(connect({}), kAda, false, 0));
  EXPECT_TRUE(moderation.turn_away(connect({}), kBo, false, 0));
  EXPECT_THAT(closed, ElementsAre("the room is full"));
}

TEST_F(Parts, AnOwnersAbsenceCountsFromTheLastDeparture) {
  transact(simulation, [&](Transaction& change) { must(take_item(change, simulation.content()->items[0], kAda)); });
  AbsentOwners owners(simulation, connections);
  owners.watch_all(0);
  const auto returned_at = [&](Millis now) {
    return transact(simulation, [&](Transaction& change) { owners.return_what_is_due(change, now); }).rows.size();
  };
  connections.remove(connect(kAda), 5000);
  owners.note_departure(kAda, 5000);
  EXPECT_EQ(owners.next_return(), 5000 + kItemReturnMs);
  EXPECT_EQ(returned_at(4999 + kItemReturnMs), 0U);
  EXPECT_EQ(returned_at(5000 + kItemReturnMs), 1U);
}

TEST_F(Parts, PropsAreWrittenOnlyWithASaveAndAgainAfterOneThatFailed) {
  StateWriter writer(simulation, {}, false);
  simulation.places().put({.id = "crate", .place = "yard"});
  EXPECT_THAT(writer.write(simulation, {}, {}, false).state.records, IsEmpty());
  writer.finish(true);
  for (const bool was_stored : {false, true}) {
    EXPECT_TRUE(writer.is_behind(simulation));
    EXPECT_EQ(writer.write(simulation, {}, {}, true).state.records.size(), 1U);
    writer.finish(was_stored);
  }
  EXPECT_FALSE(writer.is_behind(simulation));
}

}  // namespace
}  // namespace dw
