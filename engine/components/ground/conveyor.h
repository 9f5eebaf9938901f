#pragma once

#include "components/object.h"
#include "physics/motor.h"

namespace dw {

struct Conveyor {
  uint32_t object = 0;
  /// In m/s, along the object's own axes.
  Vec3 velocity = Vec3(0, 0, -2);
  Solid surface;

  static Declaration<Conveyor> declare();
  /// `rotation` is the object's.
  void act_on(MotorInput& input, Quat rotation) const { input.drift += rotation * velocity; }
};

}  // namespace dw
