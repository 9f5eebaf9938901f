#include "core/bit_stream.h"

#include <algorithm>

namespace dw {

void BitWriter::grow() { bytes_.resize(2 * bytes_.size() + 2 * sizeof pending_); }

void BitWriter::varying(uint64_t value, int group) {
  do {
    bits(static_cast<uint32_t>(value), group);
    value >>= group;
    flag(value != 0);
  } while (value != 0);
}

void BitWriter::signed_varying(int64_t value, int group) {
  varying(static_cast<uint64_t>(value) << 1 ^ static_cast<uint64_t>(value >> 63), group);
}

void BitWriter::append(const BitWriter& other) {
  BitReader reader(other.bytes());
  for (size_t done = 0; done < other.bit_count_; done += 32) {
    const auto count = static_cast<int>(std::min<size_t>(other.bit_count_ - done, 32));
    bits(reader.bits(count), count);
  }
}

std::optional<BitRun> BitWriter::as_run() const {
  if (bit_count_ > BitRun::kMaxBits) return std::nullopt;
  uint64_t word = 0;
  if (bit_count_ > 0) std::memcpy(&word, bytes_.data(), sizeof word);
  return BitRun{word, static_cast<uint8_t>(bit_count_)};
}

uint64_t BitReader::last_window(int count) const {
  uint64_t window = 0;
  if (count > 0 && position_ + count <= bytes_.size() * 8) {
    std::memcpy(&window, &bytes_[position_ / 8], bytes_.size() - position_ / 8);
  }
  return window;
}

uint64_t BitReader::varying(int group) {
  uint64_t value = 0;
  for (int shift = 0; shift < 64; shift += group) {
    value |= uint64_t{bits(group)} << shift;
    if (!flag()) return value;
  }
  position_ = bytes_.size() * 8 + 1;
  return 0;
}

int64_t BitReader::signed_varying(int group) {
  const uint64_t folded = varying(group);
  return static_cast<int64_t>(folded >> 1 ^ (0 - (folded & 1)));
}

}  // namespace dw
