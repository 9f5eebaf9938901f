#pragma once

#include <map>

#include "physics/paths.h"
#include "scripting/scripts.h"
#include "simulation/rules/offers.h"

namespace dw {

/// A room without a network or a ledger, whose time passes only when it is told to. Its rules, physics and scripts are
/// a real room's.
class TestRoom {
 public:
  /// An hour of the room's time, for one test.
  static constexpr Tick kMaxTicks = 3600 * kTicksPerSecond;
  static constexpr size_t kMaxPlayers = 256;

  TestRoom(std::shared_ptr<const Content> content, ScriptLog log);

  const Simulation& simulation() const { return simulation_; }

  // Each of these fails once a script has.

  Result<PlayerId> join(std::string name);
  Result<> quit(PlayerId player);
  Result<> rejoin(PlayerId player);
  Result<> restart();
  Result<> wait(Tick ticks);
  /// Decides a change, and lets scripts answer it.
  Result<> commit(const std::function<Result<>(Transaction&)>& decide);
  Result<> perform(PlayerId player, const Action& action);
  Result<> accept(PlayerId player, const Offer& offer);

  /// It holds until the next.
  void head(PlayerId player, std::optional<Vec3> toward, bool run);
  Result<> jump(PlayerId player);
  /// `target` gives a capsule's centre, and is asked again if the walk ends where that was.
  Result<> walk(PlayerId player, const std::function<Vec3()>& target, float within, bool run);

  const std::vector<std::string>& heard_by(PlayerId player) const { return guests_.at(player).heard; }
  Offers offers_for(PlayerId player) const;

 private:
  struct Guest {
    Journey journey;
    std::optional<Vec3> toward{};
    bool runs = false;
    bool jumps = false;
    std::vector<std::string> heard{};
    uint32_t teleports = 0;
    /// For its next input.
    CueKey cue{};
    BodyKey seat{};
  };

  Result<> run_tick();
  /// False if it was teleported on the way.
  Result<bool> walk_straight(PlayerId player, Vec3 corner, bool run);
  Vec3 center_of(PlayerId player) const { return simulation_.context_of(*simulation_.find_player(player)).center(); }
  Millis now() const { return static_cast<Millis>(simulation_.tick()) * kTickMs; }

  Simulation simulation_;
  Scripts scripts_;
  std::optional<std::string> failure_;
  std::map<PlayerId, Guest> guests_;
  uint64_t visits_ = 0;
};

}  // namespace dw
