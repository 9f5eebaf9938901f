#include "editor/tools/gesture.h"

#include <cmath>

#include "core/limits.h"

namespace dw::editor {
namespace {

/// Less than this is rounding, on an axis that is not being dragged.
constexpr float kUntouched = 1e-5F;
/// A drag never flattens or mirrors an object, and never makes it vanish.
constexpr float kMinFactor = 0.01F;
constexpr float kMaxFactor = 100;

float snapped(float value, float step) { return step > 0 ? std::round(value / step) * step : value; }

/// The object's own axes in the place, right-handed even if it is mirrored.
Mat44 local_axes(const Layout& layout, uint32_t object) {
  const Mat44 axes = upright_axes(layout.parent_frame(object)) * layout.placement(object).turn();
  return axes.GetDeterminant3x3() < 0 ? axes.PreScaled(Vec3(-1, 1, 1)) : axes;
}

Vec3 snap_move(const Gesture& gesture, Vec3 leader) {
  const Vec3 origin = gesture.space == Space::World ? leader : Vec3::sZero();
  Vec3 way = Vec3::sZero();
  for (uint32_t axis = 0; axis < 3; ++axis) {
    if (std::abs(gesture.amount[axis]) < kUntouched) continue;
    way.SetComponent(axis, snapped(origin[axis] + gesture.amount[axis], gesture.snap) - origin[axis]);
  }
  return way;
}

Quat snap_turn(const Gesture& gesture) {
  const float degrees = snapped(gesture.amount.Length(), gesture.snap);
  return Quat::sRotation(gesture.amount.NormalizedOr(Vec3::sAxisY()), JPH::DegreesToRadians(degrees));
}

Vec3 snap_factors(const Gesture& gesture) {
  Vec3 factors = Vec3::sOne();
  for (uint32_t axis = 0; axis < 3; ++axis) {
    const float factor = 1 + snapped(gesture.amount[axis] - 1, gesture.snap);
    const float least = gesture.snap > 0 ? std::min(gesture.snap, 1.0F) : kMinFactor;
    factors.SetComponent(axis, std::clamp(factor, least, kMaxFactor));
  }
  return factors;
}

/// What the gesture does, in the gizmo's frame.
Mat44 change_of(const Gesture& gesture, Vec3 leader) {
  if (gesture.kind == Gesture::Kind::Move) return Mat44::sTranslation(snap_move(gesture, leader));
  if (gesture.kind == Gesture::Kind::Rotate) return Mat44::sRotation(snap_turn(gesture));
  return Mat44::sScale(snap_factors(gesture));
}

/// `change` is in the place's frame. Only what the gesture is about changes, so an object in an unevenly scaled group
/// keeps its scale as it turns.
Placement changed(const Layout& layout, uint32_t object, Gesture::Kind kind, const Mat44& change) {
  Placement placement = layout.placement(object);
  const Mat44 parent = layout.parent_frame(object);
  const Vec3 position = layout.frame(object).GetTranslation();
  const Vec3 way = inverse_frame(parent).Multiply3x3(change * position - position);
  placement.set_position(to_vec3(placement.position) + way, parent);

  if (kind == Gesture::Kind::Rotate) {
    const Mat44 axes = upright_axes(parent);
    placement.set_turn(axes.Transposed3x3() * change.GetRotation() * axes * placement.turn());
  } else if (kind == Gesture::Kind::Scale) {
    const Vec3 scale = to_vec3(placement.scale) * axis_lengths(change * local_axes(layout, object));
    placement.set_scale(Vec3::sMax(scale.Abs(), Vec3::sReplicate(kMinScale)) * scale.GetSign());
  }
  return placement;
}

}  // namespace

Pose pivot_of(const Layout& layout, std::span<const uint32_t> selection, Space space) {
  const Objects outer = layout.outermost(selection);
  AABox origins;
  for (const uint32_t object : outer) origins.Encapsulate(layout.frame(object).GetTranslation());
  if (space == Space::World) return {.position = origins.GetCenter()};
  return {origins.GetCenter(), local_axes(layout, outer.back()).GetQuaternion().Normalized()};
}

std::vector<Placement> apply_gesture(const Layout& layout, std::span<const uint32_t> selection,
                                     const Gesture& gesture) {
  const Objects outer = layout.outermost(selection);
  if (outer.empty()) return {};
  const Pose pivot = pivot_of(layout, outer, gesture.kind == Gesture::Kind::Scale ? Space::Local : gesture.space);
  const Vec3 leader = layout.frame(outer.back()).GetTranslation();
  const Mat44 change = pivot.matrix() * change_of(gesture, leader) * pivot.inverse().matrix();

  std::vector<Placement> placements;
  for (const uint32_t object : outer) {
    Placement placement = changed(layout, object, gesture.kind, change);
    if (placement != layout.placement(object)) placements.push_back(std::move(placement));
  }
  return placements;
}

}  // namespace dw::editor
