// What has happened: the audit log, and the players' figures.

#include <chrono>
#include <format>

#include "base/wall_clock.h"
#include "http/arguments.h"
#include "http/routes/oversight/oversight.h"
#include "storage/sql/oversight/audit_log.h"
#include "storage/sql/oversight/figures.h"
#include "storage/sql/worlds/world_store.h"

namespace dw {
namespace {

constexpr size_t kMaxPageEntries = 100;
constexpr uint64_t kDefaultReportDays = 30;

json::object describe(const AuditEntry& entry, std::span<const WorldEntry> worlds) {
  const auto world = std::ranges::find(worlds, entry.world, &WorldEntry::key);
  return {{"number", entry.number},
          {"time", entry.at_ms},
          {"world", world == worlds.end() ? json::value() : json::value(world->id)},
          {"role", entry.role},
          {"who", entry.who},
          {"action", entry.action},
          {"subject", entry.subject},
          {"detail", entry.detail}};
}

json::object describe(uint64_t day, const DayFigures& figures) {
  return {{"day", std::format("{:%F}", std::chrono::sys_days(std::chrono::days(day)))},
          {"players", figures.players},
          {"newPlayers", figures.new_players},
          {"sessions", figures.sessions},
          {"seconds", (figures.played_ms + 500) / 1000},
          {"returned", figures.returned},
          {"returnedInWeek", figures.returned_in_week},
          {"scriptErrors", figures.script_errors}};
}

json::object describe(const ErrorKind& kind, const ErrorCount& seen) {
  return {{"script", kind.script},
          {"line", kind.line == 0 ? json::value() : json::value(kind.line)},
          {"message", kind.message},
          {"count", seen.count},
          {"lastAt", seen.last_at_ms}};
}

}  // namespace

Result<HttpResponse> get_audit_log(const Services& services, const Call& call) {
  const uint64_t before = DW_TRY(read_whole(call.request, "before")).value_or(UINT64_MAX);
  Sql& sql = services.site.stores().sql;
  const std::optional<WorldKey> world = call.is_owner ? std::nullopt : std::optional(call.world->stores().world);
  // One more tells whether there is another page.
  const std::vector<AuditEntry> found = DW_TRY(AuditLog(sql).list(world, before, kMaxPageEntries + 1));
  const std::vector<WorldEntry> worlds = DW_TRY(WorldStore(sql).list());
  json::array entries;
  for (const AuditEntry& entry : found | std::views::take(kMaxPageEntries)) entries.push_back(describe(entry, worlds));
  const json::value next = found.size() > kMaxPageEntries ? entries.back().at("number") : json::value();
  return json_response(json::object{{"entries", entries}, {"next", next}});
}

Result<HttpResponse> get_analytics(const Services& services, const Call& call) {
  const uint64_t count = DW_TRY(read_whole(call.request, "days")).value_or(kDefaultReportDays);
  if (count == 0 || count > kFigureDays) {
    return fail(ErrorCode::Invalid, "days: expected a whole number from 1 to ", kFigureDays);
  }
  const uint64_t today = day_number(unix_time_ms());
  const uint64_t first_day = today - count + 1;
  const FigureReport report =
      DW_TRY(Figures(services.site.stores().sql, call.world->stores().world).report(first_day, today));

  json::array days;
  for (const DayFigures& figures : report.days) days.push_back(describe(first_day + days.size(), figures));
  json::array lengths;
  for (const uint64_t sessions : report.session_lengths) {
    const size_t index = lengths.size();
    const json::value bound =
        index < kSessionBoundsSeconds.size() ? json::value(kSessionBoundsSeconds[index]) : json::value();
    lengths.push_back(json::object{{"upToSeconds", bound}, {"count", sessions}});
  }
  json::array errors;
  for (const auto& [kind, seen] : report.errors) errors.push_back(describe(kind, seen));
  return json_response(json::object{{"days", days}, {"sessionLengths", lengths}, {"errors", errors}});
}

}  // namespace dw
