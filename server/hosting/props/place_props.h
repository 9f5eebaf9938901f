#pragma once

#include "hosting/props/prop_shapes.h"
#include "hosting/props/prop_world.h"
#include "physics/bounds_tree.h"
#include "physics/motor.h"

namespace dw::props {

/// Decides which of a place's props are awake. Only those are in Jolt, and while none is, there is no Jolt world.
///
/// Whatever might disturb a prop wakes it, with all that it touches. Nobody hears of that unless it then moves: one
/// that falls asleep where it was keeps its state to the bit.
class PlaceProps {
 public:
  void step(const LivePlace& place, Tick tick, std::span<const Shover> shovers, PropShapes& shapes,
            std::vector<PropState>& changed);

  /// Of the last step.
  Tick tick() const { return tick_; }

 private:
  struct Entry {
    /// As the simulation has it.
    PropState state;
    const Object* object = nullptr;
    const Prop* prop = nullptr;
    /// In the place, and all that it might touch in a tick.
    Pose pose;
    AABox reach;
    bool awake = false;
    /// It has been awake, so it is known to lie on something.
    bool tried = false;
    /// Invalid until it is both awake and in the world.
    JPH::BodyID body;
    /// It has been near here for `still_ticks`.
    Placement anchor;
    int still_ticks = 0;
  };
  /// Props that touch each other, and so sleep together.
  using Island = std::vector<Entry*>;

  /// Gives the places that props have been taken from.
  std::vector<AABox> follow_simulation();
  void leave_world(Entry& entry);
  void locate(Entry& entry, const Motion& motion);
  /// Gives those that their supports have moved.
  std::vector<Entry*> carry_sleepers();
  void refresh_tree();
  bool admit(std::span<const Island> islands, PropShapes& shapes);
  void tumble(std::span<const Shover> shovers);
  void time_rest(Entry& entry);
  void report(Entry& entry, std::vector<PropState>& changed);
  void put_to_sleep(Entry& entry, std::vector<PropState>& changed);
  /// Where it is now, in the frame of `support`.
  Placement placement_of(const Entry& entry, BodyKey support) const;
  /// The farthest that any part of it is from where `placement` would have it, in metres.
  float distance_from(const Entry& entry, const Placement& placement) const;
  /// What its support, if it has one, adds to its velocity.
  Vec3 carry_of(const Entry& entry) const;

  void follow_collision();
  void wake_untried();
  /// Gives the shovers that are near any prop.
  std::vector<Shover> wake_shoved(std::span<const Shover> shovers);
  void wake_struck_by(const Body& body);
  /// Whether a sleeper that its support is moving meets anything that does not move with it.
  bool runs_into_something(const Entry& rider);
  /// Wakes whatever an awake prop touches.
  std::vector<Island> gather_islands();

  template <class Visit>
  void for_each_near(const AABox& box, const Visit& visit) {
    tree_.for_each_in({box.GetCenter(), box.GetExtent()}, [&](uint32_t index) { visit(entries_[index]); });
  }

  /// Only valid during a step.
  const LivePlace* place_ = nullptr;
  Tick tick_ = 0;
  /// Sorted by id. Held props are left out.
  std::vector<Entry> entries_;
  /// Over the entries' reach.
  physics::BoundsTree tree_;
  bool tree_is_stale_ = false;
  /// The world points into it.
  std::shared_ptr<const CollisionSet> collision_;
  std::unique_ptr<PropWorld> world_;
};

inline AABox bounds_of(const Shover& shover) {
  return {shover.center - shover.capsule.extent(), shover.center + shover.capsule.extent()};
}

}  // namespace dw::props
