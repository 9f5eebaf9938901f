#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/ids.h"
#include "core/math.h"
#include "physics/height_field.h"

namespace dw {

/// Immutable triangles with their own tree, shared by every placement. Both sides of a triangle are solid.
class TriangleMesh;

/// Indices come in threes and must be in range. Degenerate triangles are dropped.
std::shared_ptr<const TriangleMesh> build_triangle_mesh(std::span<const Float3> positions,
                                                        std::span<const uint32_t> indices);
std::shared_ptr<const TriangleMesh> build_triangle_mesh(std::shared_ptr<const HeightField> field);

struct Collider {
  /// Without a mesh, the collider is the solid cube from -0.5 to 0.5.
  std::shared_ptr<const TriangleMesh> mesh;
  /// Any invertible affine transform for a mesh, mirrored ones included. A box takes no shear.
  Mat44 transform = Mat44::sIdentity();
  /// The caller's name for it, reported in hits.
  uint32_t object = 0;
};

/// Immutable colliders under one tree.
class CollisionSet;

std::shared_ptr<const CollisionSet> build_collision_set(std::span<const Collider> colliders);
/// The same set, without the colliders of some objects. It shares the rest, so it costs next to nothing.
std::shared_ptr<const CollisionSet> leave_out(const CollisionSet& set, std::vector<uint32_t> objects);

/// One of several sets that are queried as one. Its colliders' objects count from `first_object`.
struct JoinedSet {
  std::shared_ptr<const CollisionSet> set;
  uint32_t first_object = 0;
};

/// The set's own colliders, and those of the others, which are shared. A query visits them in this order, so its result
/// does not depend on which others, out of its reach, are among them. Only `own` may hold height fields.
std::shared_ptr<const CollisionSet> join(const CollisionSet& own, std::vector<JoinedSet> others);

/// A platform or a door during one tick. Its colliders are in its own frame.
struct MovingBody {
  BodyKey key{};
  const CollisionSet* colliders = nullptr;
  Pose previous;
  Pose current;
};

/// What a query sees. Moving bodies stand at their current pose.
struct CollisionScene {
  const CollisionSet* fixed = nullptr;
  std::span<const MovingBody> moving;
};

/// Upright, in metres. A half-height of zero makes a sphere.
struct Capsule {
  float half_height = 0;
  float radius = 0;

  /// Half the size of the box around it.
  Vec3 extent() const { return {radius, radius + half_height, radius}; }
};

struct Hit {
  /// Of the displacement, from 0 to 1.
  float fraction = 0;
  Vec3 point = Vec3::sZero();
  /// Unit length, from the surface toward the capsule.
  Vec3 normal = Vec3::sZero();
  uint32_t object = 0;
  /// Zero for fixed geometry.
  BodyKey body{};
};

struct Overlap {
  float depth = 0;
  /// Moving the capsule by `normal * depth` ends this overlap.
  Vec3 normal = Vec3::sZero();
  uint32_t object = 0;
  BodyKey body{};
};

/// The first thing that the capsule meets. A surface that it already touches counts only when moving into it.
std::optional<Hit> cast_capsule(const CollisionScene& scene, Capsule capsule, Vec3 center, Vec3 displacement);

std::optional<Overlap> deepest_overlap(const CollisionScene& scene, Capsule capsule, Vec3 center);

/// The object whose closed mesh has the point inside it. Meshes are shells, so a capsule there may overlap nothing.
/// The air in a modelled room is not inside: the faces around it point inward.
std::optional<uint32_t> find_enclosing_object(const CollisionScene& scene, Vec3 point);

/// The surface of the fixed height field that the point lies under. A point with a roof over it, as in a cellar, is
/// not buried.
std::optional<Vec3> find_surface_over_buried(const CollisionScene& scene, Vec3 point);

}  // namespace dw
