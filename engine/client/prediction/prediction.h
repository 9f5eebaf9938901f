#pragma once

#include <deque>

#include "presentation/records.h"
#include "protocol/input_packet.h"
#include "simulation/motion/live_place.h"
#include "simulation/motion/traveler.h"

namespace dw {

/// The player's own traveler, stepped ahead of the room with the room's own code.
class Prediction {
 public:
  /// Three seconds. Older inputs could no longer be accepted anyway.
  static constexpr size_t kMaxUnconfirmed = 180;

  /// The place must outlive this, or its replacement by change_place().
  Prediction(const LivePlace& place, const Traveler& traveler)
      : place_(&place), confirmed_(traveler), previous_(traveler), current_(traveler), sent_(traveler.tick) {}

  const Traveler& traveler() const { return current_; }
  const LivePlace& place() const { return *place_; }
  Vec3 position() const { return position_in(*place_, current_); }
  /// The last that the room has had its word on.
  Tick confirmed_tick() const { return confirmed_.tick; }

  /// Until it has, only the room moves the traveler.
  bool has_ground() const { return dw::has_ground(*place_, current_); }
  void step(Input input, Tick tick);

  /// The next full packet of inputs not yet sent, without its epoch.
  std::optional<InputPacket> take_packet();
  /// Makes every unconfirmed input unsent again.
  void resend() { sent_ = confirmed_.tick; }

  /// The room's word on the traveler. False if that calls for a correction which was not due already.
  bool confirm(const Traveler& truth);
  /// Replays the later inputs from the room's last word, if a correction is due. Call it before stepping.
  /// Replaying for each snapshot of a backlog would put a client that is behind ever further behind.
  void correct();

  /// Replays the unconfirmed inputs in the place as it has become.
  void change_place(const LivePlace& place);
  /// The same for a change of the place itself, if that is near enough to matter. `shown_at` is position() before it.
  void follow(const Upheaval& upheaval, Vec3 shown_at);

  /// How far time has come through the last step, from 0 to 1.
  float blend() const { return blend_; }
  void set_blend(float blend) { blend_ = blend; }
  /// The traveler at that instant, with what is left of any correction smoothed over.
  ActorPose displayed() const;

 private:
  struct Stepped {
    Input input;
    Traveler result;
  };

  void replay(Vec3 shown_at);

  const LivePlace* place_;
  Traveler confirmed_;
  std::deque<Stepped> unconfirmed_;
  Traveler previous_;
  Traveler current_;
  Tick sent_;
  bool correction_due_ = false;
  float blend_ = 1;
  /// Added on screen, and fading, so that a correction is no jump.
  Vec3 error_ = Vec3::sZero();
};

}  // namespace dw
