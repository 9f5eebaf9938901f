#pragma once

#include <array>

#include "simulation/motion/traveler.h"

namespace dw {

/// A traveler as others see it: within 7 mm, 0.71° and 0.07 m/s of the truth.
struct QuantizedPose {
  /// In 128ths of a metre, in the frame of `platform` unless that is zero.
  std::array<int32_t, 3> position{};
  BodyKey platform{};
  /// In 256ths of a turn.
  uint8_t yaw = 0;
  /// In 63rds of kMaxHorizontalSpeed.
  uint8_t speed = 0;
  bool grounded = false;
  /// As `yaw`, and from that: the way that it goes.
  uint8_t direction = 0;
  bool is_climbing = false;
  /// As Traveler's. They change so seldom that only a full sample has them.
  BodyKey seat{};
  CueKey cue{};
  Tick cue_began = 0;

  bool operator==(const QuantizedPose&) const = default;

  static QuantizedPose of(const Traveler& traveler);
  Float3 metres() const;
  /// In [-π, π].
  float radians() const;
  float direction_radians() const;
  float metres_per_second() const;
};

/// A pose with the room's stamp. The stream is in the roster.
struct Sample {
  uint64_t sequence = 0;
  Tick tick = 0;
  QuantizedPose pose;

  bool operator==(const Sample&) const = default;
};

void write_sample(BitWriter& writer, const Sample& sample);
Sample read_sample(BitReader& reader);

/// Whether write_sample_change() can tell all that differs.
bool is_change(const Sample& from, const Sample& to);
/// A later sample, against one that the reader has.
void write_sample_change(BitWriter& writer, const Sample& from, const Sample& to);
void read_sample_change(BitReader& reader, Sample& sample);

struct SlotSample;
/// While one is read, the one that many further on is fetched.
inline constexpr size_t kSamplesAhead = 16;
/// Most of a crowd stand or walk steadily. Reads a run of a snapshot's entries for such, and gives how many it took.
size_t read_steady_entries(BitReader& reader, std::span<SlotSample> held);

}  // namespace dw
