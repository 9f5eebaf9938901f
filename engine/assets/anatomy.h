#pragma once

#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "core/math.h"

namespace dw {

/// VRM's, less the eyes and the jaw. Each finger is a run of three, and the right side's follow the left's in the same
/// order. A parent comes before its children.
enum class Bone : uint8_t {
  Hips,
  Spine,
  Chest,
  UpperChest,
  Neck,
  Head,
  UpperLeg,
  LowerLeg,
  Foot,
  Toes,
  Shoulder,
  UpperArm,
  LowerArm,
  Hand,
  Thumb,
};

enum class Side : uint8_t { Left, Right };
inline constexpr Side kBothSides[] = {Side::Left, Side::Right};

inline constexpr size_t kFingers = 5;
inline constexpr size_t kBonesPerSide = 8 + 3 * kFingers;
inline constexpr size_t kBoneCount = 6 + 2 * kBonesPerSide;

/// Its index among all of them.
constexpr size_t bone(Bone which, Side side = Side::Left) {
  return std::to_underlying(which) + (side == Side::Right ? kBonesPerSide : 0);
}

/// Both count from zero: from the thumb, and from the hand.
constexpr size_t finger_bone(Side side, size_t finger, size_t joint) {
  return bone(Bone::Thumb, side) + 3 * finger + joint;
}

/// As VRM 1.0 has them: "hips", "leftUpperLeg".
std::span<const std::string_view, kBoneCount> bone_names();

/// The hips are their own.
size_t parent_bone(size_t index);

/// Whether nothing is a humanoid without it.
bool is_required_bone(size_t index);

inline constexpr size_t kMaxSpringJoints = 512;
inline constexpr size_t kMaxSpringColliders = 64;

/// A capsule in a node's frame, which swinging joints are kept out of.
struct SpringCollider {
  uint32_t node = 0;
  Float3 from{0, 0, 0};
  Float3 to{0, 0, 0};
  float radius = 0;
};

/// A node that swings, as of hair or a skirt. Its numbers are VRM's.
struct SpringJoint {
  uint32_t node = 0;
  /// The point of its frame that trails.
  Float3 tail{0, 0, 0};
  float radius = 0;
  float stiffness = 1;
  /// From 0 to 1.
  float drag = 0.5F;
  Float3 gravity{0, 0, 0};
  /// The node whose own motion it does not feel, or -1.
  int32_t center = -1;
  /// A bit for each of the model's.
  uint64_t colliders = 0;
};

/// What an expression does to one morph weight.
struct MorphBind {
  uint32_t mesh = 0;
  /// An index into that mesh's weights.
  uint32_t weight = 0;
  float amount = 0;
};

/// What makes a model a body.
struct Anatomy {
  /// A node, or -1, for each bone. Empty if none was found.
  std::vector<int32_t> bones;
  /// The file names its bones itself, and rests in a T-pose.
  bool is_vrm = false;
  std::vector<MorphBind> blink;
  /// In the order of their nodes.
  std::vector<SpringJoint> springs;
  std::vector<SpringCollider> colliders;
  /// What opens it.
  std::vector<MorphBind> mouth{};
};

}  // namespace dw
