#include "client/prediction/local_player.h"

#include "core/profile.h"
#include "presentation/records.h"
#include "simulation/motion/acting.h"

namespace dw {
namespace {

/// Metres. The throttle falls over this distance, and rounds to nothing within a centimetre of the spot. With less
/// than a walk's braking distance, the traveler overshoots.
constexpr float kSlowingDistance = 0.2F;
/// Metres. The least throttle moves a traveler over three times as far in a tick.
constexpr float kStillDistance = 0.001F;
constexpr int kRestTicks = 4;

/// After a longer pause the missed ticks are skipped, as the room has stepped them on its own by then.
constexpr Tick kMaxCatchUpTicks = 15;
/// A press that comes this much too early still counts.
constexpr Tick kCuePatienceTicks = 15;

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

void LocalPlayer::arrive(const Welcome& welcome, const LivePlace& place, Millis now) {
  crossings_ += is_playing() && is_arriving_;
  id_ = welcome.player;
  props_tumble_ = welcome.props_tumble;
  is_arriving_ = false;
  prediction_.emplace(place, welcome.traveler);
  clock_.emplace(welcome.clock, now);
  steers_from_ = static_cast<Tick>(clock_->advance(now) / kTickMs);
}

void LocalPlayer::end_visit() {
  is_arriving_ = false;
  clock_.reset();
}

void LocalPlayer::observe(const Pong& pong, Millis now) {
  if (clock_) clock_->observe(pong, now);
}

void LocalPlayer::set_input(Input input) {
  is_jump_pending_ = is_moving() && !input.paused && (is_jump_pending_ || (input.jump && !input_.jump));
  input_ = input;
}

void LocalPlayer::walk_to(float x, float z) {
  ++walks_begun_;
  autopilot_.reset();
  if (is_actor_position({x, 0, z})) autopilot_.emplace(x, z);
}

void LocalPlayer::begin_cue(CueKey cue) {
  if (!is_moving()) return;
  cue_ = cue;
  cue_until_ = prediction_->traveler().tick + kCuePatienceTicks;
}

Input LocalPlayer::next_input(Tick tick) {
  const Traveler& traveler = prediction_->traveler();
  Input input = autopilot_ ? autopilot_->steer(*prediction_) : input_;
  input.jump |= std::exchange(is_jump_pending_, false);

  input.seat = std::exchange(seat_, {});
  is_settling_ = input.throttle != 0 && (input.seat != BodyKey{} || (is_settling_ && traveler.seat != BodyKey{}));
  if (is_settling_) input.throttle = 0;

  const Cue* cue = prediction_->place().cues().find(cue_);
  if (cue && can_begin(prediction_->place(), traveler, *cue, tick)) input.cue = cue_;
  if (input.cue != CueKey{} || tick >= cue_until_) cue_ = {};
  return input;
}

void LocalPlayer::advance(Millis now) {
  DW_ZONE();
  if (!is_moving() || input_.paused || input_.throttle != 0) autopilot_.reset();
  if (!is_moving()) return;
  prediction_->correct();

  const double ticks = clock_->advance(now) / kTickMs;
  const auto target = static_cast<Tick>(ticks);
  const Tick stepped = prediction_->traveler().tick;
  for (Tick tick = std::max(stepped, target - std::min(target, kMaxCatchUpTicks)) + 1; tick <= target; ++tick) {
    if (!prediction_->has_ground()) break;
    prediction_->step(tick < steers_from_ ? Input() : next_input(tick), tick);
  }
  prediction_->set_blend(
      stepped > target || !prediction_->has_ground() ? 1 : static_cast<float>(ticks - static_cast<double>(target)));
  if (autopilot_ && autopilot_->has_ended(*prediction_)) autopilot_.reset();
}

}  // namespace dw
