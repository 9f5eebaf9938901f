#pragma once

#include <map>

#include "physics/paths.h"
#include "simulation/motion/live_place.h"
#include "simulation/player.h"

namespace dw {

/// Turns the goals that scripts have set into courses. All that it keeps is searches under way, and what it has
/// learned of the ground, so a fork may begin without it.
class Errands {
 public:
  /// For all searches of a tick together: about two milliseconds.
  static constexpr int kEffortPerTick = 12'000;

  /// Once a tick. It appends each course that it changes.
  void advance(std::span<const LivePlace> places, const State& state, const Movement& movement,
               std::span<const Player> players, Tick tick, std::vector<Course>& changed);

 private:
  struct Ground {
    std::shared_ptr<const CollisionSet> collision;
    WalkGrid grid;
  };

  struct Search {
    uint64_t goal = 0;
    Vec3 target = Vec3::sZero();
    Tick began = 0;
    /// Nothing once it has ended.
    std::optional<PathSearch> path;
  };

  /// An object with a goal, during one tick.
  struct Errand {
    const LivePlace& place;
    const Goal& goal;
    /// As it has been going, up to when a change could take effect.
    Course course;
    Tick start;
  };

  std::optional<Course> walk(Errand errand, const LiveNpc& npc, std::span<const Player> players, Tick tick,
                             int& effort);
  WalkGrid& grid_of(const LivePlace& place);

  /// By place, and by object.
  std::map<std::string, Ground> grounds_;
  std::map<std::string, Search> searches_;
};

/// What a path has to reckon with, beside the place's own collision. Platforms are not, since they will be elsewhere.
std::vector<MovingBody> obstacles_in(const LivePlace& place, Tick tick);

/// The capsule's centre of a traveler who stood where the NPC does.
Vec3 center_of(const Pose& npc);

}  // namespace dw
