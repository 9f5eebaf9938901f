#include "storage/sql/oversight/moderators.h"

#include <algorithm>

#include "storage/sql/oversight/bans.h"

namespace dw {

Result<> Moderators::add(const Moderator& moderator) {
  return sql_.transact([&]() -> Result<> {
    if (DW_TRY(Bans(sql_).find(moderator.identity, moderator.since_ms))) {
      return fail(ErrorCode::Conflict, quote(moderator.name), " is banned from the site; lift the ban first");
    }
    if (!DW_TRY(
            sql_.finds("INSERT INTO moderators (identity, since_ms) VALUES (?, ?) ON CONFLICT DO NOTHING RETURNING 1",
                       {moderator.identity, sql_time(moderator.since_ms)}))) {
      return fail(ErrorCode::Conflict, quote(moderator.name), " is a moderator already");
    }
    if (DW_TRY(list()).size() <= kMaxModerators) return {};
    return fail(ErrorCode::Limit, "a site has at most ", kMaxModerators, " moderators; remove one first");
  });
}

Result<bool> Moderators::contains(const Identity& identity) {
  return sql_.finds("SELECT 1 FROM moderators WHERE identity = ?", {identity});
}

Result<std::vector<Moderator>> Moderators::list() {
  return sql_.rows("SELECT identity, name, since_ms FROM moderators JOIN accounts USING (identity) ORDER BY 3 DESC, 2",
                   {}, [](const SqlRow& row) { return Moderator{row.digest(0), row.text(1), row.time(2)}; });
}

Result<Moderator> Moderators::remove(const Identity& identity) {
  const std::vector<Moderator> all = DW_TRY(list());
  const auto found = std::ranges::find(all, identity, &Moderator::identity);
  if (found != all.end() && DW_TRY(sql_.write("DELETE FROM moderators WHERE identity = ? RETURNING 1", {identity})))
    return *found;
  return fail(ErrorCode::NotFound, "there is no such moderator");
}

}  // namespace dw
