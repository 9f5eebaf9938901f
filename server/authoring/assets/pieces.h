#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "core/bytes.h"

namespace dw {

// Several runs of bytes as one, between two processes of one program: length | bytes | length | bytes ...

inline Bytes join_pieces(std::span<const ByteView> pieces) {
  Bytes joined;
  for (const ByteView piece : pieces) {
    const auto length = std::bit_cast<std::array<uint8_t, sizeof(size_t)>>(piece.size());
    joined.insert(joined.end(), length.begin(), length.end());
    joined.insert(joined.end(), piece.begin(), piece.end());
  }
  return joined;
}

/// Views into `joined`; none if it is malformed.
inline std::vector<ByteView> split_pieces(ByteView joined) {
  std::vector<ByteView> pieces;
  while (!joined.empty()) {
    size_t length = 0;
    if (joined.size() < sizeof length) return {};
    std::memcpy(&length, joined.data(), sizeof length);
    if (length > joined.size() - sizeof length) return {};
    pieces.push_back(joined.subspan(sizeof length, length));
    joined = joined.subspan(sizeof length + length);
  }
  return pieces;
}

}  // namespace dw
