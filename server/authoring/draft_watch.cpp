#include "authoring/draft_watch.h"

namespace dw {

using Clock = std::chrono::steady_clock;

DraftWatch::DraftWatch(std::chrono::milliseconds max_wait)
    : max_wait_(max_wait), timer_([this](const std::stop_token& stop) { answer_late_ones(stop); }) {}

void DraftWatch::await_newer(const DraftStamp& seen, Tell tell) {
  const std::scoped_lock lock(mutex_);
  advance_to(seen);
  if (latest_.revision > seen.revision) return tell(latest_);
  if (watchers_.size() == kMaxDraftWatchers) answer_oldest();
  watchers_.push_back({Clock::now() + max_wait_, std::move(tell)});
  changed_.notify_one();
}

void DraftWatch::announce(const DraftStamp& saved) {
  const std::scoped_lock lock(mutex_);
  advance_to(saved);
}

bool DraftWatch::is_watched() {
  const std::scoped_lock lock(mutex_);
  return !watchers_.empty();
}

void DraftWatch::answer_all() {
  const std::scoped_lock lock(mutex_);
  while (!watchers_.empty()) answer_oldest();
}

void DraftWatch::advance_to(const DraftStamp& stamp) {
  if (stamp.revision <= latest_.revision) return;
  latest_ = stamp;
  while (!watchers_.empty()) answer_oldest();
}

void DraftWatch::answer_oldest() {
  watchers_.front().tell(latest_);
  watchers_.pop_front();
}

void DraftWatch::answer_late_ones(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [this] { return !watchers_.empty(); }) && !stop.stop_requested()) {
    const Clock::time_point deadline = watchers_.front().deadline;
    if (deadline <= Clock::now()) answer_oldest();
    changed_.wait_until(lock, stop, deadline, [] { return false; });
  }
}

}  // namespace dw
