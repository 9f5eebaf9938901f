#pragma once

// Geometry that the physics tests and the benchmarks share.

#include <vector>

#include "core/random.h"
#include "physics/motor.h"

namespace dw::test {

/// A collider that keeps its triangles, so that Jolt can be given the same ones. Without any, it is a box.
struct Solid {
  Transform transform;
  std::vector<Float3> positions;
  std::vector<uint32_t> indices;
};

using Solids = std::vector<Solid>;

/// Each solid's object is its index.
inline std::shared_ptr<const CollisionSet> build_solids(const Solids& solids) {
  std::vector<Collider> colliders;
  for (const Solid& solid : solids) {
    colliders.push_back({.mesh = solid.indices.empty() ? nullptr : build_triangle_mesh(solid.positions, solid.indices),
                         .transform = solid.transform.matrix(),
                         .object = static_cast<uint32_t>(colliders.size())});
  }
  return build_collision_set(colliders);
}

inline Solid box_between(Vec3 min, Vec3 max) {
  return {.transform = {.translation = (min + max) / 2, .scale = max - min}};
}

/// Its top is at a height of zero.
inline Solid floor_box(float size = 60) {
  return box_between(Vec3(-size / 2, -1, -size / 2), Vec3(size / 2, 0, size / 2));
}

/// A box as twelve triangles.
inline Solid as_mesh(Solid box) {
  for (int corner = 0; corner < 8; ++corner) {
    const auto side = [&](int bit) { return (corner & bit) != 0 ? 0.5F : -0.5F; };
    box.positions.emplace_back(side(1), side(2), side(4));
  }
  box.indices = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
  return box;
}

/// A square of `2 * cells * cells` triangles around the origin, with hills up to `relief` metres above and below zero.
inline Solid terrain(float size, uint32_t cells, float relief) {
  Solid solid;
  const auto coordinate = [&](uint32_t index) {
    return size * (static_cast<float>(index) / static_cast<float>(cells) - 0.5F);
  };
  for (uint32_t row = 0; row <= cells; ++row) {
    for (uint32_t column = 0; column <= cells; ++column) {
      const float x = coordinate(column);
      const float z = coordinate(row);
      solid.positions.emplace_back(x, relief * JPH::Sin(x * 0.5F) * JPH::Cos(z * 0.4F), z);
      if (row == cells || column == cells) continue;
      const uint32_t here = row * (cells + 1) + column;
      const uint32_t next = here + cells + 1;
      solid.indices.insert(solid.indices.end(), {here, next, here + 1, here + 1, next, next + 1});
    }
  }
  return solid;
}

/// Braces evaluate in order, so a seed gives the same vector with every compiler.
inline Vec3 random_between(Random& random, Vec3 low, Vec3 high) {
  return Vec3{random.between(low.GetX(), high.GetX()), random.between(low.GetY(), high.GetY()),
              random.between(low.GetZ(), high.GetZ())};
}

inline Vec3 random_within(Random& random, float extent) {
  return random_between(random, Vec3::sReplicate(-extent), Vec3::sReplicate(extent));
}

/// A floor strewn with boxes, from kerbs to walls. One in three is tilted.
inline Solids box_field(Random& random, float size, int count) {
  Solids solids{floor_box(size)};
  for (int i = 0; i < count; ++i) {
    const Vec3 position = random_between(random, Vec3(-size / 2, -0.3F, -size / 2), Vec3(size / 2, 0.8F, size / 2));
    const Quat rotation =
        random.one_in(3) ? Quat::sEulerAngles(random_within(random, kPi)) : yaw_rotation(random.between(0, kPi));
    const Vec3 scale = random_between(random, Vec3(0.05F, 0.1F, 0.3F), Vec3(3, 2, 3));
    solids.push_back({.transform = {.translation = position, .rotation = rotation, .scale = scale}});
  }
  return solids;
}

/// Walks, runs, pauses and jumps at random, and turns back when it strays `range` metres from the origin.
class Wanderer {
 public:
  Wanderer(uint64_t seed, float range) : random_(seed), range_(range) {}

  MotorInput next(Vec3 position) {
    if (random_.one_in(30)) {
      const Vec3 heading = horizontal(random_within(random_, 1)).NormalizedOr(Vec3::sAxisX());
      wish_ = random_.one_in(8) ? Vec3::sZero() : heading * random_.between(1, 6.5F);
    }
    if (horizontal(position).Length() > range_) wish_ = horizontal(position).Normalized() * -5;
    return {.wish = wish_, .jump = random_.one_in(90)};
  }

 private:
  Random random_;
  float range_;
  Vec3 wish_ = Vec3::sZero();
};

}  // namespace dw::test
