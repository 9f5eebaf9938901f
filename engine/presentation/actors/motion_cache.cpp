#include "presentation/actors/motion_cache.h"

#include <algorithm>
#include <limits>
#include <span>

#include "core/check.h"
#include "physics/motor.h"
#include "presentation/animation/easing.h"

namespace dw {
namespace {

constexpr Millis kForever = std::numeric_limits<Millis>::infinity();

Vec3 limit_length(Vec3 vector, float limit) {
  const float length = vector.Length();
  return length > limit ? vector * (limit / length) : vector;
}

/// A grounded traveler keeps its height, since its last step may have been a landing, and one that has stopped stays.
Vec3 velocity_to_extrapolate(Vec3 velocity, Locomotion locomotion) {
  const Vec3 vertical(0, locomotion.grounded ? 0 : velocity.GetY(), 0);
  return limit_length(limit_length(horizontal(velocity), locomotion.speed) + vertical, kMaxHorizontalSpeed);
}

}  // namespace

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

void MotionCache::add(const MotionStamp& stamp, const ActorPose& pose, Millis now, const DrawnBodies& bodies) {
  const bool same_stream = count_ > 0 && stamp.stream == stamp_.stream;
  if ((same_stream && stamp.sequence <= stamp_.sequence) || !bodies.contains(pose.platform)) return;

  Sample sample{stamp.time, pose.position, pose.platform, pose.yaw, pose.locomotion.value_or(Locomotion{}),
                pose.cue,   pose.cue_began};
  // Platforms are drawn in the present and travelers in the past, so a jump left in the place's frame would trail
  // behind the deck that it starts and ends on.
  if (same_stream && !sample.locomotion.grounded && sample.platform == BodyKey{}) {
    sample.platform = newest().platform;
    sample.position = to_float3(bodies.pose_at(sample.platform, sample.time).to_local(Vec3(sample.position)));
  }
  if (!same_stream || !extend(sample, pose.locomotion.has_value(), now, bodies)) restart(sample, now);
  stamp_ = stamp;
}

bool MotionCache::extend(Sample sample, bool has_speed, Millis now, const DrawnBodies& bodies) {
  const Sample& last = newest();
  const Millis gap_ms = sample.time - last.time;
  Vec3 start(last.position);
  if (last.platform != sample.platform) {
    const Vec3 in_place = bodies.pose_at(last.platform, last.time).to_world(start);
    start = bodies.pose_at(sample.platform, last.time).to_local(in_place);
  }
  const Vec3 step = Vec3(sample.position) - start;
  if (gap_ms < 0 || gap_ms > kMaxSampleGapMs || step.Length() > kMaxSampleJump) return false;

  // The room may move a traveler twice in one tick, which is no measure of its speed.
  const Vec3 velocity = gap_ms < kTickMs / 2 ? Vec3::sZero() : step / to_seconds(gap_ms);
  if (!has_speed) sample.locomotion.speed = std::min(horizontal(velocity).Length(), kMaxHorizontalSpeed);
  append(sample, velocity, now, bodies);
  return true;
}

void MotionCache::restart(const Sample& sample, Millis now) {
  *this = {};
  push(sample);
  clock_.observe(sample.time, now, 0, -kForever);
}

void MotionCache::append(const Sample& sample, Vec3 velocity, Millis now, const DrawnBodies& bodies) {
  const ShownPose before = shown(now, bodies);
  const Millis shown_time = std::min(clock_.shown_time(now), stall_time());

  if (sample.platform != newest().platform) {
    floor_.reset();
    const Vec3 in_place = bodies.pose_at(sample.platform, sample.time).to_world(Vec3(sample.position));
    const Vec3 left_behind = bodies.pose_at(newest().platform, sample.time).to_local(in_place);
    seam_ = {newest().time, sample.time, newest().platform, sample.platform, left_behind, Vec3(sample.position)};
  }
  push(sample);
  velocity_ = velocity_to_extrapolate(velocity, sample.locomotion);
  clock_.observe(sample.time, now, widest_spacing(), shown_time);

  const ShownPose after = pose_at(clock_.shown_time(now), bodies);
  position_error_ = before.position - after.position;
  yaw_error_ = normalize_angle(before.yaw - after.yaw);
  corrected_at_ = now;
}

void MotionCache::push(const Sample& sample) {
  if (count_ == kMaxMotionSamples) {
    std::shift_left(samples_.begin(), samples_.end(), 1);
    --count_;
  }
  samples_[count_++] = sample;
  if (sample.locomotion.grounded) floor_ = sample.position.y;
}

void MotionCache::change_bodies(const DrawnBodies& previous, const DrawnBodies& next) {
  if (seam_ && !(next.contains(seam_->from) && next.contains(seam_->to))) seam_.reset();
  for (Sample& sample : std::span(samples_).first(count_)) {
    if (next.contains(sample.platform)) continue;
    sample.position = to_float3(previous.pose(sample.platform).to_world(Vec3(sample.position)));
    sample.platform = {};
    velocity_ = Vec3::sZero();
    floor_.reset();
  }
}

ShownPose MotionCache::shown(Millis now, const DrawnBodies& bodies) const {
  DW_CHECK(count_ > 0);
  ShownPose pose = pose_at(clock_.shown_time(now), bodies);
  const auto error_left = static_cast<float>(std::clamp(1 - (now - corrected_at_) / kCorrectionFadeMs, 0.0, 1.0));
  pose.position += position_error_ * error_left;
  pose.yaw += yaw_error_ * error_left;
  return pose;
}

ShownPose MotionCache::pose_at(Millis time, const DrawnBodies& bodies) const {
  ShownPose pose{.locomotion = stretch_at(time).locomotion, .stalled = time >= stall_time(), .cue = cue_at(time)};
  const size_t next = index_after(time);
  if (next == count_) {
    pose.position = bodies.pose(newest().platform).to_world(extrapolate(time)) + seam_offset(time, bodies);
    pose.yaw = newest().yaw;
    return pose;
  }

  // Each end is placed by its own platform as that is drawn now: a rider moves with it exactly, and a step on or off
  // is continuous.
  const Sample& from = samples_[next == 0 ? 0 : next - 1];
  const Sample& to = samples_[next];
  const float weight = next == 0 ? 0 : static_cast<float>((time - from.time) / (to.time - from.time));
  const Vec3 start = bodies.pose(from.platform).to_world(Vec3(from.position));
  const Vec3 end = bodies.pose(to.platform).to_world(Vec3(to.position));
  pose.position = start + (end - start) * weight + seam_offset(time, bodies);
  pose.yaw = from.yaw + normalize_angle(to.yaw - from.yaw) * weight;
  return pose;
}

/// Platforms are drawn ahead of travelers, so the two sides of a step on or off one lie apart by what it covers in that
/// time. This holds the traveler to the side that it left, and lets go slowly enough to pass for part of the walk.
Vec3 MotionCache::seam_offset(Millis time, const DrawnBodies& bodies) const {
  if (!seam_ || time <= seam_->start || time >= seam_->end + kSeamFadeMs) return Vec3::sZero();
  const double weight =
      time < seam_->end ? (time - seam_->start) / (seam_->end - seam_->start) : 1 - (time - seam_->end) / kSeamFadeMs;
  const Millis drawn_at_step = bodies.time() - std::max(time - seam_->end, 0.0);
  const Vec3 gap = bodies.pose_at(seam_->from, drawn_at_step).to_world(seam_->in_from) -
                   bodies.pose_at(seam_->to, drawn_at_step).to_world(seam_->in_to);
  // Its feet keep to the floor that it steps on.
  return horizontal(gap) * static_cast<float>(weight);
}

Vec3 MotionCache::extrapolate(Millis time) const {
  const Sample& last = newest();
  Vec3 position = Vec3(last.position) + velocity_ * to_seconds(std::min(time - last.time, kMaxExtrapolationMs));
  // Nothing is known of what lies below the last floor, so a guess falls no further than that.
  position.SetY(std::max(position.GetY(), std::min(last.position.y, floor_.value_or(last.position.y))));
  return position;
}

Gait MotionCache::play_gait(Gait gait, Millis from, Millis to, float stride) const {
  if (count_ == 0) return gait;
  const Millis end = clock_.shown_time(to);
  for (Millis time = clock_.shown_time(from); time < end;) {
    const Stretch stretch = stretch_at(time);
    gait = advance_gait(gait, stretch.locomotion, std::min(stretch.end, end) - time, stride);
    time = stretch.end;
  }
  return gait;
}

MotionCache::Stretch MotionCache::stretch_at(Millis time) const {
  if (const Locomotion& last = newest().locomotion; time >= stall_time())
    return {{.grounded = !last.is_climbing, .is_climbing = last.is_climbing, .is_sitting = last.is_sitting}, kForever};
  const size_t next = index_after(time);
  if (next == count_) return {newest().locomotion, stall_time()};
  // A sample's speed is that of the step which led to it, but its grounding starts with it.
  Locomotion locomotion = samples_[next].locomotion;
  locomotion.grounded = samples_[next == 0 ? 0 : next - 1].locomotion.grounded;
  return {locomotion, samples_[next].time};
}

/// A sample tells when its cue began, which is mostly since the one before.
CueTime MotionCache::cue_at(Millis time) const {
  const size_t next = index_after(time);
  const auto of = [&](size_t index) { return cue_time(samples_[index].cue, samples_[index].cue_began, time); };
  if (next < count_ && samples_[next].cue != CueKey{} && of(next).seconds >= 0) return of(next);
  return next > 0 ? of(next - 1) : CueTime();
}

size_t MotionCache::index_after(Millis time) const {
  size_t index = count_;
  while (index > 0 && samples_[index - 1].time > time) --index;
  return index;
}

Millis MotionCache::widest_spacing() const {
  Millis widest = 0;
  for (size_t index = 1; index < count_; ++index) {
    widest = std::max(widest, samples_[index].time - samples_[index - 1].time);
  }
  return widest;
}

}  // namespace dw
