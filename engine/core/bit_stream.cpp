#include "core/bit_stream.h"

#include <algorithm>
#include <cstring>

namespace dw {
namespace {

static_assert(std::endian::native == std::endian::little, "words are copied to and from bytes as they are");

uint64_t low_bits(uint64_t value, int count) { return value & ((uint64_t{1} << count) - 1); }

}  // namespace

void BitWriter::clear() {
  words_.clear();
  pending_ = 0;
  pending_count_ = 0;
}

void BitWriter::bits(uint32_t value, int count) {
  pending_ |= low_bits(value, count) << pending_count_;
  pending_count_ += count;
  if (pending_count_ < 32) return;
  words_.push_back(static_cast<uint32_t>(pending_));
  pending_ >>= 32;
  pending_count_ -= 32;
}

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
  for (const uint32_t word : other.words_) bits(word, 32);
  bits(static_cast<uint32_t>(other.pending_), other.pending_count_);
}

ByteView BitWriter::bytes() {
  const auto* whole = reinterpret_cast<const uint8_t*>(words_.data());
  bytes_.assign(whole, whole + words_.size() * sizeof(uint32_t));
  for (int shift = 0; shift < pending_count_; shift += 8) bytes_.push_back(static_cast<uint8_t>(pending_ >> shift));
  return bytes_;
}

uint32_t BitReader::bits(int count) {
  if (position_ + count > bytes_.size() * 8) ok_ = false;
  if (!ok_ || count == 0) return 0;
  const size_t first = position_ / 8;
  uint64_t window = 0;
  if (first + sizeof window <= bytes_.size()) {
    std::memcpy(&window, &bytes_[first], sizeof window);
  } else {
    std::memcpy(&window, &bytes_[first], bytes_.size() - first);
  }
  const auto value = static_cast<uint32_t>(low_bits(window >> position_ % 8, count));
  position_ += count;
  return value;
}

uint64_t BitReader::varying(int group) {
  uint64_t value = 0;
  for (int shift = 0; shift < 64; shift += group) {
    value |= uint64_t{bits(group)} << shift;
    if (!flag()) return value;
  }
  ok_ = false;
  return 0;
}

int64_t BitReader::signed_varying(int group) {
  const uint64_t folded = varying(group);
  return static_cast<int64_t>(folded >> 1 ^ (0 - (folded & 1)));
}

}  // namespace dw
