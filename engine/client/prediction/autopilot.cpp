#include "client/prediction/autopilot.h"

namespace dw {
namespace {

/// Metres. The throttle falls over this distance, and rounds to nothing within a centimetre of the spot. With less
/// than a walk's braking distance, the traveler overshoots.
constexpr float kSlowingDistance = 0.2F;
/// Metres. The least throttle moves a traveler over three times as far in a tick.
constexpr float kStillDistance = 0.001F;
constexpr int kRestTicks = 4;

}  // namespace

Input Autopilot::steer(const Prediction& prediction) {
  ++ticks_;
  if (!is_still(prediction)) {
    stood_ = prediction.position();
    still_ticks_ = 0;
    rested_at_.reset();
  } else if (++still_ticks_ == kRestTicks) {
    rested_at_ = prediction.traveler().tick;
  }
  const Vec3 way = horizontal(spot_ - prediction.position());
  return Input::toward(yaw_toward(way), way.Length() / kSlowingDistance);
}

bool Autopilot::has_ended(const Prediction& prediction) const {
  return ticks_ >= kMaxTicks || (rested_at_ && prediction.confirmed_tick() >= *rested_at_ && is_still(prediction));
}

bool Autopilot::is_still(const Prediction& prediction) const {
  return stood_ && prediction.position().IsClose(*stood_, JPH::Square(kStillDistance));
}

}  // namespace dw
