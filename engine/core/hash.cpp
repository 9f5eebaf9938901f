#include "core/hash.h"

#include <algorithm>

#ifdef __EMSCRIPTEN__
#include <boost/hash2/sha2.hpp>
#else
// Its newer interface reads files when it is first used, which the importer's sandbox forbids.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>
#endif

namespace dw {
namespace {

constexpr std::string_view kHexDigits = "0123456789abcdef";

}  // namespace

std::optional<Digest> Digest::from_hex(std::string_view hex) {
  Digest digest;
  if (hex.size() != digest.bytes.size() * 2) return std::nullopt;
  for (size_t i = 0; i < hex.size(); ++i) {
    const size_t nibble = kHexDigits.find(hex[i]);
    if (nibble == std::string_view::npos) return std::nullopt;
    digest.bytes[i / 2] = static_cast<uint8_t>(digest.bytes[i / 2] << 4 | nibble);
  }
  return digest;
}

std::string Digest::hex() const { return to_hex(bytes); }

Digest sha256(ByteView bytes) {
  Digest digest;
#ifdef __EMSCRIPTEN__
  boost::hash2::sha2_256 hasher;
  hasher.update(bytes.data(), bytes.size());
  std::ranges::copy(hasher.result(), digest.bytes.begin());
#else
  // With the processor's own instructions for it, which are several times as quick.
  SHA256_CTX hasher;
  SHA256_Init(&hasher);
  SHA256_Update(&hasher, bytes.data(), bytes.size());
  SHA256_Final(digest.bytes.data(), &hasher);
#endif
  return digest;
}

std::string to_hex(ByteView bytes) {
  std::string hex(2 * bytes.size(), '0');
  for (char* digit = hex.data(); const uint8_t byte : bytes) {
    *digit++ = kHexDigits[byte >> 4];
    *digit++ = kHexDigits[byte & 15];
  }
  return hex;
}

}  // namespace dw
