#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <thread>

namespace dw {

inline constexpr int64_t kDayMs = 86'400'000;

/// The time that whatever is stored is stamped with. Since 1970, UTC.
inline int64_t unix_time_ms() {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
}

/// The same, for what is listed in the order that it was made. It waits out a millisecond that it has already given.
inline int64_t unique_time_ms() {
  static std::atomic<int64_t> last = 0;
  for (;; std::this_thread::yield()) {
    if (const int64_t now = unix_time_ms(); last.exchange(now) != now) return now;
  }
}

}  // namespace dw
