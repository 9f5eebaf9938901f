#pragma once

#include "support/collision_scenes.h"

namespace dw::test {

inline constexpr float kMotorSceneSize = 60;

inline Solids boxes() {
  Random random(1);
  return box_field(random, kMotorSceneSize, 200);
}

/// 100,352 triangles.
inline Solids mesh() { return {terrain(kMotorSceneSize, 224, 1)}; }

}  // namespace dw::test
