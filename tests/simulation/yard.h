#pragma once

#include "simulation/offers.h"
#include "simulation/simulation.h"
#include "support/results.h"
#include "support/worlds.h"

namespace dw {

inline constexpr PlayerId kAda{1};
inline constexpr PlayerId kBo{2};

/// A simulation without a room: each change of the story is accepted at once.
class Yard : public testing::Test {
 protected:
  std::shared_ptr<const Content> content(std::string_view objects = "", std::string_view extra = "") {
    return must(shelf.content(yard(objects, extra)));
  }

  static Simulation with_ada(std::shared_ptr<const Content> world) {
    Simulation simulation = must(Simulation::open(std::move(world), {}));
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
      for (const Visitor& visitor : simulation.visitors()) {
        simulation.step(visitor.id, visitor.id == kAda ? input : Input(), simulation.tick());
      }
      if (!simulation.is_unsettled()) continue;
      Story story = simulation.story();
      const size_t cues = simulation.settle(story);
      simulation.accept(std::move(story), cues);
    }
  }

  static Result<> act(Simulation& simulation, const Action& action, PlayerId player = kAda) {
    Story story = simulation.story();
    DW_TRY(
        perform(story, simulation.tick(), agent(simulation, player), action, target_revision(story, player, action)));
    simulation.accept(std::move(story));
    return {};
  }

  static std::string prompt(const Simulation& simulation, PlayerId player = kAda) {
    return find_offers(simulation.story(), agent(simulation, player)).main.value_or(Offer()).prompt;
  }

  static Result<Simulation> forked(const Simulation& simulation, std::shared_ptr<const Content> next,
                                   Overlaps overlaps = Overlaps::Reject) {
    return simulation.fork(DW_TRY(simulation.prepare(std::move(next))), overlaps);
  }

  static Agent agent(const Simulation& simulation, PlayerId player = kAda) {
    return simulation.agent_of(*simulation.find_visitor(player));
  }
  static const Traveler& ada(const Simulation& simulation) { return simulation.find_visitor(kAda)->traveler; }
  static Vec3 where(const Simulation& simulation) { return agent(simulation).center(); }
  static const LivePlace& live(const Simulation& simulation) {
    return simulation.live(*simulation.content()->find_place("yard"));
  }
  static Vec3 position_of(const Simulation& simulation, std::string_view object) {
    const Place& place = live(simulation).place();
    return live(simulation).object_pose(place.index_of(*place.find_object(object)), simulation.tick()).position;
  }
  static Vec3 prop_position(const Simulation& simulation, std::string_view prop) {
    return live(simulation).resolve(live(simulation).find_prop(prop)->state.placement, simulation.tick()).position;
  }

  WorldShelf shelf;
};

}  // namespace dw
