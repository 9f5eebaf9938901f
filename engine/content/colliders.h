#pragma once

#include "content/cache.h"

namespace dw {

/// Gathers the collision of everything that stands or moves as one.
class Colliders {
 public:
  /// Adds a collider for each of the object's pieces, placed by `frame`.
  void add(const Object& object, uint32_t object_index, Solidity solidity, const Mat44& frame);
  void add(const Piece& piece, uint32_t object_index, Solidity solidity, const Mat44& frame);
  /// Its ground, unless `solidity` is none, and those of its plants that are solid.
  void add(const Terrain& terrain, Solidity solidity, const Mat44& frame);

  std::span<const Collider> list() const { return colliders_; }

  /// The same colliders give the very same set, so an edit that changes none leaves physics untouched.
  Solid build(ContentCache& cache) const;

 private:
  std::vector<Collider> colliders_;
  float radius_ = 0;
};

}  // namespace dw
