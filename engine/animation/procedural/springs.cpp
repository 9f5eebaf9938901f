#include "animation/procedural/springs.h"

#include "animation/procedural/ik.h"
#include "core/profile.h"
#include "core/time.h"

namespace dw {
namespace {

/// Seconds. A longer step overshoots.
constexpr float kMaxStep = 2 * kTickSeconds;
/// Metres. A tail that is left further behind belongs to someone who was put somewhere else.
constexpr float kMaxLag = 2;

Vec3 pushed_out(Vec3 point, float radius, Vec3 from, Vec3 to) {
  const Vec3 axis = to - from;
  const float along = axis.IsNearZero() ? 0 : std::clamp((point - from).Dot(axis) / axis.LengthSq(), 0.0F, 1.0F);
  const Vec3 nearest = from + axis * along;
  const Vec3 away = point - nearest;
  return away.LengthSq() < radius * radius ? nearest + away.NormalizedOr(Vec3::sAxisY()) * radius : point;
}

}  // namespace

void Springs::swing(const Skeleton& skeleton, float scale, float elapsed, std::span<Mat44> world) {
  DW_ZONE();
  const Anatomy& anatomy = skeleton.model().anatomy;
  const bool is_first = tails_.size() != anatomy.springs.size();
  tails_.resize(anatomy.springs.size());
  const float step = std::min(elapsed, kMaxStep);
  const float frames = step * kTicksPerSecond;

  for (size_t index = 0; index < tails_.size(); ++index) {
    const SpringJoint& joint = anatomy.springs[index];
    Tail& tail = tails_[index];
    const Mat44 center = joint.center == kNone ? Mat44::sIdentity() : world[joint.center];
    const Vec3 origin = world[joint.node].GetTranslation();
    const Vec3 rest = world[joint.node].Multiply3x3(Vec3(joint.tail));
    if (rest.IsNearZero()) continue;

    Vec3 before = is_first ? origin + rest : center * tail.position;
    // Written so that a NaN starts it over too.
    if (is_first || !((before - origin).Length() < rest.Length() + kMaxLag)) {
      before = origin + rest;
      tail.velocity = Vec3::sZero();
    }
    const Vec3 pull = (rest.Normalized() * joint.stiffness + Vec3(joint.gravity)) * scale;
    Vec3 next = before + (center.Multiply3x3(tail.velocity) * std::pow(1 - joint.drag, frames) + pull * frames) * step;
    const auto tether = [&] { next = origin + (next - origin).NormalizedOr(rest.Normalized()) * rest.Length(); };
    tether();
    for (uint64_t bits = joint.colliders; bits != 0; bits &= bits - 1) {
      const SpringCollider& collider = anatomy.colliders[std::countr_zero(bits)];
      const Mat44& frame = world[collider.node];
      next = pushed_out(next, (joint.radius + collider.radius) * scale, frame * Vec3(collider.from),
                        frame * Vec3(collider.to));
    }
    tether();

    const Mat44 to_center = joint.center == kNone ? center : center.Inversed();
    tail.position = to_center * next;
    if (step > 0) tail.velocity = to_center.Multiply3x3(next - before) / step;
    turn_nodes(world, joint.node, skeleton.ends[joint.node], Quat::sFromTo(rest, next - origin));
  }
}

}  // namespace dw
