#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "core/error.h"
#include "core/time.h"

namespace dw {

/// Takes the outcome of work that finishes later, on another thread.
template <class Value = void>
using Done = std::function<void(Result<Value>)>;

/// Calls `start` with a Done, and blocks until that has been called.
template <class Value, class Start>
Result<Value> wait_for(Start start) {
  const auto promise = std::make_shared<std::promise<Result<Value>>>();
  start([promise](Result<Value> result) { promise->set_value(std::move(result)); });
  return promise->get_future().get();
}

/// Jobs that may block, taken in order by threads of its own. Destroying it waits for the running jobs only.
class WorkQueue {
 public:
  WorkQueue(size_t threads, size_t max_waiting);
  ~WorkQueue();

  /// Calls `done` with what `work` gives, or at once with ErrorCode::Unavailable if too many jobs are waiting.
  /// Jobs that name one `lane` run one after another, so however many there are, they take a single thread.
  template <class Value, class Work>
  void submit(Work work, const Done<Value>& done, std::string lane = {}) {
    if (!offer({[work = std::move(work), done]() mutable { done(work()); }, std::move(lane)})) {
      done(fail(ErrorCode::Unavailable, "the server is busy; try again shortly"));
    }
  }

 private:
  struct Job {
    std::function<void()> run;
    std::string lane;
  };

  bool offer(Job job);
  void advance_lane(const std::string& lane);
  void work(const std::stop_token& stop);

  size_t max_waiting_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  size_t waiting_ = 0;
  std::deque<Job> ready_;
  /// For each lane that has a job ready or running, those behind it.
  std::map<std::string, std::deque<Job>> lanes_;
  std::vector<std::jthread> threads_;
};

/// Does a job again and again on a thread of its own, with a pause between. Destroying it waits for the current run.
class Routine {
 public:
  Routine(Millis pause_ms, std::function<void()> job)
      : thread_([pause_ms, job = std::move(job)](const std::stop_token& stop) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any never;
          const std::chrono::duration<Millis, std::milli> pause(pause_ms);
          while (!never.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); })) job();
        }) {}

 private:
  std::jthread thread_;
};

}  // namespace dw
