#pragma once

#include "core/limits.h"
#include "simulation/motion/live_place.h"

namespace dw {

/// A place's collision during one tick, for queries around one point.
class PlaceScene {
 public:
  /// Metres. No step, and no search for free ground, reaches as far.
  static constexpr float kRadius = 8;

  /// `support` is included however far away it is.
  PlaceScene(const LivePlace& place, Tick tick, Vec3 around, BodyKey support = {})
      : fixed_(place.place().collision.get()) {
    for (const Body& body : place.bodies()) {
      if (body.key != support && body.range.GetSqDistanceTo(around) > JPH::Square(kRadius)) continue;
      bodies_.push_back({.key = body.key,
                         .colliders = body.solid->colliders.get(),
                         .previous = body.pose_at(tick == 0 ? 0 : tick - 1),
                         .current = body.pose_at(tick)});
    }
  }

  operator CollisionScene() const { return {fixed_, {bodies_.data(), bodies_.size()}}; }

 private:
  const CollisionSet* fixed_;
  JPH::StaticArray<MovingBody, kMaxBodiesPerPlace> bodies_;
};

}  // namespace dw
