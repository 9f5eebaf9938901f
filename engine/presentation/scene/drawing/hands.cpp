#include "presentation/scene/drawing/hands.h"

#include "animation/procedural/ik.h"

namespace dw {
namespace {

// In metres.
/// From the body's middle. What hangs nearer is not in a hand.
constexpr float kLeastHandOffset = 0.12F;
/// A longer item that does not hang is held up, like a blade.
constexpr float kBladeLength = 0.3F;
/// A hand that has moved this far from its rest is shown where it truly is.
constexpr float kFullSwing = 0.4F;
constexpr float kItemDistance = 0.75F;

/// `held` is in the eye's frame, which looks along -Z.
Mat44 within_reach(const CameraView& camera, const Mat44& held, const AABox& bounds) {
  const AABox box = bounds.Transformed(held);
  const float farthest = Vec3::sMax(box.mMin.Abs(), box.mMax.Abs()).Length();
  const Mat44 eye(Vec4(camera.right, 0), Vec4(camera.up, 0), Vec4(-camera.forward, 0), camera.position);
  return eye * Mat44::sScale(std::min(0.95F * kCameraRadius / farthest, 1.0F)) * held;
}

}  // namespace

std::optional<Mat44> item_in_view(const CameraView& camera, const CueSet& cues, size_t attachment, const AABox& bounds,
                                  const CueTime& time, const Gait& gait) {
  const ItemVolume rest = cues.volume(attachment, nullptr, 0);
  const Vec3 grip = cues.socket(attachment, nullptr, 0).GetTranslation();
  if (std::abs(grip.GetX()) < kLeastHandOffset || !bounds.IsValid()) return std::nullopt;
  const float side = std::copysign(1.0F, grip.GetX());

  // At rest it would be out of sight, so it is raised into the corner.
  const Vec3 axis = rest.to - rest.from;
  const Vec3 middle = (rest.from + rest.to) / 2 - grip;
  const bool is_blade = axis.Length() > kBladeLength && horizontal(middle).Length() > kBladeLength / 2;
  const Quat raise = is_blade ? Quat::sFromTo(axis, Vec3(-0.12F * side, 0.8F, -0.6F)) : Quat::sIdentity();
  const float sway = JPH::Sin(2 * kPi * gait.phase) * gait.walk;
  const Vec3 corner(side * std::min(0.62F * camera.half_width, 0.5F) + 0.012F * sway,
                    (is_blade ? -0.25F : -0.6F) * camera.half_height - 0.02F * sway * sway, -1);
  const Vec3 raised = corner * (kItemDistance + (is_blade ? 0 : rest.radius)) - raise * middle;

  Mat44 socket = cues.socket(attachment, cues.find(time.key), static_cast<Tick>(time.seconds * kTicksPerSecond));
  const Vec3 hand = socket.GetTranslation();
  const float swing = smoothstep(std::min((hand - grip).Length() / kFullSwing, 1.0F));
  const Vec3 swung = hand - Vec3(0, 0.6F, 0.3F);
  socket.SetTranslation(Vec3::sZero());
  return within_reach(
      camera, Mat44::sRotationTranslation(part_of(raise, 1 - swing), raised + (swung - raised) * swing) * socket,
      bounds);
}

Mat44 prop_in_view(const CameraView& camera, const AABox& bounds) {
  const Vec3 extent = bounds.GetExtent();
  const float front = kItemDistance + extent.GetX() / 2;
  // Its top is below the middle of the picture.
  const Vec3 center(0, -extent.GetY() - 0.45F * camera.half_height * front, -front - extent.GetZ());
  return within_reach(camera, Mat44::sTranslation(center - bounds.GetCenter()), bounds);
}

}  // namespace dw
