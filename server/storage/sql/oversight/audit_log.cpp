#include "storage/sql/oversight/audit_log.h"

namespace dw {
namespace {

/// No world has this key.
constexpr std::string_view kWholeSite = "*";

AuditEntry read_entry(const SqlRow& row) {
  const std::string scope = row.text(2);
  return {row.number(0), row.time(1), scope == kWholeSite ? std::nullopt : std::optional(scope),
          row.text(3),   row.text(4), row.text(5),
          row.text(6),   row.text(7)};
}

}  // namespace

Result<> AuditLog::add(const AuditEntry& entry) {
  return sql_.transact([&]() -> Result<> {
    const uint64_t number =
        *DW_TRY(sql_.first("INSERT INTO audit_log (at_ms, scope, role, who, action, subject, detail) VALUES (?, ?, ?, "
                           "?, ?, ?, ?) RETURNING rowid",
                           {sql_time(entry.at_ms), entry.world ? std::string_view(*entry.world) : kWholeSite,
                            entry.role, entry.who, entry.action, entry.subject, entry.detail},
                           number_column));
    return number > kMaxAuditEntries ? sql_.run("DELETE FROM audit_log WHERE rowid <= ?", {number - kMaxAuditEntries})
                                     : Result<>();
  });
}

Result<std::vector<AuditEntry>> AuditLog::list(const std::optional<WorldKey>& world, uint64_t before, size_t limit) {
  return sql_.rows(
      "SELECT rowid, at_ms, scope, role, who, action, subject, detail FROM audit_log "
      "WHERE (? = 0 OR scope = ?) AND rowid < ? ORDER BY rowid DESC LIMIT ?",
      {sql_flag(world.has_value()), world.value_or(""), std::min<uint64_t>(before, INT64_MAX), uint64_t{limit}},
      read_entry);
}

}  // namespace dw
