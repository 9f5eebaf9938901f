#pragma once

#include "client/connection/room_clock.h"
#include "client/prediction/prediction.h"
#include "protocol/messages.h"
#include "simulation/motion/input.h"

namespace dw {

/// What a player holds down. `right` and `forward` run from -1 to 1, relative to the camera.
struct Controls {
  float right = 0;
  float forward = 0;
  bool run = false;
  bool jump = false;
  bool paused = false;

  Input to_input(float camera_yaw, bool is_first_person = false) const {
    if (paused || !std::isfinite(right + forward + camera_yaw)) return {.paused = true};
    Input input = Input::toward(camera_yaw + JPH::ATan2(-right, forward), std::sqrt(right * right + forward * forward));
    input.run = run;
    input.jump = jump;
    if (is_first_person) input.facing = Input::heading_of(camera_yaw);
    return input;
  }
};

/// Walks the traveler straight to a spot, for a page's scripts. It chooses each tick's input from that tick's state,
/// so where a walk ends does not depend on how busy the machine is.
class Autopilot {
 public:
  /// Two minutes. A walk off an edge would otherwise begin again at the spawn for ever.
  static constexpr int kMaxTicks = 120 * kTicksPerSecond;

  Autopilot(float x, float z) : spot_(x, 0, z) {}

  /// The input for the next tick.
  Input steer(const Prediction& prediction);
  /// The traveler stands at the spot, or as near as it can get, and the room has said so too.
  bool has_ended(const Prediction& prediction) const;

 private:
  bool is_still(const Prediction& prediction) const;

  Vec3 spot_;
  int ticks_ = 0;
  /// Where the traveler has been for `still_ticks_`.
  std::optional<Vec3> stood_;
  int still_ticks_ = 0;
  std::optional<Tick> rested_at_;
};

/// The player's own traveler: what steers it, and the clock by which it is stepped.
class LocalPlayer {
 public:
  /// Zero before the first welcome.
  PlayerId id() const { return id_; }
  /// From a welcome to the end of its visit.
  bool is_playing() const { return clock_.has_value(); }
  /// The room is about to put the traveler somewhere else, so it stands still until the welcome.
  bool is_arriving() const { return is_arriving_; }
  uint32_t crossings() const { return crossings_; }
  bool is_moving() const { return is_playing() && !is_arriving_; }
  /// Null between a change of place and its welcome.
  Prediction* prediction() { return prediction_ ? &*prediction_ : nullptr; }
  const Prediction* prediction() const { return prediction_ ? &*prediction_ : nullptr; }
  /// Only with a prediction.
  PlayerContext context(const Content& content, const LivePlace& place) const {
    return {content, place, id_, prediction_->traveler(), props_tumble_};
  }

  void set_arriving(bool is_arriving) { is_arriving_ = is_arriving; }
  void arrive(const Welcome& welcome, const LivePlace& place, Millis now);
  void leave_place() { prediction_.reset(); }
  void end_visit();
  void observe(const Pong& pong, Millis now);

  /// As Client's.
  void set_input(Input input);
  void walk_to(float x, float z);
  /// At the next tick, or if another cue is not to be cut short, as soon as it may within a moment.
  void begin_cue(CueKey cue);
  void use_seat(BodyKey seat) { seat_ = is_moving() ? seat : BodyKey{}; }
  /// Steps the ticks that are due.
  void advance(Millis now);

  uint32_t walks_ended() const { return walks_begun_ - autopilot_.has_value(); }
  Millis round_trip() const { return clock_ ? clock_->round_trip() : 0; }

 private:
  Input next_input(Tick tick);

  PlayerId id_{};
  bool props_tumble_ = false;
  bool is_arriving_ = false;
  uint32_t crossings_ = 0;
  std::optional<RoomClock> clock_;
  std::optional<Prediction> prediction_;
  /// Earlier ticks passed while the welcome was on its way, and the room may have stepped them on neutral inputs.
  Tick steers_from_ = 0;
  Input input_;
  bool is_jump_pending_ = false;
  CueKey cue_{};
  Tick cue_until_ = 0;
  BodyKey seat_{};
  /// The keys that took the traveler to its seat are still down, and must not stand it up again.
  bool is_settling_ = false;
  std::optional<Autopilot> autopilot_;
  uint32_t walks_begun_ = 0;
};

}  // namespace dw
