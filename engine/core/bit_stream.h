#pragma once

#include <bit>
#include <cstring>
#include <optional>

#include "core/bytes.h"

namespace dw {

static_assert(std::endian::native == std::endian::little, "words are copied to and from bytes as they are");

constexpr uint32_t low_bits(uint64_t value, int count) {
  return static_cast<uint32_t>(value & ((uint64_t{1} << count) - 1));
}

/// A short run of bits, which takes one step to copy.
struct BitRun {
  static constexpr size_t kMaxBits = 56;

  uint64_t value : kMaxBits = 0;
  uint64_t count : 8 = 0;
};

/// Packs values into bytes, lowest bit first. Clearing keeps the memory, so a reused writer does not allocate.
class BitWriter {
 public:
  void clear() {
    bit_count_ = 0;
    pending_ = 0;
  }

  /// Writes the low `count` bits, up to 32.
  void bits(uint32_t value, int count) { append(BitRun{low_bits(value, count), static_cast<uint8_t>(count)}); }
  void flag(bool value) { bits(value ? 1 : 0, 1); }
  void real(float value) { bits(std::bit_cast<uint32_t>(value), 32); }

  /// Any value, in `group` bits at a time, each group followed by a bit that says whether more follow.
  void varying(uint64_t value, int group);
  void signed_varying(int64_t value, int group);

  /// Stores a whole word every time, since a branch on whether one is full would be mispredicted.
  void append(BitRun run) {
    const size_t first = bit_count_ / 8;
    if (first + sizeof pending_ > bytes_.size()) grow();
    const uint64_t word = pending_ | uint64_t{run.value} << bit_count_ % 8;
    bit_count_ += run.count;
    pending_ = word >> (bit_count_ / 8 - first) * 8;
    std::memcpy(&bytes_[first], &word, sizeof word);
  }
  void append(const BitWriter& other);

  /// The bytes so far, padded with zero bits. Valid until the next write.
  ByteView bytes() const { return {bytes_.data(), (bit_count_ + 7) / 8}; }
  size_t bit_count() const { return bit_count_; }
  /// Nothing if there are too many.
  std::optional<BitRun> as_run() const;

 private:
  void grow();

  Bytes bytes_;
  size_t bit_count_ = 0;
  /// The last byte, while it is not full.
  uint64_t pending_ = 0;
};

/// Reads what BitWriter wrote. Past the end it gives zeros and stops being ok(), so a caller checks once, afterwards.
class BitReader {
 public:
  explicit BitReader(ByteView bytes) : bytes_(bytes) {}

  uint32_t bits(int count) {
    const size_t first = position_ / 8;
    uint64_t window = 0;
    if (first + sizeof window <= bytes_.size()) {
      std::memcpy(&window, &bytes_[first], sizeof window);
    } else {
      window = last_window(count);
    }
    const uint32_t value = low_bits(window >> position_ % 8, count);
    position_ += count;
    return value;
  }
  bool flag() { return bits(1) != 0; }
  float real() { return std::bit_cast<float>(bits(32)); }
  uint64_t varying(int group);
  int64_t signed_varying(int group);

  bool ok() const { return position_ <= bytes_.size() * 8; }
  /// Everything but the last byte's padding was read, and nothing more.
  bool finished() const { return ok() && (position_ + 7) / 8 == bytes_.size(); }

 private:
  /// Near the end: the bytes that are left, or zero if they do not hold `count` more bits.
  uint64_t last_window(int count) const;

  ByteView bytes_;
  size_t position_ = 0;
};

}  // namespace dw
