#pragma once

#include "client/connection/room_clock.h"
#include "client/prediction/autopilot.h"
#include "client/prediction/prediction.h"
#include "protocol/messages.h"

namespace dw {

/// The player's own traveler: what steers it, and the clock by which it is stepped.
class LocalPlayer {
 public:
  /// Zero before the first welcome.
  PlayerId id() const { return id_; }
  /// From a welcome to the end of its visit.
  bool is_playing() const { return clock_.has_value(); }
  /// The room is about to put the traveler somewhere else, so it stands still until the welcome.
  bool is_arriving() const { return is_arriving_; }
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
  /// Steps the ticks that are due.
  void advance(Millis now);

  uint32_t walks_ended() const { return walks_begun_ - autopilot_.has_value(); }
  Millis round_trip() const { return clock_ ? clock_->round_trip() : 0; }

 private:
  PlayerId id_{};
  bool props_tumble_ = false;
  bool is_arriving_ = false;
  std::optional<RoomClock> clock_;
  std::optional<Prediction> prediction_;
  Input input_;
  bool is_jump_pending_ = false;
  std::optional<Autopilot> autopilot_;
  uint32_t walks_begun_ = 0;
};

}  // namespace dw
