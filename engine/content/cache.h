#pragma once

#include "content/content.h"

namespace dw {

/// What an edit leaves unchanged is neither downloaded nor built again, but shared. One thread at a time.
struct ContentCache : AssetCache {
  /// By the place's text and the assets that it uses.
  WeakCache<Place> places;
  /// By their texts. One that is recalled may be of other assets.
  WeakCache<Cell> cells;
  /// By their colliders.
  WeakCache<CollisionSet> collision;
  /// By their scripts' ids, paths and files.
  WeakCache<Program> programs;
  /// Downloads that have been checked against their hashes, while they wait to be built.
  WeakCache<Bytes> parts;

  /// Each compilation starts with this, which keeps the cache as small as the content alive.
  void forget_unused() {
    assets.forget_unused();
    meshes.forget_unused();
    made.forget_unused();
    places.forget_unused();
    cells.forget_unused();
    collision.forget_unused();
    programs.forget_unused();
    parts.forget_unused();
  }

  /// Threads share a cache by each working on a copy, which was `before` and is now `after`.
  void merge(const ContentCache& before, const ContentCache& after) {
    assets.merge(after.assets, before.assets.built());
    meshes.merge(after.meshes, before.meshes.built());
    made.merge(after.made, before.made.built());
    places.merge(after.places, before.places.built());
    cells.merge(after.cells, before.cells.built());
    collision.merge(after.collision, before.collision.built());
    programs.merge(after.programs, before.programs.built());
  }
};

}  // namespace dw
