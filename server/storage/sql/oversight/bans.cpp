#include "storage/sql/oversight/bans.h"

#include <chrono>
#include <format>

#include "base/wall_clock.h"

namespace dw {
namespace {

/// RFC 6455 leaves this much for a close's reason.
constexpr size_t kMaxCloseReasonBytes = 123;
constexpr std::string_view kSelectHolding =
    "SELECT identity, name, reason, made_by, made_at_ms, until_ms, room, address_hash FROM bans "
    "WHERE (until_ms = 0 OR until_ms > ?) ";

Ban read_ban(const SqlRow& row) {
  return {row.digest(0), row.text(1), row.text(2), row.text(3), row.time(4), row.time(5), row.text(6), row.digest(7)};
}

}  // namespace

std::string ban_term(const Ban& ban) {
  if (ban.until_ms == 0) return "for good";
  const std::chrono::sys_time end{std::chrono::milliseconds(ban.until_ms)};
  return std::format("until {:%F %R} UTC", std::chrono::ceil<std::chrono::minutes>(end));
}

std::string ban_notice(const Ban& ban) {
  return concat("you are banned from this site ", ban_term(ban), ban.reason.empty() ? "" : ": ", ban.reason);
}

std::string short_ban_notice(const Ban& ban) {
  constexpr std::string_view kEllipsis = "…";
  std::string notice = ban_notice(ban);
  if (notice.size() <= kMaxCloseReasonBytes) return notice;
  return concat(truncate_utf8(notice, kMaxCloseReasonBytes - kEllipsis.size()), kEllipsis);
}

Result<> Bans::add(const Ban& ban) {
  return sql_.transact([&]() -> Result<> {
    const SqlValue now = sql_time(ban.made_at_ms);
    DW_TRY(sql_.run("DELETE FROM bans WHERE until_ms BETWEEN 1 AND ?", {now}));
    if (*DW_TRY(sql_.first("SELECT count(*) FROM bans WHERE identity <> ?", {ban.identity}, number_column)) >=
        kMaxBans) {
      return fail(ErrorCode::Limit, "a site has at most ", kMaxBans, " bans at once; lift one first");
    }
    return sql_.run(
        "INSERT INTO bans (identity, name, reason, made_by, made_at_ms, until_ms, room, address_hash) "
        "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (identity) DO UPDATE SET "
        "name = ?2, reason = ?3, made_by = ?4, made_at_ms = ?5, until_ms = ?6, room = ?7, address_hash = ?8",
        {ban.identity, ban.name, ban.reason, ban.made_by, now, sql_time(ban.until_ms), ban.room, ban.address_hash});
  });
}

Result<std::optional<Ban>> Bans::find(const Identity& identity, int64_t now_ms) {
  return sql_.first(concat(kSelectHolding, "AND identity = ?"), {sql_time(now_ms), identity}, read_ban);
}

Result<std::vector<Ban>> Bans::list(int64_t now_ms) {
  return sql_.rows(concat(kSelectHolding, "ORDER BY made_at_ms DESC, identity"), {sql_time(now_ms)}, read_ban);
}

Result<Ban> Bans::lift(const Identity& identity, int64_t now_ms) {
  const std::optional<Ban> ban = DW_TRY(find(identity, now_ms));
  if (ban && DW_TRY(sql_.write("DELETE FROM bans WHERE identity = ? RETURNING 1", {identity}))) return *ban;
  return fail(ErrorCode::NotFound, "there is no such ban; it has ended, or was lifted");
}

Result<std::optional<std::string>> find_ban(Sql& sql, const Identity& identity) {
  return DW_TRY(Bans(sql).find(identity, unix_time_ms())).transform(short_ban_notice);
}

}  // namespace dw
