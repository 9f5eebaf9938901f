#pragma once

#include "components/object.h"
#include "physics/motor.h"

namespace dw {

struct Launch {
  uint32_t object = 0;
  /// In m/s, along the object's own axes.
  Vec3 velocity = Vec3(0, 12, 0);
  Solid surface;

  static Declaration<Launch> declare();
  /// `rotation` is the object's.
  void act_on(MotorInput& input, Quat rotation) const;
};

}  // namespace dw
