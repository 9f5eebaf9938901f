#include "protocol/sample.h"

#include "protocol/snapshot.h"

namespace dw {
namespace {

constexpr float kUnitsPerMetre = 128;
constexpr int kYawBits = 8;
constexpr float kRadiansPerUnit = 2 * kPi / (1 << kYawBits);
constexpr int kSpeedBits = 6;
constexpr int kFastest = (1 << kSpeedBits) - 1;

/// A walker's move between two snapshots fits one group.
constexpr int kMoveGroup = 6;

void write_footing(BitWriter& writer, const QuantizedPose& pose) {
  writer.bits(pose.speed, kSpeedBits);
  writer.flag(pose.grounded);
  writer.varying(std::to_underlying(pose.platform), 4);
}

void read_footing(BitReader& reader, QuantizedPose& pose) {
  pose.speed = static_cast<uint8_t>(reader.bits(kSpeedBits));
  pose.grounded = reader.flag();
  pose.platform = BodyKey{static_cast<uint32_t>(reader.varying(4))};
}

}  // namespace

QuantizedPose QuantizedPose::of(const Traveler& traveler) {
  QuantizedPose pose{
      .platform = traveler.motor.support,
      .yaw = static_cast<uint8_t>(std::lround(normalize_angle(traveler.yaw) / kRadiansPerUnit)),
      .speed = static_cast<uint8_t>(std::lround(gait_speed(traveler) / kMaxHorizontalSpeed * kFastest)),
      .grounded = traveler.motor.grounded,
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
float QuantizedPose::metres_per_second() const { return static_cast<float>(speed) / kFastest * kMaxHorizontalSpeed; }

//  sequence  tick  x    y    z    yaw | speed  grounded  platform
//  var       var   var  var  var  8   | 6      1         var
void write_sample(BitWriter& writer, const Sample& sample) {
  writer.varying(sample.sequence, 12);
  writer.varying(sample.tick, 12);
  for (const int32_t coordinate : sample.pose.position) writer.signed_varying(coordinate, 12);
  writer.bits(sample.pose.yaw, kYawBits);
  write_footing(writer, sample.pose);
}

Sample read_sample(BitReader& reader) {
  Sample sample;
  sample.sequence = reader.varying(12);
  sample.tick = reader.varying(12);
  for (int32_t& coordinate : sample.pose.position) coordinate = static_cast<int32_t>(reader.signed_varying(12));
  sample.pose.yaw = static_cast<uint8_t>(reader.bits(kYawBits));
  read_footing(reader, sample.pose);
  return sample;
}

// Each bracket is there only when the bit before it is set. A traveler who stands still costs 2 bits.
//
//  off-beat [ sequences  ticks ]  changed [ x? [dx]  y? [dy]  z? [dz]  yaw? [yaw]  footing? [speed grounded platform] ]
//  1          var        var      1         1   var  1   var  1   var  1     8     1         6     1        var
void write_sample_change(BitWriter& writer, const Sample& from, const Sample& to) {
  const auto when = [&](bool present) { return writer.flag(present), present; };
  const uint64_t sequences = to.sequence - from.sequence;
  const Tick ticks = to.tick - from.tick;
  if (when(sequences != kTicksPerSnapshot || ticks != kTicksPerSnapshot)) {
    writer.varying(sequences, 3);
    writer.varying(ticks, 3);
  }

  const QuantizedPose& before = from.pose;
  const QuantizedPose& after = to.pose;
  if (!when(after != before)) return;
  for (int axis = 0; axis < 3; ++axis) {
    const int64_t move = int64_t{after.position[axis]} - before.position[axis];
    if (when(move != 0)) writer.signed_varying(move, kMoveGroup);
  }
  if (when(after.yaw != before.yaw)) writer.bits(after.yaw, kYawBits);
  if (when(after.speed != before.speed || after.grounded != before.grounded || after.platform != before.platform)) {
    write_footing(writer, after);
  }
}

Sample read_sample_change(BitReader& reader, const Sample& from) {
  Sample sample = from;
  const bool off_beat = reader.flag();
  sample.sequence += off_beat ? reader.varying(3) : kTicksPerSnapshot;
  sample.tick += off_beat ? reader.varying(3) : kTicksPerSnapshot;

  if (!reader.flag()) return sample;
  for (int32_t& coordinate : sample.pose.position) {
    // Unsigned, so that a hostile move wraps instead of overflowing.
    if (reader.flag())
      coordinate = static_cast<int32_t>(coordinate + static_cast<uint64_t>(reader.signed_varying(kMoveGroup)));
  }
  if (reader.flag()) sample.pose.yaw = static_cast<uint8_t>(reader.bits(kYawBits));
  if (reader.flag()) read_footing(reader, sample.pose);
  return sample;
}

}  // namespace dw
