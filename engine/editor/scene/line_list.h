#pragma once

#include <vector>

#include "content/content.h"

namespace dw::editor {

/// Coloured lines, to be drawn over a place.
class LineList {
 public:
  /// Further ones are left out.
  static constexpr size_t kMaxLines = 150'000;

  /// Two for each line.
  std::span<const Float3> ends() const { return ends_; }
  /// One for each line.
  std::span<const Color> colors() const { return colors_; }
  bool is_full() const { return colors_.size() == kMaxLines; }

  /// Of what is drawn from now on.
  void set_color(Color color) { color_ = color; }

  void line(Vec3 from, Vec3 to);
  void arrow(Vec3 from, Vec3 to);
  void box(const Mat44& frame, const AABox& box);
  /// `u` and `v` are two radii at right angles.
  void circle(Vec3 centre, Vec3 u, Vec3 v);
  void sphere(Vec3 centre, float radius);
  /// A ring on the ground, with an arrow for a facing.
  void footprint(Vec3 feet, float yaw);

 private:
  std::vector<Float3> ends_;
  std::vector<Color> colors_;
  Color color_ = 0xFFFFFF;
};

}  // namespace dw::editor
