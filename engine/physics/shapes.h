#pragma once

// An upright capsule against one convex shape. Overlaps and casts both come from the shape's distance to the capsule's
// axis, which has a closed form because that axis is vertical.

#include <optional>

#include "physics/collision.h"

namespace dw::physics {

struct Triangle {
  Vec3 a, b, c;
  /// Unit length, toward the side from which the corners run counter-clockwise.
  Vec3 normal;

  static Triangle from_corners(Vec3 a, Vec3 b, Vec3 c) {
    return {.a = a, .b = b, .c = c, .normal = (b - a).Cross(c - a).NormalizedOr(Vec3::sAxisY())};
  }

  AABox bounds() const { return {Vec3::sMin(Vec3::sMin(a, b), c), Vec3::sMax(Vec3::sMax(a, b), c)}; }
};

struct Box {
  /// Unit axes and the centre.
  Mat44 frame;
  Vec3 half_size;

  /// What a transform without shear makes of the cube from -0.5 to 0.5.
  static Box from_transform(const Mat44& transform);

  AABox bounds() const { return AABox(-half_size, half_size).Transformed(frame); }
};

/// The axis of an upright capsule.
struct Axis {
  Vec3 center;
  float half_height;
};

/// A plane that touches a shape and has all of the shape behind it.
struct Separation {
  /// From the plane to the nearest point of the axis. Negative when the axis reaches behind the plane.
  float distance;
  Vec3 normal;
};

struct Contact : Separation {
  /// On the shape, unless the axis pierces it.
  Vec3 point;
};

/// The plane of the face that best parts the shape from the axis. Cheap, and never farther than the shape itself.
Separation face_separation(const Triangle& triangle, Axis axis);
Separation face_separation(const Box& box, Axis axis);

/// The shape's nearest point. An axis that pierces a box leaves by the shortest way, and a triangle by its normal.
Contact nearest_contact(const Triangle& triangle, Axis axis);
Contact nearest_contact(const Box& box, Axis axis);

/// A cast stops this close to a surface, in metres. Much less is lost in rounding, and the cast runs out of iterations.
inline constexpr float kCastTolerance = 2e-5F;
/// A move that nears a surface by less than this, in metres, runs along it. At zero, rounding makes slides stick.
inline constexpr float kMinApproach = 1e-5F;
/// Only a graze takes more than five. A cast that uses them all reports a hit a little early.
inline constexpr int kMaxCastIterations = 16;

/// Where the capsule first touches the shape, if that is before the fraction `limit` of its displacement.
///
/// The distance to a convex shape is a convex function of the fraction, so Newton's method never steps past the first
/// touch, and a capsule that has stopped approaching never will again.
template <typename Shape>
std::optional<Hit> cast_against(const Shape& shape, Capsule capsule, Vec3 center, Vec3 displacement, float limit) {
  float fraction = 0;
  const auto advance_to = [&](const Separation& plane) {
    const float approach = -plane.normal.Dot(displacement);
    if (approach <= kMinApproach) return false;
    fraction += std::max(plane.distance - capsule.radius, 0.0F) / approach;
    return fraction < limit;
  };

  const Separation face = face_separation(shape, {center, capsule.half_height});
  if (face.distance > capsule.radius && !advance_to(face)) return std::nullopt;
  for (int iteration = 1;; ++iteration) {
    const Contact contact = nearest_contact(shape, {center + displacement * fraction, capsule.half_height});
    if (!advance_to(contact)) return std::nullopt;
    if (contact.distance - capsule.radius <= kCastTolerance || iteration == kMaxCastIterations) {
      return Hit{.fraction = fraction, .point = contact.point, .normal = contact.normal};
    }
  }
}

}  // namespace dw::physics
