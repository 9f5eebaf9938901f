#pragma once

#include "base/wall_clock.h"
#include "storage/sql/players/identities.h"

namespace dw {

/// That are open at once: on the site, and from one player.
inline constexpr size_t kMaxReports = 4096;
inline constexpr size_t kMaxReportsEach = 20;
inline constexpr size_t kMaxReportNoteBytes = 1000;
/// One that nobody has closed goes by itself.
inline constexpr int64_t kReportLifetimeMs = 30 * kDayMs;

/// What one player has told the moderators of another.
struct Report {
  Digest id;
  Identity reporter;
  std::string reporter_name;
  std::string room;
  /// The one whom it is about.
  PlayerId player{};
  std::string name;
  std::string reason;
  std::string note;
  /// As JSON.
  std::string chat;
  int64_t made_at_ms = 0;
};

class Reports {
 public:
  explicit Reports(Sql& sql) : sql_(sql) {}

  /// One with the same id is replaced. ErrorCode::Limit if too many are open.
  Result<> add(const Report& report);
  /// Newest first.
  Result<std::vector<Report>> list(size_t limit, int64_t now_ms);
  Result<std::vector<Report>> made_by(const Identity& reporter);
  Result<uint64_t> count(int64_t now_ms);
  /// Gives what it was. ErrorCode::NotFound if there is none.
  Result<Report> close(const Digest& id);

 private:
  Sql& sql_;
};

}  // namespace dw
