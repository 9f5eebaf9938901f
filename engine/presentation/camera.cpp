#include "presentation/camera.h"

#include <algorithm>

#include "physics/motor.h"
#include "presentation/motion_cache.h"

namespace dw {
namespace {

/// Time constants: a lag falls to about a third in this time.
constexpr Millis kHeightEaseMs = 110;
constexpr Millis kDistanceEaseMs = 250;

// In metres.
constexpr float kMaxHeightLag = 0.6F;
constexpr float kNearPlane = 0.1F;
constexpr float kNearPlaneClearance = 0.02F;
/// From the capsule's axis. A cloak reaches past the capsule.
constexpr float kInsideTraveler = 0.6F;

static_assert(kCameraRadius < kTravelerCapsule.radius);

CameraRequest clamped(const CameraRequest& request) {
  const CameraRequest usual;
  const auto clamp = [](float value, float fallback, float low, float high) {
    return std::isnan(value) ? fallback : std::clamp(value, low, high);
  };
  return {
      .yaw = std::isfinite(request.yaw) ? normalize_angle(request.yaw) : usual.yaw,
      .pitch = clamp(request.pitch, usual.pitch, kMinCameraPitch, kMaxCameraPitch),
      .distance = clamp(request.distance, usual.distance, kMinCameraDistance, kMaxCameraDistance),
      .aspect = clamp(request.aspect, usual.aspect, kMinCameraAspect, kMaxCameraAspect),
  };
}

/// All but where the camera stands.
CameraView aim(const CameraRequest& request, float far) {
  const Quat rotation = yaw_rotation(request.yaw) * Quat::sRotation(Vec3::sAxisX(), -request.pitch);
  const float half_height = JPH::Tan(JPH::DegreesToRadians(kCameraFovDegrees) / 2);
  const float half_width = half_height * request.aspect;
  const float corner_distance = Vec3(half_width, half_height, 1).Length();
  return {
      .forward = -rotation.RotateAxisZ(),
      .right = rotation.RotateAxisX(),
      .up = rotation.RotateAxisY(),
      .half_width = half_width,
      .half_height = half_height,
      .near = std::min(kNearPlane, (kCameraRadius - kNearPlaneClearance) / corner_distance),
      .far = far,
  };
}

float free_fraction(const CollisionScene& walls, float radius, Vec3 from, Vec3 displacement) {
  const std::optional<Hit> hit = cast_capsule(walls, {.radius = radius}, from, displacement);
  return hit ? hit->fraction : 1;
}

float remaining_after(Millis elapsed_ms, Millis ease_ms) { return std::exp(static_cast<float>(-elapsed_ms / ease_ms)); }

bool is_inside_traveler(Vec3 from_center) {
  const float along_axis = std::clamp(from_center.GetY(), -kTravelerCapsule.half_height, kCameraPivotHeight);
  return (from_center - Vec3(0, along_axis, 0)).Length() < kInsideTraveler;
}

}  // namespace

CameraView FollowCamera::update(const CameraRequest& request, Vec3 traveler, const CollisionScene& walls, float far,
                                Millis now) {
  const CameraRequest wanted = clamped(request);
  const Millis elapsed_ms = now - updated_at_;
  if (traveler_ && (traveler - *traveler_).Length() <= kMaxSampleJump) {
    follow_height(traveler.GetY() - traveler_->GetY(), elapsed_ms);
  } else {
    height_lag_ = 0;
    distance_ = wanted.distance;
  }
  traveler_ = traveler;
  updated_at_ = now;

  // The capsule's centre is known to be free, so the camera reaches its place from there: up, then back. The first
  // sphere is the wider one, or the second would start out scraping a low ceiling.
  const Vec3 lift(0, kCameraPivotHeight + height_lag_, 0);
  const float lift_radius = (kCameraRadius + kTravelerCapsule.radius) / 2;
  const Vec3 pivot = traveler + lift * free_fraction(walls, lift_radius, traveler, lift);

  CameraView view = aim(wanted, far);
  const float room = wanted.distance * free_fraction(walls, kCameraRadius, pivot, -view.forward * wanted.distance);
  distance_ = room - std::max(room - distance_, 0.0F) * remaining_after(elapsed_ms, kDistanceEaseMs);
  view.position = pivot - view.forward * distance_;
  view.focus = view.position + view.forward * std::max(distance_, kMinCameraDistance);
  view.inside_traveler = is_inside_traveler(view.position - traveler);
  return view;
}

/// Exact for a steady rise, so the frame rate does not change the lag.
void FollowCamera::follow_height(float rise, Millis elapsed_ms) {
  const auto eases = static_cast<float>(elapsed_ms / kHeightEaseMs);
  const float rise_left = eases > 0 ? -std::expm1(-eases) / eases : 1;
  height_lag_ = height_lag_ * remaining_after(elapsed_ms, kHeightEaseMs) - rise * rise_left;
  height_lag_ = std::clamp(height_lag_, -kMaxHeightLag, kMaxHeightLag);
}

}  // namespace dw
