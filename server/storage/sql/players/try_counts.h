#pragma once

#include "storage/sql/sql.h"

namespace dw {

inline constexpr uint64_t kMaxTryCounts = 200'000;

/// How often things have been tried lately, on all servers. Use it inside AccountStore::change().
class TryCounts {
 public:
  TryCounts(Sql& sql, int64_t now_ms) : sql_(sql), now_ms_(now_ms) {}

  /// Forgets the counts that have run out. ErrorCode::Unavailable if kMaxTryCounts are left.
  Result<> make_room();
  /// Counts one, for `window_ms` from the first. Gives 0 while there are at most `limit`, and then the time left.
  Result<int64_t> add(const Digest& subject, uint64_t limit, int64_t window_ms);

 private:
  Sql& sql_;
  int64_t now_ms_;
};

}  // namespace dw
