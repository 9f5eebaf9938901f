#pragma once

#include <memory>

#include "simulation/motion/prop_solver.h"

namespace dw {

/// Tumbles one room's props with Jolt, on the thread that calls it.
std::unique_ptr<PropSolver> make_jolt_solver();

}  // namespace dw
