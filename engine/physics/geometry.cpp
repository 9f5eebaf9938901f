#include "physics/geometry.h"

#include "core/check.h"

namespace dw {
namespace {

using namespace physics;

/// A triangle narrower than this share of its length has no trustworthy normal. Much more leaves cracks in meshes.
constexpr float kMinTriangleAspect = 1e-5F;

/// False also when a corner is not finite.
bool has_area(Vec3 a, Vec3 b, Vec3 c) {
  const float longest_sq = std::max({(b - a).LengthSq(), (c - b).LengthSq(), (a - c).LengthSq()});
  return (b - a).Cross(c - a).Length() > kMinTriangleAspect * longest_sq;
}

Mat44 affine_inverse(const Mat44& transform) {
  return transform.Inversed3x3().PreTranslated(-transform.GetTranslation());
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

CollisionSet::CollisionSet(std::span<const Collider> colliders) {
  for (const Collider& collider : colliders) {
    if (!collider.mesh) {
      boxes_.push_back({.box = Box::from_transform(collider.transform), .object = collider.object});
    } else if (collider.mesh->bounds().IsValid()) {
      meshes_.push_back({.collider = collider, .to_mesh = affine_inverse(collider.transform)});
    }
  }
  std::vector<AABox> bounds;
  bounds.reserve(colliders.size());
  for (const PlacedBox& placed : boxes_) bounds.push_back(placed.box.bounds());
  for (const PlacedMesh& placed : meshes_) {
    bounds.push_back(placed.collider.mesh->bounds().Transformed(placed.collider.transform));
  }
  tree_ = BoundsTree(bounds);
  if (!bounds.empty()) reach_ = Vec3::sMax(tree_.bounds().mMin.Abs(), tree_.bounds().mMax.Abs()).Length();
}

}  // namespace dw
