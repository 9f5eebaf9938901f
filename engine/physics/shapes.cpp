#include "physics/shapes.h"

#include <algorithm>

namespace dw::physics {
namespace {

/// Distances that differ by less than this, in metres, are equal, and a shorter vector has no direction.
constexpr float kEpsilon = 1e-6F;

/// Four vectors, one in each SIMD lane.
struct Vec3x4 {
  Vec4 x, y, z;

  static Vec3x4 replicate(Vec3 vector) { return {vector.SplatX(), vector.SplatY(), vector.SplatZ()}; }

  static Vec3x4 gather(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    const Mat44 rows = Mat44(Vec4(a), Vec4(b), Vec4(c), Vec4(d)).Transposed();
    return {rows.GetColumn4(0), rows.GetColumn4(1), rows.GetColumn4(2)};
  }

  Vec3 lane(uint32_t index) const { return {x[index], y[index], z[index]}; }
  Vec3x4 operator+(const Vec3x4& other) const { return {x + other.x, y + other.y, z + other.z}; }
  Vec3x4 operator-(const Vec3x4& other) const { return {x - other.x, y - other.y, z - other.z}; }
  Vec3x4 operator*(Vec4 scale) const { return {x * scale, y * scale, z * scale}; }
  Vec4 dot(const Vec3x4& other) const { return x * other.x + y * other.y + z * other.z; }

  Vec3x4 cross(const Vec3x4& other) const {
    return {y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x};
  }
};

/// Four edges, measured from the centre of an axis.
struct Edges {
  Vec3x4 start;
  Vec3x4 span;
};

Vec4 clamp(Vec4 value, float low, float high) {
  return Vec4::sMin(Vec4::sMax(value, Vec4::sReplicate(low)), Vec4::sReplicate(high));
}

/// The quotient, held between 0 and 1 even when the denominator is zero.
Vec4 unit_ratio(Vec4 numerator, Vec4 denominator) {
  return clamp(numerator / Vec4::sMax(denominator, Vec4::sReplicate(kEpsilon * kEpsilon)), 0, 1);
}

/// The closest points of two segments (Ericson, Real-Time Collision Detection, 5.1.9), where one is vertical: take the
/// edge's nearest point as seen from above, then the axis's nearest point to that, then the edge's nearest to that.
Contact nearest_on_edges(const Edges& edges, Axis axis) {
  const auto& [start, span] = edges;
  const auto height_on_axis = [&](Vec4 y) { return clamp(y, -axis.half_height, axis.half_height); };
  const Vec4 plan_projection = -(start.x * span.x + start.z * span.z);
  const Vec4 plan_length_sq = span.x * span.x + span.z * span.z;
  const Vec4 height = height_on_axis(start.y + span.y * unit_ratio(plan_projection, plan_length_sq));
  const Vec4 along = unit_ratio(plan_projection + (height - start.y) * span.y, plan_length_sq + span.y * span.y);

  const Vec3x4 points = start + span * along;
  const Vec3x4 to_axis{-points.x, height_on_axis(points.y) - points.y, -points.z};
  const Vec4 distances_sq = to_axis.dot(to_axis);
  uint32_t nearest = 0;
  for (uint32_t lane = 1; lane < 4; ++lane) {
    if (distances_sq[lane] < distances_sq[nearest]) nearest = lane;
  }
  const float distance = std::sqrt(distances_sq[nearest]);
  return {{distance, to_axis.lane(nearest) / std::max(distance, kEpsilon)}, axis.center + points.lane(nearest)};
}

Contact nearer(const Contact& first, const Contact& second) {
  return second.distance < first.distance ? second : first;
}

/// From the axis's centre to the end that lies farthest against `normal`.
Vec3 leading_end(Axis axis, Vec3 normal) { return {0, normal.GetY() > 0 ? -axis.half_height : axis.half_height, 0}; }

Contact contact_on_plane(const Separation& plane, Axis axis) {
  return {plane, axis.center + leading_end(axis, plane.normal) - plane.normal * plane.distance};
}

/// The fourth lane repeats the third.
Edges edges_of(const Triangle& triangle, Vec3 origin) {
  const Vec3x4 start = Vec3x4::gather(triangle.a, triangle.b, triangle.c, triangle.c);
  const Vec3x4 end = Vec3x4::gather(triangle.b, triangle.c, triangle.a, triangle.a);
  return {.start = start - Vec3x4::replicate(origin), .span = end - start};
}

/// Whether the line through `point` along `direction` passes inside a triangle's edges.
bool line_passes_inside(const Edges& edges, Vec3 point, Vec3 direction) {
  const Vec4 sides = edges.span.cross(Vec3x4::replicate(point) - edges.start).dot(Vec3x4::replicate(direction));
  return Vec4::sGreater(sides, Vec4::sZero()).TestAllTrue() || Vec4::sLess(sides, Vec4::sZero()).TestAllTrue();
}

/// The four edges that run along one of the box's axes.
Edges edges_of(const Box& box, uint32_t direction, Vec3 origin) {
  const auto half_edge = [&](uint32_t index) { return box.frame.GetColumn3(index % 3) * box.half_size[index % 3]; };
  const Vec3 along = half_edge(direction);
  const Vec3 u = half_edge(direction + 1);
  const Vec3 v = half_edge(direction + 2);
  const Vec3 end = box.frame.GetTranslation() - origin - along;
  return {.start = Vec3x4::gather(end - u - v, end - u + v, end + u - v, end + u + v),
          .span = Vec3x4::replicate(along * 2)};
}

Contact nearest_to_point(const Box& box, Vec3 point) {
  const Vec3 local = box.frame.Multiply3x3Transposed(point - box.frame.GetTranslation());
  const Vec3 outward = box.frame.Multiply3x3(local - Vec3::sClamp(local, -box.half_size, box.half_size));
  const float distance = outward.Length();
  return {{distance, outward / std::max(distance, kEpsilon)}, point - outward};
}

/// The best of `face` and the vertical planes through the box's edges. If none of them parts the two, nothing does.
Separation widest_separation(const Box& box, Axis axis, Separation face) {
  Separation widest = face;
  for (uint32_t direction = 0; direction < 3; ++direction) {
    const Vec3 across = Vec3::sAxisY().Cross(box.frame.GetColumn3(direction));
    if (across.IsNearZero(kEpsilon)) continue;
    const Vec3 normal = across.Normalized();
    const float offset = normal.Dot(axis.center - box.frame.GetTranslation());
    const float distance = std::abs(offset) - box.frame.Multiply3x3Transposed(normal).Abs().Dot(box.half_size);
    if (distance > widest.distance) widest = {distance, offset < 0 ? -normal : normal};
  }
  return widest;
}

}  // namespace

Box Box::from_transform(const Mat44& transform) {
  const Vec3 size = axis_lengths(transform);
  return {.frame = transform.PreScaled(size.Reciprocal()), .half_size = size * 0.5F};
}

Separation face_separation(const Triangle& triangle, Axis axis) {
  const float offset = triangle.normal.Dot(axis.center - triangle.a);
  return {std::abs(offset) - axis.half_height * std::abs(triangle.normal.GetY()),
          offset < 0 ? -triangle.normal : triangle.normal};
}

Separation face_separation(const Box& box, Axis axis) {
  const Mat44 to_local = box.frame.Transposed3x3();
  const Vec3 offsets = to_local.Multiply3x3(axis.center - box.frame.GetTranslation());
  const Vec3 distances = offsets.Abs() - box.half_size - to_local.GetAxisY().Abs() * axis.half_height;
  const int face = distances.GetHighestComponentIndex();
  const Vec3 normal = box.frame.GetColumn3(face);
  return {distances[face], offsets[face] < 0 ? -normal : normal};
}

Contact nearest_contact(const Triangle& triangle, Axis axis) {
  const Separation face = face_separation(triangle, axis);
  const Edges edges = edges_of(triangle, axis.center);
  const bool crosses_plane = face.distance <= 0;
  if (line_passes_inside(edges, leading_end(axis, face.normal), crosses_plane ? Vec3::sAxisY() : face.normal)) {
    return contact_on_plane(face, axis);
  }
  const Contact edge = nearest_on_edges(edges, axis);
  return edge.distance > kEpsilon ? edge : contact_on_plane(face, axis);
}

Contact nearest_contact(const Box& box, Axis axis) {
  // Most boxes stand upright, and then no point of the axis is nearer than the one closest to the top's height.
  if (horizontal(box.frame.GetAxisY()) == Vec3::sZero()) {
    const float top = box.frame.GetTranslation().GetY() + box.half_size.GetY() - axis.center.GetY();
    const Vec3 level = axis.center + Vec3(0, std::clamp(top, -axis.half_height, axis.half_height), 0);
    if (const Contact contact = nearest_to_point(box, level); contact.distance > kEpsilon) return contact;
  }

  Separation plane = face_separation(box, axis);
  if (plane.distance <= kEpsilon) plane = widest_separation(box, axis, plane);
  if (plane.distance <= kEpsilon) return contact_on_plane(plane, axis);

  const Vec3 end = leading_end(axis, plane.normal);
  Contact nearest = nearest_to_point(box, axis.center + end);
  // Nothing is nearer than a parting plane, which settles floors and most walls.
  if (nearest.distance <= plane.distance + kEpsilon) return nearest;
  nearest = nearer(nearest, nearest_to_point(box, axis.center - end));
  for (uint32_t direction = 0; direction < 3; ++direction) {
    nearest = nearer(nearest, nearest_on_edges(edges_of(box, direction, axis.center), axis));
  }
  return nearest.distance > kEpsilon ? nearest : contact_on_plane(plane, axis);
}

}  // namespace dw::physics
