#include "physics/geometry.h"

#include <Jolt/Geometry/RayTriangle.h>

#include "core/check.h"

namespace dw {
namespace {

using namespace physics;

/// A triangle narrower than this share of its length has no trustworthy normal. Much more leaves cracks in meshes.
constexpr float kMinTriangleAspect = 1e-5F;

/// Faces whose distances differ by less than this share lie in one plane.
constexpr float kCoincidence = 1e-4F;

/// False also when a corner is not finite.
bool has_area(Vec3 a, Vec3 b, Vec3 c) {
  const float longest_sq = std::max({(b - a).LengthSq(), (c - b).LengthSq(), (a - c).LengthSq()});
  return (b - a).Cross(c - a).Length() > kMinTriangleAspect * longest_sq;
}

Mat44 affine_inverse(const Mat44& transform) {
  return transform.Inversed3x3().PreTranslated(-transform.GetTranslation());
}

float reach_of(const AABox& bounds) {
  return bounds.IsValid() ? Vec3::sMax(bounds.mMin.Abs(), bounds.mMax.Abs()).Length() : 0;
}

}  // namespace

TriangleMesh::TriangleMesh(std::span<const Float3> positions, std::span<const uint32_t> indices) {
  DW_CHECK(indices.size() % 3 == 0);
  const auto corner = [&](size_t index) {
    DW_CHECK(indices[index] < positions.size());
    return Vec3(positions[indices[index]]);
  };
  std::vector<AABox> bounds;
  bounds.reserve(indices.size() / 3);
  corners_.reserve(indices.size() / 3);
  for (size_t first = 0; first < indices.size(); first += 3) {
    const Triangle triangle = Triangle::from_corners(corner(first), corner(first + 1), corner(first + 2));
    if (!has_area(triangle.a, triangle.b, triangle.c)) continue;
    corners_.push_back({to_float3(triangle.a), to_float3(triangle.b), to_float3(triangle.c)});
    bounds.push_back(triangle.bounds());
  }
  tree_ = BoundsTree(bounds);
}

bool TriangleMesh::encloses(Vec3 point) const {
  const float span = bounds().GetSize().ReduceMax();
  const auto sees_a_back = [&](Vec3 direction) {
    float nearest = FLT_MAX;
    bool back = false;
    for_each_in({.center = point, .travel = direction * span}, Mat44::sIdentity(), [&](const Triangle& triangle) {
      const float distance = JPH::RayTriangle(point, direction, triangle.a, triangle.b, triangle.c);
      const bool behind = triangle.normal.Dot(direction) > 0;
      // A wall that is modelled as two coincident faces shows its front to both sides.
      if (distance < nearest * (1 - kCoincidence)) {
        nearest = distance;
        back = behind;
      } else if (distance < FLT_MAX && distance <= nearest * (1 + kCoincidence)) {
        back = back && behind;
      }
    });
    return back;
  };
  const Vec3 axes[] = {Vec3::sAxisX(), Vec3::sAxisY(), Vec3::sAxisZ()};
  return std::ranges::all_of(axes, [&](Vec3 axis) { return sees_a_back(axis) && sees_a_back(-axis); });
}

CollisionSet::CollisionSet(std::span<const Collider> colliders) {
  auto parts = std::make_shared<Parts>();
  auto& [boxes, meshes, tree] = *parts;
  for (const Collider& collider : colliders) {
    if (!collider.mesh) {
      boxes.push_back({.box = Box::from_transform(collider.transform), .object = collider.object});
    } else if (collider.mesh->bounds().IsValid()) {
      meshes.push_back({.collider = collider, .to_mesh = affine_inverse(collider.transform)});
    }
  }
  std::vector<AABox> bounds;
  bounds.reserve(colliders.size());
  for (const PlacedBox& placed : boxes) bounds.push_back(placed.box.bounds());
  for (const PlacedMesh& placed : meshes) {
    bounds.push_back(placed.collider.mesh->bounds().Transformed(placed.collider.transform));
  }
  tree = BoundsTree(bounds);
  reach_ = reach_of(tree.bounds());
  parts_ = std::move(parts);
}

CollisionSet::CollisionSet(const CollisionSet& whole, std::vector<uint32_t> absent)
    : parts_(whole.parts_), others_(whole.others_), absent_(std::move(absent)), reach_(whole.reach_) {
  absent_.append_range(whole.absent_);
  std::ranges::sort(absent_);
}

CollisionSet::CollisionSet(const CollisionSet& own, std::vector<JoinedSet> others) : parts_(own.parts_) {
  std::erase_if(others, [](const JoinedSet& other) { return !other.set->parts_->tree.bounds().IsValid(); });
  std::vector<AABox> bounds;
  bounds.reserve(others.size());
  for (const JoinedSet& other : others) bounds.push_back(other.set->parts_->tree.bounds());
  others_ = std::make_shared<const Others>(std::move(others), BoundsTree(bounds));
  reach_ = std::max(reach_of(parts_->tree.bounds()), reach_of(others_->tree.bounds()));
}

std::optional<uint32_t> CollisionSet::find_enclosing_object(Vec3 point) const {
  std::optional<uint32_t> found;
  for_each_part_in({.center = point}, [&](const Parts& parts, uint32_t index, uint32_t object) {
    if (found || index < parts.boxes.size()) return;
    const PlacedMesh& placed = parts.meshes[index - parts.boxes.size()];
    if (placed.collider.mesh->encloses(placed.to_mesh * point)) found = object;
  });
  return found;
}

std::optional<Vec3> CollisionSet::find_height_field_above(Vec3 point) const {
  const auto& [boxes, meshes, tree] = *parts_;
  std::optional<Vec3> surface;
  tree.for_each_in({.center = point, .travel = Vec3(0, reach_ + point.Length(), 0)}, [&](uint32_t index) {
    if (index < boxes.size()) return;
    const auto& [collider, to_mesh] = meshes[index - boxes.size()];
    const HeightField* field = collider.mesh->height_field();
    const Vec3 local = to_mesh * point;
    if (!field || is_absent(collider.object) || !field->covers(local)) return;
    const Vec3 found = collider.transform * Vec3(local.GetX(), field->height_at(local), local.GetZ());
    if (found.GetY() > surface.value_or(point).GetY()) surface = found;
  });
  return surface;
}

}  // namespace dw
