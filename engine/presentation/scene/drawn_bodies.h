#pragma once

#include "simulation/motion/live_place.h"

namespace dw {

/// An instant on the room's clock. `blend`, from 0 to 1, reaches toward the next tick.
struct Moment {
  Tick tick = 0;
  float blend = 0;

  double ticks() const { return static_cast<double>(tick) + blend; }
  double seconds() const { return ticks() / kTicksPerSecond; }
  Millis millis() const { return ticks() * kTickMs; }
};

/// A track's phase between two ticks.
double phase_at(const Track& track, Moment moment);

/// Platforms, doors and what was spawned, where the latest frame draws them. The place must outlive it.
class DrawnBodies {
 public:
  /// A change of track is heard of late. What it should already have done is made up smoothly.
  void follow(const LivePlace& live, Moment moment, Millis elapsed_ms);

  /// Whether follow() would keep the same bodies of the same place.
  bool matches(const LivePlace& live) const;

  /// Whether positions can be given in this frame. Zero is the place's own.
  bool contains(BodyKey key) const { return key == BodyKey{} || find(key); }

  /// The key must be contained.
  Pose pose(BodyKey key) const;
  /// Where the body is at a simulation time.
  Pose pose_at(BodyKey key, Millis time) const;
  /// The simulation time that is drawn.
  Millis time() const { return time_; }

  /// The body that a point is just above at a simulation time, or zero.
  BodyKey beneath(Vec3 point, Millis time) const;

  /// The place as it is drawn, valid until the next follow().
  CollisionScene collision() const { return {collision_.get(), drawn_}; }

 private:
  struct Followed {
    Body body;
    /// Ticks by which it is drawn ahead of its track.
    double lead = 0;
  };

  const Followed* find(BodyKey key) const;
  void list(const LivePlace& live);

  const Place* place_ = nullptr;
  std::shared_ptr<const CollisionSet> collision_;
  Millis time_ = 0;
  /// Both in the order of the live place's.
  std::vector<Followed> followed_;
  std::vector<MovingBody> drawn_;
};

}  // namespace dw
