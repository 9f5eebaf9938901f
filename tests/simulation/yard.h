#pragma once

#include "simulation/revision.h"
#include "simulation/rules/intent.h"
#include "simulation/rules/offers.h"
#include "simulation/saves/solo_save.h"
#include "support/results.h"
#include "support/rows.h"
#include "support/worlds.h"

namespace dw {

inline constexpr PlayerId kAda{1};
inline constexpr PlayerId kBo{2};

/// A simulation without a room: each change is applied at once.
class Yard : public testing::Test {
 protected:
  Yard() { said.clear(); }

  std::shared_ptr<const Content> content(std::string_view objects = "", std::string_view extra = "") {
    return must(shelf.content(yard(objects, extra)));
  }

  static Simulation with_ada(std::shared_ptr<const Content> world) {
    Simulation simulation(std::move(world));
    simulation.enter(kAda, {.name = "Ada"});
    return simulation;
  }
  Simulation with_ada(std::string_view objects = "", std::string_view extra = "") {
    return with_ada(content(objects, extra));
  }

  /// Enters a traveler with its feet at a spot of the yard, facing -Z.
  static void put(Simulation& simulation, PlayerId player, float x, float z, float y = 0) {
    simulation.enter(player,
                     {.name = player == kAda ? "Ada" : "Bo",
                      .whereabouts = Whereabouts{.place = "yard", .position = {x, y + kFeetOffset + 0.01F, z}}});
  }

  /// Ada gets the input, and everyone else stands.
  static void play(Simulation& simulation, Input input, int ticks) {
    for (int i = 0; i < ticks; ++i) {
      simulation.advance_tick();
      for (const Player& player : simulation.players()) {
        simulation.step(player.id, player.id == kAda ? input : Input(), simulation.tick());
      }
      if (is_unsettled(simulation)) listen(settle_now(simulation));
    }
  }

  static Result<> act(Simulation& simulation, const Action& action, PlayerId player = kAda) {
    Result<> outcome;
    listen(transact(simulation, [&](Transaction& change) {
      outcome = perform(change, context(simulation, player), action, target_revision(change.state(), player, action));
    }));
    return outcome;
  }

  static std::string prompt(const Simulation& simulation, PlayerId player = kAda) {
    return find_offers(simulation.state(), context(simulation, player)).main.value_or(Offer()).prompt;
  }

  static Result<Simulation> forked(const Simulation& simulation, std::shared_ptr<const Content> next,
                                   Overlaps overlaps = Overlaps::Reject) {
    return RevisionPlan::prepare(simulation, std::move(next)).fork(simulation, overlaps);
  }

  static PlayerContext context(const Simulation& simulation, PlayerId player = kAda) {
    return simulation.context_of(*simulation.find_player(player));
  }
  static const Traveler& ada(const Simulation& simulation) { return simulation.find_player(kAda)->traveler; }
  static Vec3 where(const Simulation& simulation) { return context(simulation).center(); }
  static const LivePlace& live(const Simulation& simulation) { return *simulation.places().find("yard"); }
  static Vec3 position_of(const Simulation& simulation, std::string_view object) {
    const Place& place = live(simulation).place();
    return live(simulation).object_pose(place.index_of(*place.find_object(object)), simulation.tick()).position;
  }
  static Vec3 prop_position(const Simulation& simulation, std::string_view prop) {
    return live(simulation).resolve(live(simulation).find_prop(prop)->state.placement, simulation.tick()).position;
  }

  /// As a room would open it from its ledger.
  static Simulation reopened(const Simulation& simulation) {
    return Simulation(simulation.content(), must(decode_state(encode_state(simulation.saved()))));
  }

  WorldShelf shelf;
  /// The words of every event so far.
  static inline std::vector<std::string> said;

 private:
  static void listen(const Changes& changes) {
    for (const auto& [to, event] : changes.events) {
      if (event.kind == Event::Kind::Words) said.push_back(event.text);
    }
  }
};

}  // namespace dw
