#include "base/work_queue.h"

namespace dw {

WorkQueue::WorkQueue(size_t threads, size_t max_waiting) : max_waiting_(max_waiting) {
  for (size_t i = 0; i < threads; ++i) threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

WorkQueue::~WorkQueue() {
  for (std::jthread& thread : threads_) thread.request_stop();
}

bool WorkQueue::offer(Job job) {
  const std::scoped_lock lock(mutex_);
  if (waiting_ >= max_waiting_) return false;
  ++waiting_;
  if (job.lane.empty() || lanes_.try_emplace(job.lane).second) {
    ready_.push_back(std::move(job));
    changed_.notify_one();
  } else {
    lanes_.at(job.lane).push_back(std::move(job));
  }
  return true;
}

void WorkQueue::advance_lane(const std::string& lane) {
  const std::scoped_lock lock(mutex_);
  std::deque<Job>& behind = lanes_.at(lane);
  if (behind.empty()) {
    lanes_.erase(lane);
    return;
  }
  ready_.push_back(std::move(behind.front()));
  behind.pop_front();
  changed_.notify_one();
}

void WorkQueue::work(const std::stop_token& stop) {
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, stop, [this] { return !ready_.empty(); });
    if (stop.stop_requested()) return;
    const Job job = std::move(ready_.front());
    ready_.pop_front();
    --waiting_;
    lock.unlock();
    job.run();
    if (!job.lane.empty()) advance_lane(job.lane);
  }
}

}  // namespace dw
