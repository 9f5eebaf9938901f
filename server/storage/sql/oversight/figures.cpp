#include "storage/sql/oversight/figures.h"

#include <algorithm>

#include "storage/sql/oversight/reports.h"
#include "storage/sql/players/block_store.h"

namespace dw {
namespace {

constexpr uint64_t kWeekDays = 7;
/// Rooms' commits wait for a transaction on SQLite, so each is kept short.
constexpr size_t kMaxStaysInATransaction = 256;

/// What is kept of a player, to tell what their next stay adds. All zero before their first.
struct Footprint {
  uint64_t first_day = 0;
  int64_t session_began_ms = 0;
  int64_t seen_ms = 0;

  uint64_t session_class() const {
    const auto is_passed = [&](uint64_t seconds) {
      return std::cmp_greater(seen_ms - session_began_ms, seconds * 1000);
    };
    return static_cast<uint64_t>(std::ranges::count_if(kSessionBoundsSeconds, is_passed));
  }
};

/// What some stays add to the figures.
struct Additions {
  std::map<uint64_t, DayFigures> days;
  /// By the day on which they began, and their class. A session that grows leaves one class for another.
  std::map<std::pair<uint64_t, uint64_t>, int64_t> sessions;

  void add(Footprint& visitor, const Stay& stay) {
    if (stay.to_ms <= visitor.seen_ms) return;
    const bool goes_on = stay.from_ms <= visitor.seen_ms + kMaxSessionGapMs;
    const int64_t from_ms = goes_on ? visitor.seen_ms : stay.from_ms;
    if (goes_on) {
      --sessions[{day_number(visitor.session_began_ms), visitor.session_class()}];
    } else {
      visitor.session_began_ms = from_ms;
      ++days[day_number(from_ms)].sessions;
    }
    for (uint64_t day = day_number(from_ms); day <= day_number(stay.to_ms); ++day) {
      const int64_t midnight = static_cast<int64_t>(day) * kDayMs;
      const int64_t until_ms = std::min(stay.to_ms, midnight + kDayMs);
      days[day].played_ms += static_cast<uint64_t>(until_ms - std::max(from_ms, midnight));
      if (day > day_number(visitor.seen_ms)) add_player(visitor, day);
      visitor.seen_ms = std::min(until_ms, midnight + kDayMs - 1);
    }
    ++sessions[{day_number(visitor.session_began_ms), visitor.session_class()}];
  }

  /// For the visitor's first sight on that day.
  void add_player(Footprint& visitor, uint64_t day) {
    ++days[day].players;
    const uint64_t last_day = day_number(visitor.seen_ms);
    if (last_day + kFigureDays <= day) {
      visitor.first_day = day;
      ++days[day].new_players;
    } else if (last_day == visitor.first_day && day <= last_day + kWeekDays) {
      ++days[last_day].returned_in_week;
      if (day == last_day + 1) ++days[last_day].returned;
    }
  }
};

using Footprints = std::map<Identity, Footprint>;

/// `on_conflict` is what to set in a row that is there.
Result<> store_visitors(Sql& sql, std::string_view world, const Footprints& visitors, std::string_view on_conflict) {
  std::vector<SqlValue> values;
  for (const auto& [identity, visitor] : visitors) {
    values.insert(values.end(),
                  {identity, world, visitor.first_day, sql_time(visitor.session_began_ms), sql_time(visitor.seen_ms)});
  }
  return sql.insert_rows("visitors (identity, world, first_day, session_began_ms, seen_ms)", 5, values,
                         concat("ON CONFLICT (identity, world) DO UPDATE SET ", on_conflict));
}

/// No other server changes them until the transaction ends.
Result<Footprints> lock_visitors(Sql& sql, std::string_view world, std::span<const Stay> stays) {
  Footprints visitors;
  std::vector<SqlValue> values{world};
  for (const Stay& stay : stays) {
    if (visitors.try_emplace(stay.identity).second) values.emplace_back(stay.identity);
  }
  DW_TRY(store_visitors(sql, world, visitors, "seen_ms = visitors.seen_ms"));
  DW_TRY(sql.execute(
      concat("SELECT identity, first_day, session_began_ms, seen_ms FROM visitors WHERE world = ? AND identity IN ",
             placeholders(visitors.size())),
      values, [&](const SqlRow& row) { visitors[row.digest(0)] = {row.number(1), row.time(2), row.time(3)}; }));
  return visitors;
}

}  // namespace

Result<> Figures::add_stays(std::vector<Stay> stays) {
  std::ranges::sort(stays, {}, [](const Stay& stay) { return std::tie(stay.identity, stay.from_ms); });
  for (std::span<const Stay> rest = stays; !rest.empty();) {
    const std::span<const Stay> some = rest.first(std::min(rest.size(), kMaxStaysInATransaction));
    DW_TRY(sql_.transact([&] { return add_sorted(some); }));
    rest = rest.subspan(some.size());
  }
  return {};
}

// Every server takes rows in the same order, visitors before days, so that no two wait for each other.
Result<> Figures::add_sorted(std::span<const Stay> stays) {
  Footprints visitors = DW_TRY(lock_visitors(sql_, world_, stays));
  Additions additions;
  for (const Stay& stay : stays) additions.add(visitors[stay.identity], stay);
  DW_TRY(store_visitors(
      sql_, world_, visitors,
      "first_day = excluded.first_day, session_began_ms = excluded.session_began_ms, seen_ms = excluded.seen_ms"));
  for (const auto& [day, more] : additions.days) DW_TRY(add_to_day(day, more));
  for (const auto& [key, change] : additions.sessions) {
    if (change == 0) continue;
    DW_TRY(
        sql_.run("INSERT INTO session_lengths (world, day, class, sessions) VALUES (?1, ?2, ?3, ?4) "
                 "ON CONFLICT (world, day, class) DO UPDATE SET sessions = session_lengths.sessions + ?4",
                 {world_, key.first, key.second, static_cast<uint64_t>(change)}));
  }
  return {};
}

Result<> Figures::add_to_day(uint64_t day, const DayFigures& more) {
  return sql_.run(
      "INSERT INTO play_days (world, day, players, new_players, sessions, played_ms, returned, returned_in_week, "
      "script_errors) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT (world, day) DO UPDATE SET "
      "players = play_days.players + ?3, new_players = play_days.new_players + ?4, "
      "sessions = play_days.sessions + ?5, played_ms = play_days.played_ms + ?6, returned = play_days.returned + ?7, "
      "returned_in_week = play_days.returned_in_week + ?8, script_errors = play_days.script_errors + ?9",
      {world_, day, more.players, more.new_players, more.sessions, more.played_ms, more.returned, more.returned_in_week,
       more.script_errors});
}

Result<> Figures::add_errors(uint64_t day, const ErrorBatch& errors) {
  return sql_.transact([&]() -> Result<> {
    // This also keeps other servers from the day's errors.
    DW_TRY(add_to_day(day, {.script_errors = errors.total}));
    uint64_t kinds = *DW_TRY(
        sql_.first("SELECT count(*) FROM script_errors WHERE world = ? AND day = ?", {world_, day}, number_column));
    for (const auto& [kind, seen] : errors.kinds) {
      const std::initializer_list<SqlValue> values = {
          world_, day, kind.script, uint64_t{kind.line}, kind.message, seen.count, sql_time(seen.last_at_ms)};
      const bool is_known = DW_TRY(sql_.finds(
          "UPDATE script_errors SET times = times + ?6, last_at_ms = CASE WHEN last_at_ms > ?7 THEN last_at_ms ELSE ?7 "
          "END WHERE world = ?1 AND day = ?2 AND script = ?3 AND line = ?4 AND message = ?5 RETURNING 1",
          values));
      if (is_known || kinds++ >= kMaxErrorKindsADay) continue;
      DW_TRY(sql_.run(concat("INSERT INTO script_errors (world, day, script, line, message, times, last_at_ms) VALUES ",
                             placeholders(values.size())),
                      values));
    }
    return {};
  });
}

Result<FigureReport> Figures::report(uint64_t first_day, uint64_t last_day) {
  FigureReport report;
  report.days.resize(last_day - first_day + 1);
  const std::initializer_list<SqlValue> range = {world_, first_day, last_day};
  constexpr std::string_view kInRange = " WHERE world = ? AND day BETWEEN ? AND ? ";

  const auto read_day = [&](const SqlRow& row) {
    report.days.at(row.number(0) - first_day) = {row.number(1), row.number(2), row.number(3), row.number(4),
                                                 row.number(5), row.number(6), row.number(7)};
  };
  const auto read_class = [&](const SqlRow& row) {
    if (row.number(0) < report.session_lengths.size()) report.session_lengths[row.number(0)] += row.number(1);
  };
  const auto read_error = [&](const SqlRow& row) {
    report.errors.emplace_back(ErrorKind{row.text(0), static_cast<uint32_t>(row.number(1)), row.text(2)},
                               ErrorCount{row.number(3), row.time(4)});
  };
  DW_TRY(sql_.read_consistently([&]() -> Result<> {
    DW_TRY(sql_.run(concat("SELECT day, players, new_players, sessions, played_ms, returned, returned_in_week, ",
                           "script_errors FROM play_days", kInRange),
                    range, read_day));
    DW_TRY(sql_.run(concat("SELECT class, sessions FROM session_lengths", kInRange), range, read_class));
    return sql_.run(
        concat("SELECT script, line, message, CAST(sum(times) AS BIGINT), max(last_at_ms) ", "FROM script_errors",
               kInRange, "GROUP BY script, line, message ORDER BY 4 DESC, 5 DESC LIMIT ", kMaxListedErrorKinds),
        range, read_error);
  }));
  return report;
}

Result<uint64_t> prune_oversight(Sql& sql, int64_t now_ms, bool dry_run) {
  const uint64_t first_day = day_number(now_ms) - kFigureDays + 1;
  const std::array<std::pair<std::string_view, SqlValue>, 7> outdated{{
      {"reports WHERE made_at_ms < ?", sql_time(now_ms - kReportLifetimeMs)},
      {"blocks WHERE holds = 0 AND changed_at_ms < ?", sql_time(now_ms - kBlockChangeLifetimeMs)},
      {"bans WHERE until_ms BETWEEN 1 AND ?", sql_time(now_ms)},
      {"visitors WHERE seen_ms < ?", sql_time(static_cast<int64_t>(first_day) * kDayMs)},
      {"play_days WHERE day < ?", first_day},
      {"session_lengths WHERE day < ?", first_day},
      {"script_errors WHERE day < ?", first_day},
  }};
  uint64_t total = 0;
  for (const auto& [rows, limit] : outdated) {
    const uint64_t count = *DW_TRY(sql.first(concat("SELECT count(*) FROM ", rows), {limit}, number_column));
    if (count != 0 && !dry_run) std::ignore = DW_TRY(sql.write(concat("DELETE FROM ", rows), {limit}));
    total += count;
  }
  return total;
}

}  // namespace dw
