#pragma once

#include "scripting/game.h"
#include "voice/acoustics.h"

namespace dw {

/// A real room that has voice, and real clients.
class Meeting : public ScriptTest {
 protected:
  /// Gives Ada. The script's action "go" runs the body.
  SimulatedPlayer& open(std::string objects = "", std::string_view body = "", std::string extra = "") {
    world = {{{"main", on_action(body)}}, std::move(objects), "", std::move(extra)};
    WorldShelf shelf;
    const std::string text = world.text(shelf);
    site = std::make_unique<SimulatedSite>(text, RoomSettings{.live_revisions = true, .voice_secret = "secret"},
                                           std::move(shelf));
    return join("Ada");
  }

  static PlayerId id(const SimulatedPlayer& player) { return player.status().player; }

  /// As the rules have it once `player` has blocked `other`, or lifted that.
  BlockChange block(const SimulatedPlayer& player, const SimulatedPlayer& other, bool holds = true) const {
    return {id(player), std::ranges::find(site->ledger.players, id(other), &PlayerRecord::id)->identity, holds};
  }

  ScriptedWorld world;
};

}  // namespace dw
