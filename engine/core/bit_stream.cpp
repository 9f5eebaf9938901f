#include "core/bit_stream.h"

namespace dw {

void BitWriter::grow(size_t last_byte) { bytes_.resize(2 * last_byte + kSpareBytes); }

void BitWriter::varying(uint64_t value, int group) {
  do {
    const uint64_t low = low_bits(value, group);
    value >>= group;
    append(BitRun{low | uint64_t{value != 0} << group, static_cast<uint8_t>(group + 1)});
  } while (value != 0);
}

void BitWriter::signed_varying(int64_t value, int group) {
  varying(static_cast<uint64_t>(value) << 1 ^ static_cast<uint64_t>(value >> 63), group);
}

std::optional<BitRun> BitWriter::as_run() const {
  if (bit_count_ > BitRun::kMaxBits) return std::nullopt;
  return bit_count_ == 0 ? BitRun() : runs().front();
}

uint64_t BitReader::last_window(int count) const {
  if (position_ + count > bytes_.size() * 8) return 0;
  // Not memcpy(): a word that is stored in pieces takes longer to load than this does.
  uint64_t window = 0;
  for (const uint8_t byte : bytes_.subspan(position_ / 8) | std::views::reverse) window = window << 8 | byte;
  return window;
}

uint64_t BitReader::further_groups(int group) {
  uint64_t value = 0;
  for (int shift = group; shift < 64; shift += group) {
    const uint32_t piece = bits(group + 1);
    value |= uint64_t{low_bits(piece, group)} << shift;
    if (piece >> group == 0) return value;
  }
  position_ = bytes_.size() * 8 + 1;
  return 0;
}

}  // namespace dw
