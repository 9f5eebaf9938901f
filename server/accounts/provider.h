#pragma once

#include <mutex>

#include "accounts/id_token.h"
#include "accounts/settings.h"
#include "storage/sql/players/provider_attempts.h"

namespace dw {

/// How long the provider's configuration and keys are kept. A signature by an unknown key has them read at once.
inline constexpr int64_t kProviderCacheMs = 10 * 60'000;
/// A provider that has failed is left alone for this long, so that it holds up few who have passwords.
inline constexpr int64_t kProviderPauseMs = 5000;

/// The client's side of OpenID Connect's code flow. Any thread may call it. Its errors are for the site's operator,
/// and hold no secret.
class Provider {
 public:
  explicit Provider(ProviderSettings settings) : settings_(std::move(settings)) {}

  const ProviderSettings& settings() const { return settings_; }

  /// Where to send the player.
  Result<std::string> login_url(const ProviderAttempt& attempt, std::string_view state, int64_t now_ms);
  /// Trades the code that they came back with for an ID token, and verifies that.
  Result<ProviderUser> redeem(const ProviderAttempt& attempt, std::string_view code, int64_t now_ms);

 private:
  struct Discovery {
    std::string login_url;
    std::string token_url;
    std::string key_set;
    /// It wants the client's secret in the form, and not in a header.
    bool takes_secret_in_form;
    bool has_profiles;
  };

  Result<Discovery> discover() const;
  Result<Discovery> discovery(int64_t now_ms, bool must_be_new = false);

  const ProviderSettings settings_;
  std::mutex mutex_;
  Result<Discovery> cached_;
  int64_t cached_until_ms_ = 0;
};

}  // namespace dw
