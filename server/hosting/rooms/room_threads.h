#pragma once

#include <atomic>
#include <deque>
#include <thread>

#include "base/event_loop.h"

namespace dw {

/// A thread that rooms share, or their voices.
struct RoomThread {
  /// Its running rooms and its sockets, together. Before the loop, whose sockets count themselves out as they go.
  std::atomic<size_t> load = 0;
  EventLoop loop{EventLoop::Traffic::Crowd};
  std::thread thread;
};

class RoomThreads {
 public:
  /// One for so many of the cores that the process may use, and at least one.
  explicit RoomThreads(unsigned cores_each);
  ~RoomThreads() { stop(); }

  RoomThread& least_loaded();
  /// What is posted from here on never runs.
  void stop();

 private:
  std::deque<RoomThread> threads_;
};

}  // namespace dw
