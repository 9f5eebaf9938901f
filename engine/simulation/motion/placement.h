#pragma once

#include <array>

#include "core/ids.h"
#include "core/limits.h"
#include "reflect/plain.h"

namespace dw {

/// A pose as it is stored and sent.
struct Placement {
  Float3 position{0, 0, 0};
  /// A unit quaternion: x, y, z, w.
  std::array<float, 4> rotation{0, 0, 0, 1};
  /// The moving body whose frame it is in; zero for the place's.
  BodyKey support{};

  bool operator==(const Placement&) const = default;

  static Placement of(const Pose& pose, BodyKey support = {}) {
    const Quat turn = pose.rotation;
    return {to_float3(pose.position), {turn.GetX(), turn.GetY(), turn.GetZ(), turn.GetW()}, support};
  }
  Pose pose() const { return {Vec3(position), Quat(rotation[0], rotation[1], rotation[2], rotation[3])}; }

  /// It is finite, within the world and not scaled.
  bool is_valid() const {
    return is_finite(position) && Vec3(position).Abs().ReduceMax() <= kMaxActorCoordinate &&
           pose().rotation.IsNormalized(1e-3F);
  }
};

template <>
inline constexpr bool kIsPlain<Placement> = true;

}  // namespace dw
