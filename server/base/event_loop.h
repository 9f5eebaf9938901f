#pragma once

#include <functional>
#include <memory>

#include "core/time.h"

// Asio is slow to compile, so only the few files that touch sockets include it.
namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming)
}

namespace dw {

/// The monotonic clock that rooms, clients and timers share.
Millis now_ms();

/// Runs sockets, timers and posted jobs on one thread. It must outlive all of them.
class EventLoop {
 public:
  enum class Traffic {
    Any,
    /// Many small packets, where waking for each costs more than handling it. The loop wakes at most every
    /// kCrowdWakeIntervalMs, and takes a short read to mean that there is no more. So a stream that ends right after
    /// its last bytes may be found ended only at the next write.
    Crowd,
  };
  /// A quarter of a tick.
  static constexpr Millis kCrowdWakeIntervalMs = 4;

  explicit EventLoop(Traffic traffic = Traffic::Any);
  ~EventLoop();

  /// Until stop().
  void run();

  // From any thread.
  void post(std::function<void()> job);
  void stop();

  /// The first SIGINT or SIGTERM then calls this on the loop, and does not end the process. Later ones do nothing.
  void on_signal(std::function<void()> respond);

  boost::asio::io_context& context();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// One call at a set time. Destroying the timer, or setting it again, withdraws the call.
class Timer {
 public:
  Timer(EventLoop& loop, std::function<void()> on_due);
  ~Timer();

  /// Setting the time that is already set costs nothing.
  void set(Millis due);

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace dw
