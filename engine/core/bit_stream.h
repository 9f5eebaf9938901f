#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>
#include <ranges>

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
  /// All that it holds, in pieces. Valid until the next write.
  auto runs() const {
    const auto run_at = [this](size_t index) {
      const size_t count = std::min(BitRun::kMaxBits, bit_count_ - index * BitRun::kMaxBits);
      uint64_t word = 0;
      std::memcpy(&word, &bytes_[index * (BitRun::kMaxBits / 8)], sizeof word);
      return BitRun{word & ((uint64_t{1} << count) - 1), static_cast<uint8_t>(count)};
    };
    return std::views::iota(size_t{0}, (bit_count_ + BitRun::kMaxBits - 1) / BitRun::kMaxBits) |
           std::views::transform(run_at);
  }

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
    if (first + kSpareBytes > bytes_.size()) grow(first);
    const uint64_t word = pending_ | uint64_t{run.value} << bit_count_ % 8;
    bit_count_ += run.count;
    pending_ = word >> (bit_count_ / 8 - first) * 8;
    std::memcpy(&bytes_[first], &word, sizeof word);
  }
  void append(const BitWriter& other) { append_all(other.runs()); }

  /// The same as one by one, but with the writer's state in registers. With `kStopsAtEmpty`, only up to the first that
  /// has no bits. Gives how many it took.
  template <bool kStopsAtEmpty = false, std::ranges::sized_range Runs>
  size_t append_all(const Runs& runs) {
    const size_t last = bit_count_ / 8 + std::ranges::size(runs) * (BitRun::kMaxBits / 8);
    if (last + kSpareBytes > bytes_.size()) grow(last);
    uint8_t* out = &bytes_[bit_count_ / 8];
    uint64_t word = pending_;
    size_t filled = bit_count_ % 8;
    size_t taken = 0;
    for (const BitRun run : runs) {
      if (kStopsAtEmpty && run.count == 0) break;
      ++taken;
      word |= uint64_t{run.value} << filled;
      std::memcpy(out, &word, sizeof word);
      filled += run.count;
      out += filled / 8;
      word >>= filled & ~size_t{7};
      filled %= 8;
    }
    pending_ = word;
    bit_count_ = (out - bytes_.data()) * 8 + filled;
    return taken;
  }

  /// The bytes so far, padded with zero bits. Valid until the next write.
  ByteView bytes() const { return {bytes_.data(), (bit_count_ + 7) / 8}; }
  size_t bit_count() const { return bit_count_; }
  /// Nothing if there are too many.
  std::optional<BitRun> as_run() const;

 private:
  /// After the byte being written, so that a whole word can be stored there, or loaded from the end of that.
  static constexpr size_t kSpareBytes = 2 * sizeof(uint64_t);

  void grow(size_t last_byte);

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
  uint64_t varying(int group) {
    const uint32_t first = bits(group + 1);
    return first >> group == 0 ? first : low_bits(first, group) | further_groups(group);
  }
  int64_t signed_varying(int group) {
    const uint64_t folded = varying(group);
    return static_cast<int64_t>(folded >> 1 ^ (0 - (folded & 1)));
  }

  bool ok() const { return position_ <= bytes_.size() * 8; }
  /// Everything but the last byte's padding was read, and nothing more.
  bool finished() const { return ok() && (position_ + 7) / 8 == bytes_.size(); }

 private:
  /// Near the end: the bytes that are left, or zero if they do not hold `count` more bits.
  uint64_t last_window(int count) const;
  uint64_t further_groups(int group);

  ByteView bytes_;
  size_t position_ = 0;
};

}  // namespace dw
