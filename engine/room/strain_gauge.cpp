#include "room/strain_gauge.h"

namespace dw {

void StrainGauge::note_tick(Millis lateness, Millis now) {
  if (ticks_++ == 0) window_began_at_ = now;
  late_ticks_ += lateness >= kLateMs ? 1 : 0;
  if (now - window_began_at_ < kWindowMs) return;

  calm_windows_ = late_ticks_ * 10 <= ticks_ ? calm_windows_ + 1 : 0;
  if (late_ticks_ * 2 > ticks_) {
    strain_ = strain_ == Strain::None ? Strain::Slowed : Strain::Closed;
  } else if (calm_windows_ == kCalmWindows) {
    strain_ = strain_ == Strain::Closed ? Strain::Slowed : Strain::None;
    calm_windows_ = 0;
  }
  ticks_ = late_ticks_ = 0;
}

}  // namespace dw
