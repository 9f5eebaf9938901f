#pragma once

#include "presentation/actors/shown_travelers.h"
#include "presentation/animation/easing.h"

namespace dw {

/// An NPC as it is drawn: it turns and changes gait smoothly, and faces whom it talks to.
class NpcMotion {
 public:
  /// `stride` is as its performance last had it.
  void follow(const LivePlace& live, const LiveNpc& npc, const ShownTravelers& travelers, Moment moment,
              Millis elapsed_ms, std::optional<float> stride);

  /// A revision renumbers phases, so tracks cannot be compared across one.
  void forget_track() { known_.reset(); }

  /// In the place, before any animation.
  const Pose& pose() const { return pose_; }
  const Gait& gait() const { return gait_; }
  float speed() const { return speed_; }
  Footfall footfall() const { return footfall_; }

 private:
  void absorb_late_news(const LivePlace& live, const LiveNpc& npc, Moment moment);

  std::optional<LiveNpc> known_;
  Glide glide_;
  /// Nothing before the first frame.
  std::optional<float> yaw_;
  Pose pose_;
  Gait gait_;
  float speed_ = 0;
  Footfall footfall_ = Footfall::None;
};

}  // namespace dw
