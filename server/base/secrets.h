#pragma once

#include <cstdint>
#include <string>

#include "core/bytes.h"

namespace dw {

/// Of an editor key or an invitation's code.
inline constexpr size_t kKeyBytes = 24;
/// Of an id that is also the way in, as a room's is.
inline constexpr size_t kSecretIdBytes = 16;

/// Twice as many lowercase hexadecimal digits as bytes, from the system's secure generator.
std::string random_hex(size_t bytes);
uint64_t random_seed();

std::string to_base64(ByteView bytes);

/// How long this takes tells nothing about where two secrets differ.
bool is_same_secret(std::string_view given, std::string_view expected);

}  // namespace dw
