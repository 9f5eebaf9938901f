#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "core/error.h"

namespace dw {

/// Takes the outcome of work that finishes later, on another thread.
template <class Value = void>
using Done = std::function<void(Result<Value>)>;

/// Jobs that may block, taken in order by threads of its own. Destroying it waits for the running jobs only.
class WorkQueue {
 public:
  WorkQueue(size_t threads, size_t max_waiting);
  ~WorkQueue();

  /// Calls `done` with what `work` gives, or at once with ErrorCode::Unavailable if too many jobs are waiting.
  template <class Value, class Work>
  void submit(Work work, const Done<Value>& done) {
    if (!offer([work = std::move(work), done]() mutable { done(work()); })) {
      done(fail(ErrorCode::Unavailable, "the server is busy; try again shortly"));
    }
  }

 private:
  bool offer(std::function<void()> job);
  void work(const std::stop_token& stop);

  size_t max_waiting_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<std::function<void()>> waiting_;
  std::vector<std::jthread> threads_;
};

}  // namespace dw
