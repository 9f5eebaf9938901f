#pragma once

#include "physics/collision.h"
#include "presentation/actors/motion_cache.h"
#include "presentation/presenter.h"

namespace dw {

/// Angles are in radians, and lengths in metres.
inline constexpr float kMinCameraPitch = -1.2F;
inline constexpr float kMaxCameraPitch = 1.45F;
inline constexpr float kMinCameraDistance = 1;
inline constexpr float kMaxCameraDistance = 14;
inline constexpr float kMinCameraAspect = 0.1F;
inline constexpr float kMaxCameraAspect = 10;
inline constexpr float kCameraFovDegrees = 55;
/// The sphere that is kept out of walls. It holds the near plane, and fits inside a traveler's capsule.
inline constexpr float kCameraRadius = 0.22F;
/// The camera turns about a point this far above the capsule's centre.
inline constexpr float kCameraPivotHeight = 0.7F;

struct CameraView {
  Vec3 position = Vec3::sZero();
  Vec3 focus = Vec3::sZero();
  /// Unit length.
  Vec3 forward = -Vec3::sAxisZ();
  Vec3 right = Vec3::sAxisX();
  Vec3 up = Vec3::sAxisY();
  /// The picture's half-extents one metre ahead.
  float half_width = 1;
  float half_height = 1;
  float near = 0;
  float far = 0;
  /// The traveler would fill the picture, or be seen from within.
  bool inside_traveler = false;
  bool is_first_person = false;
};

inline Quat look_rotation(float yaw, float pitch) {
  return yaw_rotation(yaw) * Quat::sRotation(Vec3::sAxisX(), -pitch);
}

/// A camera that nothing blocks. What is not finite takes its default.
CameraView free_camera(const FreeView& request, float far);

/// The player's camera. In third person, walls pull it in at once, and it eases back out. Where they leave too little
/// room behind the traveler, it cranes up and looks down.
class FollowCamera {
 public:
  /// A request that is out of range is clamped, and a NaN takes the default.
  CameraView update(const CameraRequest& request, const ShownPose& pose, const CollisionScene& walls, float far,
                    Millis now);

 private:
  void follow_height(float rise, Millis elapsed_ms);

  std::optional<Vec3> traveler_;
  Millis updated_at_ = 0;
  /// How far the pivot trails the traveler's height, which turns stairs into a slope.
  float height_lag_ = 0;
  float distance_ = 0;
  /// Metres by which sitting has lowered the eyes.
  float stoop_ = 0;
  /// Radians added to the pitch that is asked for.
  float crane_ = 0;
};

}  // namespace dw
