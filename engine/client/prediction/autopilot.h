#pragma once

#include "client/prediction/prediction.h"

namespace dw {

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

}  // namespace dw
