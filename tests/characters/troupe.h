#pragma once

#include "hosting/props/jolt_solver.h"
#include "presentation/theatre.h"
#include "scripting/game.h"
#include "support/humanoids.h"

namespace dw {

inline constexpr Latency kPoorLine{.least = 60, .jitter = 20};

/// A real room and real clients that draw, in a yard whose travelers are humanoids.
class Troupe : public ScriptTest {
 protected:
  struct Play {
    /// JSON for further objects, top-level keys, and keys of the traveler.
    std::string objects{};
    std::string extra{};
    std::string traveler{};
    std::string script = on_action("");
    /// Of the action "go".
    std::string cue{};
  };

  /// The models are "hero", "tall" and "short", which are the three below, and "column".
  std::string text_of(const Play& play, WorldShelf& shelf) const {
    shelf.add_model("hero.glb", body);
    shelf.add_model("tall.glb", tall);
    shelf.add_model("short.glb", small);
    shelf.add_model("column.glb", column_model(14));
    const std::string keys = concat(
        R"("models": [{"id": "hero", "file": "hero.glb"}, {"id": "tall", "file": "tall.glb"},
        {"id": "short", "file": "short.glb"}, {"id": "column", "file": "column.glb"}], "traveler": {"model": "hero", )",
        play.traveler, "},", play.extra);
    std::string text = ScriptedWorld{{{"main", play.script}}, play.objects, "", keys}.text(shelf);
    constexpr std::string_view kGo = R"("id": "go")";
    if (!play.cue.empty()) text.insert(text.find(kGo) + kGo.size(), concat(R"(, "cue": ")", play.cue, '"'));
    return text;
  }

  Result<CompiledWorld> compile(const Play& play) const {
    WorldShelf shelf;
    return shelf.compile(text_of(play, shelf));
  }

  /// Gives the first player, who stands at the origin and faces -Z.
  SimulatedPlayer& open(const Play& play, Latency latency = {}) {
    WorldShelf shelf;
    const std::string text = text_of(play, shelf);
    viewers_.clear();
    site = std::make_unique<SimulatedSite>(
        text, RoomSettings{.live_revisions = true, .prop_solver = make_jolt_solver()}, std::move(shelf));
    SimulatedPlayer& ada = enter("Ada", latency);
    stand(ada, 0, 0);
    return ada;
  }

  SimulatedPlayer& enter(std::string name, Latency latency = {}, std::string avatar = {}) {
    SimulatedPlayer& player = site->start_player({.name = std::move(name), .avatar = std::move(avatar)}, latency);
    player.presenter.emplace();
    site->run_until([&] { return player.is_playing() && player.client.own_traveler(); });
    viewers_[&player];
    return player;
  }

  void stand(SimulatedPlayer& player, float x, float z) {
    for (const float behind : {1.0F, 0.0F}) {
      player.client.walk_to(x, z + behind);
      play(2000);
    }
  }

  /// Everyone draws each tick, and then `watch` is called.
  void play(Millis duration, const std::function<void()>& watch = [] {}) {
    for (const Millis end = site->now() + duration; site->now() < end; watch()) {
      site->run(kTickMs);
      for (auto& [player, viewer] : viewers_) {
        player->client.advance(player->clock());
        const std::optional<OwnTraveler> own = player->client.own_traveler();
        if (!own) continue;
        viewer.frame = to_bytes(player->presenter->frame(*player->client.live_place(), *own, camera, player->clock()));
        for (const auto& effect : player->presenter->soundscape()->effects()) viewer.heard.emplace_back(effect.sound);
      }
    }
  }

  void press(SimulatedPlayer& player, std::string action = "go") const { act(player, std::move(action), 0); }

  const view::Frame& frame_of(SimulatedPlayer& viewer) const {
    return verified<view::Frame>(viewers_.at(&viewer).frame);
  }
  const std::vector<std::string>& heard_by(SimulatedPlayer& viewer) const { return viewers_.at(&viewer).heard; }

  /// A node's frame in the place, of the viewer's own traveler or of the nearest other one.
  Mat44 node_seen_by(SimulatedPlayer& viewer, size_t node, bool is_own = true) const {
    const std::vector<Joint>& joints = body.skins[0].joints;
    return matrix_at(frame_of(viewer).palette(), (is_own ? 0 : joints.size()) + node) *
           joints[node].inverse_bind.Inversed();
  }

  Vec3 seen_by(SimulatedPlayer& viewer, Bone which, Side side = Side::Left, bool is_own = true) const {
    return node_seen_by(viewer, body.anatomy.bones[bone(which, side)], is_own).GetTranslation();
  }

  static const Playback& playback_of(SimulatedPlayer& viewer, const SimulatedPlayer& player) {
    const Playback* playback = viewer.presenter->playback_of(player.status().player);
    if (!playback) throw std::runtime_error("the traveler is not shown");
    return *playback;
  }

  /// The current states of the layers of the player's own traveler, with a + between them.
  static std::string states_of(SimulatedPlayer& player) {
    std::string ids;
    const Character& character = *player.presenter->active_plan()->content->rig->character;
    for (const auto& [layer, at] : std::views::zip(character.layers, playback_of(player, player).layers))
      ids += (ids.empty() ? "" : "+") + layer.states[at.states.back().state].id;
    return ids;
  }

  /// Those that it passes through.
  std::vector<std::string> states_over(SimulatedPlayer& player, Millis duration) {
    std::vector<std::string> states;
    play(duration, [&] {
      if (states.empty() || states.back() != states_of(player)) states.push_back(states_of(player));
    });
    return states;
  }

  Model body = humanoid_model();
  Model tall = humanoid_model(1.1F);
  Model small = humanoid_model(0.7F);
  CameraRequest camera;

 private:
  struct Viewer {
    Bytes frame;
    std::vector<std::string> heard;
  };

  std::map<SimulatedPlayer*, Viewer> viewers_;
};

}  // namespace dw
