#pragma once

#include "simulation/motion/errands.h"
#include "simulation/motion/prop_solver.h"
#include "simulation/player.h"

namespace dw {

/// Every place of a world as play has left it, and all that moves in them on its own.
class LivePlaces {
 public:
  /// The content must have every place loaded, and outlive this. Without a solver, props never tumble.
  LivePlaces(const Content& content, const State& state, Movement movement, std::shared_ptr<PropSolver> solver);

  /// In the content's order.
  std::span<const LivePlace> all() const { return places_; }
  /// Null if the content has no such place.
  const LivePlace* find(std::string_view place_id) const;
  const Movement& movement() const { return movement_; }
  const std::shared_ptr<PropSolver>& solver() const { return solver_; }

  /// Each rises whenever some track or course, or some prop's state, changes.
  struct Versions {
    uint64_t tracks = 0;
    uint64_t props = 0;

    bool operator==(const Versions&) const = default;
  };
  Versions versions() const { return versions_; }

  /// Once a tick, before travelers step.
  void advance(const State& state, std::span<const Player> players, Tick tick);
  /// Sets a prop's state, even a dormant one's.
  void put(PropState state);
  /// Sets a prop going that its row says has been let go.
  void release(const std::string& prop, const Handling& handling, Tick tick);
  /// Of something that has been despawned.
  void forget(const std::string& id);

  /// As LivePlace::follow(), for every place. `upheavals` are by their indices.
  void follow(const State& state, const Row& replaced, const Row& row, std::span<Upheaval> upheavals);
  /// Gives it as it was.
  LivePlace rebuild(size_t index, const State& state, Tick tick);
  /// The same for content in which only this place is another, and only by its cells.
  LivePlace replace(const Content& content, const Place& place, const State& state);
  /// Lets the props fall that lay on something which is gone. `before` are bodies as they last were.
  void unseat_props(std::span<const Body> before, size_t index, Tick tick);

  /// What has changed course, or tumbled, since the last call.
  std::vector<Track> take_changed_tracks() { return std::exchange(changed_.tracks, {}); }
  std::vector<Course> take_changed_courses() { return std::exchange(changed_.courses, {}); }
  std::vector<PropState> take_changed_props() { return std::exchange(changed_.props, {}); }

 private:
  void tumble_props(LivePlace& place, const State& rows, std::span<const Player> players, Tick tick);
  void carry_props(LivePlace& place, Tick tick);
  void put(LivePlace& place, PropState state);

  const Content* content_;
  std::shared_ptr<PropSolver> solver_;
  Movement movement_;
  std::vector<LivePlace> places_;
  Movement changed_;
  Versions versions_;
  /// Made when it is first needed. A copy that is only stored need not have its own.
  std::shared_ptr<Errands> errands_;
};

}  // namespace dw
