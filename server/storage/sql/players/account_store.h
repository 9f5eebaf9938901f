#pragma once

#include "storage/sql/players/identities.h"
#include "storage/sql/sql.h"

namespace dw {

/// For each account, the latest.
inline constexpr uint64_t kMaxKnownAddresses = 8;
/// Of the accounts that share a name.
inline constexpr uint64_t kMaxListedNamesakes = 8;

struct Account {
  Identity identity;
  /// With its tag: "Ada#4821".
  std::string name;
  /// As AccountName::key.
  std::string name_key;
  std::string tag;
  std::optional<Digest> password_hash{};
  int64_t created_at_ms = 0;
  /// How many are left.
  uint64_t recovery_codes = 0;
  bool has_provider = false;
};

/// Who a player is at a provider.
struct ProviderLink {
  std::string issuer;
  std::string subject;
};

/// Accounts, their recovery codes and their links to a provider. What writes belongs in change().
class AccountStore {
 public:
  explicit AccountStore(Sql& sql) : sql_(sql) {}

  /// A transaction that no other change() overlaps, on any server.
  Result<> change(const Sql::Work& work);
  /// The same, of work that gives a value.
  template <class Work, class Outcome = std::invoke_result_t<Work>>
  Outcome change_giving(Work work) {
    Outcome outcome;
    DW_TRY(change([&] { return (outcome = work()).transform([](const auto&) {}); }));
    return outcome;
  }
  /// Random, made on first use, and kept by backups.
  Result<std::string> site_salt();

  Result<std::optional<Account>> find(const Identity& identity);
  /// Oldest first. An empty `tag` is any.
  Result<std::vector<Account>> find_named(std::string_view name_key, std::string_view tag);
  Result<std::vector<Account>> find_by_password(std::string_view name_key, std::string_view tag, const Digest& hash);
  Result<std::optional<Account>> find_by_code(const Digest& code_hash);
  Result<std::optional<Account>> find_by_link(const ProviderLink& link);

  /// Without a password.
  Result<> add(const Account& account);
  /// It also forgets the account's addresses.
  Result<> set_password(const Identity& identity, const Digest& hash);

  Result<> replace_codes(const Identity& identity, std::span<const Digest> code_hashes);
  Result<> spend_code(const Digest& code_hash);

  Result<std::optional<ProviderLink>> link_of(const Identity& identity);
  /// In place of any that it had.
  Result<> link(const Identity& identity, const ProviderLink& link);
  Result<> unlink(const Identity& identity);

  Result<> note_address(const Identity& identity, const Digest& address_hash, int64_t now_ms);
  Result<bool> knows_address(const Identity& identity, const Digest& address_hash);

  /// Whether a room has yet to hear of Identities::send_away().
  Result<bool> is_being_sent_away(const Identity& identity);

 private:
  Sql& sql_;
};

}  // namespace dw
