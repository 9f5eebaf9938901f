#pragma once

#include <array>
#include <cstddef>

#include "core/time.h"

namespace dw {

inline constexpr size_t kMaxClockObservations = 16;
inline constexpr Millis kMinDelayMs = 100;
inline constexpr Millis kMaxDelayMs = 250;
/// Added to the samples' spacing and jitter, so that one late sample does not run the timeline dry.
inline constexpr Millis kDelayMarginMs = 50;
/// Playback runs this much faster or slower while it moves to a new delay.
inline constexpr double kPlaybackSlew = 0.1;

/// Maps the local clock to the moment of one actor's timeline that is shown. Between observations it is a pure function
/// of the local time, so frames do not affect it.
class PlaybackClock {
 public:
  /// Notes a sample's arrival. `spacing_ms` is how far apart samples are; nothing before `shown` is shown again.
  void observe(Millis sample_time, Millis now, Millis spacing_ms, Millis shown);

  Millis shown_time(Millis now) const;
  Millis delay_ms() const { return delay_ms_; }
  size_t observation_count() const;

 private:
  Millis lag_at(Millis now) const;

  /// Arrival time minus sample time, in a ring.
  std::array<Millis, kMaxClockObservations> offsets_{};
  size_t observed_ = 0;
  Millis delay_ms_ = kMinDelayMs;

  /// The lag is local time minus shown time. It was `lag_` at `observed_at_`, and heads for `target_lag_`.
  Millis lag_ = 0;
  Millis target_lag_ = 0;
  Millis observed_at_ = 0;
  Millis earliest_shown_ = 0;
};

}  // namespace dw
