#include "editor/scene/view_camera.h"

namespace dw::editor {
namespace {

Mat44 to_camera(const ViewCamera& camera) { return Mat44::sLookAt(camera.position, camera.focus, Vec3::sAxisY()); }

/// Pixels for each metre, one metre ahead.
float focal_pixels(const ViewCamera& camera) {
  return camera.size.y / 2 / JPH::Tan(JPH::DegreesToRadians(camera.vertical_fov_degrees) / 2);
}

}  // namespace

Segment ViewCamera::sight(Pixel pixel) const {
  const float focal = focal_pixels(*this);
  const Vec3 way =
      to_camera(*this).Multiply3x3Transposed(Vec3((pixel.x - size.x / 2) / focal, (size.y / 2 - pixel.y) / focal, -1));
  return {position + way * near, position + way * far};
}

Projection::Projection(const ViewCamera& camera)
    : to_camera_(to_camera(camera)),
      middle_{camera.size.x / 2, camera.size.y / 2},
      focal_pixels_(focal_pixels(camera)),
      near_(camera.near) {}

std::optional<Pixel> Projection::operator()(Vec3 point) const {
  const Vec3 seen = to_camera_ * point;
  const float depth = -seen.GetZ();
  if (depth < near_) return std::nullopt;
  return Pixel{middle_.x + seen.GetX() * focal_pixels_ / depth, middle_.y - seen.GetY() * focal_pixels_ / depth};
}

}  // namespace dw::editor
