#include "base/secrets.h"

#include <sodium.h>

#include "core/check.h"
#include "core/hash.h"

namespace dw {
namespace {

void fill_randomly(void* buffer, size_t bytes) {
  DW_CHECK(sodium_init() >= 0);
  randombytes_buf(buffer, bytes);
}

}  // namespace

std::string random_hex(size_t bytes) {
  Bytes random(bytes);
  fill_randomly(random.data(), random.size());
  return to_hex(random);
}

uint64_t random_seed() {
  uint64_t seed = 0;
  fill_randomly(&seed, sizeof seed);
  return seed;
}

std::string to_base64(ByteView bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(text.data(), text.size(), bytes.data(), bytes.size(), sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();
  return text;
}

bool is_same_secret(std::string_view given, std::string_view expected) {
  // Digests have one length whatever the secrets' lengths are.
  return crypto_verify_32(sha256(given).bytes.data(), sha256(expected).bytes.data()) == 0;
}

}  // namespace dw
