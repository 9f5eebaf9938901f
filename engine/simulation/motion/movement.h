#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "core/ids.h"
#include "core/limits.h"
#include "core/sorted.h"
#include "core/time.h"
#include "reflect/plain.h"

namespace dw {

/// A pose as it is stored and sent.
struct Placement {
  Float3 position{0, 0, 0};
  /// A unit quaternion: x, y, z, w.
  std::array<float, 4> rotation{0, 0, 0, 1};
  /// The moving body whose frame it is in; zero for the place's.
  BodyKey support{};

  bool operator==(const Placement&) const = default;

  static Placement of(const Pose& pose, BodyKey support = {}) {
    const Quat turn = pose.rotation;
    return {to_float3(pose.position), {turn.GetX(), turn.GetY(), turn.GetZ(), turn.GetW()}, support};
  }
  Pose pose() const { return {Vec3(position), Quat(rotation[0], rotation[1], rotation[2], rotation[3])}; }

  /// It is finite, within the world and not scaled.
  bool is_valid() const {
    return is_finite(position) && Vec3(position).Abs().ReduceMax() <= kMaxActorCoordinate &&
           pose().rotation.IsNormalized(1e-3F);
  }
};

template <>
inline constexpr bool kIsPlain<Placement> = true;

/// 250 ms. Inputs arrive after their tick, and are stepped against the world as it stood then.
inline constexpr Tick kTrackHistoryTicks = 15;

/// The phase of a platform, door or NPC as a function of the tick: it runs, stands, or for a door runs backwards.
struct Track {
  /// From `tick` on, the phase changes by `rate` a tick. The first span also covers all earlier ticks.
  struct Span {
    Tick tick = 0;
    int64_t phase = 0;
    int8_t rate = 0;

    bool operator==(const Span&) const = default;
    bool is_valid() const {
      constexpr auto kMaxPhase = static_cast<int64_t>(kLastTick);
      return tick < kLastTick && phase > -kMaxPhase && phase < kMaxPhase && rate >= -1 && rate <= 1;
    }
  };

  std::string id;
  /// Never empty, and in order of time.
  std::vector<Span> spans;
  /// It stands because moving on would crush someone.
  bool blocked = false;
  /// The one whom an NPC faces; zero unless it is in conversation.
  PlayerId listener{};

  bool operator==(const Track&) const = default;
  bool is_valid() const { return !spans.empty() && std::ranges::is_sorted(spans, {}, &Span::tick); }

  const Span& span_at(Tick tick) const;
  int64_t phase_at(Tick tick) const;

  /// Replaces what was planned from `span.tick` on, and forgets what is older than the history kept before `now`.
  void change(Span span, Tick now);
};

/// A prop that is not where it was authored or spawned.
struct PropState {
  std::string id;
  std::string place;
  /// Only a sleeping prop has a support.
  Placement placement;
  /// In m/s and radians a second.
  Float3 velocity{0, 0, 0};
  Float3 spin{0, 0, 0};
  bool asleep = true;
  /// When it had these values.
  Tick tick = 0;
  /// A hash of where it began; zero if that is unknown. While a revision has it begin elsewhere, this state is dormant.
  uint32_t home = 0;

  bool operator==(const PropState&) const = default;
  bool is_valid() const { return placement.is_valid() && is_finite(velocity) && is_finite(spin) && tick < kLastTick; }
};

struct Waypoint {
  Tick tick = 0;
  Float3 position{0, 0, 0};
  /// Radians about the place's Y, from how the object stands at rest.
  float turn = 0;

  bool operator==(const Waypoint&) const = default;
  bool is_valid() const { return tick < kLastTick && Placement{position}.is_valid() && std::isfinite(turn); }
};

template <>
inline constexpr bool kIsPlain<Waypoint> = true;

/// A longer walk ends there.
inline constexpr size_t kMaxWaypoints = 256;

/// Where an object that a script has moved is, as a function of the tick.
struct Course {
  std::string id;
  /// It is dormant while the object is in another.
  std::string place;
  /// Never empty, and in order of time. The object stands at the first until then, and at the last from then on.
  std::vector<Waypoint> waypoints{};
  /// Goal::serial of what it carries out. Zero while a way is still being looked for.
  uint64_t goal = 0;

  bool operator==(const Course&) const = default;
  bool is_valid() const { return !waypoints.empty() && std::ranges::is_sorted(waypoints, {}, &Waypoint::tick); }

  /// The waypoints on either side of the tick, which are the same while it stands.
  std::pair<const Waypoint&, const Waypoint&> leg_at(Tick tick) const;
  /// `blend`, from 0 to 1, reaches toward the next tick, for display.
  Waypoint at(Tick tick, float blend = 0) const;
};

/// What moves on its own from tick to tick. It follows the rows, and is stored apart from them, now and then.
struct Movement {
  /// All sorted by id, and only for what has ever left its authored course.
  std::vector<Track> tracks;
  std::vector<PropState> props;
  std::vector<Course> courses{};

  bool operator==(const Movement&) const = default;
  bool is_valid() const { return is_sorted_by_id(tracks) && is_sorted_by_id(props) && is_sorted_by_id(courses); }

  /// Of something that has been despawned.
  void forget(std::string_view id) {
    erase_sorted(tracks, id);
    erase_sorted(props, id);
    erase_sorted(courses, id);
  }
};

}  // namespace dw
