#include "tally.h"

namespace dw {

std::string Tally::script(uint32_t version) {
  return concat("(() => { const V = ", version, ", broken = ", is_broken(version) ? "true" : "false", R"(;
    // Now and then more than a tick has fuel for, so that calls wait in the ledger.
    const toil = (count) => { for (let i = count % 16 ? 0 : 60000; i > 0; i--) {} };
    return {
      version: V, roomState: { acts: 0, heard: 0, rung: 0 }, playerState: { acts: 0 },
      migrate({ from, old, state }) {
        for (const key of Object.keys(state)) state[key] = (old[key] / from) * V;
        if (broken) throw 'broken';
      },
      on: {
        action({ self, room, player }) {
          player.state.acts += V;
          const count = (room.state.acts += V) / V;
          toil(count);
          self.after(`t${count}`, room.random());
          for (const name of ['first', 'second']) self.send(name, count);
          player.hud.set('acts', { counter: player.state.acts });
        },
        message({ room, name, data }) { name === 'first' ? toil(data) : (room.state.heard += V); },
        timer({ room }) { room.state.rung += V; },
      },
    };
  })())");
}

std::optional<std::string> Tally::find_fault(const State& state, uint32_t version) const {
  const auto value = [&](RowId id) {
    const ScriptValue* found = state.find<ScriptValue>(id);
    return found ? std::stoul(found->json) : 0;
  };
  std::map<PlayerId, size_t> handled = actions_;
  size_t unheard = 0;
  for (const auto& [key, row] : state.all<ScriptCall>()) {
    if (row.value.handler == ScriptHandler::Action && row.value.after.empty()) --handled[row.value.player];
    unheard += row.value.event.contains("second") ? 1 : 0;
  }
  size_t total = 0;
  for (const auto& [player, count] : handled) {
    const uint32_t own = state.find<Versioned>(of_player(player, "tally"))->version;
    if (state.find<Presence>(of_player(player)) && own != version) return "a player who is here was not migrated";
    if (value(of_player(player, "acts")) != count * own) return "a player's count is not that of its actions";
    total += count;
  }
  if (value(of_room("acts")) != total * version) return "the room's count is not that of all actions";
  if (value(of_room("heard")) != (total - unheard) * version) return "a message was lost or repeated";
  if (value(of_room("rung")) != (total - state.all<ScriptTimer>().size()) * version)
    return "a timer was lost or repeated";
  return std::nullopt;
}

}  // namespace dw
