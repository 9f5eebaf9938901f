// What stands between a stranger and a password: its hash, and the limits on tries.

#include "accounts/accounts.h"
#include "accounts/credentials.h"
#include "base/wall_clock.h"
#include "storage/sql/players/try_counts.h"

namespace dw {

std::unexpected<Error> Accounts::too_many_tries(int64_t wait_ms, std::string_view other_way) {
  const int64_t minutes = (wait_ms + 59'999) / 60'000;
  return fail(ErrorCode::Limit, "too many tries; wait ", minutes, minutes == 1 ? " minute" : " minutes", other_way);
}

Result<Digest> Accounts::disguise(std::string_view kind, std::string_view text) {
  return sha256(concat(DW_TRY(store_.site_salt()), ' ', kind, ' ', text));
}

Result<Digest> Accounts::hash(std::string_view name_key, std::string_view password) {
  // Salted by name and site, so that one hash finds the account among any number with the name, or among none.
  return hash_password(password, DW_TRY(disguise("salt", name_key)));
}

Result<> Accounts::count_try(const Visitor& visitor, std::string_view kind, std::string_view subject) {
  // A refusal takes the counts back, so an address that is shut out fills nobody else's.
  return store_.change([&]() -> Result<> {
    TryCounts counts(stores_.sql, unix_time_ms());
    DW_TRY(counts.make_room());
    const auto count = [&](const Digest& counted, uint64_t limit) -> Result<> {
      if (const int64_t wait_ms = DW_TRY(counts.add(counted, limit, kTryWindowMs))) return too_many_tries(wait_ms);
      return {};
    };
    if (!visitor.address.empty()) DW_TRY(count(DW_TRY(disguise("tries", visitor.address)), kMaxTriesFromAddress));
    if (!subject.empty()) DW_TRY(count(DW_TRY(disguise(kind, subject)), kMaxTriesOfNameFromAddress));
    return {};
  });
}

Result<int64_t> Accounts::count_guess(const Visitor& visitor, std::string_view name_key) {
  return store_.change_giving([&]() -> Result<int64_t> {
    DW_TRY(count_try(visitor, "guess", concat(visitor.address, ' ', name_key)));
    return TryCounts(stores_.sql, unix_time_ms())
        .add(DW_TRY(disguise("name", name_key)), kMaxTriesOfName, kTryWindowMs);
  });
}

Result<> Accounts::check_password(const Visitor& visitor, std::string_view password) {
  if (!visitor.account || !visitor.account->password_hash) return {};
  const Account& account = *visitor.account;
  if (password.empty()) return fail(ErrorCode::Invalid, "password: give the account's password");
  DW_TRY(count_try(visitor, "confirm", account.identity.hex()));
  const Digest given = DW_TRY(hash(account.name_key, password));
  if (given != account.password_hash) return fail(ErrorCode::Forbidden, "the password is wrong");
  return {};
}

}  // namespace dw
