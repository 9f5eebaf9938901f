#pragma once

#include "content/content.h"
#include "content/limits.h"

namespace dw {

/// A place's collision during one tick.
class PlaceScene {
 public:
  PlaceScene(const Place& place, Tick tick) : fixed_(place.collision.get()) {
    for (const Platform& platform : place.platforms) {
      bodies_.push_back({.key = platform.key,
                         .colliders = platform.solid.colliders.get(),
                         .previous = place.platform_pose(platform, tick == 0 ? 0 : tick - 1),
                         .current = place.platform_pose(platform, tick)});
    }
  }

  operator CollisionScene() const { return {fixed_, {bodies_.data(), bodies_.size()}}; }

 private:
  const CollisionSet* fixed_;
  JPH::StaticArray<MovingBody, kMaxPlatformsPerPlace> bodies_;
};

}  // namespace dw
