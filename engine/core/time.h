#pragma once

#include <cstdint>
#include <optional>

namespace dw {

/// Milliseconds on a monotonic clock that the host owns. The engine never reads a clock.
using Millis = double;

/// A count of simulation steps. A room's count carries on across restarts, so downtime is not in it.
using Tick = uint64_t;

/// No tick that is read from outside may reach this, so that sums of ticks cannot overflow.
inline constexpr Tick kLastTick = Tick{1} << 52;

inline constexpr int kTicksPerSecond = 60;
inline constexpr float kTickSeconds = 1.0F / kTicksPerSecond;
inline constexpr Millis kTickMs = 1000.0 / kTicksPerSecond;

inline std::optional<Millis> earliest(std::initializer_list<std::optional<Millis>> times) {
  std::optional<Millis> first;
  for (const std::optional<Millis>& time : times) {
    if (time && (!first || *time < *first)) first = time;
  }
  return first;
}

}  // namespace dw
