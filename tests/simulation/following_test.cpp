// A place that follows rows one at a time must end as one that is built from them all does, or a client that has just
// come would predict other collisions than the room has.

#include "busy_yard.h"
#include "simulation/rules/objects.h"

namespace dw {
namespace {

constexpr std::string_view kTemplates = R"(
    {"id": "block", "shape": "box", "limit": 3},
    {"id": "ball", "shape": "sphere", "prop": {"name": "ball"}, "limit": 3},
    {"id": "ghost", "npc": {"name": "Ghost"}, "limit": 2},
    {"id": "pad", "shape": "box", "launch": {}, "limit": 2},
    {"id": "raft", "shape": "box", "scale": [2, 0.2, 2], "platform": {"stops": [[0, 0, 0], [0, 0, 5]]}, "limit": 3},
    {"id": "snare", "trigger": {"size": [3, 3, 3]}, "limit": 2})";

std::string describe(const LivePlace& place, Tick tick) {
  std::string text;
  const auto add_body = [&](const Body& body) {
    const Vec3 at = body.pose_at(tick).position;
    text += concat(body.id, ' ', int{body.is_on}, int{body.is_absent}, ' ', body.solid->radius, ' ', at.GetX(), ' ',
                   at.GetZ(), ' ', int{place.find_body(body.key) == &body}, '\n');
  };
  std::ranges::for_each(place.bodies(), add_body);
  for (const float x : {-9.F, 0.F, 9.F}) place.for_each_body_in({Vec3(x, 0, 0), 3.F}, add_body);
  for (const LiveNpc& npc : place.npcs()) {
    text += concat(npc.track.id, ' ', testing::PrintToString(npc.listeners), ' ',
                   int{place.find_npc(npc.track.id) == &npc}, '\n');
  }
  for (const LiveProp& prop : place.props()) text += concat(prop.id, ' ', std::to_underlying(prop.holder), '\n');
  const bool has_wall =
      cast_capsule({.fixed = place.collision().get()}, {}, Vec3(20, 5, 20), Vec3(0, -4.9F, 0)).has_value();
  return text + concat(int{has_wall});
}

class Following : public BusyYard {
 protected:
  std::shared_ptr<const Content> world(const std::string& templates = std::string(kTemplates)) {
    const std::string wall = R"({"id": "wall", "shape": "box", "position": [20, 1, 20], "dynamic": true},)";
    return must(shelf.content(yard_with_templates(concat(kObjects, wall), templates,
                                                  R"("flags": ["lit"], "items": [{"id": "coin", "name": "coin"}])")));
  }

  static void change_at_random(const Simulation& simulation, Transaction& change, Random& random) {
    const Content& content = *simulation.content();
    const auto pick = [&](const auto& list) { return list[random.below(static_cast<uint32_t>(list.size()))]; };
    std::vector<std::string> ids{"wall", "gate", "ferry", "keeper", "crate"};
    for (const auto& [key, row] : change.state().all<Spawned>()) ids.push_back(key.object);
    const std::string id = pick(ids);
    const PlayerId player{1 + random.below(4)};
    switch (random.below(7)) {
      case 0:
      case 1:
        if (const Mechanism source = pick(content.mechanisms); source.kind == Mechanism::Kind::Template)
          spawn(content, change, source, {.position = {random.between(-10, 10), 0, random.between(-3, 3)}});
        return;
      case 2:
        return id.contains('\t') ? despawn(change, id) : change.put(of_object(id), Switch{random.one_in(2)});
      case 3:
        return change.put(of_object(id), Showing{random.one_in(2)});
      case 4:
        return change.put(of_object(id), Handling{"yard", random.one_in(2) ? player : PlayerId{}});
      case 5:
        return change.put(of_player(player), Conversation{random.one_in(2) ? "keeper" : id, 5});
      default:
        return change.erase<Conversation>(of_player(player));
    }
  }

  static void expect_alike_through_changes(Simulation& simulation, Random& random, int transactions) {
    for (int count = 0; count < transactions; ++count) {
      transact(simulation, [&](Transaction& change) {
        for (uint32_t left = 1 + random.below(4); left > 0; --left) change_at_random(simulation, change, random);
      });
      simulation.advance_tick();
      const LivePlace built(*simulation.content(), live(simulation).place(), simulation.state(), simulation.movement());
      ASSERT_EQ(describe(live(simulation), simulation.tick()), describe(built, simulation.tick())) << count;
    }
  }
};

TEST_F(Following, AnyRowsLeaveAPlaceAsBuildingItAnewWould) {
  for (uint64_t seed = 0; seed < 10; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Simulation simulation = with_ada(world());
    expect_alike_through_changes(simulation, random, 150);
    EXPECT_GT(live(simulation).spawned_bodies().size(), 2U);
  }
}

TEST_F(Following, SoDoTheyWhileALowerLimitLeavesSomeDormant) {
  std::string fewer(kTemplates);
  for (size_t at = 0; (at = fewer.find(R"("limit": 3)")) != std::string::npos;) fewer[at + 9] = '1';
  for (uint64_t seed = 0; seed < 10; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Simulation simulation = with_ada(world());
    expect_alike_through_changes(simulation, random, 60);
    Simulation narrowed = must(forked(simulation, world(fewer), Overlaps::MoveAside));
    expect_alike_through_changes(narrowed, random, 60);
  }
}

}  // namespace
}  // namespace dw
