#include "scripting/values.h"

#include "reflect/json.h"
#include "simulation/rules/objects.h"

namespace dw {
namespace {

/// Values are copied as text, so that their keys keep their order.
class ObjectText {
 public:
  void add(std::string_view key, std::string_view value) {
    text_ += concat(text_.empty() ? "" : ",", canonical_json(json::string(key)), ':', value);
  }
  std::string finish() const { return concat('{', text_, '}'); }

 private:
  std::string text_;
};

}  // namespace

void adopt_defaults(Transaction& change, RowId owner, const Defaults& defaults) {
  for (const auto& [key, text] : defaults) {
    owner.name = key;
    if (!change.state().find<ScriptValue>(owner)) change.put(owner, ScriptValue{text});
  }
}

std::string describe_declared(const State& state, RowId owner, const Defaults& defaults) {
  ObjectText members;
  for (const auto& [key, text] : defaults) {
    owner.name = key;
    const ScriptValue* value = state.find<ScriptValue>(owner);
    members.add(key, value ? value->json : text);
  }
  return members.finish();
}

std::string describe_stored(const State& state, RowId owner) {
  ObjectText members;
  for (const auto& [key, row] : state.owned_by<ScriptValue>(owner)) members.add(key.name, row.value.json);
  return members.finish();
}

std::string describe_script_state(const Simulation& simulation) {
  const Content& content = *simulation.content();
  const State& state = simulation.state();
  const Program none;
  const Program& program = content.program ? *content.program : none;
  ObjectText objects;
  for (const LivePlace& place : simulation.places().all()) {
    for_each_scripted(place, state, [&](const ObjectRef& object) {
      if (const Script* script = script_of(content, object))
        objects.add(object.id, describe_declared(state, of_object(object.id), script->state));
    });
  }
  ObjectText players;
  for (const Player& player : simulation.players()) {
    players.add(concat(std::to_underlying(player.id)),
                describe_declared(state, of_player(player.id), program.player_state));
  }
  return concat(R"({"room":)", describe_declared(state, {}, program.room_state), R"(,"objects":)", objects.finish(),
                R"(,"players":)", players.finish(), '}');
}

}  // namespace dw
