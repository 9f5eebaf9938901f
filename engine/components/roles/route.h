#pragma once

#include <vector>

#include "core/math.h"

namespace dw {

template <class Value>
struct Type;

/// A closed path. The place on it is a pure function of the phase, which counts the ticks spent following it.
struct Route {
  /// Offsets from the object's position. It visits each in turn, then returns to the first.
  std::vector<Float3> stops;
  /// Ticks from each stop to the next. At least 1.
  std::vector<uint32_t> travel_ticks;
  uint32_t wait_ticks = 60;
  bool eased = true;
  /// The mean between stops, in m/s.
  float speed = 1;

  bool operator==(const Route&) const = default;
  /// Its `stops` are the first.
  static Type<Route> keys();

  /// A wait at a stop, and then the way to the next.
  struct Leg {
    size_t stop = 0;
    /// Since the wait began.
    uint32_t ticks = 0;
  };

  Leg leg_at(int64_t phase) const;
  bool is_at_stop(int64_t phase) const { return leg_at(phase).ticks <= wait_ticks; }
  /// `blend`, from 0 to 1, reaches toward the next phase, for display.
  Vec3 offset_at(int64_t phase, float blend = 0) const;
  /// From one stop to the next.
  Vec3 way_from(size_t stop) const { return Vec3(stops[(stop + 1) % stops.size()]) - Vec3(stops[stop]); }
  /// The phase that is as far along the same leg as `phase` was on an earlier version of this route.
  int64_t phase_like(const Route& earlier, int64_t phase) const;
};

}  // namespace dw
