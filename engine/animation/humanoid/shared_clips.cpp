#include "animation/humanoid/shared_clips.h"

namespace dw {
namespace {

using Key = SharedClip::Key;
using Arm = Posture::Arm;

/// However short it is, so that a run's brief steps keep their shape.
constexpr float kMinKeys = 40;

float wave(float loops) { return JPH::Sin(2 * kPi * loops); }

Posture idle(float phase, const Humanoid&, float) {
  const float breath = wave(2 * phase);
  const float sway = wave(phase);
  const Arm arm{.raise = 7 + breath, .swing = -2 + breath, .elbow = 16 + 2 * breath};
  return {.hips = {0.012F * sway, -0.007F + 0.002F * breath},
          .pelvis = {.tilt = 0.8F * sway},
          .chest = {1 - 1.4F * breath, 1.5F * sway, -1.2F * sway},
          .head = {breath, -1.5F * sway},
          .left = arm,
          .right = arm};
}

Posture sit(float phase, const Humanoid& body, float leg) {
  const auto height = [&](Bone which) {
    return (body.position(bone(which)).GetY() - body.floor()) / body.leg_length();
  };
  const float hip = kSeatHeight / leg + kSeatToHip;
  const float thigh = height(Bone::UpperLeg) - height(Bone::LowerLeg);
  // Short legs dangle.
  const Posture::Foot foot{{.up = std::max(hip - height(Bone::LowerLeg), 0.0F), .ahead = thigh + 0.04F}};
  const float breath = wave(phase);
  const Arm arm{.raise = 5, .swing = 14, .elbow = 48 + breath, .twist = 28};
  return {.hips = {.up = hip - height(Bone::UpperLeg)},
          .pelvis = {-4},
          .chest = {7 - 1.5F * breath},
          .head = {-2 + breath},
          .left = arm,
          .right = arm,
          .left_foot = foot,
          .right_foot = foot};
}

Posture climb(float phase, const Humanoid&, float) {
  const float reach = wave(phase);
  const auto arm = [](float up) { return Arm{.raise = 14, .swing = 98 + 38 * up, .elbow = 62 - 36 * up, .fist = 1}; };
  const auto foot = [](float up) { return Posture::Foot{{.up = 0.3F + 0.2F * up, .ahead = 0.24F}, 8}; };
  return {.hips = {0.02F * reach, 0, 0.04F},
          .chest = {4, 0, 4 * reach},
          .head = {-14},
          .left = arm(reach),
          .right = arm(-reach),
          .left_foot = foot(-reach),
          .right_foot = foot(reach)};
}

Posture fall(float phase, const Humanoid&, float) {
  const float flail = wave(phase);
  const auto arm = [](float up) {
    return Arm{.raise = 62 + 7 * up, .swing = 10, .elbow = 35, .twist = -35, .fist = 0};
  };
  return {.hips = {},
          .chest = {5},
          .head = {8},
          .left = arm(flail),
          .right = arm(-flail),
          .left_foot = {{0.03F, 0.17F + 0.03F * flail, 0.14F}, 15},
          .right_foot = {{-0.03F, 0.09F - 0.03F * flail, -0.12F}, 28}};
}

Posture dance(float phase, const Humanoid&, float) {
  const float side = wave(phase);
  const float beat = wave(4 * phase - 0.25F);
  const float pump = wave(2 * phase);
  const auto arm = [&](float up) {
    return Arm{.raise = 34 + 22 * up, .swing = 38 + 36 * up, .elbow = 92 - 16 * up + 8 * beat, .fist = 1};
  };
  return {.hips = {0.1F * side, -0.075F + 0.035F * beat},
          .pelvis = {3, 14 * pump, 6 * side},
          .chest = {3 - 3 * beat, -24 * pump, -12 * side},
          .head = {-5 * beat, 8 * pump, 7 * side},
          .left = arm(pump),
          .right = arm(-pump),
          .left_foot = {{.left = 0.07F}},
          .right_foot = {{.left = -0.07F}}};
}

Posture talk(float phase, const Humanoid& body, float leg) {
  Posture posture = idle(phase, body, leg);
  const float stress = wave(3 * phase);
  posture.head.forward += 3 * stress;
  posture.right = {
      .raise = 12, .swing = 12 + 5 * stress, .elbow = 72 + 14 * stress, .twist = -14 * wave(phase), .fist = 0.1F};
  return posture;
}

constexpr Arm kCradle{.raise = 12, .swing = 32, .elbow = 52, .twist = 6, .fist = 0.15F};
constexpr Key kCarry[] = {{0, {.chest = {-4}, .head = {4}, .left = kCradle, .right = kCradle}}};

constexpr Key kJump[] = {
    {0,
     {.hips = {},
      .chest = {6},
      .left = {.raise = 14, .swing = -20, .elbow = 40},
      .right = {.raise = 14, .swing = 25, .elbow = 60},
      .left_foot = {{0, 0.08F, 0.08F}, 25},
      .right_foot = {{0, 0.03F, -0.1F}, 35}}},
    {1,
     {.hips = {},
      .chest = {3},
      .head = {-6},
      .left = {.raise = 32, .swing = -38, .elbow = 50, .fist = 0.8F},
      .right = {.raise = 26, .swing = 62, .elbow = 75, .fist = 0.8F},
      .left_foot = {{0, 0.42F, 0.2F}, 20},
      .right_foot = {{0, 0.17F, -0.3F}, 48}}},
};

constexpr Arm kBraced{.raise = 24, .swing = 22, .elbow = 45};
constexpr Key kLand[] = {
    {0, {.hips = {.up = -0.08F}, .chest = {8}, .left = kBraced, .right = kBraced}},
    {0.3F,
     {.hips = {0, -0.26F, -0.07F}, .pelvis = {14}, .chest = {14}, .head = {-14}, .left = kBraced, .right = kBraced}},
    {1},
};

constexpr Posture waving(float elbow) {
  return {.chest = {.tilt = -4},
          .head = {.tilt = 5},
          .right = {.raise = 84, .across = 22, .elbow = elbow, .twist = -88, .fist = 0}};
}
constexpr Key kWave[] = {{0},
                         {0.18F, waving(55)},
                         {0.31F, waving(100)},
                         {0.44F, waving(50)},
                         {0.57F, waving(100)},
                         {0.7F, waving(50)},
                         {0.82F, waving(90)},
                         {1}};

constexpr Posture cheering(float height) {
  const Arm arm{.raise = 105 + 42 * height, .across = 18, .elbow = 75 - 60 * height, .twist = -80, .fist = 1};
  return {.chest = {-8 * height}, .head = {-16 * height}, .left = arm, .right = arm};
}
constexpr Key kCheer[] = {{0}, {0.2F, cheering(1)}, {0.38F, cheering(0)}, {0.55F, cheering(1)}, {0.8F, cheering(0.9F)},
                          {1}};

constexpr Posture clapping(float twist) {
  const Arm arm{.raise = 9, .swing = 30, .elbow = 84, .twist = twist, .fist = 0};
  return {.left = arm, .right = arm};
}
constexpr Key kClap[] = {{0},
                         {0.14F, clapping(8)},
                         {0.22F, clapping(46)},
                         {0.31F, clapping(16)},
                         {0.39F, clapping(46)},
                         {0.48F, clapping(16)},
                         {0.56F, clapping(46)},
                         {0.65F, clapping(16)},
                         {0.73F, clapping(46)},
                         {0.84F, clapping(14)},
                         {1}};

constexpr Posture kBowed{.hips = {0, -0.03F, -0.12F},
                         .pelvis = {30},
                         .chest = {22},
                         .head = {12},
                         .left = {.raise = 12, .swing = -12},
                         .right = {.raise = 12, .swing = 32, .elbow = 98, .twist = 72}};
constexpr Key kBow[] = {{0}, {0.35F, kBowed}, {0.62F, kBowed}, {1}};

constexpr Posture kPointing{.chest = {.turn = 14},
                            .head = {.turn = -14},
                            .right = {.raise = 4, .swing = 92, .across = -14, .elbow = 4, .fist = 0.15F}};
constexpr Key kPoint[] = {{0}, {0.2F, kPointing}, {0.78F, kPointing}, {1}};

constexpr Arm kShrugged{.raise = 20, .swing = 6, .elbow = 95, .twist = -52, .fist = 0};
constexpr Posture kShrugging{.chest = {-4}, .head = {.tilt = 13}, .left = kShrugged, .right = kShrugged};
constexpr Key kShrug[] = {{0}, {0.3F, kShrugging}, {0.65F, kShrugging}, {1}};

constexpr Key kNod[] = {{0}, {0.22F, {.head = {22}}}, {0.45F, {.head = {-4}}}, {0.7F, {.head = {20}}}, {1}};

constexpr Arm kGuard{.raise = 14, .swing = 24, .elbow = 88, .twist = 20, .fist = 1};
constexpr Key kSlash[] = {
    {0},
    {0.28F,
     {.chest = {-4, -42},
      .head = {.turn = 34},
      .left = kGuard,
      .right = {.raise = 92, .across = -8, .elbow = 62, .twist = -40, .wrist = -20, .fist = 1}}},
    {0.46F,
     {.chest = {10, 8},
      .head = {.turn = -6},
      .left = kGuard,
      .right = {.raise = 62, .across = 82, .elbow = 12, .twist = 8, .wrist = -72, .fist = 1}}},
    {0.62F,
     {.chest = {14, 44},
      .head = {.turn = -34},
      .left = {.raise = 22, .swing = -24, .elbow = 50},
      .right = {.raise = 52, .across = 112, .elbow = 24, .twist = 22, .wrist = -50, .fist = 1}}},
    {1},
};

constexpr Key kPunch[] = {
    {0},
    {0.25F,
     {.chest = {0, -24},
      .head = {.turn = 20},
      .left = kGuard,
      .right = {.raise = 18, .swing = -24, .elbow = 118, .fist = 1}}},
    {0.45F,
     {.chest = {8, 32},
      .head = {.turn = -28},
      .left = kGuard,
      .right = {.raise = 6, .swing = 94, .across = -22, .elbow = 6, .twist = 40, .wrist = -60, .fist = 1}}},
    {1},
};

constexpr Key kThrow[] = {
    {0},
    {0.3F,
     {.chest = {-10, -30},
      .head = {.turn = 26},
      .left = {.swing = 55, .elbow = 25},
      .right = {.raise = 100, .across = -12, .elbow = 95, .twist = -100, .fist = 0.8F}}},
    {0.52F,
     {.chest = {16, 24}, .head = {-10, -20}, .left = {.swing = -25}, .right = {.raise = 12, .swing = 96, .fist = 0}}},
    {1},
};

constexpr Posture drinking(float tip) {
  return {.chest = {-5 * tip},
          .head = {-24 * tip},
          .left = {.raise = 16, .swing = 52 + 24 * tip, .elbow = 118, .twist = 38, .fist = 0.7F}};
}
constexpr Key kDrink[] = {{0}, {0.28F, drinking(0)}, {0.5F, drinking(1)}, {0.72F, drinking(1)}, {1}};

constexpr Arm kFlung{.raise = 24, .swing = 14, .elbow = 40};
constexpr Key kHit[] = {{0}, {0.2F, {.chest = {-20, 10, 5}, .head = {-16}, .left = kFlung, .right = kFlung}}, {1}};

constexpr Arm kTucked{.raise = 14, .swing = 55, .elbow = 100, .twist = 25, .fist = 1};
/// Curled up, and so far round. The feet go round with the hips.
constexpr Posture rolling(float degrees, float height, float feet_up, float feet_ahead) {
  const Posture::Foot foot{{0, 1 + height + feet_up, feet_ahead}, degrees + 20};
  return {.hips = {.up = height},
          .pelvis = {degrees},
          .chest = {52},
          .head = {34},
          .left = kTucked,
          .right = kTucked,
          .left_foot = foot,
          .right_foot = foot};
}
constexpr Key kRoll[] = {
    {0, {}, 0},
    {0.16F, rolling(50, -0.3F, -0.7F, -0.35F), 0.55F},
    {0.34F, rolling(130, -0.3F, -0.05F, -0.55F), 1.45F},
    {0.5F, rolling(210, -0.55F, 0.55F, -0.1F), 2.2F},
    {0.66F, rolling(295, -0.8F, 0.2F, 0.5F), 2.8F},
    {0.8F, rolling(365, -0.62F, -0.38F, 0.2F), 3.1F},
    {1, {.pelvis = {360}, .left_foot = {.point = 360}, .right_foot = {.point = 360}}, 3.2F},
};

constexpr Arm kLimp{.raise = 48, .elbow = 24, .fist = 0.1F};
constexpr Posture kLying{.hips = {0, -0.95F, -0.3F},
                         .pelvis = {-88},
                         .head = {4, 24},
                         .left = kLimp,
                         .right = kLimp,
                         .left_foot = {{0.08F, 0.03F, 0.68F}, -70},
                         .right_foot = {{-0.08F, 0.03F, 0.56F}, -55}};
constexpr Key kCollapse[] = {
    {0},
    {0.35F,
     {.hips = {0, -0.42F, -0.18F}, .pelvis = {-12}, .chest = {22}, .head = {18}, .left = kFlung, .right = kFlung}},
    {0.8F, kLying},
    {1, kLying},
};

constexpr SharedClip kClips[] = {
    {.name = "idle", .seconds = 7, .posture = idle},
    {.name = "walk", .gait = GaitCycle{1.4F}},
    {.name = "jog", .gait = GaitCycle{3.2F}},
    {.name = "run", .gait = GaitCycle{6}},
    {.name = "walk-back", .gait = GaitCycle{1.4F, 180}},
    {.name = "jog-back", .gait = GaitCycle{3.2F, 180}},
    {.name = "walk-left", .gait = GaitCycle{1.4F, 90}},
    {.name = "jog-left", .gait = GaitCycle{3.2F, 90}},
    {.name = "walk-right", .gait = GaitCycle{1.4F, -90}},
    {.name = "jog-right", .gait = GaitCycle{3.2F, -90}},
    {"jump", 0.22F, kJump},
    {.name = "fall", .seconds = 0.9F, .posture = fall},
    {"land", 0.42F, kLand},
    {.name = "climb", .posture = climb},
    {"carry", 1, kCarry},
    {.name = "sit", .seconds = 4, .posture = sit},
    {.name = "talk", .seconds = 5, .posture = talk},
    {"wave", 1.9F, kWave},
    {"cheer", 1.6F, kCheer},
    {"clap", 1.8F, kClap},
    {.name = "dance", .seconds = 2, .posture = dance},
    {"bow", 1.9F, kBow},
    {"point", 1.7F, kPoint},
    {"shrug", 1.4F, kShrug},
    {"nod", 1, kNod},
    {"slash", 0.55F, kSlash},
    {"punch", 0.45F, kPunch},
    {"throw", 0.65F, kThrow},
    {"drink", 1.2F, kDrink},
    {"hit", 0.4F, kHit},
    {"roll", 0.7F, kRoll},
    {"collapse", 0.9F, kCollapse},
};

/// A clip that travels keeps its pace through its keys. Any other comes to rest at each.
Key key_at(std::span<const Key> keys, float phase) {
  const auto next = std::ranges::upper_bound(keys, phase, {}, &Key::at);
  if (next == keys.end()) return keys.back();
  const Key& last = *(next - 1);
  const float share = (phase - last.at) / (next->at - last.at);
  return {phase, mix(last.posture, next->posture, keys.back().travel == 0 ? smoothstep(share) : share),
          last.travel + (next->travel - last.travel) * share};
}

}  // namespace

Clip SharedClip::bake(const Skeleton& target, float scale) const {
  const Humanoid& body = *target.humanoid;
  const float leg = body.leg_length() * scale;
  // What only breathes and sways needs few.
  const float keys_per_second = std::max(kMinKeys / seconds, posture ? 0 : kBakedKeysPerSecond);
  return bake_clip(target, seconds, keys_per_second, [&](float time) {
    const float phase = time / seconds;
    if (gait) return strike_pose(gait->posture(phase, leg), body);
    if (posture) return strike_pose(posture(phase, body, leg), body);
    const Key key = key_at(keys, phase);
    HumanPose pose = strike_pose(key.posture, body);
    pose.hips += Vec3(0, 0, key.travel / leg);
    return pose;
  });
}

std::span<const SharedClip> shared_clips() { return kClips; }

std::span<const std::string_view> shared_clip_names() {
  static constexpr auto kNames = [] {
    std::array<std::string_view, std::size(kClips)> names;
    std::ranges::transform(kClips, names.begin(), &SharedClip::name);
    return names;
  }();
  return kNames;
}

}  // namespace dw
