#pragma once

#include "core/random.h"
#include "yard.h"

namespace dw {

/// A yard with one of everything that has state, all within a few steps of the spawn.
class BusyYard : public Yard {
 protected:
  static constexpr std::string_view kObjects = R"(
      {"id": "ferry", "shape": "box", "position": [0, 0.1, 4], "scale": [4, 0.2, 4],
       "platform": {"stops": [[0, 0, 0], [6, 0.2, 0]], "speed": 2, "wait": 0.5}},
      {"id": "gate", "shape": "box", "position": [-2, 1, 0], "scale": [0.2, 2, 2], "door": {"slide": [0, 2, 0], "reach": 4}},
      {"id": "keeper", "position": [1, 0, -1], "dialogue": {"pages": ["Evening."], "reach": 4},
       "npc": {"name": "Keeper", "stops": [[0, 0, 0], [3, 0, 0]]}},
      {"id": "crate", "shape": "box", "scale": 0.5, "position": [0, 0.25, -2], "prop": {"name": "crate", "reach": 4}},
      {"id": "plate", "position": [0, 0, 0], "trigger": {"size": [2, 4, 2],
       "effects": [{"flag": "lit"}], "emptied": [{"flag": "lit", "to": false, "delay": 1}]}},
      {"id": "lever", "position": [1, 1, 1], "interactions": [
        {"id": "first", "prompt": "Free", "reach": 4, "once": true, "effects": [{"give": "coin"}]},
        {"id": "pull", "prompt": "Pull", "reach": 4,
         "effects": [{"spawn": "raft", "position": [-6, 0.1, 4]}, {"say": "Clunk", "delay": 30}]}]},)";

  static std::string busy_text(std::string_view more = "") {
    return yard_with_templates(
        concat(kObjects, equipment("lamp"), more),
        R"({"id": "raft", "shape": "box", "scale": [2, 0.2, 2], "platform": {"stops": [[0, 0, 0], [0, 0, 5]]}})",
        R"("flags": ["lit"], "items": [{"id": "coin", "name": "coin"}])");
  }

  /// busy_text(), with the first `from` replaced.
  std::shared_ptr<const Content> edited(std::string_view from, std::string_view to) {
    std::string text = busy_text();
    return must(shelf.content(text.replace(text.find(from), from.size(), to)));
  }

  /// Every store has something in it, the gate is half open, and Ada is in the air with the crate and the lamp.
  Simulation in_full_swing() {
    Simulation simulation = with_ada(must(shelf.content(busy_text())));
    put(simulation, kAda, 0, 0);
    play(simulation, {}, 40);
    const Action talk = Use{"keeper", ""};
    for (const Action& action : {Action(Take{"lamp"}), Action(Equip{"lamp", true}), Action(Use{"lever", "first"}),
                                 Action(Use{"lever", "pull"}), Action(HandleProp{"crate"}), talk}) {
      must(act(simulation, action));
    }
    play(simulation, {}, 30);
    must(act(simulation, WorkDoor{"gate", true}));
    play(simulation, {.throttle = 3, .jump = true}, 20);
    put(simulation, kBo, 0.5F, 4, 0.3F);
    play(simulation, {}, 4);
    return simulation;
  }

  /// Ada wanders about the spawn, and does whatever she is offered.
  static void play_at_random(Simulation& simulation, uint64_t seed, int moves) {
    Random random(seed);
    for (int move = 0; move < moves; ++move) {
      const Vec3 at = where(simulation);
      const float homeward = JPH::ATan2(at.GetX(), at.GetZ());
      Input input = Input::toward(at.Length() > 4 ? homeward : random.between(-kPi, kPi), 1);
      input.jump = random.one_in(4);
      play(simulation, input, 15);
      const std::optional<Offer> offer = find_offers(simulation.state(), context(simulation)).main;
      if (offer) std::ignore = act(simulation, offer->action);
    }
  }
};

}  // namespace dw
