#include "mint.h"

#include "reflect/codec.h"
#include "simulation/saves/progress.h"
#include "storage/sql/players/progress_store.h"

namespace dw {
namespace {

constexpr int64_t kVein = 1000;
constexpr PlayerId kAnyone{1};

std::string script(uint32_t version, bool has_gems) {
  return concat("(() => { const V = ", version, ", vein = ", kVein, ", gems = ", has_gems ? "true" : "false", R"(;
    return {
      version: V, roomState: { coin: vein, gem: vein, pot: 0, traded: 0 }, playerState: { mined: 0, unit: V, staked: 0 },
      migrate({ old, state }) {
        if ('mined' in state) Object.assign(state, { mined: (old.mined / old.unit) * V, unit: V });
      },
      on: {
        action({ room, player, name }) {
          const item = gems && room.random() < 0.3 ? 'gem' : 'coin';
          if (name === 'mine' && player.give(item, 1)) room.state[item] -= 1, player.state.mined += player.state.unit;
          if (name === 'stake' && player.take('coin', 1)) room.state.pot += 1, player.state.staked += 1;
        },
        trade({ room }) { room.state.traded += 1; },
        quit({ room, player }) {
          player.give('coin', player.state.staked);
          room.state.pot -= player.state.staked;
          player.state.staked = 0;
        },
      },
    };
  })())");
}

int64_t number_in(const State& state, RowId id, int64_t otherwise) {
  const ScriptValue* value = state.find<ScriptValue>(id);
  return value ? std::stoll(value->json) : otherwise;
}

State state_of(std::span<const StateRecord> progress) {
  State state;
  for (const Row& row : decode_progress(progress, kAnyone).value()) state.apply(row);
  return state;
}

}  // namespace

Document Mint::world(uint32_t edition, WorldShelf& shelf) {
  const bool has_gems = edition % 3 != 1;
  shelf.add_script("mint.js", script(1 + edition, has_gems));
  const auto item = [](std::string_view id) {
    return concat(R"({"id": ")", id, R"(", "name": "thing", "stackable": true},)");
  };
  return shelf
      .read(yard(
          R"({"id": "game", "script": {"id": "mint"}}, {"id": "well", "position": [0, 1, 0], "interactions": [
                     {"id": "wish", "prompt": "Wish", "reach": 6, "effects": [{"give": "pearl", "delay": 0.7}]}]},)",
          concat(R"("trading": true, "actions": [{"id": "mine"}, {"id": "stake"}], "items": [)", item("coin"),
                 item("pearl"), has_gems ? item("gem") : "", R"(], "scripts": [{"id": "mint", "file": "mint.js"}])")))
      .value();
}

void Mint::check(size_t writer, const Commit& commit) {
  for (const StateRecord& record : commit.state.records) {
    const std::optional<Row> row = record.key.front() <= '9' ? decode<Row>(record.value) : std::nullopt;
    if (row && std::holds_alternative<Scheduled>(row->value)) wishes_.emplace(writer, record.value);
  }
  // Each is what is there, less what should be.
  std::map<std::string, int64_t> excess{{"pearl", -std::ssize(wishes_)}};
  const auto count_stacks = [&](const State& state) {
    for (const auto& [key, row] : state.all<Stack>()) excess[key.name] += row.value.count;
  };
  trades_ = 0;
  for (size_t room = 0; room < rooms_; ++room) {
    const State state = decode_state(read_state(sql_, room_id(room)).value()).value().state;
    count_stacks(state);
    for (const char* item : {"coin", "gem"}) {
      const int64_t mined = kVein - number_in(state, of_room(item), kVein);
      excess[item] -= mined;
      excess["record of mining"] -= mined;
    }
    excess["coin"] += number_in(state, of_room("pot"), 0);
    excess["record of stakes"] -= number_in(state, of_room("pot"), 0);
    excess["pearl"] += std::ssize(state.all<Scheduled>());
    trades_ += number_in(state, of_room("traded"), 0);
  }
  for (const auto& [identity, records] : ProgressStore(sql_).list({}, {}, 100).value()) {
    const State state = state_of(records);
    count_stacks(state);
    excess["record of mining"] +=
        number_in(state, of_player(kAnyone, "mined"), 0) / number_in(state, of_player(kAnyone, "unit"), 1);
    const int64_t staked = number_in(state, of_player(kAnyone, "staked"), 0);
    excess["record of stakes"] += staked;
    if (staked != 0 && !ProgressStore(sql_).last_holder({}, identity).value().still_holds)
      throw std::runtime_error("a room has let go of a player before its `quit` ran");
  }
  for (const auto& [what, more] : excess) {
    if (more != 0) throw std::runtime_error(concat("the total of ", what, " is out by ", more));
  }
}

uint64_t Mint::coins_of(const Digest& identity) {
  const State state = state_of(ProgressStore(sql_).read({}, identity).value());
  const Stack* coins = state.find<Stack>(of_player(kAnyone, "coin"));
  return coins ? coins->count : 0;
}

uint64_t Mint::held() { return *sql_.first("SELECT count(*) FROM progress WHERE held = 1", {}, number_column).value(); }

}  // namespace dw
