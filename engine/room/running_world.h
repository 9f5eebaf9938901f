#pragma once

#include <algorithm>

#include "room/limits.h"
#include "room/records.h"
#include "room/strain_gauge.h"
#include "scripting/scripts.h"
#include "simulation/simulation.h"

namespace dw {

/// Ties a room's ticks to its host's clock.
class TickClock {
 public:
  /// The current tick began now.
  void start(Millis now) { next_ = now + kTickMs; }

  /// Takes one tick, if one is due, and gives how late it is.
  std::optional<Millis> take(Millis now) {
    next_ = std::max(next_, now - (kMaxTickBacklog - 1) * kTickMs);
    if (next_ > now) return std::nullopt;
    return now - std::exchange(next_, next_ + kTickMs);
  }

  Millis next() const { return next_; }

  /// Simulation time, counting the ticks that are due and will be run.
  Millis time(Tick tick, Millis now) const {
    return static_cast<Millis>(tick) * kTickMs + std::clamp(now - next_ + kTickMs, 0.0, kMaxTickBacklog * kTickMs);
  }

 private:
  Millis next_ = 0;
};

/// What every part of a room works on.
struct RunningWorld {
  Epoch epoch = 0;
  RoomHead head;
  Simulation simulation;
  Scripts scripts;
  /// RoomSettings::resumed, until it has entered. Nothing is settled or saved before.
  std::optional<Player> resumed{};
  TickClock clock{};
  StrainGauge gauge{};
  /// Stepping has stopped for a revision.
  bool is_swapping = false;

  Millis time(Millis now) const { return clock.time(simulation.tick(), now); }
};

}  // namespace dw
