#pragma once

#include <span>

#include "presentation/camera.h"
#include "presentation/scene/detail.h"

namespace dw {

/// A bit for the view, and then one for each cascade.
using Passes = uint8_t;
inline constexpr size_t kMaxPasses = 1 + kMaxCascades;
inline constexpr Passes kViewPass = 1;
inline constexpr Passes kAllPasses = (1 << kMaxPasses) - 1;

/// One of the sun's shadow maps. It covers a cylinder along the sunlight.
struct Cascade {
  /// From the place to the map, where X and Y run from -1 to 1, and Z from 0 to 1 away from the sun.
  Mat44 projection = Mat44::sIdentity();
  /// The middle of its sunward end. In metres, like the rest, and in a frame whose +Z points at the sun.
  Vec3 top = Vec3::sZero();
  float radius = 0;
  float depth = 0;
  float texel = 0;
};

/// Decides which passes something can affect. It may keep what does not, but never drops what does.
class Culler {
 public:
  /// `sun_direction` points at the sun.
  Culler(const CameraView& view, Vec3 sun_direction, const Detail& detail);

  std::span<const Cascade> cascades() const { return std::span(cascades_).first(cascade_count_); }

  Passes passes_of(const AABox& bounds, Passes among = kAllPasses) const;
  /// W is the radius.
  Passes passes_of(Vec4 sphere, Passes among) const {
    return classify(Vec3(sphere), sphere.SplatW(), sphere.GetW(), among);
  }
  bool is_in_view(const AABox& bounds) const { return passes_of(bounds, kViewPass) != 0; }
  /// Whether it is in view, or its shadow can be.
  bool is_seen_or_shades(const AABox& bounds) const { return passes_of(bounds) != 0; }

  /// Metres by which a point lies beyond the side or the end of the view that it is furthest from. Negative within.
  float distance_outside(Vec3 point) const {
    return std::max(-inside_sides(point).ReduceMin(), forward_.Dot(point - eye_) - far_);
  }

 private:
  /// Metres inside each of the view's four sides.
  Vec4 inside_sides(Vec3 point) const {
    const Vec3 from_eye = point - eye_;
    return sides_x_ * from_eye.GetX() + sides_y_ * from_eye.GetY() + sides_z_ * from_eye.GetZ();
  }
  /// `spread` is how far it extends toward each side.
  Passes classify(Vec3 center, Vec4 spread, float radius, Passes among) const;

  Vec3 eye_;
  Vec3 forward_;
  float far_;
  /// The sides' inward normals.
  Vec4 sides_x_;
  Vec4 sides_y_;
  Vec4 sides_z_;
  /// How much further inside each side a shadow gets with each metre. Never negative.
  Vec4 shadow_gain_;
  Mat44 to_sun_frame_;
  std::array<Cascade, kMaxCascades> cascades_;
  uint32_t cascade_count_;
};

}  // namespace dw
