#include "client/connection/room_clock.h"

#include <algorithm>

namespace dw {

RoomClock::RoomClock(const Pong& first, Millis now)
    : offset_(first.room_time - first.sent), advanced_at_(now), round_trip_(now - first.sent) {
  observed_.fill(offset_);
}

void RoomClock::observe(const Pong& pong, Millis now) {
  constexpr double kSmoothing = 0.25;
  observed_[next_++ % observed_.size()] = pong.room_time - pong.sent;
  round_trip_ += (std::max(now - pong.sent - pong.held_ms, 0.0) - round_trip_) * kSmoothing;
}

Millis RoomClock::advance(Millis now) {
  const Millis error = std::ranges::min(observed_) - offset_;
  const Millis slew = std::max(0.0, now - std::exchange(advanced_at_, now)) * kMaxSlew;
  offset_ += std::abs(error) > kJumpMs ? error : std::clamp(error, -slew, slew);
  return std::max(0.0, now + offset_);
}

}  // namespace dw
