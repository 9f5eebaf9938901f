#pragma once

#include <chrono>
#include <list>
#include <map>
#include <mutex>

#include "core/hash.h"

namespace dw {

/// So that a server which is edited all day holds what is in use, and does not creep up to its limits.
inline constexpr std::chrono::seconds kMaxCacheIdle{180};

/// Keeps the most recently used values that fit in a number of bytes. Adding one also drops those that have long been
/// idle. Any thread may use it.
template <class Value>
class ByteCache {
 public:
  using Clock = std::chrono::steady_clock;

  explicit ByteCache(size_t max_bytes, Clock::duration max_idle = kMaxCacheIdle)
      : max_bytes_(max_bytes), max_idle_(max_idle) {}

  std::optional<Value> find(const Digest& key) {
    const std::scoped_lock lock(mutex_);
    const auto found = index_.find(key);
    if (found == index_.end()) return std::nullopt;
    entries_.splice(entries_.begin(), entries_, found->second);
    found->second->used_at = Clock::now();
    return found->second->value;
  }

  /// Gives the value to use, which is the earlier one if two threads raced to make it.
  Value put(const Digest& key, Value value, size_t bytes) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = index_.find(key); found != index_.end()) return found->second->value;
    bytes += kEntryBytes;
    if (bytes > max_bytes_) return value;

    const Clock::time_point now = Clock::now();
    while (!entries_.empty() && (bytes_ + bytes > max_bytes_ || now - entries_.back().used_at >= max_idle_)) {
      bytes_ -= entries_.back().bytes;
      index_.erase(entries_.back().key);
      entries_.pop_back();
    }
    bytes_ += bytes;
    index_[key] = entries_.insert(entries_.begin(), {key, value, bytes, now});
    return value;
  }

 private:
  /// About what an entry itself takes, so that tiny values are bounded too.
  static constexpr size_t kEntryBytes = 256;

  struct Entry {
    Digest key;
    Value value;
    size_t bytes;
    Clock::time_point used_at;
  };

  size_t max_bytes_;
  Clock::duration max_idle_;
  size_t bytes_ = 0;
  std::mutex mutex_;
  /// Most recently used first.
  std::list<Entry> entries_;
  std::map<Digest, typename std::list<Entry>::iterator> index_;
};

}  // namespace dw
