#include "accounts/provider.h"

#include "base/secrets.h"
#include "reflect/json.h"

namespace dw {
namespace {

std::string form_encode(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string encoded;
  for (const uint8_t byte : as_bytes(text)) {
    const auto letter = static_cast<char>(byte);
    const bool is_plain = std::isalnum(byte) != 0 || std::string_view("-._").contains(letter);
    encoded += is_plain ? concat(letter) : concat('%', kDigits[byte >> 4], kDigits[byte & 15]);
  }
  return encoded;
}

std::string form_of(std::initializer_list<std::pair<std::string_view, std::string_view>> fields) {
  std::string form;
  for (const auto& [name, value] : fields) form += concat(form.empty() ? "" : "&", name, '=', form_encode(value));
  return form;
}

/// PKCE's S256.
std::string challenge_of(std::string_view verifier) {
  std::string challenge = to_base64(sha256(verifier).bytes);
  std::erase(challenge, '=');
  std::ranges::replace(challenge, '+', '-');
  std::ranges::replace(challenge, '/', '_');
  return challenge;
}

std::string text_in(const json::object& fields, std::string_view key) {
  const json::value* value = fields.if_contains(key);
  return value && value->is_string() ? std::string(value->get_string()) : "";
}

/// Nothing if there is no such list.
std::optional<bool> lists(const json::object& fields, std::string_view key, std::string_view entry) {
  const json::value* list = fields.if_contains(key);
  if (!list || !list->is_array()) return std::nullopt;
  return std::ranges::contains(list->get_array(), json::value(entry));
}

Result<json::object> ask(const ProviderSettings& settings, const ProviderRequest& request) {
  const ProviderAnswer answer = DW_TRY(settings.fetch(request));
  const Result<json::value> body = parse_json(answer.body);
  const json::object* fields = body ? body->if_object() : nullptr;
  if (fields && answer.status == 200) return *fields;
  // Not its description, which may repeat the code.
  return fail(ErrorCode::Unavailable, request.url, " answered ", answer.status, " with ",
              fields ? concat("the error ", quote(text_in(*fields, "error"))) : "no JSON object");
}

}  // namespace

Result<Provider::Discovery> Provider::discover() const {
  const std::string& issuer = settings_.issuer;
  const json::object found =
      DW_TRY(ask(settings_, {concat(issuer, issuer.ends_with('/') ? "" : "/", ".well-known/openid-configuration")}));
  if (text_in(found, "issuer") != issuer) {
    return fail(ErrorCode::Invalid, "--oidc-issuer must be exactly the provider's own, ",
                quote(text_in(found, "issuer")));
  }
  for (const std::string_view key : {"authorization_endpoint", "token_endpoint", "jwks_uri"}) {
    const std::string url = text_in(found, key);
    if (url.starts_with("https://") || (url.starts_with("http://") && issuer.starts_with("http://"))) continue;
    return fail(ErrorCode::Invalid, "the provider's configuration has no https:// address as ", key);
  }
  return Discovery{text_in(found, "authorization_endpoint"), text_in(found, "token_endpoint"),
                   canonical_json(DW_TRY(ask(settings_, {text_in(found, "jwks_uri")}))),
                   !lists(found, "token_endpoint_auth_methods_supported", "client_secret_basic").value_or(true),
                   lists(found, "scopes_supported", "profile").value_or(true)};
}

Result<Provider::Discovery> Provider::discovery(int64_t now_ms, bool must_be_new) {
  if (const std::scoped_lock lock(mutex_); now_ms < cached_until_ms_ && !must_be_new) return cached_;
  const auto began = std::chrono::steady_clock::now();
  Result<Discovery> found = discover();
  const int64_t took_ms = (std::chrono::steady_clock::now() - began) / std::chrono::milliseconds(1);
  const std::scoped_lock lock(mutex_);
  cached_until_ms_ = now_ms + took_ms + (found ? kProviderCacheMs : kProviderPauseMs);
  return cached_ = std::move(found);
}

Result<std::string> Provider::login_url(const ProviderAttempt& attempt, std::string_view state, int64_t now_ms) {
  const Discovery found = DW_TRY(discovery(now_ms));
  return concat(found.login_url, found.login_url.contains('?') ? '&' : '?',
                form_of({{"response_type", "code"},
                         {"client_id", settings_.client_id},
                         {"redirect_uri", attempt.redirect_url},
                         {"scope", found.has_profiles ? "openid profile" : "openid"},
                         {"state", state},
                         {"nonce", attempt.nonce},
                         {"code_challenge", challenge_of(attempt.verifier)},
                         {"code_challenge_method", "S256"}}));
}

Result<ProviderUser> Provider::redeem(const ProviderAttempt& attempt, std::string_view code, int64_t now_ms) {
  const Discovery found = DW_TRY(discovery(now_ms));
  const std::string& id = settings_.client_id;
  const std::string& secret = settings_.client_secret;
  ProviderRequest request{found.token_url, form_of({{"grant_type", "authorization_code"},
                                                    {"code", code},
                                                    {"redirect_uri", attempt.redirect_url},
                                                    {"code_verifier", attempt.verifier}})};
  if (secret.empty()) {
    request.form += '&' + form_of({{"client_id", id}});
  } else if (found.takes_secret_in_form) {
    request.form += '&' + form_of({{"client_id", id}, {"client_secret", secret}});
  } else {
    request.authorization = "Basic " + to_base64(as_bytes(concat(form_encode(id), ':', form_encode(secret))));
  }

  const std::string token = text_in(DW_TRY(ask(settings_, request)), "id_token");
  const ExpectedClaims expected{settings_.issuer, id, attempt.nonce};
  Result<ProviderUser> user = verify_id_token(token, found.key_set, expected);
  if (!user && user.error().code == ErrorCode::NotFound) {
    user = verify_id_token(token, DW_TRY(discovery(now_ms, true)).key_set, expected);
  }
  return within("the ID token is refused", std::move(user));
}

}  // namespace dw
