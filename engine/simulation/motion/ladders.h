#pragma once

#include "simulation/motion/live_place.h"
#include "simulation/motion/traveler.h"

namespace dw {

/// Lets a ladder that the traveler is at act on its input. It follows from the place, the state and the input alone, so
/// a client predicts it. Gives the yaw that faces that ladder.
std::optional<float> feel_ladders(const LivePlace& place, const Traveler& traveler, MotorInput& input);

}  // namespace dw
