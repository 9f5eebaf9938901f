#pragma once

#include "simulation/motion/live_place.h"

namespace dw {

/// The name of the sound of a step with the soles here. Empty for a plain one. It lasts as long as the place.
std::string_view footsteps_at(const LivePlace& live, const CollisionScene& drawn, Vec3 soles);

}  // namespace dw
