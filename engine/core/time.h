#pragma once

#include <cstdint>

namespace dw {

/// Milliseconds on a monotonic clock that the host owns. The engine never reads a clock.
using Millis = double;

/// A count of simulation steps. A room's count carries on across restarts, so downtime is not in it.
using Tick = uint64_t;

inline constexpr int kTicksPerSecond = 60;
inline constexpr float kTickSeconds = 1.0F / kTicksPerSecond;
inline constexpr Millis kTickMs = 1000.0 / kTicksPerSecond;

}  // namespace dw
