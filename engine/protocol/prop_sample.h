#pragma once

#include <array>

#include "core/bit_stream.h"
#include "simulation/motion/movement.h"

namespace dw {

/// A prop as others see it while it moves: within 7 mm and 0.6° of the truth.
struct PropPose {
  /// In 128ths of a metre, in the frame of `support` unless that is zero.
  std::array<int32_t, 3> position{};
  /// A quaternion, in 192nds.
  std::array<int16_t, 4> rotation{};
  BodyKey support{};
  bool asleep = false;

  bool operator==(const PropPose&) const = default;

  /// Of the two quaternions for one rotation, it takes the nearer to `before`'s.
  static PropPose of(const PropState& state, const PropPose& before);
  Placement placement() const;
};

/// A prop's short name on the wire, among those of its place, from when it wakes until it has lain still for a while.
using Lane = uint16_t;
inline constexpr size_t kMaxLanes = kMaxPropsPerPlace + kMaxSpawnedPerPlace;

// The entries of a snapshot's props. Each is encoded once, and copied into many snapshots.
void write_prop_added(BitWriter& writer, Lane lane, PropKey key, const PropPose& pose);
void write_prop_moved(BitWriter& writer, Lane lane, const PropPose& from, const PropPose& to);
void write_prop_dropped(BitWriter& writer, Lane lane);
void write_props_end(BitWriter& writer);

struct PropSample {
  /// Zero for a lane that is free.
  PropKey key{};
  PropPose pose;
  Tick tick = 0;
};

/// The moving props of a client's place, as snapshots have told of them.
class PropSamples {
 public:
  /// By lane.
  std::span<const PropSample> all() const { return samples_; }
  /// Those that the last snapshot told of.
  std::span<const Lane> moved() const { return moved_; }

  void begin_snapshot();
  void clear() { samples_.clear(); }
  /// Up to the end of the entries. Says whether they were well formed.
  bool read(BitReader& reader, Tick tick);

 private:
  std::vector<PropSample> samples_;
  std::vector<Lane> moved_;
};

}  // namespace dw
