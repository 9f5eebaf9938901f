#pragma once

#include <array>

#include "presentation/camera.h"

namespace dw {

/// Decides what can affect the picture. It may keep what does not, but never drops what does.
class Culler {
 public:
  /// `sun_direction` points at the sun.
  Culler(const CameraView& view, Vec3 sun_direction);

  bool is_in_view(const AABox& bounds) const;

  /// Whether it is in view, or its shadow can be.
  bool is_seen_or_shades(const AABox& bounds) const;

 private:
  /// Whether the box touches the view anywhere along `sweep`.
  bool meets_view(const AABox& bounds, Vec3 sweep) const;

  /// Normals point inward and need no unit length; W is the constant.
  std::array<Vec4, 6> planes_;
  Vec3 focus_;
  Vec3 sunlight_;
};

}  // namespace dw
