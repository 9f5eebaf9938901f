#pragma once

#include "simulation/motion/input.h"

namespace dw {

/// What a player holds down. `right` and `forward` run from -1 to 1, relative to the camera.
struct Controls {
  float right = 0;
  float forward = 0;
  bool run = false;
  bool jump = false;
  bool paused = false;

  Input to_input(float camera_yaw) const {
    if (paused || !std::isfinite(right + forward + camera_yaw)) return {.paused = true};
    Input input = Input::toward(camera_yaw + JPH::ATan2(-right, forward), std::sqrt(right * right + forward * forward));
    input.run = run;
    input.jump = jump;
    return input;
  }
};

}  // namespace dw
