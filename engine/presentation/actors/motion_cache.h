#pragma once

#include <array>
#include <cstddef>

#include "core/time.h"
#include "presentation/animation/gait.h"
#include "presentation/records.h"
#include "presentation/scene/drawn_bodies.h"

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

inline constexpr size_t kMaxMotionSamples = 8;
/// Samples further apart than either of these are not joined; the distance is in metres.
inline constexpr Millis kMaxSampleGapMs = 1000;
inline constexpr float kMaxSampleJump = 3;
inline constexpr Millis kMaxExtrapolationMs = 150;
/// How long a wrong extrapolation takes to fade once the truth arrives.
inline constexpr Millis kCorrectionFadeMs = 100;
/// How long a traveler who steps on or off a moving platform takes to make up its delay.
inline constexpr Millis kSeamFadeMs = 800;

/// A traveler as it is drawn.
struct ShownPose {
  /// The capsule's centre in the place.
  Vec3 position = Vec3::sZero();
  float yaw = 0;
  Locomotion locomotion;
  /// Its samples ran out, and it stands still.
  bool stalled = false;
  CueTime cue{};
};

/// At a time on the room's clock. Its first step leads from the tick before.
inline CueTime cue_time(CueKey cue, Tick began, Millis time) {
  if (cue == CueKey{}) return {};
  return {cue, began, static_cast<float>((time - (static_cast<Millis>(began) - 1) * kTickMs) / 1000)};
}

/// One actor's recent samples, played back with a delay. Only samples change it, so frames cannot affect the result.
class MotionCache {
 public:
  /// Ignores a sample that is not newer than the last, or that rides a platform which the place lacks.
  void add(const MotionStamp& stamp, const ActorPose& pose, Millis now, const DrawnBodies& bodies);

  /// Riders of a platform that `next` lacks stay where `previous` drew them.
  void change_bodies(const DrawnBodies& previous, const DrawnBodies& next);

  /// There must be a sample.
  ShownPose shown(Millis now, const DrawnBodies& bodies) const;

  /// The gait after all that is shown between two local times, with no sample added in between.
  Gait play_gait(Gait gait, Millis from, Millis to, float stride) const;

  size_t sample_count() const { return count_; }
  const PlaybackClock& clock() const { return clock_; }

 private:
  struct Sample {
    Millis time = 0;
    Float3 position{0, 0, 0};
    BodyKey platform{};
    float yaw = 0;
    Locomotion locomotion;
    CueKey cue{};
    Tick cue_began = 0;
  };

  /// A stretch of the timeline with one locomotion.
  struct Stretch {
    Locomotion locomotion;
    Millis end = 0;
  };

  /// The latest step from one frame into another, and the point where it ended in each.
  struct Seam {
    Millis start = 0;
    Millis end = 0;
    BodyKey from{};
    BodyKey to{};
    Vec3 in_from;
    Vec3 in_to;
  };

  const Sample& newest() const { return samples_[count_ - 1]; }
  Millis stall_time() const { return newest().time + kMaxExtrapolationMs; }
  /// The first sample after `time`, or `count_`.
  size_t index_after(Millis time) const;
  Millis widest_spacing() const;
  Stretch stretch_at(Millis time) const;
  CueTime cue_at(Millis time) const;

  void restart(const Sample& sample, Millis now);
  /// False when the sample is too far from the newest to follow it.
  bool extend(Sample sample, bool has_speed, Millis now, const DrawnBodies& bodies);
  void append(const Sample& sample, Vec3 velocity, Millis now, const DrawnBodies& bodies);
  void push(const Sample& sample);
  ShownPose pose_at(Millis time, const DrawnBodies& bodies) const;
  Vec3 seam_offset(Millis time, const DrawnBodies& bodies) const;
  Vec3 extrapolate(Millis time) const;

  std::array<Sample, kMaxMotionSamples> samples_;
  size_t count_ = 0;
  MotionStamp stamp_;
  PlaybackClock clock_;
  std::optional<Seam> seam_;

  /// For extrapolation, in the newest sample's frame. The floor is the centre's height when it was last grounded there.
  Vec3 velocity_ = Vec3::sZero();
  std::optional<float> floor_;

  Vec3 position_error_ = Vec3::sZero();
  float yaw_error_ = 0;
  Millis corrected_at_ = 0;
};

}  // namespace dw
