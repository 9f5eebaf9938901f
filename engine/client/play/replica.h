#pragma once

#include "client/loading/staging.h"
#include "protocol/messages.h"
#include "protocol/prop_sample.h"
#include "simulation/motion/live_place.h"

namespace dw {

/// The room's world as a client last knew it, which stays on screen while it reconnects.
class Replica {
 public:
  /// A revision, and the client's place in it.
  struct Shown {
    Staged revision;
    LivePlace place;
  };

  /// What is out of date after some rows.
  struct Stale {
    Upheaval place;
    /// How things look, which a prediction does not depend on.
    bool looks = false;
    /// Who carries what, and which items lie around.
    bool belongings = false;
  };

  const State& state() const { return state_; }
  /// Null before the first.
  const Shown* shown() const { return shown_.get(); }

  // With `is_of_shown`, the place follows at once.
  /// From a first page on, rows are kept aside until finish_rows().
  Stale apply(const Rows& rows, bool is_of_shown);
  Upheaval apply(const Moved& moved, bool is_of_shown);
  void finish_rows();
  void set_movement(Movement movement);
  /// After each snapshot that is of the place shown.
  void move_props(const PropSamples& samples);

  /// Builds the place anew, and gives what was shown before.
  std::unique_ptr<Shown> show(Staged revision, PlayerId viewer);
  void redress(PlayerId viewer) { shown_->place.dress(state_, viewer); }

 private:
  /// Before the place shown is replaced: the next is built from where this one has everything.
  void take_back_movement();

  State state_;
  std::optional<State> incoming_;
  Movement movement_;
  /// The place shown was built since the movement was set, and has taken over its tracks and props.
  bool is_movement_shown_ = false;
  /// By lane, as LivePlace::move_prop() takes them. Empty until a snapshot has moved the props of the place shown.
  std::vector<uint16_t> prop_indices_;
  std::unique_ptr<Shown> shown_;
};

}  // namespace dw
