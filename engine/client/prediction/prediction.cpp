#include "client/prediction/prediction.h"

#include <algorithm>

#include "core/check.h"
#include "core/profile.h"

namespace dw {
namespace {

/// What remains of a correction after each tick: it halves in about 70 ms.
constexpr float kErrorKept = 0.85F;
/// Metres. Sliding across more than this, as after a respawn, looks worse than a cut.
constexpr float kMaxSmoothedDistance = 3;

/// Metres from the line between its ends at which the unconfirmed way could touch anything. Past that, the room
/// corrects.
constexpr float kMaxDetour = 4;

float error_kept_at(float blend) { return 1 + (kErrorKept - 1) * blend; }

bool is_near(Vec3 offset) { return offset.Length() <= kMaxSmoothedDistance; }

/// The room's stand-in inputs do not pause, which by itself is no misprediction.
bool is_same_motion(const Traveler& one, const Traveler& other) {
  return one.motor == other.motor && one.yaw == other.yaw && one.mobility == other.mobility && one.cue == other.cue &&
         one.cue_began == other.cue_began && one.seat == other.seat;
}

}  // namespace

void Prediction::step(Input input, Tick tick) {
  DW_CHECK(tick > current_.tick);
  previous_ = current_;
  step_traveler(*place_, current_, input, tick);
  if (unconfirmed_.size() == kMaxUnconfirmed) {
    confirmed_ = unconfirmed_.front().result;
    unconfirmed_.pop_front();
  }
  unconfirmed_.push_back({input, current_});
  error_ = error_.IsNearZero(1e-8F) ? Vec3::sZero() : error_ * kErrorKept;
  if (current_.seat == previous_.seat) return;
  // It slides on to its seat, and off again.
  const Vec3 step = position() - position_in(*place_, previous_);
  if (is_near(step)) error_ -= step;
  previous_.motor = current_.motor;
}

std::optional<InputPacket> Prediction::take_packet() {
  auto next =
      std::ranges::partition_point(unconfirmed_, [&](const Stepped& step) { return step.result.tick <= sent_; });
  if (next == unconfirmed_.end()) return std::nullopt;

  InputPacket packet{.first_tick = next->result.tick};
  for (; packet.count < kInputsPerPacket; ++next) {
    if (next == unconfirmed_.end()) return std::nullopt;
    if (next->result.tick != packet.first_tick + packet.count) break;
    packet.inputs[packet.count++] = next->input;
  }
  sent_ = packet.first_tick + packet.count - 1;
  return packet;
}

bool Prediction::confirm(const Traveler& truth) {
  for (; !unconfirmed_.empty() && unconfirmed_.front().result.tick <= truth.tick; unconfirmed_.pop_front()) {
    confirmed_ = unconfirmed_.front().result;
  }
  const bool foreseen = correction_due_ || is_same_motion(confirmed_, truth);
  confirmed_ = truth;
  if (!foreseen) correction_due_ = true;
  // With no inputs left, this costs nothing.
  if (current_.tick < truth.tick) replay(position());
  return foreseen;
}

void Prediction::correct() {
  if (correction_due_) replay(position());
}

void Prediction::change_place(const LivePlace& place) {
  const Vec3 shown_at = position();
  confirmed_ = carry_over(confirmed_, *place_, place);
  place_ = &place;
  replay(shown_at);
}

void Prediction::follow(const Upheaval& upheaval, Vec3 shown_at) {
  if (!upheaval.bounds.IsValid()) return;
  confirmed_ = carry_over(confirmed_, upheaval.gone);
  AABox path = AABox::sFromTwoPoints(position_in(*place_, confirmed_), shown_at);
  path.ExpandBy(Vec3::sReplicate(kMaxDetour));
  const auto rides_one = [&](const Stepped& step) {
    return std::ranges::contains(upheaval.gone, step.result.motor.support, &Body::key);
  };
  if (path.Overlaps(upheaval.bounds) || (!upheaval.gone.empty() && std::ranges::any_of(unconfirmed_, rides_one)))
    replay(shown_at);
}

void Prediction::replay(Vec3 shown_at) {
  DW_ZONE();
  correction_due_ = false;
  const Tick shown_tick = current_.tick;
  previous_ = current_ = confirmed_;
  for (Stepped& step : unconfirmed_) {
    previous_ = current_;
    if (has_ground()) step_traveler(*place_, current_, step.input, step.result.tick);
    current_.tick = step.result.tick;
    step.result = current_;
  }
  error_ += (shown_at - position()) / error_kept_at(blend_);
  if (current_.tick != shown_tick || !is_near(error_)) error_ = Vec3::sZero();
}

ActorPose Prediction::displayed() const {
  const MotorState& motor = current_.motor;
  const Body* body = place_->find_body(motor.support);
  const Pose frame = body ? body->pose_at(previous_.tick) : Pose();

  const Vec3 to(motor.position);
  const Vec3 from = previous_.motor.support == motor.support ? Vec3(previous_.motor.position)
                                                             : frame.to_local(position_in(*place_, previous_));
  const Vec3 between = is_near(to - from) ? from + (to - from) * blend_ : to;
  return {.position = to_float3(between + frame.rotation.Conjugated() * error_ * error_kept_at(blend_)),
          .platform = motor.support,
          .yaw = normalize_angle(previous_.yaw + normalize_angle(current_.yaw - previous_.yaw) * blend_),
          .locomotion = Locomotion{gait_speed(current_), motor.grounded, gait_direction(current_), current_.is_climbing,
                                   current_.seat != BodyKey{}},
          .cue = current_.cue,
          .cue_began = current_.cue_began};
}

}  // namespace dw
