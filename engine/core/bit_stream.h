#pragma once

#include <bit>

#include "core/bytes.h"

namespace dw {

/// Packs values into bytes, lowest bit first. Clearing keeps the memory, so a reused writer does not allocate.
class BitWriter {
 public:
  void clear();

  /// Writes the low `count` bits, up to 32.
  void bits(uint32_t value, int count);
  void flag(bool value) { bits(value ? 1 : 0, 1); }
  void real(float value) { bits(std::bit_cast<uint32_t>(value), 32); }

  /// Any value, in `group` bits at a time, each group followed by a bit that says whether more follow.
  void varying(uint64_t value, int group);
  void signed_varying(int64_t value, int group);

  void append(const BitWriter& other);

  /// The bytes so far, padded with zero bits. Valid until the next write.
  ByteView bytes();
  size_t bit_count() const { return words_.size() * 32 + pending_count_; }

 private:
  std::vector<uint32_t> words_;
  uint64_t pending_ = 0;
  int pending_count_ = 0;
  Bytes bytes_;
};

/// Reads what BitWriter wrote. Past the end it gives zeros and stops being ok(), so a caller checks once, afterwards.
class BitReader {
 public:
  explicit BitReader(ByteView bytes) : bytes_(bytes) {}

  uint32_t bits(int count);
  bool flag() { return bits(1) != 0; }
  float real() { return std::bit_cast<float>(bits(32)); }
  uint64_t varying(int group);
  int64_t signed_varying(int group);

  bool ok() const { return ok_; }
  /// Everything but the last byte's padding was read, and nothing more.
  bool finished() const { return ok_ && (position_ + 7) / 8 == bytes_.size(); }

 private:
  ByteView bytes_;
  size_t position_ = 0;
  bool ok_ = true;
};

}  // namespace dw
