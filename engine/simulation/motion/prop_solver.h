#pragma once

#include "physics/motor.h"
#include "simulation/motion/live_place.h"

namespace dw {

/// A traveler or a part of what it carries, as something that shoves props and is never stopped by them.
struct Shover {
  PlayerId id{};
  /// Of its capsule, in the place.
  Vec3 center = Vec3::sZero();
  /// In the place too, so with what a platform adds.
  Vec3 velocity = Vec3::sZero();
  Capsule capsule = kTravelerCapsule;
};

/// Makes props tumble. It is only a cache: all that it needs is in each call, and what it gives back is an input to the
/// simulation, outside the promise of equal bits.
class PropSolver {
 public:
  virtual ~PropSolver() = default;

  /// Advances to `tick` the props of a place that has some, and someone in it. Appends the new state of each prop that
  /// has moved, woken or fallen asleep. A held prop takes no part. A state that differs from the last one given back
  /// was set from outside, and wins.
  virtual void step(const LivePlace& place, Tick tick, std::span<const Shover> shovers,
                    std::vector<PropState>& changed) = 0;

  /// The content has changed, so nothing that was built from it may be used again.
  virtual void forget() = 0;
};

}  // namespace dw
