#pragma once

#include <array>
#include <map>

#include "base/wall_clock.h"
#include "storage/sql/players/identities.h"
#include "storage/sql/sql.h"

namespace dw {

/// Days of figures that are kept. A player who stays away for longer is new again.
inline constexpr uint64_t kFigureDays = 400;
/// Whoever is back within this time is still in the same session.
inline constexpr int64_t kMaxSessionGapMs = 60'000;
/// The longest session of each class, but for the last class, which has no bound.
inline constexpr std::array<uint64_t, 7> kSessionBoundsSeconds = {60, 180, 300, 600, 1200, 1800, 3600};
/// Different ones of a world on one day. Others are only counted.
inline constexpr size_t kMaxErrorKindsADay = 100;
inline constexpr size_t kMaxListedErrorKinds = 50;

/// Days since 1970, in UTC.
inline uint64_t day_number(int64_t unix_ms) { return static_cast<uint64_t>(unix_ms / kDayMs); }

/// A stretch of time for which a player was in a room.
struct Stay {
  Identity identity;
  int64_t from_ms = 0;
  int64_t to_ms = 0;
};

struct DayFigures {
  uint64_t players = 0;
  uint64_t new_players = 0;
  /// That began on the day.
  uint64_t sessions = 0;
  uint64_t played_ms = 0;
  /// Of the day's new players, those who played on the next day, and on any of the next seven.
  uint64_t returned = 0;
  uint64_t returned_in_week = 0;
  uint64_t script_errors = 0;

  bool operator==(const DayFigures&) const = default;
};

struct ErrorKind {
  std::string script;
  uint32_t line = 0;
  std::string message;

  auto operator<=>(const ErrorKind&) const = default;
};

struct ErrorCount {
  uint64_t count = 0;
  int64_t last_at_ms = 0;
};

/// A world's script errors of one day.
struct ErrorBatch {
  /// With those that are of none of the kinds.
  uint64_t total = 0;
  std::map<ErrorKind, ErrorCount> kinds;
};

struct FigureReport {
  /// Each that was asked for, oldest first.
  std::vector<DayFigures> days;
  /// For each of kSessionBoundsSeconds, and then the longer ones.
  std::array<uint64_t, kSessionBoundsSeconds.size() + 1> session_lengths{};
  /// The commonest first.
  std::vector<std::pair<ErrorKind, ErrorCount>> errors;
};

/// How much a world is played. `world` is its key. Any number of servers may add at once.
class Figures {
 public:
  Figures(Sql& sql, std::string_view world) : sql_(sql), world_(world) {}

  /// Only the time after a player was last seen counts. So a stay may be added again, after a failure or as it grows.
  Result<> add_stays(std::vector<Stay> stays);
  /// All or none.
  Result<> add_errors(uint64_t day, const ErrorBatch& errors);
  Result<FigureReport> report(uint64_t first_day, uint64_t last_day);

 private:
  Result<> add_sorted(std::span<const Stay> stays);
  Result<> add_to_day(uint64_t day, const DayFigures& more);

  Sql& sql_;
  std::string world_;
};

/// Deletes, or only counts, the rows of bans and blocks that have ended, of old reports, and of figures from before the
/// last kFigureDays.
Result<uint64_t> prune_oversight(Sql& sql, int64_t now_ms, bool dry_run);

}  // namespace dw
