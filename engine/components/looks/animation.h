#pragma once

#include "components/looks/piece.h"
#include "components/object_frame.h"

namespace dw {

struct Animation {
  /// Of the model that is the object's first piece.
  std::optional<uint32_t> clip;
  float speed = 1;
  /// In the object's frame: radians a second, metres and radians.
  Vec3 spin = Vec3::sZero();
  Vec3 bob = Vec3::sZero();
  Vec3 sway = Vec3::sZero();
  float period_seconds = 2;
  /// If only this much of that model moves, about its own origin.
  std::optional<LooseNode> node;

  static Type<Animation> type();
  /// From the axes that it was written for, to those that its groups leave.
  void fit(const ObjectFrame& frame);
};

}  // namespace dw
