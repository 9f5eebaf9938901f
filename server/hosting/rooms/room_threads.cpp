#include "hosting/rooms/room_threads.h"

#include <algorithm>

#include "base/cores.h"

namespace dw {

RoomThreads::RoomThreads(unsigned cores_each) : threads_(std::max(count_cores() / cores_each, 1U)) {
  for (RoomThread& each : threads_) each.thread = std::thread([&each] { each.loop.run(); });
}

RoomThread& RoomThreads::least_loaded() {
  return *std::ranges::min_element(threads_, {}, [](const RoomThread& each) { return each.load.load(); });
}

void RoomThreads::stop() {
  for (RoomThread& each : threads_) {
    each.loop.stop();
    if (each.thread.joinable()) each.thread.join();
  }
}

}  // namespace dw
