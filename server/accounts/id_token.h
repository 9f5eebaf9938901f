#pragma once

#include "core/error.h"

namespace dw {

/// How far the provider's clock may be from ours.
inline constexpr int kMaxClockSkewSeconds = 60;
/// OpenID Connect's own limit.
inline constexpr size_t kMaxSubjectBytes = 255;

struct ExpectedClaims {
  std::string issuer;
  std::string client_id;
  std::string nonce;
};

/// Whom a provider vouches for.
struct ProviderUser {
  std::string subject;
  /// As the provider has it, unchecked. Empty if it gave none.
  std::string name;
};

/// Takes RSA and ECDSA signatures by a key of the JWKS `key_set`. ErrorCode::NotFound if none of them made it, which
/// a newer set may mend.
Result<ProviderUser> verify_id_token(const std::string& token, const std::string& key_set,
                                     const ExpectedClaims& expected);

}  // namespace dw
