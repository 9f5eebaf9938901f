#pragma once

#include "room/room.h"

namespace dw {

/// Judges from how late a room's ticks begin whether it has more to do than it can, whatever the cause.
class StrainGauge {
 public:
  /// The strain rises by a step after each window in which most ticks began this late.
  static constexpr Millis kWindowMs = 1000;
  static constexpr Millis kLateMs = kTickMs;
  /// It falls by one after so many in a row in which hardly any did. With fewer, a room lets in more than it can hold.
  static constexpr int kCalmWindows = 5;

  Strain strain() const { return strain_; }
  void note_tick(Millis lateness, Millis now);

 private:
  Strain strain_ = Strain::None;
  Millis window_began_at_ = 0;
  int ticks_ = 0;
  int late_ticks_ = 0;
  int calm_windows_ = 0;
};

}  // namespace dw
