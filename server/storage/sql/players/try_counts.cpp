#include "storage/sql/players/try_counts.h"

namespace dw {

Result<> TryCounts::make_room() {
  DW_TRY(sql_.run("DELETE FROM try_counts WHERE until_ms <= ?", {sql_time(now_ms_)}));
  if (DW_TRY(sql_.first("SELECT COUNT(*) FROM try_counts", {}, number_column)) < kMaxTryCounts) return {};
  return fail(ErrorCode::Unavailable, "too many people are signing in; try again shortly");
}

Result<int64_t> TryCounts::add(const Digest& subject, uint64_t limit, int64_t window_ms) {
  const auto wait = [&](const SqlRow& row) { return row.number(0) > limit ? row.time(1) - now_ms_ : 0; };
  return DW_TRY(sql_.first(R"(INSERT INTO try_counts VALUES (?, 1, ?)
                              ON CONFLICT (subject) DO UPDATE SET tries = try_counts.tries + 1
                              RETURNING tries, until_ms)",
                           {subject, sql_time(now_ms_ + window_ms)}, wait))
      .value();
}

}  // namespace dw
