#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/time.h"

namespace dw {

/// 250 ms. Inputs arrive after their tick, and are stepped against the world as it stood then.
inline constexpr Tick kTrackHistoryTicks = 15;

/// The phase of a platform, door or NPC as a function of the tick: it runs, stands, or for a door runs backwards.
struct Track {
  /// From `tick` on, the phase changes by `rate` a tick. The first span also covers all earlier ticks.
  struct Span {
    Tick tick = 0;
    int64_t phase = 0;
    int8_t rate = 0;

    bool operator==(const Span&) const = default;
    bool is_valid() const {
      constexpr auto kMaxPhase = static_cast<int64_t>(kLastTick);
      return tick < kLastTick && phase > -kMaxPhase && phase < kMaxPhase && rate >= -1 && rate <= 1;
    }
  };

  std::string id;
  /// Never empty, and in order of time.
  std::vector<Span> spans;
  /// It stands because moving on would crush someone.
  bool blocked = false;

  bool operator==(const Track&) const = default;
  bool is_valid() const { return !spans.empty() && std::ranges::is_sorted(spans, {}, &Span::tick); }

  const Span& span_at(Tick tick) const;
  int64_t phase_at(Tick tick) const;

  /// Replaces what was planned from `span.tick` on, and forgets what is older than the history kept before `now`.
  void change(Span span, Tick now);
};

}  // namespace dw
