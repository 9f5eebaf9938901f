#pragma once

#include "import/asset_format.h"
#include "reflect/json.h"
#include "support/results.h"
#include "support/simulated_site.h"

namespace dw {

/// A script's source. `definition` begins on its first line.
inline std::string script(std::string_view definition) {
  return concat("import { script } from 'darkwind'; export default script({", definition, "});");
}

/// One whose `action` handler has this body, and `more` beside it.
inline std::string on_action(std::string_view body, std::string_view more = "") {
  return script(concat("playerState: { n: 0 }, roomState: { n: 0, any: null }, on: { action(call) { ",
                       "const { self, room, player, name } = call; ", body, "\n}, ", more, " }"));
}

/// A yard whose manager, "game", has the script "main".
struct ScriptedWorld {
  /// Sources by id.
  std::map<std::string, std::string> scripts;
  /// JSON for further entries, and further keys.
  std::string objects{};
  std::string templates{};
  std::string extra{};

  std::string text(WorldShelf& shelf) const {
    std::string listed;
    for (const auto& [id, source] : scripts) {
      const std::string file = usual_script_path(id);
      shelf.add_cooked(file, must(format_of(AssetKind::Script).import(as_bytes(source), Age::New)).cooked);
      listed += concat(R"({"id": ")", id, R"(", "file": ")", file, R"("},)");
    }
    return yard_with_templates(
        concat(R"({"id": "game", "script": {"id": "main"}},)", objects), templates,
        concat(R"("actions": [{"id": "go"}, {"id": "other"}], "scripts": [)", listed, "],", extra));
  }

  Result<CompiledWorld> compile() const {
    WorldShelf shelf;
    return shelf.compile(text(shelf));
  }
};

/// A real room and real clients, in such a world.
class ScriptTest : public testing::Test {
 protected:
  /// Gives the first player.
  SimulatedPlayer& open(const ScriptedWorld& world, Latency latency = {}) {
    WorldShelf shelf;
    const std::string text = world.text(shelf);
    site = std::make_unique<SimulatedSite>(text, RoomSettings{.live_revisions = true}, std::move(shelf));
    return join("Ada", latency);
  }
  SimulatedPlayer& open(std::string main) { return open({{{"main", std::move(main)}}}); }

  SimulatedPlayer& join(std::string name, Latency latency = {}, std::string token = {}) const {
    SimulatedPlayer& player = site->join(std::move(name), latency, std::move(token));
    site->run(300);
    return player;
  }

  Operation apply(const ScriptedWorld& world) const {
    const Operation operation = site->apply(world.text(site->shelf));
    site->run(300);
    return operation;
  }

  void act(SimulatedPlayer& player, std::string action = "go", Millis wait = 300) const {
    player.client.perform(std::move(action), -Vec3::sAxisZ(), player.clock());
    site->run(wait);
  }

  /// As JSON, by a pointer into `{room, objects, players}`.
  std::string state(std::string_view pointer) const {
    return canonical_json(must(parse_json(site->room().script_state())).at_pointer(pointer));
  }

  /// Takes the messages of the room's log.
  std::vector<std::string> log() const {
    return std::exchange(site->script_lines, {}) | std::views::transform(&ScriptLine::message) |
           std::ranges::to<std::vector>();
  }

  std::unique_ptr<SimulatedSite> site;
};

}  // namespace dw
