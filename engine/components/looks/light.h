#pragma once

#include "assets/model.h"

namespace dw {

template <class Value>
struct Type;

struct Light {
  /// In its owner's frame, like `direction`.
  Vec3 offset = Vec3::sZero();
  Color color = 0xFFFFFF;
  /// Candela, or lux if it is parallel.
  float intensity = 10;
  /// Metres; nothing beyond is lit.
  float range = 10;
  /// Radians from edge to edge of a spot's beam. Zero shines all around.
  float cone = 0;
  /// The share of the beam's width over which it fades.
  float softness = 0.3F;
  /// Of unit length.
  Vec3 direction = -Vec3::sAxisY();
  /// It is as strong all over its range, and shines along `direction` there.
  bool is_parallel = false;

  static Type<Light> type();
  /// One of a model's own, in its node's frame. `strength` multiplies it.
  static Light of(const ModelLight& own, const Model& model, float strength);

  Light placed(const Mat44& frame) const {
    Light moved = *this;
    moved.offset = frame * offset;
    moved.direction = frame.Multiply3x3(direction).NormalizedOr(direction);
    return moved;
  }
};

/// Refuses one of no length, and makes any other a unit long.
Type<Vec3> direction_type();

}  // namespace dw
