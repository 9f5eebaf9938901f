#pragma once

#include <chrono>

#include "base/work_queue.h"
#include "storage/stores.h"

namespace dw {

/// Shorter than the time after which proxies give up on a request.
inline constexpr std::chrono::milliseconds kMaxDraftWait{20'000};
/// With one more, the one that has waited longest is answered early.
inline constexpr size_t kMaxDraftWatchers = 256;

/// Tells open ateliers of each save, without their asking again and again. Any thread may use it.
class DraftWatch {
 public:
  using Tell = std::function<void(const DraftStamp&)>;

  explicit DraftWatch(std::chrono::milliseconds max_wait = kMaxDraftWait);

  /// Calls `tell` once with the latest stamp: when that is newer than `seen`, or when the wait is over.
  void await_newer(const DraftStamp& seen, Tell tell);
  void announce(const DraftStamp& saved);
  bool is_watched();
  /// Ends every wait now.
  void answer_all();

 private:
  struct Watcher {
    std::chrono::steady_clock::time_point deadline;
    Tell tell;
  };

  void advance_to(const DraftStamp& stamp);
  void answer_oldest();
  void answer_late_ones(const std::stop_token& stop);

  std::chrono::milliseconds max_wait_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  DraftStamp latest_;
  /// Oldest first.
  std::deque<Watcher> watchers_;
  std::jthread timer_;
};

}  // namespace dw
