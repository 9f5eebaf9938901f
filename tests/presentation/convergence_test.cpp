// After any series of edits and play, a client that lived through them presents what one that has just joined does.

#include "core/random.h"
#include "support/simulated_site.h"
#include "theatre.h"

namespace dw {
namespace {

/// A world of objects around the spawn, each of which an edit can add, remove, move or restyle; and a rig.
class ChangingWorld {
 public:
  explicit ChangingWorld(Random& random) {
    for (const std::string_view kind : kKinds) objects_.push_back(draw(random, kind));
  }

  void edit(Random& random) {
    const size_t index = random.below(kKinds.size());
    objects_[index] = random.one_in(4) ? "" : draw(random, kKinds[index]);
    if (random.one_in(4)) restyled_ = !restyled_;
  }

  std::string text() const {
    std::string objects;
    for (size_t index = 0; index < objects_.size(); ++index) {
      if (!objects_[index].empty()) objects += concat(R"({"id": "o)", index, "\", ", objects_[index], "},");
    }
    const std::string rig = restyled_ ? column_rig(kOtherAttachments) : column_rig();
    return with_templates(yard(concat(objects, kFixtures), rig), kTemplates);
  }

 private:
  static constexpr auto kKinds = std::to_array<std::string_view>({
      R"("shape": "box", "light": {}, "sound": {"kind": "fire"}, "collision": "none")",
      R"("shape": "cone", "animation": {"spin": [0, 40, 0], "bob": [0, 1, 0]}, "collision": "none")",
      R"("model": "column", "animation": {"clip": "walk"}, "collision": "none")",
      R"("shape": "box", "door": {"reach": 9, "hinge": [0.5, 0, 0]}, "collision": "none")",
      R"("shape": "box", "platform": {"stops": [[0, 0, 0], [1, 2, 0]], "wait": 0.5}, "collision": "none")",
      R"("shape": "sphere", "prop": {"name": "ball", "reach": 9})",
      R"("pickup": {"name": "lamp", "reach": 9, "equipment": {"slot": "hand", "attachment": "lamp", "name": "lamp"}})",
      R"("model": "column",
         "interactions": [{"id": "talk", "prompt": "Talk", "reach": 12, "dialogue": {"pages": ["Halt."]}}],
         "npc": {"name": "Guard", "stops": [[0, 0, 0], [2, 0, 1]], "clips": {"idle": "fall", "walk": "walk"}})",
  });
  static constexpr std::string_view kFixtures = R"(
    {"id": "lever", "position": [0, 1, 0], "interactions": [
      {"id": "raft", "prompt": "Raft", "reach": 30, "effects": [{"spawn": "raft", "position": [3, 3, -9]}]},
      {"id": "block", "prompt": "Block", "reach": 30, "effects": [{"spawn": "block", "position": [-1, 0.5, -6]}]},
      {"id": "clear", "prompt": "Clear", "reach": 30, "effects": [{"despawn": "raft"}]}]},)";
  static constexpr std::string_view kTemplates = R"(
    {"id": "raft", "shape": "box", "light": {}, "limit": 2, "platform": {"stops": [[0, 0, 0], [-5, 0, 0]]}},
    {"id": "block", "shape": "cylinder", "limit": 2, "prop": {"name": "block", "reach": 9}})";
  /// The lamp gets another index, socket and look.
  static constexpr std::string_view kOtherAttachments = R"({"id": "hat", "node": "j13", "parts": [{"shape": "cone"}]},
    {"id": "lamp", "node": "j4", "parts": [{"model": "prop"}, {"shape": "box"}]})";

  static std::string draw(Random& random, std::string_view kind) {
    const float x = random.between(-3, 3);
    const float z = random.between(-6, -3);
    const std::string keys = concat(R"("position": [)", x, ", 0.5, ", z, "], ", kind);
    return kind.contains("shape") ? concat(keys, R"(, "material": {"color": "#10203)", random.below(3), "\"}") : keys;
  }

  std::vector<std::string> objects_;
  bool restyled_ = false;
};

/// Everything in a frame but what tells of its client's history: the generation and the census.
std::vector<float> contents_of(const view::Frame& frame, const Soundscape& sounds) {
  std::vector<float> numbers = floats_of(frame.instances());
  const auto add = [&](auto... values) { (numbers.push_back(static_cast<float>(values)), ...); };
  const auto add_point = [&](const view::Vec3& point) { add(point.x(), point.y(), point.z()); };
  for (const float number : *frame.palette()) add(number);
  for (const view::Draw* draw : *frame.draws()) add(draw->pass(), draw->source(), draw->level(), draw->count());
  for (const view::Light* light : *frame.lights()) add_point(light->position());
  for (const view::Nameplate* plate : *frame.nameplates()) add(plate->id(), plate->x(), plate->y());
  for (const auto& [id, sound, position] : sounds.loops())
    add(std::to_underlying(id), position.x, position.y, position.z);
  return numbers;
}

/// The scene's bytes, with a generation of zero.
Bytes scene_of(const Presenter& presenter) {
  Bytes bytes = presenter.active_scene();
  const auto* table = flatbuffers::GetRoot<flatbuffers::Table>(bytes.data());
  const auto offset = table->GetAddressOf(view::Scene::VT_GENERATION) - bytes.data();
  std::fill_n(bytes.begin() + offset, sizeof(Generation), 0);
  return bytes;
}

class Convergence : public testing::TestWithParam<uint64_t> {
 protected:
  Convergence() {
    site.shelf.add_model("column.glb", column_model(14));
    site.shelf.add_model("prop.glb", prop_model());
  }

  SimulatedPlayer& join(std::string name, Latency latency) {
    SimulatedPlayer& player = site.start_player({.name = std::move(name)}, latency);
    player.presenter.emplace();
    site.run_until([&] { return player.is_playing() && player.client.own_traveler(); });
    return *players.emplace_back(&player);
  }

  /// Each draws as a page would.
  void play(Millis duration) {
    for (const Millis end = site.now() + duration; site.now() < end; site.run(48)) {
      for (SimulatedPlayer* player : players) {
        const std::optional<OwnTraveler> own = player->client.own_traveler();
        if (own) player->presenter->frame(*player->client.live_place(), *own, {}, site.now());
      }
    }
  }

  /// The whole place, from one spot and at one tick for all.
  const view::Frame& survey(SimulatedPlayer& player) {
    const FreeView view{.position = Vec3(0, 8, 16), .focus = Vec3::sZero(), .tick = site.room().health().tick};
    return verified<view::Frame>(player.presenter->frame(*player.client.live_place(), view, site.now()));
  }

  /// Two players see each other and not themselves, so each is left out of the other's picture.
  std::vector<float> survey_without(SimulatedPlayer& player, const SimulatedPlayer& other) {
    const Delta without{.removed = {other.status().player}};
    must(player.presenter->apply({.generation = survey(player).generation(), .body = without}, site.now()));
    return contents_of(survey(player), *player.presenter->soundscape());
  }

  Action choose_action(const LivePlace& live) {
    constexpr std::array kMoves{HandleProp::Move::Lift, HandleProp::Move::Lift, HandleProp::Move::SetDown};
    constexpr std::array kLevers{"raft", "raft", "block", "clear"};
    const auto pick = [&](const auto& list) { return list[random.below(static_cast<uint32_t>(list.size()))]; };
    const uint32_t choice = random.below(8);
    if (choice < 3 && !live.props().empty()) return HandleProp{pick(live.props()).id, pick(kMoves)};
    if (choice == 3) return WorkDoor{"o3", random.one_in(2)};
    if (choice == 4) return random.one_in(2) ? Action(Take{"o6"}) : Equip{"o6", !random.one_in(3)};
    if (choice == 5) return random.one_in(3) ? Action(EndConversation{}) : Use{"o7", "talk"};
    return Use{"lever", pick(kLevers)};
  }

  Random random{GetParam()};
  ChangingWorld world{random};
  SimulatedSite site{yard()};
  std::vector<SimulatedPlayer*> players;
};

TEST_P(Convergence, OneWhoLivedThroughEditsAndPlaySeesWhatANewcomerSees) {
  ASSERT_EQ(site.apply(world.text()).state, OperationState::Live);
  SimulatedPlayer& veteran = join("Ada", {.least = 20, .jitter = 30});
  join("Bo", {.least = 40, .jitter = 10});
  int revisions = 0;
  for (int round = 0; round < 40; ++round) {
    SimulatedPlayer& player = *players[random.below(2)];
    player.client.set_input(Input::toward(random.between(-kPi, kPi), random.between(0, 0.5F)));
    player.client.act(choose_action(*player.client.live_place()));
    if (random.one_in(20)) player.cut();
    if (random.one_in(3)) {
      const ChangingWorld before = world;
      world.edit(random);
      if (site.apply(world.text()).state == OperationState::Live) {
        ++revisions;
      } else {
        world = before;
      }
    }
    play(random.between(0, 400));
    player.client.set_input({});
  }
  site.run_until([&] { return std::ranges::all_of(players, &SimulatedPlayer::is_playing); });
  // An NPC can only face a listener who is in the picture.
  veteran.client.act(EndConversation{});
  play(1500);
  ASSERT_GE(revisions, 3);
  ASSERT_GE(veteran.client.state().revision(), 5U);

  SimulatedPlayer& newcomer = join("Cy", {});
  for (int frame = 0; frame < 60; ++frame) {
    site.run(48);
    survey(veteran);
    survey(newcomer);
  }
  EXPECT_EQ(scene_of(*veteran.presenter), scene_of(*newcomer.presenter));
  const std::vector<float> lived = survey_without(veteran, newcomer);
  EXPECT_THAT(survey_without(newcomer, veteran), testing::Pointwise(testing::FloatNear(1e-3F), lived));
  EXPECT_EQ(survey(veteran).census()->actors(), 1U);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Convergence, testing::Range<uint64_t>(1, 27));

}  // namespace
}  // namespace dw
