#pragma once

#include <condition_variable>
#include <functional>
#include <thread>

#include "core/time.h"

namespace dw {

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
