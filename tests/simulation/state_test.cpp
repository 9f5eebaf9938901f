#include "core/random.h"
#include "simulation/rules/effects.h"
#include "yard.h"

namespace dw {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Writes or erases a row of some kind, among few enough keys that they often meet.
void write_at_random(Transaction& change, Random& random) {
  const std::string name = concat("n", random.below(4));
  const PlayerId player{random.below(3)};
  switch (random.below(6)) {
    case 0:
      return change.put(of_room(name), Flag{random.one_in(2)});
    case 1:
      return change.put(of_object(name), ItemState{.holder = player});
    case 2:
      return change.put(of_player(PlayerId{1 + random.below(2)}, name), Forfeit{});
    case 3:
      return change.put(of_object(name), Occupied{});
    case 4:
      return change.erase<ItemState>(of_object(name));
    default:
      return change.erase<Flag>(of_room(name));
  }
}

TEST(Transaction, LeavesNoTraceAndItsChangesGiveWhatItSaw) {
  Random random(1);
  State state;
  for (int round = 0; round < 500; ++round) {
    const State before = state;
    Transaction change(state, 0);
    for (uint32_t writes = random.below(12); writes > 0; --writes) write_at_random(change, random);
    const State seen = state;
    const Changes changes = std::move(change).finish();
    ASSERT_EQ(state, before);
    // A row that came and went in between costs no record.
    for (const Row& row : changes.rows) {
      const size_t size = state.size();
      state.apply(row);
      ASSERT_TRUE(!row.is_erased || state.size() == size - 1);
    }
    ASSERT_EQ(state.list(), seen.list());

    std::set<std::string> keys;
    for (const Row& row : changes.rows) ASSERT_TRUE(keys.insert(record_of(row).key).second);
  }
}

TEST(Transaction, AnAttemptThatFailsTakesBackOnlyItsOwnWritesAndEvents) {
  State state;
  Transaction change(state, 0);
  change.put(of_room("kept"), Flag{true});
  change.emit(Address::room(), {.text = "kept"});
  EXPECT_FALSE(change.attempt([&]() -> Result<> {
    change.put(of_room("kept"), Flag{false});
    change.put(of_room("lost"), Flag{true});
    change.emit(Address::room(), {.text = "lost"});
    return fail(ErrorCode::Invalid, "no");
  }));
  const Changes changes = std::move(change).finish();
  EXPECT_THAT(changes.rows, ElementsAre(Row{{.name = "kept"}, Flag{true}, 1}));
  ASSERT_EQ(changes.events.size(), 1U);
  EXPECT_EQ(changes.events[0].event.text, "kept");
}

TEST(State, PagesOfAnySizeGiveAReaderExactlyWhatItMaySee) {
  Random random(2);
  State state;
  Transaction change(state, 0);
  for (int i = 0; i < 200; ++i) write_at_random(change, random);

  std::vector<Row> visible = state.list();
  std::erase_if(visible, [](const Row& row) {
    return std::holds_alternative<Occupied>(row.value) ||
           (std::holds_alternative<Forfeit>(row.value) && row.key.player != kAda);
  });
  ASSERT_EQ(state.size() - visible.size(), 8U);
  for (size_t size = 1; size <= visible.size(); ++size) {
    std::vector<Row> listed;
    for (std::vector<Row> page; !(page = state.list(listed.empty() ? nullptr : &listed.back(), size, kAda)).empty();)
      listed.append_range(page);
    EXPECT_EQ(listed, visible) << size;
  }
}

TEST(Address, IncludesAPlayerThoseNearAPlaceOrTheRoom) {
  const auto reached = [](const Address& to) {
    return std::tuple(to.includes(kAda, "yard", Vec3::sZero()), to.includes(kBo, "yard", Vec3(9, 0, 0)),
                      to.includes(PlayerId{3}, "cave", Vec3::sZero()));
  };
  EXPECT_EQ(reached(Address::only(kBo)), std::tuple(false, true, false));
  EXPECT_EQ(reached(Address::near("yard", {1, 0, 0}, 5)), std::tuple(true, false, false));
  EXPECT_EQ(reached(Address::all_in("yard")), std::tuple(true, true, false));
  EXPECT_EQ(reached(Address::room()), std::tuple(true, true, true));
}

TEST_F(Yard, ARowThatTurnsToAnotherPlaceFreesTheOneThatItWasAbout) {
  std::string text = yard(R"({"id": "keeper", "position": [1, 0, 0], "npc": {"name": "Keeper"}})");
  text.insert(text.find(R"({"id": "yard")"),
              R"({"id": "cave", "objects": [{"id": "hermit", "position": [0, 0, 0], "npc": {"name": "Hermit"}}]},)");
  Simulation simulation = with_ada(must(shelf.content(text)));
  for (const auto& [npc, listeners] : {std::pair{"keeper", std::vector{kAda}}, {"hermit", {}}}) {
    transact(simulation, [&](Transaction& change) { change.put(of_player(kAda), Conversation{npc, 4}); });
    EXPECT_EQ(live(simulation).npcs()[0].listeners, listeners) << npc;
  }
}

TEST_F(Yard, AForkSharesItsRowsUntilOneSideWrites) {
  Simulation original = with_ada(equipment("lamp"));
  Simulation fork = must(forked(original, content(equipment("lamp") + box("far", "[30, 0, 0]", "1"))));
  EXPECT_EQ(&fork.state(), &original.state());
  must(act(fork, Take{"lamp"}));
  EXPECT_THAT(original.state().list(), IsEmpty());
}

}  // namespace
}  // namespace dw
