#pragma once

#include "storage/sql/players/identities.h"
#include "storage/sql/sql.h"

namespace dw {

inline constexpr uint64_t kMaxProviderAttempts = 20'000;

/// A sign-in through the provider that is under way.
struct ProviderAttempt {
  /// Of the secret that its beginner has.
  Digest attempt_hash;
  Digest state_hash;
  std::string nonce;
  /// PKCE's.
  std::string verifier;
  std::string redirect_url;
  /// The account that it is to be linked to.
  std::optional<Identity> linking;
  int64_t until_ms = 0;
  /// What the provider has vouched for, once it has.
  std::string subject{};
  std::string name{};
};

/// Each goes from begun to returned to proved, once, on whichever servers. Use it inside AccountStore::change().
class ProviderAttempts {
 public:
  ProviderAttempts(Sql& sql, int64_t now_ms) : sql_(sql), now_ms_(now_ms) {}

  /// ErrorCode::Unavailable if kMaxProviderAttempts are under way.
  Result<> add(const ProviderAttempt& attempt);
  /// The one with this state, unless it has returned before.
  Result<std::optional<ProviderAttempt>> take_returned(const Digest& state_hash);
  /// Stores its subject and name.
  Result<> prove(const ProviderAttempt& attempt, const Digest& proof_hash);
  /// Removes it.
  Result<std::optional<ProviderAttempt>> take_proved(const Digest& attempt_hash, const Digest& proof_hash);

 private:
  Sql& sql_;
  int64_t now_ms_;
};

}  // namespace dw
