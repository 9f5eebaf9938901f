#include "physics/collision.h"

#include "core/profile.h"
#include "physics/geometry.h"
#include "physics/neighborhood.h"

namespace dw {

std::shared_ptr<const TriangleMesh> build_triangle_mesh(std::span<const Float3> positions,
                                                        std::span<const uint32_t> indices) {
  return std::make_shared<const TriangleMesh>(positions, indices);
}

std::shared_ptr<const TriangleMesh> build_triangle_mesh(std::shared_ptr<const HeightField> field) {
  return std::make_shared<const TriangleMesh>(std::move(field));
}

std::shared_ptr<const CollisionSet> build_collision_set(std::span<const Collider> colliders) {
  DW_ZONE();
  return std::make_shared<const CollisionSet>(colliders);
}

std::shared_ptr<const CollisionSet> leave_out(const CollisionSet& set, std::vector<uint32_t> objects) {
  return std::make_shared<const CollisionSet>(set, std::move(objects));
}

std::shared_ptr<const CollisionSet> join(const CollisionSet& own, std::vector<JoinedSet> others) {
  return std::make_shared<const CollisionSet>(own, std::move(others));
}

std::optional<Hit> cast_capsule(const CollisionScene& scene, Capsule capsule, Vec3 center, Vec3 displacement) {
  std::optional<Hit> hit = physics::Neighborhood(scene, center).cast(capsule, Vec3::sZero(), displacement);
  if (hit) hit->point += center;
  return hit;
}

std::optional<Overlap> deepest_overlap(const CollisionScene& scene, Capsule capsule, Vec3 center) {
  return physics::Neighborhood(scene, center).deepest_overlap(capsule, Vec3::sZero());
}

std::optional<uint32_t> find_enclosing_object(const CollisionScene& scene, Vec3 point) {
  std::optional<uint32_t> object = scene.fixed ? scene.fixed->find_enclosing_object(point) : std::nullopt;
  for (const MovingBody& body : scene.moving) {
    if (!object && body.colliders) object = body.colliders->find_enclosing_object(body.current.to_local(point));
  }
  return object;
}

std::optional<Vec3> find_surface_over_buried(const CollisionScene& scene, Vec3 point) {
  /// Metres. The probe stops short of the surface by enough to miss the steepest slope.
  constexpr float kProbeRadius = 0.01F;
  constexpr float kClearance = 0.2F;
  const std::optional<Vec3> surface = scene.fixed ? scene.fixed->find_height_field_above(point) : std::nullopt;
  if (!surface) return std::nullopt;
  const Vec3 up(0, std::max(surface->GetY() - point.GetY() - kClearance, 0.0F), 0);
  return cast_capsule({.fixed = scene.fixed}, {.radius = kProbeRadius}, point, up) ? std::nullopt : surface;
}

}  // namespace dw
