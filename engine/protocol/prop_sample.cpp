#include "protocol/prop_sample.h"

#include "core/prefetch.h"

namespace dw {
namespace {

constexpr float kUnitsPerMetre = 128;
constexpr float kRotationUnits = 192;
constexpr int kLaneBits = std::bit_width(kMaxLanes - 1);
/// Moves come in rising order of lanes, and so many further ones are fetched meanwhile.
constexpr size_t kLanesAhead = 24;
/// A lane that is new may also be caught up on.
constexpr size_t kMaxEntries = 2 * kMaxLanes;
/// Of the number of bits in each of a few differences. The highest stands for 32.
constexpr int kWidthBits = 4;
constexpr int kWidest = (1 << kWidthBits) - 1;

/// Any entry but a move.
enum class Entry : uint8_t { Added, Dropped, End };

void write_kind(BitWriter& writer, Entry entry) { writer.bits(std::to_underlying(entry) << 1, 3); }

/// All in as many bits as the largest needs, and so in none if nothing has changed.
template <class Number, size_t kCount>
void write_differences(BitWriter& writer, std::span<const Number, kCount> from, std::span<const Number, kCount> to) {
  std::array<uint32_t, kCount> folded{};
  uint32_t any = 0;
  for (size_t i = 0; i < kCount; ++i) {
    const int32_t difference = to[i] - from[i];
    any |= folded[i] = static_cast<uint32_t>(difference) << 1 ^ static_cast<uint32_t>(difference >> 31);
  }
  const int width = std::min<int>(std::bit_width(any), kWidest);
  writer.bits(width, kWidthBits);
  for (const uint32_t difference : folded) writer.bits(difference, width == kWidest ? 32 : width);
}

/// Unsigned, so that a hostile difference wraps.
template <class Number, size_t kCount>
void add_differences(BitReader& reader, std::span<Number, kCount> numbers) {
  const auto written = static_cast<int>(reader.bits(kWidthBits));
  const int width = written == kWidest ? 32 : written;
  // Nearly always, one read takes them all.
  const bool is_narrow = width * kCount <= 32;
  uint64_t all = is_narrow ? reader.bits(width * static_cast<int>(kCount)) : 0;
  for (Number& number : numbers) {
    const uint32_t folded = is_narrow ? low_bits(all, width) : reader.bits(width);
    all >>= width;
    number = static_cast<Number>(static_cast<uint32_t>(number) + (folded >> 1 ^ (0 - (folded & 1))));
  }
}

//  position  rotation  asleep  boarded [ support ]
//  4 + 3w    4 + 4w    1       1         32
void write_change(BitWriter& writer, const PropPose& from, const PropPose& to) {
  write_differences(writer, std::span(from.position), std::span(to.position));
  write_differences(writer, std::span(from.rotation), std::span(to.rotation));
  writer.flag(to.asleep);
  writer.flag(to.support != from.support);
  if (to.support != from.support) writer.bits(std::to_underlying(to.support), 32);
}

void read_change(BitReader& reader, PropPose& pose) {
  add_differences(reader, std::span(pose.position));
  add_differences(reader, std::span(pose.rotation));
  pose.asleep = reader.flag();
  if (reader.flag()) pose.support = BodyKey{reader.bits(32)};
}

PropKey read_key(BitReader& reader) {
  const uint64_t low = reader.bits(32);
  return PropKey{low | uint64_t{reader.bits(32)} << 32};
}

}  // namespace

PropPose PropPose::of(const PropState& state, const PropPose& before) {
  const auto& [position, rotation, support] = state.placement;
  PropPose pose{.support = support, .asleep = state.asleep};
  float agreement = 0;
  for (int i = 0; i < 4; ++i) agreement += rotation[i] * static_cast<float>(before.rotation[i]);
  for (int i = 0; i < 3; ++i) pose.position[i] = static_cast<int32_t>(std::lround(position[i] * kUnitsPerMetre));
  for (int i = 0; i < 4; ++i)
    pose.rotation[i] = static_cast<int16_t>(std::lround(rotation[i] * std::copysign(kRotationUnits, agreement)));
  return pose;
}

Placement PropPose::placement() const {
  const auto real = [](auto units) { return static_cast<float>(units); };
  const Quat turn(real(rotation[0]), real(rotation[1]), real(rotation[2]), real(rotation[3]));
  return Placement::of({Vec3(real(position[0]), real(position[1]), real(position[2])) / kUnitsPerMetre,
                        turn.LengthSq() > 0 ? turn.Normalized() : Quat::sIdentity()},
                       support);
}

// An entry is a set bit, a lane and a change. Any other is:
//
//  clear bit  kind  lane, unless it is the end  key and the change from nothing, if added
//  1          2     9                           64
void write_prop_moved(BitWriter& writer, Lane lane, const PropPose& from, const PropPose& to) {
  writer.flag(true);
  writer.bits(lane, kLaneBits);
  write_change(writer, from, to);
}

void write_prop_added(BitWriter& writer, Lane lane, PropKey key, const PropPose& pose) {
  write_kind(writer, Entry::Added);
  writer.bits(lane, kLaneBits);
  for (const int shift : {0, 32}) writer.bits(static_cast<uint32_t>(std::to_underlying(key) >> shift), 32);
  write_change(writer, {}, pose);
}

void write_prop_dropped(BitWriter& writer, Lane lane) {
  write_kind(writer, Entry::Dropped);
  writer.bits(lane, kLaneBits);
}

void write_props_end(BitWriter& writer) { write_kind(writer, Entry::End); }

void PropSamples::begin_snapshot() {
  moved_.clear();
  prefetch(samples_.data(), std::min(samples_.size(), kLanesAhead) * sizeof(PropSample));
}

bool PropSamples::read(BitReader& reader, Tick tick) {
  for (size_t fetched = kLanesAhead; reader.ok();) {
    const bool has_moved = reader.flag();
    const auto entry = has_moved ? Entry::Added : static_cast<Entry>(reader.bits(2));
    if (entry >= Entry::End) return entry == Entry::End;
    const auto lane = static_cast<Lane>(reader.bits(kLaneBits));
    if (lane >= samples_.size()) samples_.resize(lane + 1);
    for (; fetched < std::min(lane + kLanesAhead, samples_.size()); ++fetched) prefetch(samples_[fetched]);
    PropSample& sample = samples_[lane];
    if (!has_moved) sample = {.key = entry == Entry::Added ? read_key(reader) : PropKey{}};
    if (entry == Entry::Dropped) continue;
    if (sample.key == PropKey{} || moved_.size() == kMaxEntries) return false;
    read_change(reader, sample.pose);
    sample.tick = tick;
    moved_.push_back(lane);
  }
  return false;
}

}  // namespace dw
