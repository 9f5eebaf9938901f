#pragma once

#include <memory>

#include "accounts/settings.h"
#include "storage/sql/players/account_store.h"
#include "storage/stores.h"

namespace boost::json {
class object;  // NOLINT(readability-identifier-naming)
}

namespace dw {

class Provider;
struct AccountName;

/// Tries are counted for this long from the first, whether they are right or wrong.
inline constexpr int64_t kTryWindowMs = 5 * 60'000;
inline constexpr uint64_t kMaxTriesFromAddress = 60;
inline constexpr uint64_t kMaxTriesOfNameFromAddress = 10;
/// Past it an account opens only from where it has been opened before, or by a recovery code.
inline constexpr uint64_t kMaxTriesOfName = 40;
/// How long a player has at the provider.
inline constexpr int64_t kAttemptMs = 10 * 60'000;

/// Who is asking.
struct Visitor {
  /// As HttpRequest::client.
  std::string address;
  /// The first that they showed which the site knows, and whose it is.
  std::string token{};
  std::optional<Identity> identity{};
  /// None for a guest.
  std::optional<Account> account{};
  /// A failure here, such as a ban on their address, keeps them from a new identity.
  Result<> may_start_anew{};
};

struct SignedIn {
  std::string token;
  Account account;
  /// Only when they are new: they cannot be shown again.
  std::vector<std::string> recovery_codes{};
};

struct BegunAttempt {
  /// The provider's page.
  std::string url;
  /// The secret of whoever began it.
  std::string attempt;
};

/// What the provider sends a browser back with.
struct ProviderReturn {
  std::string state;
  /// It has one of these two.
  std::string code;
  std::string error;
  std::optional<std::string> issuer;
};

/// Players' accounts. Any thread may call it, and each call may block. ErrorCode::Limit means too many tries.
///
/// Names may repeat, and a tag tells their accounts apart. So nothing that it says, or how long it takes, depends on
/// whether a name has an account, until the caller has shown that account's password or code.
class Accounts {
 public:
  Accounts(const Stores& stores, AccountSettings settings);
  ~Accounts();

  Result<Visitor> identify(std::string address, std::span<const std::string> tokens);
  /// For the site's owner, since it tells which names exist. The tag may be left out if the name has one account.
  Result<Account> find(std::string_view typed_name);

  /// A guest keeps their identity and token.
  Result<SignedIn> create(const Visitor& visitor, std::string_view typed_name, std::string_view password);
  Result<SignedIn> sign_in(const Visitor& visitor, std::string_view typed_name, std::string_view password);
  /// Spends the code, sets the password, and signs out everywhere else.
  Result<SignedIn> recover(const Visitor& visitor, std::string_view typed_name, std::string_view code,
                           std::string_view password);
  /// Revokes those of the tokens that are accounts'.
  Result<> sign_out(std::span<const std::string> tokens);

  // These take a visitor with an account, and its password if it has one.
  Result<> sign_out_everywhere(const Visitor& visitor);
  /// Signs out everywhere else. A first password comes with recovery codes.
  Result<SignedIn> change_password(const Visitor& visitor, std::string_view password, std::string_view new_password);
  Result<std::vector<std::string>> renew_recovery_codes(const Visitor& visitor, std::string_view password);
  Result<Account> unlink_provider(const Visitor& visitor, std::string_view password);

  // These take a guest too.
  Result<boost::json::object> export_data(const Visitor& visitor);
  Result<> erase(const Visitor& visitor, std::string_view password);

  /// For a visitor with an account, it is an attempt to link the provider to that.
  Result<BegunAttempt> begin_attempt(const Visitor& visitor, std::string_view password, std::string redirect_url);
  /// Gives the proof that this browser came back. ErrorCode::NotFound if the attempt is over, and ErrorCode::Forbidden
  /// if the player was not let in.
  Result<std::string> take_return(const ProviderReturn& returned);
  /// `chosen_name` is for a new account, and may be empty.
  Result<SignedIn> finish_attempt(const Visitor& visitor, std::string_view secret, std::string_view proof,
                                  std::string_view chosen_name);

 private:
  static std::unexpected<Error> too_many_tries(int64_t wait_ms, std::string_view other_way = {});
  /// What is counted or remembered in place of an address or a name.
  Result<Digest> disguise(std::string_view kind, std::string_view text);
  Result<Digest> hash(std::string_view name_key, std::string_view password);
  /// Counts a try against the visitor's address, and against `subject` unless that is empty.
  Result<> count_try(const Visitor& visitor, std::string_view kind, std::string_view subject);
  /// Counts a try at a name's password. Gives how long the name is closed to unknown addresses, usually 0.
  Result<int64_t> count_guess(const Visitor& visitor, std::string_view name_key);
  /// Passes a visitor who has none.
  Result<> check_password(const Visitor& visitor, std::string_view password);

  // These belong in AccountStore::change().
  /// Fails if the visitor's token or password has changed since they were identified.
  Result<> check_unchanged(const Visitor& visitor);
  /// With no way in yet. The token is for admit().
  Result<SignedIn> add_account(const Visitor& visitor, const AccountName& name);
  /// And admits the visitor.
  Result<SignedIn> set_password(const Visitor& visitor, const Account& account, const Digest& password_hash,
                                std::string token);
  /// With a new token, unless one is given.
  Result<SignedIn> admit(const Visitor& visitor, const Identity& identity, std::string token = {});
  Result<> end_sessions(const Identity& identity, std::string_view reason);
  Result<std::vector<std::string>> issue_recovery_codes(const Identity& identity);

  Stores stores_;
  AccountStore store_;
  /// Null if the site has none.
  std::unique_ptr<Provider> provider_;
};

}  // namespace dw
