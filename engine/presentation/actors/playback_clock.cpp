#include "presentation/actors/playback_clock.h"

#include <algorithm>
#include <span>

namespace dw {

void PlaybackClock::observe(Millis sample_time, Millis now, Millis spacing_ms, Millis shown) {
  const Millis latest = now - sample_time;
  offsets_[observed_++ % kMaxClockObservations] = latest;
  const auto [fastest, slowest] = std::ranges::minmax(std::span(offsets_).first(observation_count()));
  delay_ms_ = std::clamp(spacing_ms + (slowest - fastest) + kDelayMarginMs, kMinDelayMs, kMaxDelayMs);

  // The fastest sample tells the clocks' offset best. But one that is later than any delay could absorb may mean that
  // the actor's clock stood still, and waiting for the ring to turn over would leave it stalled.
  const Millis offset = std::max(fastest, latest - (kMaxDelayMs - kMinDelayMs));
  lag_ = observed_ == 1 ? offset + delay_ms_ : std::clamp(lag_at(now), latest, offset + kMaxDelayMs);
  target_lag_ = offset + delay_ms_;
  observed_at_ = now;
  earliest_shown_ = shown;
}

Millis PlaybackClock::shown_time(Millis now) const { return std::max(earliest_shown_, now - lag_at(now)); }

size_t PlaybackClock::observation_count() const { return std::min(observed_, kMaxClockObservations); }

Millis PlaybackClock::lag_at(Millis now) const {
  const Millis reach = std::max(now - observed_at_, 0.0) * kPlaybackSlew;
  return std::clamp(target_lag_, lag_ - reach, lag_ + reach);
}

}  // namespace dw
