#include "accounts/id_token.h"

#include <gtest/gtest.h>
#include <jwt-cpp/traits/boost-json/traits.h>

#include "accounts/provider.h"
#include "reflect/json.h"
#include "support/results.h"

namespace dw {
namespace {

const ExpectedClaims kExpected{"https://id.example", "darkwind", "once"};

std::string base64url(std::string_view bytes) {
  return jwt::base::trim<jwt::alphabet::base64url>(jwt::base::encode<jwt::alphabet::base64url>(std::string(bytes)));
}

int64_t in_seconds(int64_t seconds) { return std::time(nullptr) + seconds; }

/// Good ones, with these changed. A null takes one out.
json::object claims(const json::object& changes = {}) {
  json::object all{{"iss", kExpected.issuer}, {"aud", "darkwind"},      {"nonce", "once"}, {"sub", "ada"},
                   {"iat", in_seconds(0)},    {"exp", in_seconds(3600)}};
  for (const auto& [key, value] : changes) {
    all[key] = value;
    if (value.is_null()) all.erase(key);
  }
  return all;
}

template <class Algorithm>
std::string token_of(const Algorithm& algorithm, const json::object& payload, std::string_view key_id = "key") {
  const json::object header{{"alg", algorithm.name()}, {"kid", key_id}};
  const std::string text = base64url(canonical_json(header)) + '.' + base64url(canonical_json(payload));
  std::error_code error;
  return text + '.' + base64url(algorithm.sign(text, error));
}

class SigningKey {
 public:
  static SigningKey rsa(size_t bits = 2048) { return SigningKey(EVP_PKEY_Q_keygen(nullptr, nullptr, "RSA", bits)); }
  static SigningKey ec() { return SigningKey(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256")); }

  template <class Algorithm = jwt::algorithm::es256>
  std::string sign(const json::object& payload = claims(), std::string_view key_id = "key") const {
    const std::unique_ptr<BIO, decltype(&BIO_free)> pem(BIO_new(BIO_s_mem()), BIO_free);
    PEM_write_bio_PrivateKey(pem.get(), key_.get(), nullptr, nullptr, 0, nullptr, nullptr);
    char* start = nullptr;
    const size_t size = BIO_get_mem_data(pem.get(), &start);
    return token_of(Algorithm("", std::string(start, size)), payload, key_id);
  }

  /// As a JWKS, with `fields` added to the key.
  std::string key_set(const json::object& fields = {}) const {
    json::object key =
        EVP_PKEY_is_a(key_.get(), "RSA")
            ? json::object{{"kty", "RSA"}, {"n", number("n")}, {"e", number("e")}}
            : json::object{{"kty", "EC"}, {"crv", "P-256"}, {"x", number("qx", 32)}, {"y", number("qy", 32)}};
    key["kid"] = "key";
    for (const auto& [name, value] : fields) key[name] = value;
    return concat(R"({"keys": [)", canonical_json(key), "]}");
  }

 private:
  explicit SigningKey(EVP_PKEY* key) : key_(key, EVP_PKEY_free) {}

  std::string number(const char* name, int least_bytes = 0) const {
    BIGNUM* value = nullptr;
    EVP_PKEY_get_bn_param(key_.get(), name, &value);
    Bytes bytes(std::max(BN_num_bytes(value), least_bytes));
    BN_bn2binpad(value, bytes.data(), static_cast<int>(bytes.size()));
    BN_free(value);
    return base64url(as_text(bytes));
  }

  std::shared_ptr<EVP_PKEY> key_;
};

class IdToken : public testing::Test {
 protected:
  Result<> verify(const std::string& token) const { return verify(token, key.key_set()); }
  static Result<> verify(const std::string& token, const std::string& key_set) {
    return verify_id_token(token, key_set, kExpected).transform([](const ProviderUser& user) {
      EXPECT_EQ(user.subject, "ada");
    });
  }

  SigningKey key = SigningKey::ec();
};

TEST_F(IdToken, RsaAndEcdsaSignaturesAreTaken) {
  const SigningKey rsa = SigningKey::rsa();
  must(verify(key.sign()));
  must(verify(rsa.sign<jwt::algorithm::rs256>(), rsa.key_set()));
  must(verify(rsa.sign<jwt::algorithm::ps256>(), rsa.key_set()));
  EXPECT_THAT(verify(rsa.sign<jwt::algorithm::ps256>(), rsa.key_set({{"alg", "RS256"}})),
              FailsWith(ErrorCode::NotFound, "none of the provider's keys"));
}

TEST_F(IdToken, OneThatTheProvidersKeysDidNotSignIsRefused) {
  const auto unsigned_by_provider = FailsWith(ErrorCode::NotFound, "none of the provider's keys");
  EXPECT_THAT(verify(SigningKey::ec().sign()), unsigned_by_provider);
  EXPECT_THAT(verify(key.sign(claims(), "another")), unsigned_by_provider);
  EXPECT_THAT(verify(key.sign(), key.key_set({{"use", "enc"}})), unsigned_by_provider);
  const SigningKey weak = SigningKey::rsa(1024);
  EXPECT_THAT(verify(weak.sign<jwt::algorithm::rs256>(), weak.key_set()), unsigned_by_provider);
  const std::string good = key.sign();
  const std::string other = key.sign(claims({{"sub", "bob"}}));
  EXPECT_THAT(verify(other.substr(0, other.rfind('.')) + good.substr(good.rfind('.'))), unsigned_by_provider);

  EXPECT_THAT(verify(token_of(jwt::algorithm::none(), claims())), FailsWith(ErrorCode::Invalid, "its algorithm"));
  EXPECT_THAT(verify(token_of(jwt::algorithm::hs256(key.key_set()), claims())),
              FailsWith(ErrorCode::Invalid, "its algorithm"));
  for (const char* broken : {"", "a.b", "a.b.c", "e30.e30.", "W10.W10.AA"}) {
    EXPECT_THAT(verify(broken), FailsWith(ErrorCode::Invalid, "cannot be read")) << broken;
  }
  EXPECT_THAT(verify(good, "{}"), FailsWith(ErrorCode::Invalid, "cannot be read"));
}

TEST_F(IdToken, EachClaimIsChecked) {
  const json::array both{"darkwind", "other"};
  const std::vector<std::pair<json::object, std::string>> faults = {
      {{{"iss", "https://id.example/"}}, "issuer"},
      {{{"aud", "other"}}, "another client"},
      {{{"aud", nullptr}}, "another client"},
      {{{"aud", both}}, "another client"},
      {{{"azp", "other"}}, "another client"},
      {{{"nonce", "twice"}}, "nonce"},
      {{{"nonce", nullptr}}, "nonce"},
      {{{"exp", in_seconds(-2 * kMaxClockSkewSeconds)}}, "expired"},
      {{{"exp", nullptr}}, "lacks exp"},
      {{{"nbf", in_seconds(3600)}}, "not valid yet"},
      {{{"sub", ""}}, "subject"},
      {{{"sub", std::string(kMaxSubjectBytes + 1, 'a')}}, "subject"}};
  for (const auto& [change, cause] : faults) {
    EXPECT_THAT(verify(key.sign(claims(change))), FailsWith(ErrorCode::Invalid, cause)) << canonical_json(change);
  }
  must(verify(key.sign(claims({{"aud", both}, {"azp", "darkwind"}, {"iat", in_seconds(kMaxClockSkewSeconds / 2)}}))));
}

TEST_F(IdToken, AnEmailAddressIsNotTakenAsAName) {
  const std::string token = key.sign(claims({{"preferred_username", "ada@id.example"}, {"given_name", "Ada"}}));
  EXPECT_EQ(must(verify_id_token(token, key.key_set(), kExpected)).name, "Ada");
}

/// With a provider that answers from a table.
class ProviderClient : public IdToken {
 protected:
  Result<ProviderAnswer> answer(const ProviderRequest& request) {
    ++requests;
    if (request.url.ends_with("/keys")) return ProviderAnswer{200, key.key_set()};
    if (request.url.ends_with("/token")) return ProviderAnswer{200, canonical_json(json::object{{"id_token", token}})};
    return ProviderAnswer{200, canonical_json(configuration)};
  }
  Result<> redeem(int64_t now_ms) {
    return provider.redeem({.nonce = "once"}, "code", now_ms).transform([](const ProviderUser&) {});
  }

  json::object configuration{{"issuer", kExpected.issuer},
                             {"authorization_endpoint", "https://id.example/login"},
                             {"token_endpoint", "https://id.example/token"},
                             {"jwks_uri", "https://id.example/keys"}};
  std::string token = key.sign();
  int requests = 0;
  Provider provider{{kExpected.issuer, "darkwind", "", "ID", [this](const auto& request) { return answer(request); }}};
};

TEST_F(ProviderClient, ItKeepsTheKeysForAWhileAndThenDropsOneThatWasWithdrawn) {
  must(redeem(0));
  key = SigningKey::ec();
  requests = 0;
  must(redeem(1));
  EXPECT_EQ(requests, 1);
  EXPECT_THAT(redeem(2 * kProviderCacheMs), FailsWith(ErrorCode::NotFound, "none of the provider's keys"));
}

TEST_F(ProviderClient, ItRefusesABadConfigurationAndAsksAgainAfterAPause) {
  configuration["issuer"] = "https://other.example";
  EXPECT_THAT(redeem(0), FailsWith(ErrorCode::Invalid, "--oidc-issuer must be exactly"));
  configuration["issuer"] = kExpected.issuer;
  configuration["authorization_endpoint"] = "javascript:void(0)";
  EXPECT_THAT(redeem(1), FailsWith(ErrorCode::Invalid, "--oidc-issuer must be exactly"));
  EXPECT_THAT(redeem(kProviderCacheMs), FailsWith(ErrorCode::Invalid, "authorization_endpoint"));
}

}  // namespace
}  // namespace dw
