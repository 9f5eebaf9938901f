// An attempt to sign in through the provider, from its beginning to an account.

#include "accounts/accounts.h"
#include "accounts/credentials.h"
#include "accounts/provider.h"
#include "base/log.h"
#include "base/secrets.h"
#include "base/wall_clock.h"

namespace dw {
namespace {

constexpr size_t kAttemptSecretBytes = 32;
constexpr std::string_view kDefaultAccountName = "Player";

std::unexpected<Error> no_provider() { return fail(ErrorCode::NotFound, "this site has no sign-in provider"); }

std::unexpected<Error> attempt_is_over() {
  return fail(ErrorCode::NotFound, "that sign-in has expired or was used; begin again");
}

/// The operator gets the cause, and the player what they can act on.
std::unexpected<Error> provider_failed(const Provider& provider, const Error& cause) {
  log_warning("a sign-in through the provider failed", {{"cause", cause.message}});
  return fail(ErrorCode::Unavailable, "signing in with ", provider.settings().name, " is not working; try again later");
}

}  // namespace

Result<BegunAttempt> Accounts::begin_attempt(const Visitor& visitor, std::string_view password,
                                             std::string redirect_url) {
  if (!provider_) return no_provider();
  DW_TRY(count_try(visitor, "", ""));
  // Or whoever found a device signed in could give themselves a way back.
  DW_TRY(check_password(visitor, password));
  const std::string secret = random_hex(kAttemptSecretBytes);
  const std::string state = random_hex(kAttemptSecretBytes);
  const ProviderAttempt attempt{.attempt_hash = sha256(secret),
                                .state_hash = sha256(state),
                                .nonce = random_hex(kAttemptSecretBytes),
                                .verifier = random_hex(kAttemptSecretBytes),
                                .redirect_url = std::move(redirect_url),
                                .linking = visitor.account ? visitor.identity : std::nullopt,
                                .until_ms = unix_time_ms() + kAttemptMs};
  const Result<std::string> url = provider_->login_url(attempt, state, unix_time_ms());
  if (!url) return provider_failed(*provider_, url.error());
  DW_TRY(store_.change([&] { return ProviderAttempts(stores_.sql, unix_time_ms()).add(attempt); }));
  return BegunAttempt{*url, secret};
}

Result<std::string> Accounts::take_return(const ProviderReturn& returned) {
  if (!provider_) return no_provider();
  ProviderAttempts attempts(stores_.sql, unix_time_ms());
  std::optional<ProviderAttempt> attempt =
      DW_TRY(store_.change_giving([&] { return attempts.take_returned(sha256(returned.state)); }));
  if (!attempt) return attempt_is_over();
  if (returned.error == "access_denied") return fail(ErrorCode::Forbidden, "the provider did not let you in");

  const Result<ProviderUser> user = [&]() -> Result<ProviderUser> {
    if (returned.code.empty()) return fail(ErrorCode::Invalid, "it sent back the error ", quote(returned.error));
    if (returned.issuer && *returned.issuer != provider_->settings().issuer) {
      return fail(ErrorCode::Invalid, "the answer is from another issuer, ", quote(*returned.issuer));
    }
    return provider_->redeem(*attempt, returned.code, unix_time_ms());
  }();
  if (!user) return provider_failed(*provider_, user.error());

  attempt->subject = user->subject;
  attempt->name = read_new_account_name(user->name).value_or(AccountName{}).text;
  std::string proof = random_hex(kAttemptSecretBytes);
  DW_TRY(store_.change([&] { return attempts.prove(*attempt, sha256(proof)); }));
  return proof;
}

Result<SignedIn> Accounts::finish_attempt(const Visitor& visitor, std::string_view secret, std::string_view proof,
                                          std::string_view chosen_name) {
  if (!provider_) return no_provider();
  return store_.change_giving([&]() -> Result<SignedIn> {
    const std::optional<ProviderAttempt> attempt =
        DW_TRY(ProviderAttempts(stores_.sql, unix_time_ms()).take_proved(sha256(secret), sha256(proof)));
    if (!attempt) return attempt_is_over();
    const ProviderLink link{provider_->settings().issuer, attempt->subject};
    const std::optional<Account> known = DW_TRY(store_.find_by_link(link));

    if (attempt->linking) {
      if (visitor.identity != attempt->linking) return attempt_is_over();
      DW_TRY(check_unchanged(visitor));
      if (known && known->identity != attempt->linking) {
        return fail(ErrorCode::Conflict, "that ", provider_->settings().name, " login belongs to another account here");
      }
      DW_TRY(store_.link(*attempt->linking, link));
      return SignedIn{visitor.token, DW_TRY(store_.find(*attempt->linking)).value()};
    }
    if (known) return admit(visitor, known->identity);

    if (visitor.account) return fail(ErrorCode::Conflict, "you are signed in already, as ", visitor.account->name);
    // A name that will not do must not cost the player their sign-in.
    Result<AccountName> name = read_new_account_name(chosen_name);
    if (!name) name = read_new_account_name(attempt->name.empty() ? kDefaultAccountName : attempt->name);
    const SignedIn added = DW_TRY(add_account(visitor, DW_TRY(name)));
    DW_TRY(store_.link(added.account.identity, link));
    return admit(visitor, added.account.identity, added.token);
  });
}

Result<Account> Accounts::unlink_provider(const Visitor& visitor, std::string_view password) {
  if (!visitor.account->password_hash) {
    return fail(ErrorCode::Conflict, "set a password first, or there would be no way to sign in");
  }
  DW_TRY(check_password(visitor, password));
  return store_.change_giving([&]() -> Result<Account> {
    DW_TRY(check_unchanged(visitor));
    DW_TRY(store_.unlink(*visitor.identity));
    return DW_TRY(store_.find(*visitor.identity)).value();
  });
}

}  // namespace dw
