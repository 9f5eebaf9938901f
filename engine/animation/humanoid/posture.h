#pragma once

#include "animation/humanoid/retargeting.h"

namespace dw {

/// A pose in the words of someone who draws one. Angles are in degrees, lengths in legs, and +Z is ahead.
struct Posture {
  struct Offset {
    float left = 0;
    float up = 0;
    float ahead = 0;
  };

  struct Lean {
    float forward = 0;
    /// A turn to the left, and a tilt to the right.
    float turn = 0;
    float tilt = 0;
  };

  /// The same numbers give mirror images.
  struct Arm {
    /// From hanging, out to the side; then forward; then in across the chest.
    float raise = 7;
    float swing = 0;
    float across = 0;
    float elbow = 14;
    /// It turns a bent forearm toward the body.
    float twist = 0;
    /// Toward the thumb, which tips a held blade back.
    float wrist = 0;
    /// From 0 to 1.
    float fist = 0.3F;
  };

  /// Of the ankle, from where it stands in the T-pose. The knees follow.
  struct Foot {
    Offset at{};
    /// Toes down.
    float point = 0;
  };

  Offset hips{.up = -0.006F};
  Lean pelvis{};
  Lean chest{};
  Lean head{};
  Arm left{};
  Arm right{};
  Foot left_foot{};
  Foot right_foot{};
  /// From 0 to 1: how far the feet stay behind when the pelvis turns.
  float planted = 1;
};

Posture mix(const Posture& from, const Posture& to, float share);

/// For this body's own legs and waist, so that its feet land exactly, and its arms hang clear.
HumanPose strike_pose(const Posture& posture, const Humanoid& body);

}  // namespace dw
