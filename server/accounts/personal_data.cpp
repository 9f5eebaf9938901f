// A player's own data: a copy of it, and its end.

#include "storage/personal_data.h"

#include "accounts/accounts.h"
#include "base/log.h"
#include "base/wall_clock.h"
#include "storage/sql/oversight/bans.h"
#include "storage/sql/oversight/reports.h"
#include "storage/sql/players/block_store.h"
#include "storage/sql/schema/tables.h"
#include "storage/sql/worlds/world_store.h"

namespace dw {
namespace {

/// What those who run the site have of the player.
Result<json::object> export_oversight(Sql& sql, const Identity& identity) {
  static_assert(kPersonalTables.size() == 10, "each belongs in the export; export_play() has the avatars");
  json::object visits;
  for (const WorldEntry& world : DW_TRY(WorldStore(sql).list())) {
    DW_TRY(sql.run("SELECT first_day, session_began_ms, seen_ms FROM visitors WHERE identity = ? AND world = ?",
                   {identity, world.key}, [&](const SqlRow& row) {
                     visits[world.id] = {
                         {"firstDay", std::chrono::milliseconds(std::chrono::days(row.time(0))).count()},
                         {"lastSessionAt", row.time(1)},
                         {"lastSeenAt", row.time(2)}};
                   }));
  }
  json::array blocks;
  for (const Block& block : DW_TRY(BlockStore(sql).list(identity)))
    blocks.push_back(json::object{{"name", block.name}, {"since", block.since_ms}});
  json::array reports;
  for (const Report& report : DW_TRY(Reports(sql).made_by(identity))) {
    reports.push_back(json::object{
        {"name", report.name}, {"reason", report.reason}, {"note", report.note}, {"madeAt", report.made_at_ms}});
  }
  json::object data{
      {"visits", visits}, {"blocks", blocks}, {"reports", reports}, {"moderatorSince", nullptr}, {"ban", nullptr}};
  DW_TRY(sql.run("SELECT since_ms FROM moderators WHERE identity = ?", {identity},
                 [&](const SqlRow& row) { data["moderatorSince"] = row.time(0); }));
  if (const std::optional<Ban> ban = DW_TRY(Bans(sql).find(identity, unix_time_ms()))) {
    data["ban"] = {{"reason", ban->reason},
                   {"madeAt", ban->made_at_ms},
                   {"until", ban->until_ms == 0 ? json::value() : json::value(ban->until_ms)}};
  }
  return data;
}

}  // namespace

Result<json::object> Accounts::export_data(const Visitor& visitor) {
  json::object data = DW_TRY(export_play(stores_, *visitor.identity));
  const json::object oversight = DW_TRY(export_oversight(stores_.sql, *visitor.identity));
  data.insert(oversight.begin(), oversight.end());
  data["exportedAt"] = unix_time_ms();
  data["account"] = nullptr;
  if (const std::optional<Account>& account = visitor.account) {
    const std::optional<ProviderLink> link = DW_TRY(store_.link_of(account->identity));
    data["account"] = {
        {"name", account->name},
        {"createdAt", account->created_at_ms},
        {"hasPassword", account->password_hash.has_value()},
        {"recoveryCodes", account->recovery_codes},
        {"provider", link ? json::value{{"issuer", link->issuer}, {"subject", link->subject}} : nullptr}};
  }
  return data;
}

Result<> Accounts::erase(const Visitor& visitor, std::string_view password) {
  DW_TRY(check_password(visitor, password));
  DW_TRY(store_.change([&]() -> Result<> {
    DW_TRY(check_unchanged(visitor));
    DW_TRY(end_sessions(*visitor.identity, "your data has been deleted"));
    return Identities(stores_.sql).erase(*visitor.identity);
  }));
  log_info("a player deleted their data");
  return {};
}

}  // namespace dw
