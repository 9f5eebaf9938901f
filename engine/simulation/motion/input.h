#pragma once

#include "components/rules/controls.h"
#include "core/ids.h"
#include "core/math.h"

namespace dw {

/// What a player does during one tick. Every value is legal, so no input can ask for more than a run.
struct Input {
  static constexpr int kHeadingBits = 12;
  static constexpr int kThrottleBits = 4;
  static constexpr uint8_t kFullThrottle = (1 << kThrottleBits) - 1;

  /// The yaw to move along, in 4,096ths of a turn.
  uint16_t heading = 0;
  /// From 0 to kFullThrottle.
  uint8_t throttle = 0;
  bool run = false;
  bool jump = false;
  /// A menu is open or the page has lost focus. What is above is ignored.
  bool paused = false;
  /// As `heading`: the way to face whichever way it moves, as in first person.
  std::optional<uint16_t> facing{};
  /// What to begin, and where to sit or to stand up from, at this tick. Zero for none.
  CueKey cue{};
  BodyKey seat{};

  bool operator==(const Input&) const = default;

  /// `effort` runs from 0 to 1.
  static Input toward(float yaw, float effort);

  static uint16_t heading_of(float yaw);
  static float yaw_of(uint16_t heading);
  float yaw() const { return yaw_of(heading); }
  /// The horizontal velocity that it asks for.
  Vec3 wish(const Mobility& mobility = {}) const;
};

}  // namespace dw
