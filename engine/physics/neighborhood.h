#pragma once

#include <array>

#include "physics/bounds_tree.h"
#include "physics/motor.h"
#include "physics/shapes.h"

namespace dw::physics {

enum class Obstacles { All, FixedOnly };

/// A scene as seen from one point. Every position that goes in or comes out is measured from that origin, which keeps
/// the arithmetic as exact at the world's edge as at its centre.
class Neighborhood {
 public:
  /// `speed_limit`, in m/s, is that of whoever moves in it.
  Neighborhood(const CollisionScene& scene, Vec3 origin, float speed_limit = kMaxHorizontalSpeed)
      : scene_(scene), origin_(origin), speed_limit_(speed_limit) {}

  float speed_limit() const { return speed_limit_; }

  /// Copies out the shapes that meet `bounds`, so that queries within them walk no tree. Only speed depends on it: a
  /// query that reaches outside, or any query when there are too many shapes to hold, goes to the scene.
  void gather(const AABox& bounds);

  /// If all that was gathered is the level top of one fixed box, which reaches past the bounds on every side: its
  /// height.
  std::optional<float> bare_floor() const;

  std::optional<Hit> cast(Capsule capsule, Vec3 center, Vec3 displacement, Obstacles obstacles = Obstacles::All) const;
  std::optional<Overlap> deepest_overlap(Capsule capsule, Vec3 center) const;

 private:
  /// These two bound the stack that a motor step needs, at about 20 kB.
  static constexpr size_t kMaxGatheredBoxes = 32;
  static constexpr size_t kMaxGatheredTriangles = 160;

  template <typename Shape, size_t Capacity>
  struct Gathered {
    struct Entry {
      Shape shape;
      Float3 min, max;
      uint32_t object;
      BodyKey body;
    };

    /// False when full.
    bool add(const Shape& shape, uint32_t object, BodyKey body);

    template <typename Visit>
    void for_each_in(const AABox& bounds, Visit&& visit) const;

    std::array<Entry, Capacity> entries;
    size_t count = 0;
  };

  /// These call `visit(shape, object, body)` for each box and triangle that may meet the region.
  template <typename Visit>
  void for_each_in(const Region& region, Visit&& visit) const;
  template <typename Visit>
  void for_each_in_scene(Region region, Visit&& visit) const;

  CollisionScene scene_;
  Vec3 origin_;
  float speed_limit_;
  /// Where the gathered shapes are all that there is.
  AABox gathered_bounds_;
  Gathered<Box, kMaxGatheredBoxes> boxes_;
  Gathered<Triangle, kMaxGatheredTriangles> triangles_;
};

}  // namespace dw::physics
