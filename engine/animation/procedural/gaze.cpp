#include "animation/procedural/gaze.h"

#include "animation/procedural/ik.h"

namespace dw {
namespace {

/// Seconds. Much less looks like a bird.
constexpr float kEase = 0.18F;
/// The sine of the steepest look, up or down.
constexpr float kMaxSlope = 0.55F;
constexpr float kNeckShare = 0.4F;

}  // namespace

void Gaze::turn(const Skeleton& skeleton, Quat body, std::optional<Vec3> target, float elapsed,
                std::span<Mat44> world) {
  const Humanoid& humanoid = *skeleton.humanoid;
  const uint32_t head = humanoid.node(bone(Bone::Head));
  const Vec3 ahead = -Vec3::sAxisZ();
  Vec3 wanted = target ? (body.Conjugated() * (*target - world[head].GetTranslation())).NormalizedOr(ahead) : ahead;
  wanted = Vec3(wanted.GetX(), std::clamp(wanted.GetY(), -kMaxSlope, kMaxSlope), std::min(wanted.GetZ(), -kGazeCone));
  direction_ += (wanted.Normalized() - direction_) * (elapsed / (elapsed + kEase));
  if (direction_.IsClose(ahead, 1e-5F)) return;

  // A turn and then a nod, since the shortest way there would tip the head sideways.
  const Vec3 level = body * horizontal(direction_);
  Quat whole = Quat::sFromTo(level, body * direction_) * Quat::sFromTo(body * ahead, level);
  if (humanoid.has(bone(Bone::Neck))) {
    const uint32_t neck = humanoid.node(bone(Bone::Neck));
    const Quat part = part_of(whole, kNeckShare);
    turn_nodes(world, neck, skeleton.ends[neck], part);
    whole = whole * part.Conjugated();
  }
  turn_nodes(world, head, skeleton.ends[head], whole);
}

}  // namespace dw
