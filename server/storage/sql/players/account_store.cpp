#include "storage/sql/players/account_store.h"

#include "base/secrets.h"
#include "core/check.h"

namespace dw {
namespace {

constexpr size_t kSiteSaltBytes = 32;

constexpr std::string_view kSelectAccount = R"(
  SELECT identity, name, name_key, tag, password_hash, created_at_ms,
         (SELECT COUNT(*) FROM recovery_codes WHERE recovery_codes.identity = accounts.identity),
         (SELECT COUNT(*) FROM provider_links WHERE provider_links.identity = accounts.identity)
  FROM accounts WHERE )";
constexpr std::string_view kIsNamed = "name_key = ?1 AND (tag = ?2 OR ?2 = '') ";

Account read_account(const SqlRow& row) {
  return {.identity = row.digest(0),
          .name = row.text(1),
          .name_key = row.text(2),
          .tag = row.text(3),
          .password_hash = row.bytes(4).empty() ? std::nullopt : std::optional(row.digest(4)),
          .created_at_ms = row.time(5),
          .recovery_codes = row.number(6),
          .has_provider = row.number(7) > 0};
}

}  // namespace

Result<> AccountStore::change(const Sql::Work& work) {
  return sql_.transact([&]() -> Result<> {
    // Writing the one row holds it until the commit.
    DW_TRY(sql_.run("INSERT INTO account_salt VALUES (1, ?) ON CONFLICT (id) DO UPDATE SET salt = account_salt.salt",
                    {random_hex(kSiteSaltBytes)}));
    return work();
  });
}

Result<std::string> AccountStore::site_salt() {
  const auto read = [&] { return sql_.first("SELECT salt FROM account_salt", {}, text_column); };
  if (std::optional<std::string> salt = DW_TRY(read())) return *std::move(salt);
  DW_TRY(change([] { return Result<>(); }));
  return DW_TRY(read()).value();
}

Result<std::optional<Account>> AccountStore::find(const Identity& identity) {
  return sql_.first(concat(kSelectAccount, "identity = ?"), {identity}, read_account);
}

Result<std::vector<Account>> AccountStore::find_named(std::string_view name_key, std::string_view tag) {
  return sql_.rows(concat(kSelectAccount, kIsNamed, "ORDER BY created_at_ms LIMIT ", kMaxListedNamesakes),
                   {name_key, tag}, read_account);
}

Result<std::vector<Account>> AccountStore::find_by_password(std::string_view name_key, std::string_view tag,
                                                            const Digest& hash) {
  return sql_.rows(
      concat(kSelectAccount, kIsNamed, "AND password_hash = ?3 ORDER BY created_at_ms LIMIT ", kMaxListedNamesakes),
      {name_key, tag, hash}, read_account);
}

Result<std::optional<Account>> AccountStore::find_by_code(const Digest& code_hash) {
  return sql_.first(concat(kSelectAccount, "identity IN (SELECT identity FROM recovery_codes WHERE code_hash = ?)"),
                    {code_hash}, read_account);
}

Result<std::optional<Account>> AccountStore::find_by_link(const ProviderLink& link) {
  return sql_.first(
      concat(kSelectAccount, "identity IN (SELECT identity FROM provider_links WHERE issuer = ? AND subject = ?)"),
      {link.issuer, link.subject}, read_account);
}

Result<> AccountStore::add(const Account& account) {
  DW_CHECK(!account.password_hash);
  return sql_.run(
      "INSERT INTO accounts (identity, name, name_key, tag, password_hash, created_at_ms) VALUES (?, ?, ?, ?, ?, ?)",
      {account.identity, account.name, account.name_key, account.tag, as_bytes(""), sql_time(account.created_at_ms)});
}

Result<> AccountStore::set_password(const Identity& identity, const Digest& hash) {
  DW_TRY(sql_.run("DELETE FROM known_addresses WHERE identity = ?", {identity}));
  return sql_.run("UPDATE accounts SET password_hash = ? WHERE identity = ?", {hash, identity});
}

Result<> AccountStore::replace_codes(const Identity& identity, std::span<const Digest> code_hashes) {
  DW_TRY(sql_.run("DELETE FROM recovery_codes WHERE identity = ?", {identity}));
  std::vector<SqlValue> values;
  for (const Digest& hash : code_hashes) values.insert(values.end(), {hash, identity});
  return sql_.insert_rows("recovery_codes", 2, values);
}

Result<> AccountStore::spend_code(const Digest& code_hash) {
  return sql_.run("DELETE FROM recovery_codes WHERE code_hash = ?", {code_hash});
}

Result<std::optional<ProviderLink>> AccountStore::link_of(const Identity& identity) {
  return sql_.first("SELECT issuer, subject FROM provider_links WHERE identity = ?", {identity},
                    [](const SqlRow& row) { return ProviderLink{row.text(0), row.text(1)}; });
}

Result<> AccountStore::link(const Identity& identity, const ProviderLink& link) {
  DW_TRY(unlink(identity));
  return sql_.run("INSERT INTO provider_links VALUES (?, ?, ?)", {identity, link.issuer, link.subject});
}

Result<> AccountStore::unlink(const Identity& identity) {
  return sql_.run("DELETE FROM provider_links WHERE identity = ?", {identity});
}

Result<> AccountStore::note_address(const Identity& identity, const Digest& address_hash, int64_t now_ms) {
  DW_TRY(sql_.run(R"(INSERT INTO known_addresses VALUES (?1, ?2, ?3)
                     ON CONFLICT (identity, address_hash) DO UPDATE SET at_ms = ?3)",
                  {identity, address_hash, sql_time(now_ms)}));
  return sql_.run(R"(DELETE FROM known_addresses WHERE identity = ?1 AND address_hash NOT IN
                       (SELECT address_hash FROM known_addresses WHERE identity = ?1 ORDER BY at_ms DESC LIMIT ?2))",
                  {identity, kMaxKnownAddresses});
}

Result<bool> AccountStore::knows_address(const Identity& identity, const Digest& address_hash) {
  return sql_.finds("SELECT 1 FROM known_addresses WHERE identity = ? AND address_hash = ?", {identity, address_hash});
}

Result<bool> AccountStore::is_being_sent_away(const Identity& identity) {
  return sql_.finds(R"(SELECT 1 FROM notices JOIN players ON players.room = notices.room AND id = player
                       WHERE token_hash = ?)",
                    {identity});
}

}  // namespace dw
