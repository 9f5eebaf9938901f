#pragma once

// Jolt's header-only math gives the same bits on AVX2 and on wasm SIMD. Simulation code takes its trigonometry from
// here (JPH::Sin, JPH::Cos, JPH::ATan2), never from libm.

#include <Jolt/Jolt.h>

#include <Jolt/Geometry/AABox.h>
#include <Jolt/Math/Trigonometry.h>

namespace dw {

using JPH::AABox;
using JPH::Float3;  // For storage; compute with Vec3.
using JPH::Mat44;
using JPH::Quat;
using JPH::Vec3;
using JPH::Vec4;

/// sRGB, as 0xRRGGBB.
using Color = uint32_t;

inline constexpr float kPi = JPH::JPH_PI;

inline Float3 to_float3(Vec3 vector) { return {vector.GetX(), vector.GetY(), vector.GetZ()}; }
inline Vec3 horizontal(Vec3 vector) { return {vector.GetX(), 0, vector.GetZ()}; }

inline bool is_finite(const Float3& point) {
  return std::isfinite(point.x) && std::isfinite(point.y) && std::isfinite(point.z);
}

/// From 0 to 1 as `share` is, but starting and ending gently.
inline float smoothstep(float share) { return share * share * (3 - 2 * share); }

inline Vec3 axis_lengths(const Mat44& frame) {
  return {frame.GetAxisX().Length(), frame.GetAxisY().Length(), frame.GetAxisZ().Length()};
}

/// The same direction in [-π, π], for a finite angle of any size.
inline float normalize_angle(float radians) { return std::remainder(radians, 2 * kPi); }

/// Yaw turns about +Y, counter-clockwise seen from above. Zero faces -Z.
inline Quat yaw_rotation(float yaw) { return Quat::sRotation(Vec3::sAxisY(), yaw); }

inline float yaw_toward(Vec3 way) { return JPH::ATan2(-way.GetX(), -way.GetZ()); }
inline float yaw_of(Quat rotation) { return yaw_toward(-rotation.RotateAxisZ()); }

/// Scale, then rotation, then translation.
struct Transform {
  Vec3 translation = Vec3::sZero();
  Quat rotation = Quat::sIdentity();
  Vec3 scale = Vec3::sOne();

  Mat44 matrix() const { return Mat44::sRotationTranslation(rotation, translation).PreScaled(scale); }
};

/// A rigid placement.
struct Pose {
  Vec3 position = Vec3::sZero();
  Quat rotation = Quat::sIdentity();

  Vec3 to_world(Vec3 local) const { return position + rotation * local; }
  Vec3 to_local(Vec3 world) const { return rotation.Conjugated() * (world - position); }
  Pose operator*(const Pose& local) const { return {to_world(local.position), rotation * local.rotation}; }
  Pose inverse() const { return {to_local(Vec3::sZero()), rotation.Conjugated()}; }
  Mat44 matrix() const { return Mat44::sRotationTranslation(rotation, position); }
};

}  // namespace dw
