// Runs 8 travelers through 10,000 ticks of seeded inputs, story, a game's script and one revision, and prints a hash of
// every state on the way. Usage: scripted_run SEED

#include <cstdio>
#include <cstdlib>

#include "../support/humanoids.h"
#include "../support/rows.h"
#include "../support/worlds.h"
#include "core/check.h"
#include "core/random.h"
#include "scripting/scripts.h"
#include "simulation/revision.h"
#include "simulation/rules/intent.h"
#include "simulation/rules/offers.h"
#include "simulation/saves/solo_save.h"

namespace dw {
namespace {

constexpr Tick kTicks = 10'000;
constexpr uint32_t kTravelers = 8;

/// Whatever it logs is hashed. How far a runaway gets shows in its log, and so does its fuel.
constexpr std::string_view kScript = R"({ state: { beats: 0, sum: 0 }, on: {
  start({ self }) { self.every('beat', 0.7); },
  timer({ self, room }) {
    const x = room.random() * 1e3, player = room.players()[room.random(0, 7)];
    self.state.sum += Math.sin(x) * Math.exp(x / 300) + Math.atan2(x, 3) ** 1.7 + Math.log(x) + Math.cbrt(x);
    console.log(self.state.sum, x.toString(7), new Date().toISOString(), self.position, [...`${x}`].sort());
    console.log(room.ray([0, 5, 0], [x - 500, -300, 200])?.point, room.nearby(self.position, 8).players.length);
    if (++self.state.beats % 9 === 0) self.follow(player, { speed: 3 });
    if (self.state.beats % 7 === 0) player.push([x / 200, 6, 0]);
    if (self.state.beats % 11 === 0) player.setMovement({ gravity: 5 + x / 30, speed: 2 + x / 200 });
    self.send('spin', self.state.beats % 20);
  },
  message({ data }) { for (let i = 0; data === 0; i++) if (i % 4000 === 0) console.log(i); },
} })";

/// A rolling triangle mesh, 12 m across.
Model hills() {
  constexpr uint32_t kSide = 13;
  Model model{.nodes = {{.name = "hills"}}};
  for (uint32_t i = 0; i < kSide * kSide; ++i) {
    const uint32_t row = i / kSide;
    const auto x = static_cast<float>(i % kSide);
    const auto z = static_cast<float>(row);
    model.collision_positions.emplace_back(x, 0.7F * JPH::Sin(x * 0.8F) * JPH::Sin(z * 0.6F), z);
    model.bounds.Encapsulate(Vec3(model.collision_positions.back()));
    if (i % kSide + 1 == kSide || row + 1 == kSide) continue;
    model.collision_indices.insert(model.collision_indices.end(),
                                   {i, i + kSide, i + 1, i + 1, i + kSide, i + kSide + 1});
  }
  return model;
}

std::shared_ptr<const Content> compile_course(std::string_view floor_color) {
  std::string objects;
  Random random(1);
  for (int i = 0; i < 60; ++i) {
    // Drawn one by one, since the order of a call's arguments is not fixed.
    double drawn[6];
    for (double& number : drawn) number = random.between(-1, 1);
    constexpr const char* kShapes[] = {"box", "sphere", "cylinder", "cone"};
    objects += concat(R"({"id": "clutter-)", i, R"(", "shape": ")", kShapes[i % 4], R"(", "position": [)",
                      drawn[0] * 14, ", 0, ", drawn[1] * 14, R"(], "rotation": [)", drawn[2] * 30, ", ", drawn[3] * 180,
                      R"(, 0], "scale": [)", 2 + drawn[4], ", ", 1.2 + drawn[5], ", 1.5]},");
  }
  const std::string text = concat(
      R"({"format": 1, "id": "course", "title": "Course", "release": 1, "entry": "course",
          "models": [{"id": "hills", "file": "hills.glb"}, {"id": "hero", "file": "hero.glb"}],
          "scripts": [{"id": "imp", "file": "imp.js"}], "traveler": {"model": "hero"}, "emotes": [{"cue": "roll"}],
          "places": [{"id": "course", "fallLimit": -6, "objects": [)",
      objects, R"({"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [30, 1, 30],
                   "material": {"color": ")",
      floor_color, R"("}},
          {"id": "hills", "model": "hills", "position": [-2, 0, 2], "rotation": [0, 20, 0], "scale": [-1, 1.3, 1]},
          {"id": "ferry", "shape": "box", "position": [5, 0.15, -5], "rotation": [0, 30, 0], "scale": [6, 0.3, 6],
           "platform": {"stops": [[0, 0, 0], [-9, 1.5, 0], [0, 0, 6]], "speed": 1.5}},
          {"id": "press", "shape": "box", "position": [-3, 3, -3], "scale": [7, 0.4, 7],
           "platform": {"stops": [[0, 0, 0], [0, -2.7, 0]], "speed": 2, "wait": 3}},
          {"id": "gate", "shape": "box", "position": [2, 1, 1], "rotation": [0, 25, 0], "scale": [3, 2, 0.2],
           "door": {"hinge": [-1.5, 0, 0], "reach": 4}},
          {"id": "crate", "shape": "box", "position": [1, 0.3, -1], "scale": 0.6, "prop": {"name": "crate", "reach": 4}},
          {"id": "guide", "position": [-4, 0, 4], "dialogue": {"pages": ["Mind the press."]},
           "npc": {"name": "Guide", "stops": [[0, 0, 0], [6, 0, 1]]}},
          {"id": "imp", "position": [-8, 0, -8], "npc": {"name": "Imp"}, "script": {"id": "imp"}},
          {"id": "ladder", "shape": "box", "position": [0, 2, -8], "scale": [8, 4, 0.2], "ladder": {}},
          {"id": "plate", "position": [0, 1, 4],
           "trigger": {"size": [5, 3, 2], "effects": [{"spawn": "raft", "position": [-6, 0.2, 0], "yaw": 40, "delay": 1}]}}],
          "templates": [{"id": "raft", "shape": "box", "scale": [3, 0.3, 3], "limit": 2,
                         "platform": {"stops": [[0, 0, 0], [8, 0, 8]]}}]}]})");

  WorldShelf shelf;
  shelf.add_model("hills.glb", hills());
  shelf.add_model("hero.glb", humanoid_model());
  shelf.add_script("imp.js", kScript);
  const Result<CompiledWorld> world = shelf.compile(text);
  if (!world) std::fprintf(stderr, "%s\n", world.error().message.c_str());
  return world.value().content;
}

void vary(Input& input, Random& random) {
  if (random.one_in(40)) {
    const float yaw = random.between(-kPi, kPi);
    input = Input::toward(yaw, random.between(0.3F, 2));
    input.run = random.one_in(2);
  }
  input.jump = random.one_in(90);
  input.cue = random.one_in(600) ? cue_key("roll") : CueKey{};
}

/// Now and then a traveler does what it is offered. Gives the number of events.
size_t tell_story(Simulation& simulation, Scripts& scripts, Random& random) {
  const auto play = [&](Transaction& change) {
    for (const Player& player : simulation.players()) {
      if (!random.one_in(60)) continue;
      const PlayerContext who = simulation.context_of(player);
      const std::optional<Offer> offer = find_offers(change.state(), who).main;
      if (offer)
        std::ignore = perform(change, who, offer->action, target_revision(change.state(), player.id, offer->action));
    }
    scripts.run(simulation, change, static_cast<Millis>(simulation.tick()) * kTickMs);
  };
  const Changes changes = transact(simulation, play, true);
  for (const Order& order : changes.orders) simulation.obey(order);
  return changes.events.size();
}

void run(uint64_t seed) {
  Simulation simulation(compile_course("#445544"));
  for (uint32_t i = 1; i <= kTravelers; ++i) simulation.enter(PlayerId{i}, {}, i);

  Random random(seed);
  Input inputs[kTravelers];
  Digest history;
  int riding = 0;
  int airborne = 0;
  int rolling = 0;
  int blocked = 0;
  size_t events = 0;
  int logged = 0;
  int failed = 0;
  Scripts scripts(seed, [&](const ScriptLine& line) {
    ++(line.is_failure ? failed : logged);
    history = sha256(concat(history.hex(), line.message, line.line));
  });
  while (simulation.tick() < kTicks) {
    if (simulation.tick() == kTicks / 2) {
      simulation = fork(simulation, compile_course("#554444"), Overlaps::Reject).value();
      scripts.start_over();
    }
    simulation.advance_tick();
    for (uint32_t i = 0; i < kTravelers; ++i) {
      vary(inputs[i], random);
      simulation.step(PlayerId{i + 1}, inputs[i], simulation.tick());
      const MotorState& motor = simulation.players()[i].traveler.motor;
      riding += motor.support == BodyKey{} ? 0 : 1;
      airborne += motor.grounded ? 0 : 1;
      rolling += simulation.players()[i].traveler.cue == CueKey{} ? 0 : 1;
    }
    events += tell_story(simulation, scripts, random);
    blocked += std::ranges::contains(simulation.movement().tracks, true, &Track::blocked) ? 1 : 0;
    history = sha256(history.hex() + state_hash(simulation).hex());
  }
  std::puts(concat(R"({"hash": ")", history.hex(), R"(", "ticks": )", simulation.tick(), R"(, "travelers": )",
                   simulation.players().size(), R"(, "riding": )", riding, R"(, "airborne": )", airborne,
                   R"(, "rolling": )", rolling, R"(, "blocked": )", blocked, R"(, "events": )", events,
                   R"(, "logged": )", logged, R"(, "failed": )", failed, "}")
                .c_str());
}

}  // namespace
}  // namespace dw

int main(int argc, char** argv) {
  DW_CHECK(argc == 2);
  dw::run(std::strtoull(argv[1], nullptr, 10));
}
