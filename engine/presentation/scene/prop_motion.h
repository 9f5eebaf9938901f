#pragma once

#include "presentation/actors/shown_travelers.h"
#include "presentation/animation/easing.h"

namespace dw {

/// A prop as it is drawn: in its holder's hands, or else between its recent states, played back with a delay.
class PropMotion {
 public:
  void follow(const LiveProp& prop, const ShownTravelers& travelers, const DrawnBodies& bodies, Millis now,
              Millis elapsed_ms);

  /// In the place. Nothing while its holder or its support is not shown.
  const std::optional<Pose>& pose() const { return pose_; }

 private:
  struct Sample {
    Millis time = 0;
    /// The body that it lies on or tumbles over, which `pose` is relative to.
    BodyKey frame{};
    Pose pose;

    Pose placed(const DrawnBodies& bodies) const { return bodies.pose(frame) * pose; }
  };

  void take_news(const LiveProp& prop, const DrawnBodies& bodies, Millis now);
  void add_sample(const PropState& state, const DrawnBodies& bodies, Millis now);
  Millis spacing() const;
  std::optional<Pose> target(const Prop& prop, const ShownTravelers& travelers, const DrawnBodies& bodies,
                             Millis now) const;
  Pose played(const DrawnBodies& bodies, Millis time) const;
  void glide_over(const Pose& from, const Pose& to);

  JPH::StaticArray<Sample, kMaxMotionSamples> samples_;
  PlaybackClock clock_;
  /// Of the state that was last looked at.
  Placement seen_placement_;
  Tick seen_tick_ = 0;

  /// Who is shown holding it. That lasts until the playback reaches the release.
  PlayerId hands_{};
  Millis held_at_ = 0;

  Glide position_glide_;
  Glide turn_glide_;
  std::optional<Pose> pose_;
};

}  // namespace dw
