#include "accounts/id_token.h"

#include <jwt-cpp/traits/boost-json/traits.h>

namespace dw {
namespace {

using Traits = jwt::traits::boost_json;
using Token = jwt::decoded_jwt<Traits>;
using Key = jwt::jwk<Traits>;
using Verifier = jwt::verifier<jwt::default_clock, Traits>;

/// 2,048 bits, in base 64.
constexpr size_t kMinModulusLength = 342;

struct Signature {
  std::string_view algorithm;
  /// Empty for RSA.
  std::string_view curve;
  void (*allow)(Verifier& verifier, const std::string& public_key);
};

template <class Algorithm>
void allow(Verifier& verifier, const std::string& public_key) {
  verifier.allow_algorithm(Algorithm(public_key));
}

constexpr Signature kSignatures[] = {
    {"RS256", "", allow<jwt::algorithm::rs256>},      {"RS384", "", allow<jwt::algorithm::rs384>},
    {"RS512", "", allow<jwt::algorithm::rs512>},      {"PS256", "", allow<jwt::algorithm::ps256>},
    {"PS384", "", allow<jwt::algorithm::ps384>},      {"PS512", "", allow<jwt::algorithm::ps512>},
    {"ES256", "P-256", allow<jwt::algorithm::es256>}, {"ES384", "P-384", allow<jwt::algorithm::es384>},
    {"ES512", "P-521", allow<jwt::algorithm::es512>},
};

std::string field_of(const Key& key, const std::string& name) {
  return key.has_jwk_claim(name) ? key.get_jwk_claim(name).as_string() : "";
}

std::string claim_of(const Token& token, const std::string& name) {
  const bool is_text =
      token.has_payload_claim(name) && token.get_payload_claim(name).get_type() == jwt::json::type::string;
  return is_text ? token.get_payload_claim(name).as_string() : "";
}

/// As PEM. Nothing if it is not a key for this signature.
std::optional<std::string> public_key_for(const Key& key, const Token& token, const Signature& signature) {
  if (token.has_key_id() && field_of(key, "kid") != token.get_key_id()) return std::nullopt;
  if (key.has_use() && key.get_use() != "sig") return std::nullopt;
  if (key.has_algorithm() && key.get_algorithm() != signature.algorithm) return std::nullopt;
  if (field_of(key, "crv") != signature.curve) return std::nullopt;
  if (!signature.curve.empty()) {
    return jwt::helper::create_public_key_from_ec_components(key.get_curve(), field_of(key, "x"), field_of(key, "y"));
  }
  if (field_of(key, "n").size() < kMinModulusLength) return std::nullopt;
  return jwt::helper::create_public_key_from_rsa_components(field_of(key, "n"), field_of(key, "e"));
}

/// With its times, which jwt-cpp checks once the signature is good.
Result<> check_signature(const Token& token, const std::string& key_set) {
  const auto* signature = std::ranges::find(kSignatures, token.get_algorithm(), &Signature::algorithm);
  if (signature == std::end(kSignatures)) {
    return fail(ErrorCode::Invalid, "its algorithm is ", quote(token.get_algorithm()), ", not RSA or ECDSA");
  }
  for (const Key& key : jwt::parse_jwks<Traits>(key_set)) {
    const std::optional<std::string> public_key = public_key_for(key, token, *signature);
    if (!public_key) continue;
    Verifier verifier(jwt::default_clock{});
    signature->allow(verifier, *public_key);
    std::error_code error;
    verifier.leeway(kMaxClockSkewSeconds).verify(token, error);
    if (!error) return {};
    if (error == jwt::error::token_verification_error::token_expired) {
      return fail(ErrorCode::Invalid, "it has expired or is not valid yet; check this server's clock");
    }
  }
  return fail(ErrorCode::NotFound, "none of the provider's keys signed it");
}

Result<> check_claims(const Token& token, const ExpectedClaims& expected) {
  if (!token.has_expires_at() || !token.has_issued_at()) return fail(ErrorCode::Invalid, "it lacks exp or iat");
  if (const std::string issuer = claim_of(token, "iss"); issuer != expected.issuer) {
    return fail(ErrorCode::Invalid, "its issuer is ", quote(issuer));
  }
  const std::set<std::string> audience = token.has_audience() ? token.get_audience() : std::set<std::string>();
  const bool names_party = audience.size() > 1 || token.has_payload_claim("azp");
  if (!audience.contains(expected.client_id) || (names_party && claim_of(token, "azp") != expected.client_id)) {
    return fail(ErrorCode::Invalid, "it is for another client");
  }
  if (claim_of(token, "nonce") != expected.nonce) return fail(ErrorCode::Invalid, "its nonce is another attempt's");
  if (const std::string subject = claim_of(token, "sub");
      subject.empty() || subject.size() > kMaxSubjectBytes || !is_printable(subject)) {
    return fail(ErrorCode::Invalid, "it has no usable subject");
  }
  return {};
}

}  // namespace

Result<ProviderUser> verify_id_token(const std::string& token, const std::string& key_set,
                                     const ExpectedClaims& expected) {
  // jwt-cpp throws at whatever is malformed.
  try {
    const Token decoded(token);
    DW_TRY(check_signature(decoded, key_set));
    DW_TRY(check_claims(decoded, expected));
    ProviderUser user{claim_of(decoded, "sub"), ""};
    for (const char* claim : {"preferred_username", "nickname", "given_name", "name"}) {
      // Some providers put an email address there, which others must not see.
      if (const std::string name = claim_of(decoded, claim); user.name.empty() && !name.contains('@')) user.name = name;
    }
    return user;
  } catch (const std::exception& problem) {
    return fail(ErrorCode::Invalid, "it or the provider's keys cannot be read: ", quote(problem.what()));
  }
}

}  // namespace dw
