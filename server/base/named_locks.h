#pragma once

#include <condition_variable>
#include <mutex>
#include <set>
#include <string>

namespace dw {

/// A mutex for each name, so that long work on one thing holds up no other.
class NamedLocks {
 public:
  class Guard {
   public:
    Guard(NamedLocks& locks, std::string_view name) : locks_(locks), name_(name) {
      std::unique_lock lock(locks_.mutex_);
      locks_.released_.wait(lock, [this] { return locks_.held_.insert(name_).second; });
    }
    Guard(const Guard&) = delete;
    ~Guard() {
      const std::scoped_lock lock(locks_.mutex_);
      locks_.held_.erase(name_);
      locks_.released_.notify_all();
    }

   private:
    NamedLocks& locks_;
    std::string name_;
  };

  [[nodiscard]] Guard lock(std::string_view name) { return {*this, name}; }

 private:
  std::mutex mutex_;
  std::condition_variable released_;
  std::set<std::string> held_;
};

}  // namespace dw
