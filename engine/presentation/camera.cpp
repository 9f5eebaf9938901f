#include "presentation/camera.h"

#include <algorithm>
#include <limits>

#include "physics/motor.h"
#include "presentation/animation/easing.h"

namespace dw {
namespace {

/// Time constants: a lag falls to about a third in this time.
constexpr Millis kHeightEaseMs = 110;
constexpr Millis kDistanceEaseMs = 250;
constexpr Millis kCraneEaseMs = 180;

// In metres.
constexpr float kMaxHeightLag = 0.6F;
constexpr float kNearPlane = 0.1F;
/// What is held lies within kCameraRadius.
constexpr float kFirstPersonNearPlane = 0.025F;
constexpr float kSeatedStoop = 0.3F;
constexpr float kNearPlaneClearance = 0.02F;
/// From the capsule's axis. A cloak reaches past the capsule.
constexpr float kInsideTraveler = 0.6F;
constexpr float kLeastClearance = kInsideTraveler + 0.02F;
/// With less room behind it than this, the traveler fills too much of the picture.
constexpr float kComfortableDistance = 1.2F;

/// Radians. Steep enough to rise along a wall that the traveler leans on.
constexpr float kMaxCranePitch = 1.53F;
constexpr int kCraneSteps = 12;
constexpr int kCraneRefinements = 6;
/// A free camera stops this short of looking straight up or down, where +Y could not be up.
constexpr float kMaxFreePitch = kPi / 2 - 1e-3F;
/// A free camera sees this many times as far as its focus, whatever the fog.
constexpr float kFreeFarOverFocus = 4;

static_assert(kCameraRadius < kTravelerCapsule.radius);

CameraRequest clamped(const CameraRequest& request) {
  const CameraRequest usual;
  const auto clamp = [](float value, float fallback, float low, float high) {
    return std::isnan(value) ? fallback : std::clamp(value, low, high);
  };
  return {
      .yaw = std::isfinite(request.yaw) ? normalize_angle(request.yaw) : usual.yaw,
      .pitch = clamp(request.pitch, usual.pitch, request.is_first_person ? -kMaxCameraPitch : kMinCameraPitch,
                     kMaxCameraPitch),
      .distance = clamp(request.distance, usual.distance, kMinCameraDistance, kMaxCameraDistance),
      .aspect = clamp(request.aspect, usual.aspect, kMinCameraAspect, kMaxCameraAspect),
  };
}

/// All but where the camera stands.
CameraView aim(const CameraRequest& request, float far) {
  const Quat rotation = look_rotation(request.yaw, request.pitch);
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

/// What the camera swings on.
struct Boom {
  const CollisionScene& walls;
  Vec3 traveler;
  Vec3 pivot;
  CameraRequest wanted;

  Vec3 backward(float pitch) const { return look_rotation(wanted.yaw, pitch).RotateAxisZ(); }

  /// How far back the camera can go.
  float room(float pitch) const {
    return wanted.distance * free_fraction(walls, kCameraRadius, pivot, backward(pitch) * wanted.distance);
  }

  /// How far from the traveler's axis it would be.
  float clearance(float pitch, float distance) const {
    const Vec3 from_center = pivot + backward(pitch) * distance - traveler;
    const float along_axis = std::clamp(from_center.GetY(), -kTravelerCapsule.half_height, kCameraPivotHeight);
    return (from_center - Vec3(0, along_axis, 0)).Length();
  }
};

/// The least pitch from `lowest` up at which `measure` reaches `enough`.
template <class Measure>
std::optional<float> least_pitch(float lowest, float enough, Measure measure) {
  if (measure(lowest) >= enough) return lowest;
  const float step = (kMaxCranePitch - lowest) / kCraneSteps;
  for (int count = 1; count <= kCraneSteps; ++count) {
    float pitch = lowest + step * static_cast<float>(count);
    if (measure(pitch) < enough) continue;
    float stride = step;
    for (int refinement = 0; refinement < kCraneRefinements; ++refinement) {
      stride /= 2;
      if (measure(pitch - stride) >= enough) pitch -= stride;
    }
    return pitch;
  }
  return std::nullopt;
}

/// The pitch to ease toward. A low ceiling may allow no more than the room that there is overhead.
float comfortable_pitch(const Boom& boom) {
  const auto room = [&](float pitch) { return boom.room(pitch); };
  const float enough = std::min(kComfortableDistance, boom.wanted.distance);
  if (room(boom.wanted.pitch) >= enough) return boom.wanted.pitch;
  return least_pitch(boom.wanted.pitch, std::min(enough, room(kMaxCranePitch)), room).value_or(boom.wanted.pitch);
}

}  // namespace

CameraView free_camera(const FreeView& request, float far) {
  const FreeView usual;
  const bool is_usable = is_finite(to_float3(request.position)) && is_finite(to_float3(request.focus));
  const Vec3 position = is_usable ? request.position : usual.position;
  const Vec3 sight = (is_usable ? request.focus : usual.focus) - position;
  const float distance = std::max(sight.Length(), kNearPlane);

  CameraRequest aimed = clamped({.yaw = yaw_toward(sight), .aspect = request.aspect});
  aimed.pitch = std::clamp(std::atan2(-sight.GetY(), horizontal(sight).Length()), -kMaxFreePitch, kMaxFreePitch);
  CameraView view = aim(aimed, std::max(far, distance * kFreeFarOverFocus));
  view.position = position;
  view.focus = position + view.forward * distance;
  return view;
}

CameraView FollowCamera::update(const CameraRequest& request, const ShownPose& pose, const CollisionScene& walls,
                                float far, Millis now) {
  const Vec3 traveler = pose.position;
  CameraRequest wanted = clamped(request);
  const bool is_cut = !traveler_ || (traveler - *traveler_).Length() > kMaxSampleJump;
  const Millis elapsed_ms = is_cut ? std::numeric_limits<Millis>::infinity() : now - updated_at_;
  follow_height(is_cut ? 0 : traveler.GetY() - traveler_->GetY(), elapsed_ms);
  traveler_ = traveler;
  updated_at_ = now;

  // The capsule's centre is known to be free, so the camera reaches its place from there: up, then back. The first
  // sphere is the wider one, or the second would start out scraping a low ceiling.
  const float stoop = request.is_first_person && pose.locomotion.is_sitting ? kSeatedStoop : 0;
  stoop_ = stoop + (stoop_ - stoop) * remaining_after(elapsed_ms, kHeightEaseMs);
  const Vec3 lift(0, kCameraPivotHeight + height_lag_ - stoop_, 0);
  const float lift_radius = (kCameraRadius + kTravelerCapsule.radius) / 2;
  const Boom boom{walls, traveler, traveler + lift * free_fraction(walls, lift_radius, traveler, lift), wanted};

  if (request.is_first_person) {
    distance_ = crane_ = 0;
    CameraView view = aim(wanted, far);
    view.position = boom.pivot;
    view.focus = view.position + view.forward * kMinCameraDistance;
    view.near = kFirstPersonNearPlane;
    view.inside_traveler = view.is_first_person = true;
    return view;
  }

  // The crane eases, except where that would leave the camera inside the traveler.
  const float comfortable = comfortable_pitch(boom) - wanted.pitch;
  crane_ = comfortable + (crane_ - comfortable) * remaining_after(elapsed_ms, kCraneEaseMs);
  const auto clearance = [&](float pitch) { return boom.clearance(pitch, boom.room(pitch)); };
  const float eased = std::min(wanted.pitch + crane_, kMaxCranePitch);
  const float pitch = least_pitch(eased, kLeastClearance, clearance).value_or(eased);
  crane_ = pitch - std::exchange(wanted.pitch, pitch);

  const float room = boom.room(pitch);
  distance_ = room - std::max(room - distance_, 0.0F) * remaining_after(elapsed_ms, kDistanceEaseMs);
  while (distance_ < room && boom.clearance(pitch, distance_) < kLeastClearance) {
    distance_ = std::min(distance_ + kNearPlaneClearance, room);
  }

  CameraView view = aim(wanted, far);
  view.position = boom.pivot - view.forward * distance_;
  view.focus = view.position + view.forward * std::max(distance_, kMinCameraDistance);
  view.inside_traveler = boom.clearance(pitch, distance_) < kInsideTraveler;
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
