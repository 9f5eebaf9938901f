#include "presentation/scene/prop_motion.h"

#include <algorithm>

#include "physics/motor.h"

namespace dw {
namespace {

/// The room sends a moving prop's state at 20 Hz, or at 4 Hz if it is distant.
constexpr Millis kStateSpacingMs = 3 * kTickMs;
/// A prop whose states are further apart than this lay still in between.
constexpr Millis kMaxStateGapMs = 300;
/// How long a released prop stays in the hands, waiting for its new state.
constexpr Millis kMaxReleaseWaitMs = 300;
/// Metres between a held prop and its holder, or the floor.
constexpr float kHoldGap = 0.1F;

Pose held_pose(const Prop& prop, const ShownPose& holder) {
  const Vec3 extent = prop.bounds.GetExtent();
  const Vec3 center(0, std::max(extent.GetY() + kHoldGap - kFeetOffset, 0.0F),
                    -(kTravelerCapsule.radius + kHoldGap + extent.GetZ()));
  return Pose{holder.position, yaw_rotation(holder.yaw)} * Pose{center - prop.bounds.GetCenter()};
}

Vec3 turn_of(Quat rotation) {
  Vec3 axis = Vec3::sZero();
  float radians = 0;
  rotation.Normalized().GetAxisAngle(axis, radians);
  return axis * radians;
}

}  // namespace

void PropMotion::follow(const LiveProp& prop, const ShownTravelers& travelers, const DrawnBodies& bodies, Millis now,
                        Millis elapsed_ms) {
  position_glide_.advance(elapsed_ms);
  turn_glide_.advance(elapsed_ms);
  if (!std::ranges::all_of(samples_, [&](const Sample& sample) { return bodies.contains(sample.frame); })) {
    samples_.clear();
  }

  const PlayerId hands_before = hands_;
  const std::optional<Pose> before = target(*prop.prop, travelers, bodies, now);
  take_news(prop, bodies, now);
  pose_ = target(*prop.prop, travelers, bodies, now);

  // A prop that is put somewhere far off, as after a fall, must not be seen flying there.
  if (before && pose_ && (hands_ != hands_before || (before->position - pose_->position).Length() <= kMaxSampleJump)) {
    glide_over(*before, *pose_);
  } else {
    position_glide_ = turn_glide_ = {};
  }
  if (pose_) pose_ = {pose_->position + position_glide_.offset, rotation_by(turn_glide_.offset) * pose_->rotation};
}

void PropMotion::take_news(const LiveProp& prop, const DrawnBodies& bodies, Millis now) {
  const bool is_new = prop.state.placement != seen_placement_ || prop.state.tick != seen_tick_;
  seen_placement_ = prop.state.placement;
  seen_tick_ = prop.state.tick;
  if (prop.holder != PlayerId{}) {
    hands_ = prop.holder;
    held_at_ = now;
    samples_.clear();
    return;
  }

  if (now - held_at_ > kMaxReleaseWaitMs && samples_.empty()) hands_ = {};
  if (is_new || (samples_.empty() && hands_ == PlayerId{})) add_sample(prop.state, bodies, now);
  if (!samples_.empty() && clock_.shown_time(now) >= samples_.front().time) hands_ = {};
}

void PropMotion::add_sample(const PropState& state, const DrawnBodies& bodies, Millis now) {
  if (!bodies.contains(state.placement.support)) return samples_.clear();
  Sample sample{Moment{state.tick}.millis(), state.placement.support, state.placement.pose()};
  // Platforms are drawn in the present and props in the past, so one that tumbles on a deck would trail behind it.
  if (!state.asleep && sample.frame == BodyKey{}) {
    sample.frame = bodies.beneath(sample.pose.position, sample.time);
    sample.pose = bodies.pose_at(sample.frame, sample.time).inverse() * sample.pose;
  }

  if (samples_.empty() || sample.time <= samples_.back().time ||
      (sample.placed(bodies).position - samples_.back().placed(bodies).position).Length() > kMaxSampleJump) {
    samples_.clear();
    clock_ = {};
  } else if (sample.time - samples_.back().time > kMaxStateGapMs) {
    samples_.erase(samples_.begin(), samples_.end() - 1);
    samples_.back().time = sample.time - kStateSpacingMs;
    clock_ = {};
  } else if (samples_.size() == samples_.capacity()) {
    samples_.erase(samples_.begin());
  }
  samples_.push_back(sample);
  clock_.observe(sample.time, now, spacing(), samples_.front().time - kMaxDelayMs);
}

/// The lesser of the last two gaps, since one alone may be a pause.
Millis PropMotion::spacing() const {
  if (samples_.size() < 3) return kStateSpacingMs;
  const Sample* last = &samples_.back();
  return std::min(last[0].time - last[-1].time, last[-1].time - last[-2].time);
}

std::optional<Pose> PropMotion::target(const Prop& prop, const ShownTravelers& travelers, const DrawnBodies& bodies,
                                       Millis now) const {
  if (const ShownTraveler* holder = travelers.find(hands_)) return held_pose(prop, holder->pose);
  if (samples_.empty()) return std::nullopt;
  return played(bodies, clock_.shown_time(now));
}

/// It never runs on past its newest state: a guess would take a bouncing prop through the floor.
Pose PropMotion::played(const DrawnBodies& bodies, Millis time) const {
  const Sample* next = std::ranges::upper_bound(samples_, time, {}, &Sample::time);
  if (next == samples_.begin()) return next->placed(bodies);
  const Sample& last = *(next - 1);
  const Pose from = last.placed(bodies);
  if (next == samples_.end()) return from;

  const Pose to = next->placed(bodies);
  const auto weight = static_cast<float>((time - last.time) / (next->time - last.time));
  return {from.position + (to.position - from.position) * weight, from.rotation.SLERP(to.rotation, weight)};
}

void PropMotion::glide_over(const Pose& from, const Pose& to) {
  position_glide_.offset += from.position - to.position;
  if (from.rotation == to.rotation) return;
  turn_glide_.offset = turn_of(rotation_by(turn_glide_.offset) * from.rotation * to.rotation.Conjugated());
}

}  // namespace dw
