#pragma once

#include <array>
#include <compare>
#include <optional>
#include <string>

#include "core/bytes.h"

namespace dw {

/// A SHA-256.
struct Digest {
  std::array<uint8_t, 32> bytes{};

  /// Accepts exactly 64 lowercase hexadecimal digits.
  static std::optional<Digest> from_hex(std::string_view hex);
  std::string hex() const;

  auto operator<=>(const Digest&) const = default;
};

Digest sha256(ByteView bytes);
inline Digest sha256(std::string_view text) { return sha256(as_bytes(text)); }

std::string to_hex(ByteView bytes);

}  // namespace dw
