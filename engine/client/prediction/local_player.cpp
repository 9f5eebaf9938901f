#include "client/prediction/local_player.h"

#include "core/profile.h"
#include "presentation/validation.h"

namespace dw {
namespace {

/// After a longer pause the missed ticks are skipped, as the room has stepped them on its own by then.
constexpr Tick kMaxCatchUpTicks = 15;

}  // namespace

void LocalPlayer::arrive(const Welcome& welcome, const LivePlace& place, Millis now) {
  id_ = welcome.player;
  props_tumble_ = welcome.props_tumble;
  is_arriving_ = false;
  prediction_.emplace(place, welcome.traveler);
  clock_.emplace(welcome.clock, now);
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

void LocalPlayer::advance(Millis now) {
  DW_ZONE();
  if (!is_moving() || input_.paused || input_.throttle != 0) autopilot_.reset();
  if (!is_moving()) return;
  prediction_->correct();

  const double ticks = clock_->advance(now) / kTickMs;
  const auto target = static_cast<Tick>(ticks);
  const Tick stepped = prediction_->traveler().tick;
  for (Tick tick = std::max(stepped, target - std::min(target, kMaxCatchUpTicks)) + 1; tick <= target; ++tick) {
    Input input = autopilot_ ? autopilot_->steer(*prediction_) : input_;
    input.jump |= std::exchange(is_jump_pending_, false);
    prediction_->step(input, tick);
  }
  prediction_->set_blend(stepped > target ? 1 : static_cast<float>(ticks - static_cast<double>(target)));
  if (autopilot_ && autopilot_->has_ended(*prediction_)) autopilot_.reset();
}

}  // namespace dw
