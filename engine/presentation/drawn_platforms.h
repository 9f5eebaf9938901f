#pragma once

#include "content/content.h"

namespace dw {

/// A place's platforms, where the latest frame draws them. The place must outlive it.
class DrawnPlatforms {
 public:
  explicit DrawnPlatforms(const Place& place);

  void move_to(Tick tick, float blend);

  /// Whether positions can be given in this frame. Zero is the place's own.
  bool contains(BodyKey key) const;

  /// The key must be contained.
  Pose pose(BodyKey key) const;
  /// Where the platform was at a simulation time.
  Pose pose_at(BodyKey key, Millis time) const;

  /// The place as it is drawn, valid while this object is.
  CollisionScene collision() const { return {place_->collision.get(), bodies_}; }

 private:
  const Place* place_;
  /// One for each of the place's platforms.
  std::vector<MovingBody> bodies_;
};

}  // namespace dw
