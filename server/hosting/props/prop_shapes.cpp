#include "hosting/props/prop_shapes.h"

#include "hosting/props/limits.h"

// After core/math.h, which brings the Jolt.h that these need.
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

namespace dw::props {
namespace {

using Points = JPH::Array<Vec3>;

/// In metres. Anything thinner has too little inertia to tumble steadily.
constexpr float kMinHalfSize = 0.005F;
/// How much corners are rounded, in metres. Sharp ones make Jolt take its slow path at every contact.
constexpr float kRounding = 0.01F;
constexpr int kRoundSegments = 16;
constexpr size_t kMaxHullPoints = 64;

struct Part {
  JPH::ShapeRefC shape;
  Pose pose;
};

Part box_around(const AABox& bounds) {
  return {new JPH::BoxShape(Vec3::sMax(bounds.GetExtent(), Vec3::sReplicate(kMinHalfSize)), kRounding),
          {.position = bounds.GetCenter()}};
}

/// One of Jolt's own shapes, if the piece is exactly that.
std::optional<Part> as_primitive(const Piece& piece) {
  constexpr float kTolerance = 1e-3F;
  const Vec3 x = piece.transform.GetAxisX();
  const Vec3 y = piece.transform.GetAxisY();
  const Vec3 z = piece.transform.GetAxisZ();
  const Vec3 size(x.Length(), y.Length(), z.Length());
  const Vec3 shear = Vec3(x.Dot(y), y.Dot(z), z.Dot(x)) / (size * size.Swizzle<1, 2, 0>());
  if (!(shear.Abs().ReduceMax() < kTolerance)) return std::nullopt;

  // Each primitive is its own mirror image.
  const Vec3 right = x.Normalized();
  const Vec3 up = y.Normalized();
  const Mat44 axes(Vec4(right, 0), Vec4(up, 0), Vec4(right.Cross(up), 0), Vec3::sZero());
  const Pose pose{piece.transform.GetTranslation(), axes.GetQuaternion().Normalized()};
  const Vec3 half = Vec3::sMax(size / 2, Vec3::sReplicate(kMinHalfSize));
  const auto is_radius = [&](float length) { return std::abs(length - half.GetX()) < kTolerance * length; };

  if (piece.shape == Shape::Box) return Part{new JPH::BoxShape(half, kRounding), pose};
  if (!is_radius(half.GetZ())) return std::nullopt;
  if (piece.shape == Shape::Sphere && is_radius(half.GetY())) return Part{new JPH::SphereShape(half.GetX()), pose};
  if (piece.shape != Shape::Cylinder) return std::nullopt;
  return Part{new JPH::CylinderShape(half.GetY(), half.GetX(), std::min(kRounding, half.ReduceMin())), pose};
}

/// Adds points on the piece's surface, about `wanted` at most for a model.
void add_points(Points& points, const Piece& piece, size_t wanted) {
  const auto ring = [&](float radius, float height, int segments = kRoundSegments) {
    for (int i = 0; i < segments; ++i) {
      const float angle = kPi * static_cast<float>(2 * i + 1) / static_cast<float>(segments);
      points.push_back(piece.transform * Vec3(radius * JPH::Sin(angle), height, radius * JPH::Cos(angle)));
    }
  };
  switch (piece.shape) {
    case Shape::Box:
      for (const float height : {-0.5F, 0.5F}) ring(std::sqrt(0.5F), height, 4);
      return;
    case Shape::Cylinder:
      for (const float height : {-0.5F, 0.5F}) ring(0.5F, height);
      return;
    case Shape::Cone:
      ring(0.5F, -0.5F);
      return ring(0, 0.5F, 1);
    case Shape::Sphere:
      for (const float height : {-0.5F, 0.5F}) ring(0, height, 1);
      for (const float height : {-0.4F, -0.2F, 0.0F, 0.2F, 0.4F}) ring(std::sqrt(0.25F - height * height), height, 12);
      return;
    case Shape::Poster:
      return;
    case Shape::Model:
      const std::vector<Float3>& vertices = piece.asset->model.collision_positions;
      const size_t stride = vertices.size() / wanted + 1;
      for (size_t i = 0; i < vertices.size(); i += stride) points.push_back(piece.transform * Vec3(vertices[i]));
  }
}

/// The farthest point in each of kMaxHullPoints directions, which spiral evenly from straight up to straight down.
Points outermost(const Points& points) {
  constexpr float kGoldenAngle = 2.39996323F;
  Points kept;
  for (size_t i = 0; i < kMaxHullPoints; ++i) {
    const float turn = kGoldenAngle * static_cast<float>(i);
    const float height = 1 - 2 * static_cast<float>(i) / (kMaxHullPoints - 1);
    const Vec3 way = Vec3(JPH::Sin(turn), 0, JPH::Cos(turn)) * std::sqrt(1 - height * height) + Vec3(0, height, 0);
    kept.push_back(std::ranges::max(points, {}, [&](Vec3 point) { return point.Dot(way); }));
  }
  return kept;
}

/// Nothing for pieces that have no surface.
std::optional<Part> hull_around(std::span<const Piece> pieces) {
  Points points;
  for (const Piece& piece : pieces) add_points(points, piece, kMaxSampledVertices / pieces.size() + 1);
  if (points.empty()) return std::nullopt;
  if (points.size() > kMaxHullPoints) points = outermost(points);

  const JPH::ShapeSettings::ShapeResult hull = JPH::ConvexHullShapeSettings(points, kRounding).Create();
  if (hull.IsValid() && hull.Get()->GetInnerRadius() >= kMinHalfSize) return Part{hull.Get(), {}};
  AABox flat;
  for (const Vec3 point : points) flat.Encapsulate(point);
  return box_around(flat);
}

}  // namespace

const JPH::Shape* PropShapes::obtain(const Object& object, const Prop& prop) {
  JPH::ShapeRefC& shape = shapes_[&object];
  if (shape == nullptr && hulls_built_ < kMaxHullsPerTick) shape = build(object, prop);
  return shape;
}

JPH::ShapeRefC PropShapes::build(const Object& object, const Prop& prop) {
  JPH::StaticCompoundShapeSettings whole;
  const auto add = [&](const Part& part) { whole.AddShape(part.pose.position, part.pose.rotation, part.shape); };
  const auto add_hull = [&](std::span<const Piece> pieces) {
    ++hulls_built_;
    if (const std::optional<Part> hull = hull_around(pieces)) add(*hull);
  };

  if (object.pieces.size() > kMaxPiecesPerShape) {
    add_hull(object.pieces);
  } else {
    for (const Piece& piece : object.pieces) {
      const std::optional<Part> primitive = as_primitive(piece);
      primitive ? add(*primitive) : add_hull({&piece, 1});
    }
  }
  if (whole.mSubShapes.empty()) add(box_around(prop.bounds));
  return whole.Create().Get();
}

}  // namespace dw::props
