#pragma once

#include <optional>

#include "core/math.h"

namespace dw::editor {

/// In CSS pixels from the view's top left corner.
struct Pixel {
  float x = 0;
  float y = 0;

  float distance_to(Pixel other) const { return std::hypot(x - other.x, y - other.y); }
};

struct Segment {
  Vec3 from;
  Vec3 to;
};

/// The creator's camera, which has +Y up, and the size of its picture.
struct ViewCamera {
  Vec3 position = Vec3(0, 0, 1);
  Vec3 focus = Vec3::sZero();
  float vertical_fov_degrees = 55;
  float near = 0.1F;
  float far = 1000;
  Pixel size{1, 1};

  /// What is seen at a pixel, from the near plane to the far one.
  Segment sight(Pixel pixel) const;
};

/// Finds where points of the place are in a camera's picture.
class Projection {
 public:
  explicit Projection(const ViewCamera& camera);

  /// Nothing for a point that is behind the near plane.
  std::optional<Pixel> operator()(Vec3 point) const;

 private:
  Mat44 to_camera_;
  Pixel middle_;
  float focal_pixels_;
  float near_;
};

}  // namespace dw::editor
