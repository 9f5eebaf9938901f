#pragma once

#include "simulation/saves.h"

namespace dw {

/// A traveler who is in the world.
struct Visitor {
  PlayerId id{};
  std::string name;
  /// Part of the simulation's content.
  const Place* place = nullptr;
  Traveler traveler;
};

/// One world's runtime state over its immutable content. It is plain values, so a copy is a fork.
class Simulation {
 public:
  /// Every place of the content must be loaded.
  static Result<Simulation> open(std::shared_ptr<const Content> content, SharedState shared);

  const std::shared_ptr<const Content>& content() const { return content_; }
  const SharedState& shared() const { return shared_; }
  Tick tick() const { return shared_.tick; }
  /// Sorted by id.
  const std::vector<Visitor>& visitors() const { return visitors_; }
  const Visitor* find_visitor(PlayerId player) const;

  /// The place that enter() would choose.
  const Place& place_for(const Journey& journey) const;
  /// Where the journey left off, or else near the entry's spawn.
  void enter(PlayerId player, const Journey& journey);
  void leave(PlayerId player);

  /// Moves the clock on. Travelers move only by step().
  void advance_tick() { ++shared_.tick; }
  /// Steps one input of a visitor, and says whether its motion changed.
  bool step(PlayerId player, Input input, Tick tick);

  void set_belongings(Belongings belongings) { shared_.belongings = std::move(belongings); }

  /// The rules of a live revision that do not depend on where travelers stand.
  Result<> check_compatible(const Content& next) const;
  /// This state under new content, or the reason why it cannot be. Either way, this simulation is untouched.
  Result<Simulation> fork(std::shared_ptr<const Content> next) const;

  /// Covers every bit of the state, and is the same on every target.
  Digest state_hash() const;

 private:
  Simulation(std::shared_ptr<const Content> content, SharedState shared)
      : content_(std::move(content)), shared_(std::move(shared)) {}

  std::shared_ptr<const Content> content_;
  SharedState shared_;
  std::vector<Visitor> visitors_;
};

}  // namespace dw
