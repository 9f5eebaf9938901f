#pragma once

#include <Jolt/Core/StaticArray.h>

#include "animation/graph/cue.h"

namespace dw {

/// A cue, as far as it has come.
struct CueTime {
  /// Zero for none.
  CueKey key{};
  /// Tells it from another run of the same one.
  Tick began = 0;
  float seconds = 0;
};

/// What a character is doing at one instant.
struct Signals {
  Facts facts = 0;
  /// In m/s: over the ground, and upward.
  float speed = 0;
  float rise = 0;
  /// Radians to the left of ahead.
  float direction = 0;
  /// From 0 to 1: the weight of walking against standing, and the way through a loop of it.
  float walking = 0;
  float phase = 0;
  /// Any steadily running time, in seconds.
  double clock = 0;
  std::string_view stance{};
  CueTime cue{};
  /// It is shown in the present, so a cue that the room began is heard of late, and is better begun late than cut.
  bool is_present = false;

  bool has(Fact fact) const { return (facts & dw::facts(fact)) != 0; }
};

/// Where one character is in its graph and its cues. It holds no pointer, so it outlasts a revision.
struct Playback {
  struct Playing {
    uint32_t state = 0;
    /// From 0 to 1.
    float weight = 1;
    float seconds = 0;
    /// Metres.
    float climbed = 0;
  };

  struct InLayer {
    /// The last is the current one, and the others fade out. Empty before the first frame.
    JPH::StaticArray<Playing, 3> states;
    float fade = 0;
  };

  struct InCue : CueTime {
    float weight = 0;
    /// Seconds by which it is shown late.
    float delay = 0;
  };

  std::array<InLayer, kMaxLayers> layers;
  /// As the signals', eased.
  float speed = 0;
  float direction = 0;
  InCue cue;
  /// One that was cut short.
  InCue fading;

  /// The latest cue, whose markers have been passed up to `marked_end`. Those from `marked_first` on were passed by
  /// the last frame. Both count ticks.
  CueTime marked;
  Tick marked_first = 0;
  Tick marked_end = 0;

  /// Moves on by `elapsed` seconds. After a long gap it cuts to where it would be.
  void advance(const Character& character, std::span<const Cue> cues, const Signals& signals, float elapsed);
};

}  // namespace dw
