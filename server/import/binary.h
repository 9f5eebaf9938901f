#pragma once

#include <bit>
#include <cstring>

#include "core/bytes.h"

namespace dw {

static_assert(std::endian::native == std::endian::little);

/// Whether `size` bytes from `offset` lie inside.
inline bool holds(ByteView bytes, size_t offset, size_t size) {
  return offset <= bytes.size() && size <= bytes.size() - offset;
}

/// A little-endian number at any alignment, or zero past the end.
template <class Number>
Number load(ByteView bytes, size_t offset) {
  Number number{};
  if (holds(bytes, offset, sizeof number)) std::memcpy(&number, bytes.data() + offset, sizeof number);
  return number;
}

template <class Number>
Number load_big_endian(ByteView bytes, size_t offset) {
  return std::byteswap(load<Number>(bytes, offset));
}

inline bool has_tag(ByteView bytes, size_t offset, std::string_view tag) {
  return offset <= bytes.size() && as_text(bytes.subspan(offset)).starts_with(tag);
}

/// glTF starts chunks and buffer views on multiples of four.
inline void pad_to_word(Bytes& bytes, uint8_t filler) { bytes.resize((bytes.size() + 3) / 4 * 4, filler); }

}  // namespace dw
