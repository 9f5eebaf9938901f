#include "accounts/accounts.h"

#include <thread>

#include "accounts/credentials.h"
#include "accounts/provider.h"
#include "base/log.h"
#include "base/secrets.h"
#include "base/wall_clock.h"

namespace dw {
namespace {

constexpr size_t kAccountTokenBytes = 32;
/// Four digits, and more for a name so common that this many in a row were taken.
constexpr uint64_t kLeastTag = 1000;
constexpr int kTriesForEachTagLength = 4;
constexpr int kMaxTagTries = 8 * kTriesForEachTagLength;
constexpr std::chrono::milliseconds kDeparturePause(20);
constexpr int kMaxDepartureLooks = 100;

std::unexpected<Error> ambiguous(std::string_view what, std::span<const Account> accounts) {
  std::string names;
  for (const Account& account : accounts) names += concat(names.empty() ? "" : ", ", account.name);
  return fail(ErrorCode::Conflict, "more than one account has ", what, "; give the name with its number: ", names);
}

Result<std::string> free_tag(AccountStore& store, std::string_view name_key) {
  uint64_t least = kLeastTag;
  for (int tries = 1; tries <= kMaxTagTries; ++tries) {
    std::string tag = concat(least + random_seed() % (9 * least));
    if (DW_TRY(store.find_named(name_key, tag)).empty()) return tag;
    if (tries % kTriesForEachTagLength == 0) least *= 10;
  }
  return fail(ErrorCode::Unavailable, "no number was found for that name; try again");
}

/// Rooms send a player away a little after the commit. One who rejoined before that would be sent away too.
void await_departure(AccountStore& store, const Identity& identity) {
  for (int looks = 0; looks < kMaxDepartureLooks && store.is_being_sent_away(identity).value_or(false); ++looks) {
    std::this_thread::sleep_for(kDeparturePause);
  }
}

}  // namespace

Accounts::Accounts(const Stores& stores, AccountSettings settings)
    : stores_(stores),
      store_(stores_.sql),
      provider_(settings.provider ? std::make_unique<Provider>(*std::move(settings.provider)) : nullptr) {}

Accounts::~Accounts() = default;

Result<Visitor> Accounts::identify(std::string address, std::span<const std::string> tokens) {
  Visitor visitor{std::move(address)};
  const std::optional<TokenHolder> holder = DW_TRY(Identities(stores_.sql).first_known(tokens));
  if (!holder) return visitor;
  visitor.token =
      *std::ranges::find(tokens, holder->token_hash, [](const std::string& token) { return sha256(token); });
  visitor.identity = holder->identity;
  visitor.account = DW_TRY(store_.find(holder->identity));
  return visitor;
}

Result<Account> Accounts::find(std::string_view typed_name) {
  const AccountName name = DW_TRY(read_account_name(typed_name));
  const std::vector<Account> found = DW_TRY(store_.find_named(name.key, name.tag));
  if (found.empty()) return fail(ErrorCode::NotFound, "there is no account named ", quote(typed_name));
  if (found.size() > 1) return ambiguous("that name", found);
  return found.front();
}

Result<SignedIn> Accounts::create(const Visitor& visitor, std::string_view typed_name, std::string_view password) {
  if (visitor.account) return fail(ErrorCode::Conflict, "you are signed in already, as ", visitor.account->name);
  const AccountName name = DW_TRY(read_new_account_name(typed_name));
  DW_TRY(within("password", check_new_password(password, name.key)));
  // It tells whether this is some account's password, so it is a guess like any other.
  if (const int64_t closed_ms = DW_TRY(count_guess(visitor, name.key)); closed_ms > 0) return too_many_tries(closed_ms);
  const Digest password_hash = DW_TRY(hash(name.key, password));
  SignedIn made = DW_TRY(store_.change_giving([&]() -> Result<SignedIn> {
    if (!DW_TRY(store_.find_by_password(name.key, "", password_hash)).empty()) {
      return fail(ErrorCode::Conflict, "you have an account with this name and password already; sign in instead");
    }
    const SignedIn added = DW_TRY(add_account(visitor, name));
    return set_password(visitor, added.account, password_hash, added.token);
  }));
  log_info("an account was made");
  return made;
}

Result<SignedIn> Accounts::sign_in(const Visitor& visitor, std::string_view typed_name, std::string_view password) {
  const AccountName name = DW_TRY(read_account_name(typed_name));
  const int64_t closed_ms = DW_TRY(count_guess(visitor, name.key));
  const Digest password_hash = DW_TRY(hash(name.key, password));
  const Digest address_hash = DW_TRY(disguise("address", visitor.address));
  return store_.change_giving([&]() -> Result<SignedIn> {
    std::vector<Account> open;
    for (Account& account : DW_TRY(store_.find_by_password(name.key, name.tag, password_hash))) {
      if (closed_ms == 0 || DW_TRY(store_.knows_address(account.identity, address_hash))) {
        open.push_back(std::move(account));
      }
    }
    if (open.size() == 1) return admit(visitor, open.front().identity);
    if (open.size() > 1) return ambiguous("this name and password", open);
    if (closed_ms > 0) return too_many_tries(closed_ms, ", or use a recovery code");
    return fail(ErrorCode::Forbidden, "the name or the password is wrong");
  });
}

Result<SignedIn> Accounts::recover(const Visitor& visitor, std::string_view typed_name, std::string_view code,
                                   std::string_view password) {
  const AccountName name = DW_TRY(read_account_name(typed_name));
  const Digest code_hash = DW_TRY(hash_recovery_code(code));
  DW_TRY(within("password", check_new_password(password, name.key)));
  // A code is too long to guess from any number of addresses, so strangers get no way to close this door.
  DW_TRY(count_try(visitor, "recover", concat(visitor.address, ' ', name.key)));
  const Digest password_hash = DW_TRY(hash(name.key, password));
  SignedIn recovered = DW_TRY(store_.change_giving([&]() -> Result<SignedIn> {
    const std::optional<Account> account = DW_TRY(store_.find_by_code(code_hash));
    if (!account || account->name_key != name.key || (!name.tag.empty() && account->tag != name.tag)) {
      return fail(ErrorCode::Forbidden, "the name or the recovery code is wrong, or the code has been used");
    }
    DW_TRY(store_.spend_code(code_hash));
    DW_TRY(end_sessions(account->identity, "your account's password has changed"));
    return set_password(visitor, *account, password_hash, "");
  }));
  await_departure(store_, recovered.account.identity);
  return recovered;
}

Result<> Accounts::sign_out(std::span<const std::string> tokens) {
  std::vector<Digest> hashes;
  hashes.reserve(tokens.size());
  for (const std::string& token : tokens) hashes.push_back(sha256(token));
  Identities identities(stores_.sql);
  for (const TokenHolder& holder : DW_TRY(identities.resolve(hashes))) {
    if (holder.has_account) DW_TRY(store_.change([&] { return identities.revoke_token(holder.token_hash); }));
  }
  return {};
}

Result<> Accounts::sign_out_everywhere(const Visitor& visitor) {
  DW_TRY(store_.change([&] { return end_sessions(visitor.account->identity, "you have been signed out"); }));
  await_departure(store_, visitor.account->identity);
  return {};
}

Result<SignedIn> Accounts::change_password(const Visitor& visitor, std::string_view password,
                                           std::string_view new_password) {
  DW_TRY(within("newPassword", check_new_password(new_password, visitor.account->name_key)));
  DW_TRY(check_password(visitor, password));
  const Digest password_hash = DW_TRY(hash(visitor.account->name_key, new_password));
  SignedIn changed = DW_TRY(store_.change_giving([&]() -> Result<SignedIn> {
    DW_TRY(check_unchanged(visitor));
    DW_TRY(end_sessions(visitor.account->identity, "your account's password has changed"));
    return set_password(visitor, *visitor.account, password_hash, visitor.token);
  }));
  await_departure(store_, changed.account.identity);
  return changed;
}

Result<std::vector<std::string>> Accounts::renew_recovery_codes(const Visitor& visitor, std::string_view password) {
  if (!visitor.account->password_hash) return fail(ErrorCode::Conflict, "set a password first");
  DW_TRY(check_password(visitor, password));
  return store_.change_giving(
      [&] { return check_unchanged(visitor).and_then([&] { return issue_recovery_codes(*visitor.identity); }); });
}

Result<SignedIn> Accounts::add_account(const Visitor& visitor, const AccountName& name) {
  DW_TRY(visitor.identity ? check_unchanged(visitor) : visitor.may_start_anew);
  const std::string token = visitor.identity ? visitor.token : random_hex(kAccountTokenBytes);
  const std::string tag = DW_TRY(free_tag(store_, name.key));
  const Account account{.identity = visitor.identity.value_or(sha256(token)),
                        .name = concat(name.text, '#', tag),
                        .name_key = name.key,
                        .tag = tag,
                        .created_at_ms = unique_time_ms()};
  DW_TRY(store_.add(account));
  // A guest's other tokens would be ways in that signing out does not close.
  DW_TRY(Identities(stores_.sql).revoke_tokens(account.identity));
  return SignedIn{token, account};
}

Result<SignedIn> Accounts::set_password(const Visitor& visitor, const Account& account, const Digest& password_hash,
                                        std::string token) {
  DW_TRY(store_.set_password(account.identity, password_hash));
  std::vector<std::string> codes;
  if (!account.password_hash) codes = DW_TRY(issue_recovery_codes(account.identity));
  SignedIn signed_in = DW_TRY(admit(visitor, account.identity, std::move(token)));
  signed_in.recovery_codes = std::move(codes);
  return signed_in;
}

Result<SignedIn> Accounts::admit(const Visitor& visitor, const Identity& identity, std::string token) {
  Identities identities(stores_.sql);
  if (token.empty()) {
    token = random_hex(kAccountTokenBytes);
    // A device holds one account at a time.
    if (visitor.account) DW_TRY(identities.revoke_token(sha256(visitor.token)));
  }
  DW_TRY(identities.add_token(sha256(token), identity, unix_time_ms()));
  DW_TRY(store_.note_address(identity, DW_TRY(disguise("address", visitor.address)), unix_time_ms()));
  return SignedIn{std::move(token), DW_TRY(store_.find(identity)).value()};
}

Result<> Accounts::check_unchanged(const Visitor& visitor) {
  const Visitor now = DW_TRY(identify(visitor.address, std::array{visitor.token}));
  const auto password_of = [](const Visitor& one) {
    return one.account ? std::optional(one.account->password_hash.value_or(Digest{})) : std::nullopt;
  };
  if (now.identity == visitor.identity && password_of(now) == password_of(visitor)) return {};
  return fail(ErrorCode::Conflict, "your account has just changed; reload, and try again");
}

Result<> Accounts::end_sessions(const Identity& identity, std::string_view reason) {
  Identities identities(stores_.sql);
  DW_TRY(identities.revoke_tokens(identity));
  return identities.send_away(identity, reason);
}

Result<std::vector<std::string>> Accounts::issue_recovery_codes(const Identity& identity) {
  std::vector<std::string> codes(kRecoveryCodes);
  std::vector<Digest> hashes;
  hashes.reserve(codes.size());
  for (std::string& code : codes) hashes.push_back(DW_TRY(hash_recovery_code(code = make_recovery_code())));
  DW_TRY(store_.replace_codes(identity, hashes));
  return codes;
}

}  // namespace dw
