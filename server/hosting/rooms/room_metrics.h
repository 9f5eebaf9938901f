#pragma once

#include <algorithm>
#include <array>

#include "base/event_loop.h"

namespace dw {

struct DurationHistogram {
  static constexpr std::array<Millis, 12> kBoundsMs = {0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 32, 100, 250, 1000};

  /// Each counts what is above the bound before its own; the last has no bound.
  std::array<uint64_t, kBoundsMs.size() + 1> counts{};
  Millis total_ms = 0;

  void add(Millis duration) {
    ++counts[std::ranges::lower_bound(kBoundsMs, duration) - kBoundsMs.begin()];
    total_ms += duration;
  }
};

/// Since this process opened the room.
struct RoomMetrics {
  uint64_t bytes_sent = 0;
  uint64_t bytes_received = 0;
  uint64_t dropped = 0;
  uint64_t failed_commits = 0;
  uint64_t applies_live = 0;
  uint64_t applies_rejected = 0;
  DurationHistogram tick_time;
  DurationHistogram commit_time;
  /// Since the latest apply began.
  Millis longest_turn_ms = 0;
};

/// Times one event on a room's thread, during which nothing else in the room can happen.
class Turn {
 public:
  explicit Turn(RoomMetrics& metrics) : metrics_(metrics) {}
  Turn(const Turn&) = delete;
  ~Turn() { metrics_.longest_turn_ms = std::max(metrics_.longest_turn_ms, now_ms() - began_); }

 private:
  RoomMetrics& metrics_;
  Millis began_ = now_ms();
};

}  // namespace dw
