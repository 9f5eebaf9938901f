#include "storage/sql/oversight/reports.h"

namespace dw {
namespace {

constexpr std::string_view kColumns = "id, identity, reporter, room, player, name, reason, note, chat, made_at_ms";

Report read_report(const SqlRow& row) {
  return {row.digest(0), row.digest(1), row.text(2), row.text(3), row.player(4),
          row.text(5),   row.text(6),   row.text(7), row.text(8), row.time(9)};
}

SqlValue oldest_at(int64_t now_ms) { return sql_time(now_ms - kReportLifetimeMs); }

}  // namespace

Result<> Reports::add(const Report& report) {
  return sql_.transact([&]() -> Result<> {
    DW_TRY(sql_.run("DELETE FROM reports WHERE id = ? OR made_at_ms < ?", {report.id, oldest_at(report.made_at_ms)}));
    if (DW_TRY(made_by(report.reporter)).size() >= kMaxReportsEach)
      return fail(ErrorCode::Limit, kMaxReportsEach, " of your reports are waiting for a moderator already");
    if (DW_TRY(count(report.made_at_ms)) >= kMaxReports)
      return fail(ErrorCode::Limit, "the moderators have ", kMaxReports, " reports waiting; try again later");
    return sql_.run(concat("INSERT INTO reports (", kColumns, ") VALUES ", placeholders(10)),
                    {report.id, report.reporter, report.reporter_name, report.room, sql_player(report.player),
                     report.name, report.reason, report.note, report.chat, sql_time(report.made_at_ms)});
  });
}

Result<std::vector<Report>> Reports::list(size_t limit, int64_t now_ms) {
  return sql_.rows(
      concat("SELECT ", kColumns, " FROM reports WHERE made_at_ms >= ? ORDER BY made_at_ms DESC, id LIMIT ?"),
      {oldest_at(now_ms), uint64_t{limit}}, read_report);
}

Result<std::vector<Report>> Reports::made_by(const Identity& reporter) {
  return sql_.rows(concat("SELECT ", kColumns, " FROM reports WHERE identity = ? ORDER BY made_at_ms DESC"), {reporter},
                   read_report);
}

Result<uint64_t> Reports::count(int64_t now_ms) {
  return *DW_TRY(sql_.first("SELECT count(*) FROM reports WHERE made_at_ms >= ?", {oldest_at(now_ms)}, number_column));
}

Result<Report> Reports::close(const Digest& id) {
  std::optional<Report> closed;
  DW_TRY(sql_.transact([&] {
    return sql_.run(concat("DELETE FROM reports WHERE id = ? RETURNING ", kColumns), {id},
                    [&](const SqlRow& row) { closed = read_report(row); });
  }));
  if (!closed) return fail(ErrorCode::NotFound, "there is no such report; someone has closed it");
  return *closed;
}

}  // namespace dw
