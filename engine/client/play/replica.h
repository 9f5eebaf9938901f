#pragma once

#include "client/loading/staging.h"
#include "protocol/messages.h"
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
    bool place = false;
    /// How things look, which a prediction does not depend on.
    bool looks = false;
    /// Who carries what, and which items lie around.
    bool belongings = false;
  };

  const State& state() const { return state_; }
  /// Null before the first.
  const Shown* shown() const { return shown_.get(); }

  /// From a first page on, rows are kept aside until finish_rows().
  Stale apply(const Rows& rows);
  void finish_rows();
  void set_movement(Movement movement) { movement_ = std::move(movement); }
  /// The place shows props at once, if `is_of_shown`, and says whether it has to be built anew for the rest.
  bool apply(const Moved& moved, bool is_of_shown);

  /// Builds the place anew, and gives what was shown before.
  std::unique_ptr<Shown> show(Staged revision, PlayerId viewer);
  void redress(PlayerId viewer) { shown_->place.dress(state_, viewer); }

 private:
  State state_;
  std::optional<State> incoming_;
  Movement movement_;
  std::unique_ptr<Shown> shown_;
};

}  // namespace dw
