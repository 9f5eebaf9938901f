#pragma once

#include "components/looks/piece.h"
#include "components/object_frame.h"

namespace dw {

// What an object can do that is only ever seen or heard.

struct PointLight {
  /// In its owner's frame.
  Vec3 offset = Vec3::sZero();
  Color color = 0xFFFFFF;
  /// Candela.
  float intensity = 10;
  /// Metres; nothing beyond is lit.
  float range = 10;

  static Type<PointLight> type();
};

struct Animation {
  /// Of the model that is the object's first piece.
  std::optional<uint32_t> clip;
  float speed = 1;
  /// In the object's frame: radians a second, metres and radians.
  Vec3 spin = Vec3::sZero();
  Vec3 bob = Vec3::sZero();
  Vec3 sway = Vec3::sZero();
  float period_seconds = 2;

  static Type<Animation> type();
  /// From the axes that it was written for, to those that its groups leave.
  void fit(const ObjectFrame& frame);
};

struct Sound {
  enum class Kind : uint8_t { Water, Fire, Wind, Insects, Hum };

  Kind kind = Kind::Hum;
  float volume = 0.5F;
  /// Metres.
  float range = 15;

  static Type<Sound> type();
};

}  // namespace dw
