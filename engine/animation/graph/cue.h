#pragma once

#include "animation/graph/graph.h"
#include "core/ids.h"
#include "core/time.h"

namespace dw {

inline constexpr size_t kMaxCues = 64;
inline constexpr size_t kMaxMarkers = 16;

/// A moment of a cue.
struct CueMarker {
  /// From 0 to 1.
  float at = 0;
  /// Each may be empty. Scripts hear of one that has a name.
  std::string name{};
  std::string sound{};
};

/// Something that a character does for a while, over its graph. It is a function of the time since it began.
struct Cue {
  enum class Movement : uint8_t {
    Free,
    /// Moving ends it.
    Ends,
    /// The traveler stands until it is over.
    Held,
    /// The clip moves the traveler.
    Root,
  };

  std::string id;
  CueKey key{};
  ClipRef clip{};
  float rate = 1;
  bool loops = false;
  /// Seconds, at each end.
  float fade = 0.1F;
  Overlay overlay{};
  Movement movement = Movement::Free;
  /// In order of time.
  std::vector<CueMarker> markers{};

  /// Of one run through it. Never zero.
  Tick ticks() const { return std::max<Tick>(std::lround(clip.duration() / rate * kTicksPerSecond), 1); }
  float seconds() const { return static_cast<float>(ticks()) * kTickSeconds; }
  Tick tick_of(const CueMarker& marker) const {
    return std::min<Tick>(std::lround(marker.at * static_cast<float>(ticks())), ticks() - 1);
  }

  /// Calls `visit(marker, tick)` for each that falls from `first` to before `end`, in ticks since it began. Of a loop,
  /// each comes at most once.
  template <class Visit>
  void for_each_marker(Tick first, Tick end, const Visit& visit) const {
    for (const CueMarker& marker : markers) {
      Tick tick = tick_of(marker);
      if (loops && end > tick) tick += (end - 1 - tick) / ticks() * ticks();
      if (tick >= first && tick < end) visit(marker, tick);
    }
  }
};

/// Null if there is none.
inline const Cue* find_cue(std::span<const Cue> cues, CueKey key) {
  const auto found = key == CueKey{} ? cues.end() : std::ranges::find(cues, key, &Cue::key);
  return found == cues.end() ? nullptr : &*found;
}

}  // namespace dw
