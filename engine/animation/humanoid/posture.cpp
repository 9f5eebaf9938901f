#include "animation/humanoid/posture.h"

#include "animation/procedural/ik.h"

namespace dw {
namespace {

/// Degrees. No waist holds the arms out further.
constexpr float kMaxSpread = 32;

Quat about(Vec3 axis, float degrees) { return Quat::sRotation(axis, JPH::DegreesToRadians(degrees)); }
Quat about_x(float degrees) { return about(Vec3::sAxisX(), degrees); }
Quat about_y(float degrees) { return about(Vec3::sAxisY(), degrees); }
Quat about_z(float degrees) { return about(Vec3::sAxisZ(), degrees); }

Quat turn_of(const Posture::Lean& lean, float share = 1) {
  return about_y(lean.turn * share) * about_x(lean.forward * share) * about_z(lean.tilt * share);
}

Vec3 vector_of(const Posture::Offset& offset) { return {offset.left, offset.up, offset.ahead}; }

/// Degrees by which a hanging arm must stand off, to clear the waist.
float spread_of(const Humanoid& body) {
  const Vec3 shoulder = body.position(bone(Bone::UpperArm)) - body.position(bone(Bone::Hips));
  const float angle = JPH::ATan2(body.girth() - shoulder.GetX(), shoulder.GetY());
  return std::clamp(JPH::RadiansToDegrees(angle), 0.0F, kMaxSpread);
}

/// Each turn is still in its parent's frame.
void pose_arm(const Posture::Arm& arm, Side side, float spread, HumanPose& pose) {
  const auto put = [&](size_t index, Quat left) {
    pose.turns[index] = side == Side::Left ? left : Quat(left.GetX(), -left.GetY(), -left.GetZ(), left.GetW());
  };
  const float raise = arm.raise + spread * std::max(1 - arm.raise / 90, 0.0F);
  put(bone(Bone::UpperArm, side),
      about_y(-arm.across) * about_x(-arm.swing) * about_z(raise - 90) * about_x(arm.twist));
  put(bone(Bone::LowerArm, side), about_y(-arm.elbow));
  put(bone(Bone::Hand, side), about_y(-arm.wrist));
  for (size_t joint = 0; joint < 3; ++joint) {
    put(finger_bone(side, 0, joint), about_y(20 * arm.fist));
    for (size_t finger = 1; finger < kFingers; ++finger) put(finger_bone(side, finger, joint), about_z(-75 * arm.fist));
  }
}

void pose_leg(const Posture& posture, Side side, const Humanoid& body, HumanPose& pose) {
  const Posture::Foot& foot = side == Side::Left ? posture.left_foot : posture.right_foot;
  const Quat pelvis = pose.turns[bone(Bone::Hips)];
  const Quat heading = about_y(posture.pelvis.turn * (1 - posture.planted));
  const Vec3 hips = body.position(bone(Bone::Hips));
  const auto joint = [&](Bone which) { return body.position(bone(which, side)) - hips; };

  const Vec3 target = heading * joint(Bone::Foot) + (vector_of(foot.at) - pose.hips) * body.leg_length();
  const Vec3 root = pelvis * joint(Bone::UpperLeg);
  const Quat carried = heading * about_x(posture.pelvis.forward);
  const auto hanging = [&](Bone which) { return root + carried * (joint(which) - joint(Bone::UpperLeg)); };
  // A knee is a hinge, whose axis lies across the body.
  const Vec3 bend = (target - root).Cross(heading * Vec3::sAxisX());
  const auto [upper, lower] = solve_limb(root, hanging(Bone::LowerLeg), hanging(Bone::Foot), target, bend);
  pose.turns[bone(Bone::UpperLeg, side)] = upper * carried;
  pose.turns[bone(Bone::LowerLeg, side)] = lower * upper * carried;
  pose.turns[bone(Bone::Foot, side)] = pose.turns[bone(Bone::Toes, side)] = heading * about_x(foot.point);
}

}  // namespace

Posture mix(const Posture& from, const Posture& to, float share) {
  using Numbers = std::array<float, sizeof(Posture) / sizeof(float)>;
  auto mixed = std::bit_cast<Numbers>(from);
  const auto other = std::bit_cast<Numbers>(to);
  for (size_t i = 0; i < mixed.size(); ++i) mixed[i] += (other[i] - mixed[i]) * share;
  return std::bit_cast<Posture>(mixed);
}

HumanPose strike_pose(const Posture& posture, const Humanoid& body) {
  HumanPose pose{vector_of(posture.hips)};
  pose.turns.fill(Quat::sIdentity());
  pose.turns[bone(Bone::Hips)] = turn_of(posture.pelvis);
  pose.turns[bone(Bone::Spine)] = pose.turns[bone(Bone::Chest)] = turn_of(posture.chest, 0.5F);
  pose.turns[bone(Bone::Neck)] = pose.turns[bone(Bone::Head)] = turn_of(posture.head, 0.5F);
  const float spread = spread_of(body);
  pose_arm(posture.left, Side::Left, spread, pose);
  pose_arm(posture.right, Side::Right, spread, pose);
  for (size_t index = 1; index < kBoneCount; ++index)
    pose.turns[index] = pose.turns[parent_bone(index)] * pose.turns[index];
  for (const Side side : kBothSides) pose_leg(posture, side, body, pose);
  return pose;
}

}  // namespace dw
