#include "animation/humanoid/gaits.h"

namespace dw {
namespace {

/// In legs: the ground that passes under a planted foot. More would take a crouch to reach.
constexpr float kMaxStance = 0.8F;
/// How low the hips are when a foot is that far out.
constexpr float kStanceDrop = 0.09F;
/// Of a loop. Above a half, both feet are down at times, as in a walk.
constexpr float kMaxDuty = 0.55F;

float wave(float loops) { return JPH::Cos(2 * kPi * loops); }

struct Step {
  /// Both in legs.
  float stance = 0;
  float height = 0;
  float duty = 0;
  Vec3 way;

  Posture::Foot foot_at(float phase) const {
    phase -= std::floor(phase);
    float along = stance * (0.5F - phase / duty);
    float lift = 0;
    float point = 0;
    if (phase > duty) {
      const float swung = (phase - duty) / (1 - duty);
      // It leaves and lands still going backward, so that it meets the ground gently.
      const float backward = stance * std::min((1 - duty) / duty, 1.6F);
      along = stance * (smoothstep(swung) - 0.5F) - backward * swung * (1 - swung) * (1 - 2 * swung);
      // Highest early on, as the heel kicks up.
      lift = height * JPH::Sin(kPi * swung) * (1.35F - 0.7F * swung);
      point = 260 * lift * (0.85F - swung) / (0.5F + 2 * height);
    }
    return {{way.GetX() * along, lift, way.GetZ() * along}, point};
  }
};

}  // namespace

float GaitCycle::stride(float leg) const {
  // As a pendulum, a shorter leg swings faster.
  const float loops_a_second = (0.95F + 0.14F * speed) * std::sqrt(kUsualLeg / leg);
  return speed / loops_a_second;
}

Posture GaitCycle::posture(float phase, float leg) const {
  const float legs = stride(leg) / leg;
  const float stance = std::min(kMaxDuty * legs, kMaxStance);
  // From 0 for a walk to 1 for a sprint.
  const float effort = std::clamp((speed - 1.4F) / 4.6F, 0.0F, 1.0F);
  const float bounce = std::min(effort * 3, 1.0F);
  const float radians = JPH::DegreesToRadians(direction);
  const Step step{stance, 0.13F + 0.1F * bounce + 0.2F * effort, stance / legs,
                  Vec3(JPH::Sin(radians), 0, JPH::Cos(radians))};

  // A walker vaults over the planted leg, and a runner sinks on it.
  const float rise = (0.03F - 0.06F * bounce) * (wave(2 * (phase - step.duty / 2)) - wave(step.duty));
  const float ahead = step.way.GetZ();
  // The legs turn into a sidestep, and the chest turns back.
  const float twist = 62 * step.way.GetX();
  // 1 while the left foot is in front.
  const float swing = wave(phase + 0.08F * bounce) * (ahead < -0.5F ? -0.6F : 0.45F + 0.55F * ahead);
  const float lean = (2 + 5 * bounce + 9 * effort) * std::max(ahead, -0.2F);
  const auto arm = [&](float forward) {
    return Posture::Arm{.raise = 8 + 4 * bounce,
                        .swing = forward * (20 + 8 * bounce + 22 * effort) - 10 * bounce,
                        .elbow = 20 + 55 * bounce + 10 * effort + 12 * forward,
                        .twist = 12 * bounce,
                        .fist = 0.3F + 0.6F * bounce};
  };
  return {.hips = {0.018F * (1 - bounce) * wave(phase - step.duty / 2), rise - kStanceDrop},
          .pelvis = {lean / 2, twist - 6 * swing},
          .chest = {lean / 2, (12 + 8 * effort) * swing - 0.8F * twist},
          .head = {-0.6F * lean, -(6 + 8 * effort) * swing - 0.2F * twist},
          .left = arm(-swing),
          .right = arm(swing),
          .left_foot = step.foot_at(phase),
          .right_foot = step.foot_at(phase + 0.5F),
          .planted = std::abs(twist) < 1 ? 1.0F : 0.0F};
}

}  // namespace dw
