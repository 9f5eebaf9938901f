#pragma once

#include <array>

#include "protocol/messages.h"

namespace dw {

/// The room's simulation time at which a message sent now would arrive. Inputs are numbered by it, so that they reach
/// the room just as they are due.
class RoomClock {
 public:
  /// A larger error is jumped over; a smaller one is closed by running up to kMaxSlew fast or slow.
  static constexpr Millis kJumpMs = 250;
  static constexpr double kMaxSlew = 0.03;

  RoomClock(const Pong& first, Millis now);

  void observe(const Pong& pong, Millis now);
  /// Moves the clock on to `now`, and reads it.
  Millis advance(Millis now);

  Millis round_trip() const { return round_trip_; }

 private:
  /// The latest differences between the clocks. The least of them met the least queueing.
  std::array<Millis, 4> observed_{};
  size_t next_ = 0;
  Millis offset_;
  Millis advanced_at_;
  Millis round_trip_;
};

}  // namespace dw
