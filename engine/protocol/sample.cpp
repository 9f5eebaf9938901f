#include "protocol/sample.h"

#include "core/prefetch.h"
#include "protocol/snapshot.h"

namespace dw {
namespace {

constexpr float kUnitsPerMetre = 128;
constexpr int kYawBits = 8;
constexpr float kRadiansPerUnit = 2 * kPi / (1 << kYawBits);
constexpr int kSpeedBits = 6;
constexpr int kFastest = (1 << kSpeedBits) - 1;

/// How far from the foreseen position a steady walker is: from -2 to 1 units along X and along Z.
constexpr int kDriftBits = 2;
constexpr int kLeastDrift = -(1 << (kDriftBits - 1));
/// Any other miss, and a jumper's rise between two snapshots, mostly fit one group.
constexpr int kMissGroup = 4;
constexpr int kRiseGroup = 6;

using Miss = std::array<int64_t, 3>;

/// What one step of speed covers in a tick, at each yaw. Integers, so that both ends foresee the same.
struct Stride {
  static constexpr int kFractionBits = 16;
  int32_t x = 0;
  int32_t z = 0;
};

const auto kStrides = [] {
  constexpr float kLength =
      kMaxHorizontalSpeed / kFastest / kTicksPerSecond * kUnitsPerMetre * (1 << Stride::kFractionBits);
  std::array<Stride, 1 << kYawBits> strides;
  for (size_t yaw = 0; yaw < strides.size(); ++yaw) {
    const float angle = static_cast<float>(yaw) * kRadiansPerUnit;
    strides[yaw] = {static_cast<int32_t>(-JPH::Sin(angle) * kLength), static_cast<int32_t>(-JPH::Cos(angle) * kLength)};
  }
  return strides;
}();

/// Moves a pose on as its yaw and speed say, and then by `miss`. Unsigned, so that a hostile miss wraps.
void dead_reckon(QuantizedPose& pose, Tick ticks, const Miss& miss) {
  const Stride stride = kStrides[static_cast<uint8_t>(pose.yaw + pose.direction)];
  const auto steps = static_cast<int64_t>(pose.speed * std::min<Tick>(ticks, kTicksPerSecond));
  const auto along = [&](int32_t part) {
    return (part * steps + (1 << (Stride::kFractionBits - 1))) >> Stride::kFractionBits;
  };
  const Miss foreseen = {along(stride.x), 0, along(stride.z)};
  for (int axis = 0; axis < 3; ++axis) {
    pose.position[axis] =
        static_cast<int32_t>(pose.position[axis] + foreseen[axis] + static_cast<uint64_t>(miss[axis]));
  }
}

Miss miss_of(const Sample& from, const Sample& to) {
  QuantizedPose foreseen = to.pose;
  foreseen.position = from.pose.position;
  dead_reckon(foreseen, to.tick - from.tick, {});
  const auto along = [&](int axis) { return int64_t{to.pose.position[axis]} - foreseen.position[axis]; };
  return {along(0), along(1), along(2)};
}

bool is_drift(const Miss& miss, uint8_t speed) {
  const auto fits = [&](int64_t value) {
    return speed == 0 ? value == 0 : value >= kLeastDrift && value < -kLeastDrift;
  };
  return fits(miss[0]) && miss[1] == 0 && fits(miss[2]);
}

int drift_bits(const QuantizedPose& pose) { return pose.speed == 0 ? 0 : 2 * kDriftBits; }

/// The change of one who stands or walks steadily. The low bits of `drift` are as written.
void keep_pace(Sample& sample, uint32_t drift) {
  sample.sequence += kTicksPerSnapshot;
  sample.tick += kTicksPerSnapshot;
  const auto miss = [](uint32_t bits) { return int64_t{low_bits(bits, kDriftBits)} + kLeastDrift; };
  if (sample.pose.speed != 0) dead_reckon(sample.pose, kTicksPerSnapshot, {miss(drift), 0, miss(drift >> kDriftBits)});
}

void write_footing(BitWriter& writer, const QuantizedPose& pose, BodyKey platform_before) {
  writer.bits(pose.speed, kSpeedBits);
  writer.flag(pose.grounded);
  writer.flag(pose.platform != platform_before);
  if (pose.platform != platform_before) {
    writer.flag(pose.platform != BodyKey{});
    if (pose.platform != BodyKey{}) writer.bits(std::to_underlying(pose.platform), 32);
  }
  const bool is_unusual = pose.direction != 0 || pose.is_climbing;
  writer.flag(is_unusual);
  if (!is_unusual) return;
  writer.bits(pose.direction, kYawBits);
  writer.flag(pose.is_climbing);
}

void read_footing(BitReader& reader, QuantizedPose& pose) {
  pose.speed = static_cast<uint8_t>(reader.bits(kSpeedBits));
  pose.grounded = reader.flag();
  if (reader.flag()) pose.platform = BodyKey{reader.flag() ? reader.bits(32) : 0};
  const bool is_unusual = reader.flag();
  pose.direction = is_unusual ? static_cast<uint8_t>(reader.bits(kYawBits)) : 0;
  pose.is_climbing = is_unusual && reader.flag();
}

}  // namespace

QuantizedPose QuantizedPose::of(const Traveler& traveler) {
  QuantizedPose pose{
      .platform = traveler.motor.support,
      .yaw = static_cast<uint8_t>(std::lround(normalize_angle(traveler.yaw) / kRadiansPerUnit)),
      .speed = static_cast<uint8_t>(std::lround(gait_speed(traveler) / kMaxHorizontalSpeed * kFastest)),
      .grounded = traveler.motor.grounded,
      .direction = static_cast<uint8_t>(std::lround(gait_direction(traveler) / kRadiansPerUnit)),
      .is_climbing = traveler.is_climbing,
      .seat = traveler.seat,
      .cue = traveler.cue,
      .cue_began = traveler.cue_began,
  };
  for (int axis = 0; axis < 3; ++axis) {
    pose.position[axis] = static_cast<int32_t>(std::lround(traveler.motor.position[axis] * kUnitsPerMetre));
  }
  return pose;
}

Float3 QuantizedPose::metres() const {
  const auto along = [&](int axis) { return static_cast<float>(position[axis]) / kUnitsPerMetre; };
  return {along(0), along(1), along(2)};
}

float QuantizedPose::radians() const { return static_cast<float>(static_cast<int8_t>(yaw)) * kRadiansPerUnit; }
float QuantizedPose::direction_radians() const {
  return static_cast<float>(static_cast<int8_t>(direction)) * kRadiansPerUnit;
}

float QuantizedPose::metres_per_second() const { return static_cast<float>(speed) / kFastest * kMaxHorizontalSpeed; }

//  sequence  tick  x    y    z    yaw  footing  acts [ seat  cue  its first tick ]
//  var       var   var  var  var  8             1      var   var  var
//
// The footing is:  speed  grounded  boarded or left [ rides [ platform ] ]  unusual [ direction  climbing ]
//                  6      1         1                 1       32            1         8          1
void write_sample(BitWriter& writer, const Sample& sample) {
  writer.varying(sample.sequence, 12);
  writer.varying(sample.tick, 12);
  for (const int32_t coordinate : sample.pose.position) writer.signed_varying(coordinate, 12);
  writer.bits(sample.pose.yaw, kYawBits);
  write_footing(writer, sample.pose, {});
  const bool acts = sample.pose.seat != BodyKey{} || sample.pose.cue != CueKey{};
  writer.flag(acts);
  if (!acts) return;
  writer.varying(std::to_underlying(sample.pose.seat), 4);
  writer.varying(std::to_underlying(sample.pose.cue), 4);
  writer.varying(sample.pose.cue_began, 4);
}

Sample read_sample(BitReader& reader) {
  Sample sample;
  sample.sequence = reader.varying(12);
  sample.tick = reader.varying(12);
  for (int32_t& coordinate : sample.pose.position) coordinate = static_cast<int32_t>(reader.signed_varying(12));
  sample.pose.yaw = static_cast<uint8_t>(reader.bits(kYawBits));
  read_footing(reader, sample.pose);
  if (!reader.flag()) return sample;
  sample.pose.seat = BodyKey{static_cast<uint32_t>(reader.varying(4))};
  sample.pose.cue = CueKey{static_cast<uint32_t>(reader.varying(4))};
  sample.pose.cue_began = reader.varying(4);
  return sample;
}

bool is_change(const Sample& from, const Sample& to) {
  return to.pose.seat == from.pose.seat && to.pose.cue == from.pose.cue && to.pose.cue_began == from.pose.cue_began;
}

// A position is sent as its miss from where the yaw and speed lead. One who stands costs 1 bit, and a steady walker 5:
//
//  set bit  x  z (unless the speed is zero)
//  1        2  2
//
// Otherwise, where each bracket is there only when the bit before it is set:
//
//  clear bit  off-beat [ sequences  ticks ]  turned [ yaw ]  changed [ footing ]  rose [ y ]  x    z
//  1          1          var        var      1        8      1                    1      var  var  var
void write_sample_change(BitWriter& writer, const Sample& from, const Sample& to) {
  const auto when = [&](bool present) { return writer.flag(present), present; };
  const QuantizedPose& before = from.pose;
  const QuantizedPose& after = to.pose;
  const uint64_t sequences = to.sequence - from.sequence;
  const Tick ticks = to.tick - from.tick;
  const bool off_beat = sequences != kTicksPerSnapshot || ticks != kTicksPerSnapshot;
  const bool turned = after.yaw != before.yaw;
  const bool footing = after.speed != before.speed || after.grounded != before.grounded ||
                       after.platform != before.platform || after.direction != before.direction ||
                       after.is_climbing != before.is_climbing;
  const Miss miss = miss_of(from, to);

  if (when(!off_beat && !turned && !footing && is_drift(miss, after.speed))) {
    if (after.speed == 0) return;
    for (const int axis : {0, 2}) writer.bits(static_cast<uint32_t>(miss[axis] - kLeastDrift), kDriftBits);
    return;
  }
  if (when(off_beat)) {
    writer.varying(sequences, 3);
    writer.varying(ticks, 3);
  }
  if (when(turned)) writer.bits(after.yaw, kYawBits);
  if (when(footing)) write_footing(writer, after, before.platform);
  if (when(miss[1] != 0)) writer.signed_varying(miss[1], kRiseGroup);
  for (const int axis : {0, 2}) writer.signed_varying(miss[axis], kMissGroup);
}

void read_sample_change(BitReader& reader, Sample& sample) {
  if (reader.flag()) return keep_pace(sample, reader.bits(drift_bits(sample.pose)));
  const bool off_beat = reader.flag();
  sample.sequence += off_beat ? reader.varying(3) : kTicksPerSnapshot;
  const Tick ticks = off_beat ? reader.varying(3) : kTicksPerSnapshot;
  if (reader.flag()) sample.pose.yaw = static_cast<uint8_t>(reader.bits(kYawBits));
  if (reader.flag()) read_footing(reader, sample.pose);
  Miss miss{};
  if (reader.flag()) miss[1] = reader.signed_varying(kRiseGroup);
  for (const int axis : {0, 2}) miss[axis] = reader.signed_varying(kMissGroup);
  sample.tick += ticks;
  dead_reckon(sample.pose, ticks, miss);
}

size_t read_steady_entries(BitReader& reader, std::span<SlotSample> held) {
  constexpr int kWindowBits = 32;
  /// The entry's set bit, and the change's.
  constexpr int kMarkBits = 2;
  constexpr uint32_t kMark = 0b11;
  for (size_t count = 0;;) {
    // All zeros near the end, which leaves the last few to be read one by one.
    const uint32_t window = BitReader(reader).bits(kWindowBits);
    int used = 0;
    for (; used + kMarkBits + 2 * kDriftBits <= kWindowBits; ++count) {
      if (count == held.size() || low_bits(window >> used, kMarkBits) != kMark) return reader.bits(used), count;
      if (count + kSamplesAhead < held.size()) prefetch(held[count + kSamplesAhead].sample.tick);
      keep_pace(held[count].sample, window >> used >> kMarkBits);
      used += kMarkBits + drift_bits(held[count].sample.pose);
    }
    reader.bits(used);
  }
}

}  // namespace dw
