#include "presentation/scene/drawing/culling.h"

namespace dw {
namespace {

/// Metres toward the sun, beyond a cascade, in which something tall still casts into it.
constexpr float kCasterReach = 80;
/// Of its radius. A cascade lies this far ahead of the focus, since what is behind the camera needs no shadows.
constexpr float kCascadeLead = 0.5F;
/// Of its radius. Within this, the shader of web/render/effects/sun.ts reads no later cascade.
constexpr float kCascadeCore = 0.8F;

Mat44 sun_frame(Vec3 sun_direction) {
  const Vec3 across = sun_direction.GetNormalizedPerpendicular();
  return Mat44(Vec4(across, 0), Vec4(sun_direction.Cross(across), 0), Vec4(sun_direction, 0), Vec3::sZero())
      .Transposed3x3();
}

Cascade cascade_around(Vec3 center, float radius, float bottom, uint32_t texels, const Mat44& to_sun_frame) {
  const float texel = 2 * radius / static_cast<float>(texels);
  // A map that moves only by whole texels samples the place at the same points, so edges do not shimmer.
  for (uint32_t axis = 0; axis < 2; ++axis) center.SetComponent(axis, std::round(center[axis] / texel) * texel);
  const Vec3 top = center + Vec3(0, 0, radius + kCasterReach);
  const float depth = top.GetZ() - bottom;
  const Vec3 scale(1 / radius, 1 / radius, -1 / depth);
  return {to_sun_frame.PostTranslated(-top).PostScaled(scale), top, radius, depth, texel};
}

bool are_all_inside(Vec4 distances) { return Vec4::sGreaterOrEqual(distances, Vec4::sZero()).TestAllTrue(); }

}  // namespace

Culler::Culler(const CameraView& view, Vec3 sun_direction, const Detail& detail)
    : eye_(view.position),
      forward_(view.forward),
      far_(view.far),
      to_sun_frame_(sun_frame(sun_direction)),
      cascade_count_(detail.cascade_count) {
  const auto side = [&](float half_extent, Vec3 inward) {
    return Vec4((view.forward * (half_extent * detail.overscan) + inward).Normalized(), 0);
  };
  const Mat44 sides = Mat44(side(view.half_width, view.right), side(view.half_width, -view.right),
                            side(view.half_height, view.up), side(view.half_height, -view.up))
                          .Transposed();
  sides_x_ = sides.GetColumn4(0);
  sides_y_ = sides.GetColumn4(1);
  sides_z_ = sides.GetColumn4(2);
  shadow_gain_ = Vec4::sMax(sides * Vec4(-sun_direction, 0), Vec4::sZero());
  if (cascade_count_ == 0) return;
  const auto center_of = [&](float radius) {
    return to_sun_frame_ * (view.focus + horizontal(view.forward) * (kCascadeLead * radius));
  };
  // All end where the last does, so that a shadow in the core of one never runs on into the next.
  const float outermost = detail.cascade_radii[cascade_count_ - 1];
  const float bottom = center_of(outermost).GetZ() - outermost;
  for (uint32_t index = 0; index < cascade_count_; ++index) {
    const float radius = detail.cascade_radii[index];
    cascades_[index] = cascade_around(center_of(radius), radius, bottom, detail.shadow_map_size, to_sun_frame_);
  }
}

Passes Culler::passes_of(const AABox& bounds, Passes among) const {
  if (!bounds.IsValid()) return 0;
  const Vec3 extent = bounds.GetExtent();
  const Vec4 spread = sides_x_.Abs() * extent.GetX() + sides_y_.Abs() * extent.GetY() + sides_z_.Abs() * extent.GetZ();
  return classify(bounds.GetCenter(), spread, extent.Length(), among);
}

Passes Culler::classify(Vec3 center, Vec4 spread, float radius, Passes among) const {
  const Vec4 inside = inside_sides(center) + spread;
  Passes passes = are_all_inside(inside) && forward_.Dot(center - eye_) - radius <= far_ ? kViewPass : 0;
  if (among == kViewPass) return passes;

  const Vec3 under_sun = to_sun_frame_.Multiply3x3(center);
  for (uint32_t index = 0; index < cascade_count_; ++index) {
    const Cascade& cascade = cascades_[index];
    const Vec3 offset = under_sun - cascade.top;
    const float aside = std::sqrt(JPH::Square(offset.GetX()) + JPH::Square(offset.GetY()));
    // As far as its shadow can fall before it leaves the cascade.
    const float length = offset.GetZ() + cascade.depth + radius;
    if (aside <= cascade.radius + radius && length >= 0 && offset.GetZ() <= radius &&
        are_all_inside(inside + shadow_gain_ * length))
      passes |= 2 << index;
    if (aside + radius <= kCascadeCore * cascade.radius) break;
  }
  return passes & among;
}

}  // namespace dw
