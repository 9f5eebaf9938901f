#pragma once

#include "physics/motor.h"
#include "simulation/motion/live_place.h"

namespace dw {

/// Lets what a capsule stands on at that tick, such as a conveyor, act on its input. Says whether anything did.
/// It follows from the place and the position alone, so a client predicts it.
bool feel_ground(const LivePlace& place, Capsule capsule, Vec3 center, Tick tick, MotorInput& input);

/// Whether there is anything in the place that feel_ground() could feel.
bool has_active_ground(const LivePlace& place);

}  // namespace dw
