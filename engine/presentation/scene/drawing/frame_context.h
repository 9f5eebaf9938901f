#pragma once

#include "presentation/actors/cast.h"
#include "presentation/actors/nameplates.h"
#include "presentation/audio/soundscape.h"
#include "presentation/scene/drawing/culling.h"

namespace dw {

inline AABox placed(const AABox& bounds, const Mat44& owner) {
  return bounds.IsValid() ? bounds.Transformed(owner) : bounds;
}

/// In seconds.
struct AnimationTime {
  /// By the room's clock, so that everyone sees an object alike.
  double objects = 0;
  /// By the viewer's, so that travelers go on breathing while the room is out of reach.
  double travelers = 0;
  /// As for pictures that are to be compared.
  bool is_fixed = false;
};

/// One frame in the making.
struct FrameContext {
  const CameraView& camera;
  const Culler& culler;
  /// Where the player is. Who is nearest to it comes first.
  Vec3 center;
  AnimationTime time;
  DrawList& list;
  Nameplates& nameplates;
  Soundscape& sounds;
  Cast& cast;

  void shine(std::span<const Light> lights, const Mat44& owner) const {
    for (const Light& light : lights) list.add_light(light.placed(owner));
  }

  void label(const Nameplates::Bearer& bearer, Vec3 top) const {
    nameplates.offer(camera, bearer, top, (top - center).LengthSq());
  }
};

}  // namespace dw
