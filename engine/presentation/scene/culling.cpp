#include "presentation/scene/culling.h"

#include <algorithm>

#include "presentation/scene/scene_plan.h"

namespace dw {
namespace {

Vec4 plane_through(Vec3 point, Vec3 normal) { return {normal, -normal.Dot(point)}; }

}  // namespace

Culler::Culler(const CameraView& view, Vec3 sun_direction)
    : planes_{plane_through(view.position, view.forward * view.half_width + view.right),
              plane_through(view.position, view.forward * view.half_width - view.right),
              plane_through(view.position, view.forward * view.half_height + view.up),
              plane_through(view.position, view.forward * view.half_height - view.up),
              plane_through(view.position + view.forward * view.near, view.forward),
              plane_through(view.position + view.forward * view.far, -view.forward)},
      focus_(view.focus),
      sunlight_(-sun_direction) {}

bool Culler::is_in_view(const AABox& bounds) const { return meets_view(bounds, Vec3::sZero()); }

bool Culler::is_seen_or_shades(const AABox& bounds) const {
  if (is_in_view(bounds)) return true;

  // Shadows fall only in a sphere about the focus: sweep the box along the light until it leaves that sphere.
  const Vec3 to_focus = focus_ - bounds.GetCenter();
  const float along = to_focus.Dot(sunlight_);
  const float reach = kShadowRadius + bounds.GetExtent().Length();
  const float half_chord_sq = reach * reach - (to_focus - sunlight_ * along).LengthSq();
  if (!(half_chord_sq >= 0)) return false;
  const float length = along + std::sqrt(half_chord_sq);
  return length > 0 && meets_view(bounds, sunlight_ * length);
}

bool Culler::meets_view(const AABox& bounds, Vec3 sweep) const {
  const Vec3 center = bounds.GetCenter();
  const Vec3 extent = bounds.GetExtent();
  return bounds.IsValid() && std::ranges::all_of(planes_, [&](Vec4 plane) {
           const Vec3 normal(plane);
           return normal.Dot(center) + plane.GetW() + normal.Abs().Dot(extent) + std::max(normal.Dot(sweep), 0.0F) >= 0;
         });
}

}  // namespace dw
